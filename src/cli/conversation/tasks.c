/* The tasks of 2026-07-28. Each poll or notification repeats all that a task still asks for, and an
 * update may answer any of that. So each request is kept by itself, under its task's id and its
 * key, which it has for the task's whole life. */
#include "state.h"

/* The caller frees the key. With an absent name, it is the prefix of all the task's keys. */
static cli_buffer input_key(elicit_text task_id, elicit_text name) {
    cli_buffer key = {0};
    cli_key_add(&key, task_id);
    cli_buffer_add(&key, name);
    return key;
}

/* Ends the wait for each request of a task, but those that this very message has repeated. */
static void stop_waiting(const cli_followed *message, elicit_text task_id) {
    const size_t now = message->conversation->moment;
    cli_buffer prefix = input_key(task_id, (elicit_text){0});
    const cli_range requests =
        cli_table_range(&cli_queue_of(message, CLI_TASK_INPUTS)->table, cli_buffer_text(&prefix));
    for (size_t i = 0; i < requests.count; i++) {
        cli_pending *const request = requests.entries[i];
        if (request->moment != now) {
            cli_count_outcome(message, request, CLI_WITHDRAWN);
            request->awaited = 0;
            request->gone_at = request->gone_at == 0 && message->origin.sender == CLI_SERVER
                                   ? now
                                   : request->gone_at;
        }
    }
    cli_buffer_free(&prefix);
}

/* Returns false, and reports it, if the part is no request. */
static bool read_request(cli_followed *part) {
    if (part->rpc->status > ELICIT_UNCHECKED ||
        (part->rpc->outline.envelope == ELICIT_ENVELOPE_CALL &&
         part->rpc->outline.kind == ELICIT_DOCUMENT_REQUEST)) {
        return true;
    }
    cli_report(part, CLI_CAUSE_NO_INPUT_REQUEST);
    return false;
}

/* Polls can overtake each other, so a request is back only in a poll that was sent after it had
 * gone. `polled_at` is the moment of the poll, or of a notification. */
static void follow_repeat(const cli_followed *part, cli_pending *request, size_t polled_at) {
    request->moment = part->conversation->moment;
    if (request->gone_at != 0 && request->gone_at < polled_at) {
        cli_report(part, request->is_answered ? CLI_CAUSE_ANSWERED_KEY : CLI_CAUSE_WITHDRAWN_KEY);
        request->gone_at = 0;
    }
}

static void follow_request(cli_followed *part, elicit_text key, const cli_pending *task) {
    cli_pending *const earlier = cli_recall(part, CLI_TASK_INPUTS, key);
    if (earlier != NULL &&
        (cli_same_text(earlier->compiled->text, part->rpc->text) ||
         cli_json_hash(earlier->compiled->text) == cli_json_hash(part->rpc->text))) {
        follow_repeat(part, earlier, task->moment);
        return;
    }
    if (!read_request(part)) {
        return;
    }
    cli_pending request = {.origin = part->origin,
                           .compiled = cli_check_request(part, &task->peer),
                           .awaited = task->is_cancelled ? 0 : 1,
                           .moment = part->conversation->moment,
                           .needs_outcome = cli_rpc_is_method(part->rpc, "elicitation/create")};
    request.unanswered = request.compiled->is_valid ? CLI_CAUSE_NO_UPDATE : CLI_CAUSE_NONE;
    if (earlier != NULL) {
        cli_report(part, CLI_CAUSE_REUSED_KEY);
    }
    cli_remember(part, CLI_TASK_INPUTS, key, &request);
    cli_compiled_release(request.compiled);
}

/* A task may ask for what the call that started it declared, or the call that polls it. */
static cli_pending task_of(const cli_followed *status, const cli_pending *call) {
    const cli_pending *const started =
        cli_recall(status, CLI_SERVER_TASKS, status->rpc->payload.task_id.string);
    cli_pending task =
        started != NULL ? *started : (cli_pending){.peer = status->conversation->peer};
    task.moment = call != NULL ? call->moment : status->conversation->moment;
    if (call != NULL) {
        const uint32_t declared = started != NULL ? task.peer.client.capabilities : 0;
        task.peer = call->peer;
        task.peer.client.capabilities |= declared;
    }
    return task;
}

bool cli_has_known_status(const cli_followed *task) {
    const elicit_text status = task->rpc->payload.status.string;
    return cli_is_word(status, "working") || cli_is_word(status, "input_required") ||
           cli_is_word(status, "completed") || cli_is_word(status, "failed") ||
           cli_is_word(status, "cancelled");
}

static cli_cause status_cause(const cli_followed *status, const elicit_json_reader *requests,
                              const cli_peer *peer) {
    if (!peer->has_unknown_revision && !cli_has_known_status(status)) {
        return CLI_CAUSE_BAD_TASK_STATUS;
    }
    const bool asks = cli_is_word(status->rpc->payload.status.string, "input_required");
    if (requests == NULL || requests->count == 0) {
        /* Under 2025-11-25 a task has this status too, and its requests are calls of their own. */
        const bool needs_requests =
            asks && cli_revision_has(peer->client.revision, HAS_TASK_INPUTS);
        return needs_requests && requests == NULL ? CLI_CAUSE_NO_INPUT_REQUESTS : CLI_CAUSE_NONE;
    }
    if (peer->has_unknown_revision) {
        return CLI_CAUSE_UNKNOWN_REVISION;
    }
    if (status->rpc->payload.task_id.kind != ELICIT_JSON_STRING) {
        return CLI_CAUSE_NO_TASK_ID;
    }
    return asks ? CLI_CAUSE_NONE : CLI_CAUSE_IGNORED_TASK_REQUESTS;
}

void cli_follow_task_status(cli_followed *status, const cli_pending *call) {
    const elicit_text task_id = status->rpc->payload.task_id.string;
    const cli_pending task = task_of(status, call);
    elicit_json_reader *const requests =
        cli_rpc_object(status->rpc, status->rpc->payload.input_requests.json);
    const cli_cause cause = status_cause(status, requests, &task.peer);
    if (status->origin.subject.kind == NULL) {
        status->origin.subject = task.origin.subject;
    }
    if (cause != CLI_CAUSE_NONE) {
        cli_report(status, cause);
        return;
    }
    /* For a handle, calls.c has reported this already. */
    if (requests != NULL && requests->count > 0 && call != NULL && !cli_has_tasks(&call->peer) &&
        !cli_is_word(status->rpc->payload.result_type.string, "task")) {
        cli_report(status, CLI_CAUSE_UNDECLARED_TASKS);
    }
    cli_forms_of(status)->shares_budget = true;
    const bool is_call = status->rpc->outline.envelope == ELICIT_ENVELOPE_CALL;
    for (cli_parts parts = {.whole = status,
                           .reader = requests,
                           .pointer = is_call ? "/params/inputRequests" : "/result/inputRequests"};
         cli_next_part(&parts);) {
        cli_buffer key = input_key(task_id, parts.value.name);
        follow_request(&parts.part, cli_buffer_text(&key), &task);
        cli_buffer_free(&key);
    }
    stop_waiting(status, task_id);
}

static void follow_response(cli_followed *part, elicit_text key) {
    cli_pending *const request = cli_recall(part, CLI_TASK_INPUTS, key);
    if (request == NULL) {
        cli_report(part, CLI_CAUSE_UNSEEN_TASK);
        return;
    }
    const elicit_text action = cli_rpc_member(part->rpc, part->rpc->text, "action").string;
    part->origin.subject = request->origin.subject;
    if (request->gone_at != 0 && !request->is_answered && cli_is_word(action, "accept")) {
        cli_report(part, CLI_CAUSE_AFTER_TASK_WENT_ON);
    }
    cli_count_outcome(part, request, cli_outcome_of(action));
    request->awaited = 0;
    request->is_answered = true;
    if (part->rpc->outline.envelope != ELICIT_ENVELOPE_NONE ||
        cli_check_response(part, request->compiled) == ELICIT_RESPONSE_ERROR) {
        cli_report(part, CLI_CAUSE_NO_INPUT_RESPONSE);
    }
}

void cli_follow_task_update(cli_followed *update) {
    const elicit_text task_id = update->rpc->payload.task_id.string;
    elicit_json_reader *const responses =
        cli_rpc_object(update->rpc, update->rpc->payload.input_responses.json);
    if (task_id.ptr == NULL || responses == NULL) {
        cli_report(update,
                   task_id.ptr == NULL ? CLI_CAUSE_NO_TASK_ID : CLI_CAUSE_NO_INPUT_RESPONSES);
        return;
    }
    cli_forms_of(update)->shares_budget = true;
    for (cli_parts parts = {.whole = update,
                           .reader = responses,
                           .pointer = "/params/inputResponses"};
         cli_next_part(&parts);) {
        cli_buffer key = input_key(task_id, parts.value.name);
        follow_response(&parts.part, cli_buffer_text(&key));
        cli_buffer_free(&key);
    }
}

void cli_follow_task_cancellation(const cli_followed *call) {
    cli_pending *const task = cli_recall(call, CLI_SERVER_TASKS, call->rpc->payload.task_id.string);
    if (task != NULL) {
        task->is_cancelled = true;
        task->awaited = 0;
    }
    stop_waiting(call, call->rpc->payload.task_id.string);
}
