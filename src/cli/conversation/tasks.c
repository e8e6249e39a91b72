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

/* A server may write the same request with its members in another order. This is equal for those,
 * and so it can miss a change, but never sees one where there is none. */
static uint64_t hash_in_any_order(elicit_text json) {
    uint64_t sum = 0;
    for (size_t i = 0; i < json.len; i++) {
        const uint64_t byte = (unsigned char)json.ptr[i];
        sum += byte > ' ' ? byte * byte * byte * byte * byte : 0;
    }
    return sum;
}

/* Ends the wait for a task's requests, except those that the status with this number repeated. */
static void stop_waiting(const cli_followed *message, elicit_text task_id, size_t kept_number) {
    cli_buffer prefix = input_key(task_id, (elicit_text){0});
    const cli_range requests =
        cli_table_range(&cli_queue_of(message, CLI_TASK_INPUTS)->table, cli_buffer_text(&prefix));
    for (size_t i = 0; i < requests.count; i++) {
        cli_pending *const request = requests.entries[i];
        if (request->status_number != kept_number) {
            request->awaited = 0;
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

static void follow_request(cli_followed *part, elicit_text key, const cli_pending *task) {
    cli_pending *const earlier = cli_recall(part, CLI_TASK_INPUTS, key);
    if (earlier != NULL && cli_same_text(earlier->compiled->text, part->rpc->text)) {
        earlier->status_number = part->conversation->task_statuses;
        return;
    }
    if (!read_request(part)) {
        return;
    }
    cli_pending request = {.origin = part->origin,
                           .compiled = cli_check_request(part, &task->peer),
                           .awaited = task->is_cancelled ? 0 : 1,
                           .status_number = part->conversation->task_statuses};
    request.unanswered = request.compiled->is_valid ? CLI_CAUSE_NO_UPDATE : CLI_CAUSE_NONE;
    if (earlier != NULL &&
        hash_in_any_order(earlier->compiled->text) == hash_in_any_order(part->rpc->text)) {
        request.awaited = earlier->awaited;
    } else if (earlier != NULL) {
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
    status->conversation->task_statuses++;
    status->conversation->shares_budget = true;
    const bool is_call = status->rpc->outline.envelope == ELICIT_ENVELOPE_CALL;
    for (cli_parts parts = {.whole = status,
                           .reader = requests,
                           .pointer = is_call ? "/params/inputRequests" : "/result/inputRequests"};
         cli_next_part(&parts);) {
        cli_buffer key = input_key(task_id, parts.value.name);
        follow_request(&parts.part, cli_buffer_text(&key), &task);
        cli_buffer_free(&key);
    }
    stop_waiting(status, task_id, status->conversation->task_statuses);
}

static void follow_response(cli_followed *part, elicit_text key) {
    cli_pending *const request = cli_recall(part, CLI_TASK_INPUTS, key);
    if (request == NULL) {
        cli_report(part, CLI_CAUSE_UNSEEN_TASK);
        return;
    }
    request->awaited = 0;
    part->origin.subject = request->origin.subject;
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
    update->conversation->shares_budget = true;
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
    }
    stop_waiting(call, call->rpc->payload.task_id.string, 0);
}
