/* The calls that a server makes before 2026-07-28, and the client's replies to them. */
#include "state.h"

#include <stdio.h>
#include <string.h>

enum {
    LONGEST_SHOWN = 40 /* Bytes of an id or an error's code */
};

static int shown_length(elicit_text text) {
    return text.len < LONGEST_SHOWN ? (int)text.len : LONGEST_SHOWN;
}

/* ---- The `elicitationId` of URL mode: each is new, and is completed at most once ---- */

static void follow_id(const cli_followed *message, const elicit_request *request) {
    if (request->elicitation_id.ptr == NULL) {
        return;
    }
    const cli_pending *const earlier =
        cli_recall(message, CLI_ELICITATION_IDS, request->elicitation_id);
    /* A client that retries too early is told again, by the error -32042, what is still required.
     */
    if (earlier != NULL &&
        !(message->rpc->outline.envelope == ELICIT_ENVELOPE_ERROR && earlier->awaited > 0 &&
          cli_same_text(earlier->target, request->url))) {
        cli_report(message, CLI_CAUSE_REUSED_ELICITATION_ID);
    }
    cli_remember(message, CLI_ELICITATION_IDS, request->elicitation_id,
                 &(cli_pending){.origin = message->origin, .target = request->url, .awaited = 1});
}

void cli_follow_elicitation_ids(const cli_followed *message, const cli_compiled *compiled) {
    if (compiled->request != NULL) {
        follow_id(message, compiled->request);
    } else if (compiled->inputs != NULL) {
        for (size_t i = 0; i < compiled->inputs->count; i++) {
            follow_id(message, compiled->inputs->requests[i]);
        }
    } else if (message->rpc->outline.envelope == ELICIT_ENVELOPE_ERROR ||
               cli_is_present(&message->rpc->payload.elicitation_id)) {
        cli_queue_of(message, CLI_ELICITATION_IDS)->is_incomplete = true;
    }
}

static void follow_completion(cli_followed *notification) {
    const cli_queue *const ids = cli_queue_of(notification, CLI_ELICITATION_IDS);
    cli_pending *const issued = cli_recall(notification, CLI_ELICITATION_IDS,
                                           notification->rpc->payload.elicitation_id.string);
    if (issued == NULL) {
        cli_report(notification, ids->is_incomplete ? CLI_CAUSE_UNSEEN_ELICITATION_ID
                                                    : CLI_CAUSE_UNKNOWN_ELICITATION_ID);
    } else if (issued->awaited == 0) {
        notification->origin.subject = issued->origin.subject;
        cli_report(notification, CLI_CAUSE_COMPLETED_AGAIN);
    } else {
        issued->awaited = 0;
    }
}

/* ---- The server's calls ---- */

static void report_unknown_revision(const cli_followed *request) {
    cli_cause cause = CLI_CAUSE_UNKNOWN_REVISION;
    const bool is_elicitation = cli_rpc_is_method(request->rpc, "elicitation/create");
    if (request->conversation->peer.has_old_revision) {
        cause = is_elicitation ? CLI_CAUSE_BEFORE_ELICITATION : CLI_CAUSE_OLD_REVISION;
    }
    request->conversation->setup.tally->elicitations += is_elicitation;
    cli_report(request, cause);
}

/* The client may answer each copy, and only its first response is checked. */
static void follow_copy(cli_followed *request) {
    cli_pending *const first = cli_find_own_call(request);
    if (first != NULL) {
        request->origin.subject = first->origin.subject;
        first->copies++;
    } else {
        cli_await_reply(request, (cli_pending){.is_answered = true});
    }
    cli_report(request, CLI_CAUSE_ON_TWO_STREAMS);
}

static void follow_request(cli_followed *request) {
    cli_pending pending = {.unanswered = CLI_CAUSE_NO_RESPONSE,
                           .needs_outcome = cli_rpc_is_method(request->rpc, "elicitation/create")};
    if (!cli_follow_related_task(request)) {
        cli_link_to_calls(request, &pending);
    }
    if (request->conversation->peer.has_unknown_revision) {
        report_unknown_revision(request);
    } else {
        pending.compiled = cli_check_request(request, &request->conversation->peer);
        cli_follow_elicitation_ids(request, pending.compiled);
        if (request->conversation->setup.tests_host) {
            cli_follow_test_request(request, pending.compiled);
        }
    }
    cli_await_reply(request, pending);
    cli_compiled_release(pending.compiled);
}

void cli_follow_server_call(cli_followed *call) {
    if (call->rpc->outline.kind == ELICIT_DOCUMENT_REQUEST) {
        (cli_is_copy(call) ? follow_copy : follow_request)(call);
    } else if (cli_rpc_is_method(call->rpc, "notifications/cancelled")) {
        cli_follow_cancellation(call);
    } else if (cli_rpc_is_method(call->rpc, "notifications/elicitation/complete")) {
        follow_completion(call);
    } else if (cli_rpc_is_method(call->rpc, "notifications/tasks")) {
        cli_follow_task_status(call, NULL);
    } else if (cli_rpc_is_method(call->rpc, "notifications/tasks/status")) {
        cli_follow_server_task(call, call->rpc->payload.task_id.string,
                               call->rpc->payload.status.string);
    } else {
        cli_follow_call_about_task(call);
    }
}

/* ---- The client's replies ---- */

/* A reply to no request is reported with the request that it was probably meant for. */
static void follow_unknown_reply(const cli_followed *reply) {
    const cli_range near = cli_find_near_calls(reply);
    for (size_t i = 0; i < near.count && i < CLI_MOST_CANDIDATES; i++) {
        cli_pending *const request = near.entries[i];
        if (request->unanswered == CLI_CAUSE_NO_RESPONSE && request->awaited > 0) {
            const elicit_text id = reply->rpc->id.json;
            request->unanswered = CLI_CAUSE_NEAR_ID;
            (void)snprintf(request->near_reply, sizeof request->near_reply,
                           "the reply at client:%zu has the id %.*s, which nearly matches",
                           reply->origin.line, shown_length(id), id.ptr);
            return;
        }
    }
    if (cli_is_present(&reply->rpc->payload.action)) {
        cli_report(reply, CLI_CAUSE_ANSWER_TO_NOTHING);
    }
}

static void follow_error(const cli_followed *reply, const cli_pending *request) {
    const cli_compiled *const compiled = request->compiled;
    const cli_pending *const task = cli_recall(reply, CLI_CLIENT_TASKS, request->target);
    const elicit_json_value *const code = &reply->rpc->payload.code;
    if (!compiled->is_valid || request->is_cancelled || (task != NULL && task->is_cancelled)) {
        return;
    }
    /* Sampling has no decline: the specification gives a person's refusal the code -1. */
    if (compiled->request->kind == ELICIT_REQUEST_SAMPLING && cli_is_word(code->json, "-1")) {
        return;
    }
    const size_t length = code->kind == ELICIT_JSON_NUMBER ? (size_t)shown_length(code->json) : 0;
    cli_report_detail(reply, CLI_CAUSE_ERROR_REPLY, (elicit_text){code->json.ptr, length});
}

static void follow_response(cli_followed *reply, cli_pending *request) {
    const cli_payload *const payload = &reply->rpc->payload;
    const bool is_error = reply->rpc->outline.envelope == ELICIT_ENVELOPE_ERROR;
    const bool is_handle = !is_error && reply->rpc->outline.task_id.ptr != NULL &&
                           !cli_is_present(&payload->action) && !cli_is_present(&payload->content);
    (void)cli_check_response(reply, request->compiled);
    const bool is_in_time = is_handle || cli_is_in_time(reply, request);
    if (reply->conversation->setup.tests_host) {
        cli_follow_host_response(reply, request->compiled, is_in_time);
    }
    if (is_handle) {
        cli_follow_client_handle(reply, request);
        return;
    }
    if (is_error) {
        follow_error(reply, request);
    }
    cli_pending *const task = cli_recall(reply, CLI_CLIENT_TASKS, request->target);
    cli_count_outcome(reply, task != NULL ? task : request,
                      is_in_time ? cli_outcome_of(payload->action.string) : CLI_WITHDRAWN);
}

void cli_follow_client_reply(cli_followed *reply) {
    cli_pending *const request = cli_find_call(reply);
    if (request == NULL) {
        follow_unknown_reply(reply);
        return;
    }
    reply->origin.subject = request->origin.subject;
    if (request->compiled != NULL && !request->is_answered) {
        follow_response(reply, request);
    } else if (cli_is_word(request->method, "tasks/get")) {
        cli_follow_client_task(reply);
    } else if (cli_is_word(request->method, "tasks/result") &&
               cli_is_present(&reply->rpc->payload.action)) {
        cli_report(reply, CLI_CAUSE_UNSEEN_TASK);
    }
    if (request->copies-- == 0) {
        cli_forget(reply, CLI_REQUESTS, request);
    } else {
        request->is_answered = true;
        request->awaited = request->running_calls = 0;
    }
}
