/* The client's calls, with the revision and capabilities that they declare, and the server's
 * replies to them. */
#include "state.h"

#include <string.h>

static cli_subject subject_of_call(const cli_followed *call) {
    static const char *const kinds[][2] = {
        {"tools/call", "tool"}, {"prompts/get", "prompt"}, {"resources/read", "resource"}};
    const cli_pending *const task =
        cli_recall(call, CLI_SERVER_TASKS, call->rpc->payload.task_id.string);
    cli_subject subject = task != NULL ? task->origin.subject : (cli_subject){0};
    const elicit_text name = call->rpc->outline.target;
    for (size_t i = 0; name.ptr != NULL && i < sizeof kinds / sizeof kinds[0]; i++) {
        if (cli_rpc_is_method(call->rpc, kinds[i][0])) {
            subject = (cli_subject){.kind = kinds[i][1]};
            memcpy(subject.name, name.ptr, cli_cut_length(name, sizeof subject.name - 1));
        }
    }
    return subject;
}

static void set_revision(cli_peer *peer, const elicit_outline *outline) {
    peer->has_unknown_revision =
        outline->version.ptr != NULL && outline->revision == ELICIT_REVISION_DEFAULT;
    peer->has_batches = cli_is_word(outline->version, "2025-03-26");
    peer->has_old_revision = peer->has_batches || cli_is_word(outline->version, "2024-11-05");
}

static size_t count_extensions(cli_followed *call) {
    const elicit_json_value capabilities =
        cli_rpc_meta(call->rpc, "io.modelcontextprotocol/clientCapabilities");
    const elicit_json_reader *const extensions =
        cli_rpc_object(call->rpc, cli_rpc_member(call->rpc, capabilities.json, "extensions").json);
    return extensions != NULL ? extensions->count : 0;
}

static void read_task_capabilities(cli_peer *peer, cli_rpc *initialize) {
    const elicit_text all = cli_json_find(initialize->payload.reader, "capabilities").json;
    const elicit_text tasks = cli_rpc_member(initialize, all, "tasks").json;
    elicit_json_reader *const requests =
        cli_rpc_object(initialize, cli_rpc_member(initialize, tasks, "requests").json);
    peer->takes_elicitation_tasks =
        cli_rpc_member(initialize, cli_json_find(requests, "elicitation").json, "create").kind ==
        ELICIT_JSON_OBJECT;
    peer->takes_sampling_tasks =
        cli_rpc_member(initialize, cli_json_find(requests, "sampling").json, "createMessage")
            .kind == ELICIT_JSON_OBJECT;
}

/* A declaration that cannot be read is one finding, and not one more for each later request. */
static cli_peer read_peer(cli_followed *call, bool initializes) {
    cli_peer peer = {.is_known = true};
    set_revision(&peer, &call->rpc->outline);
    elicit_status status = ELICIT_OK;
    CLI_CHECK(status, call, elicit_read_client, &peer.client, call->rpc->text,
              &call->conversation->options);
    peer.has_other_extensions = count_extensions(call) > (cli_has_tasks(&peer) ? 1U : 0U);
    if (initializes) {
        read_task_capabilities(&peer, call->rpc);
    }
    /* What `initialize` offers may be unknown: the server's reply decides. */
    if (!peer.has_unknown_revision ||
        (!initializes && !call->conversation->peer.has_unknown_revision)) {
        cli_report_diagnostics(call, status, call->rpc->text);
        call->is_envelope_checked = true;
    }
    if (status > ELICIT_UNCHECKED) {
        peer.client.revision = call->rpc->outline.revision;
        peer.client.capabilities = ELICIT_CAN_FORM | ELICIT_CAN_URL | ELICIT_CAN_SAMPLING |
                                   ELICIT_CAN_SAMPLING_TOOLS | ELICIT_CAN_ROOTS | ELICIT_CAN_TASKS;
    }
    return peer;
}

/* Without `initialize`, a call has only what it declares itself. */
static cli_peer follow_peer(cli_followed *call) {
    const bool initializes = cli_rpc_is_method(call->rpc, "initialize");
    if (!initializes && call->rpc->outline.version.ptr == NULL) {
        return call->conversation->is_initialized ? call->conversation->peer : (cli_peer){0};
    }
    const cli_peer peer = read_peer(call, initializes);
    if (initializes || !call->conversation->is_initialized) {
        call->conversation->peer = peer;
    }
    return peer;
}

static void follow_notification(cli_followed *notification) {
    if (cli_rpc_is_method(notification->rpc, "notifications/cancelled")) {
        cli_follow_cancellation(notification);
    } else if (cli_rpc_is_method(notification->rpc, "notifications/tasks/status")) {
        cli_follow_client_task(notification);
    }
}

void cli_follow_client_call(cli_followed *call) {
    const bool is_retry = call->rpc->outline.kind == ELICIT_DOCUMENT_RETRY;
    if (!cli_is_present(&call->rpc->id) && !is_retry) {
        follow_notification(call);
        return;
    }
    call->origin.subject = subject_of_call(call);
    const elicit_outline *const outline = &call->rpc->outline;
    const bool may_ask = call->origin.subject.kind != NULL && outline->target.ptr != NULL;
    cli_pending pending = {.peer = follow_peer(call),
                           .method = outline->method,
                           .target = may_ask ? outline->target : outline->task_id,
                           .is_running = may_ask,
                           .is_retry = is_retry};
    pending.arguments_hash = cli_json_hash(call->rpc->payload.arguments.json);
    if (may_ask && cli_is_present(&call->rpc->payload.input_responses)) {
        pending.unanswered = CLI_CAUSE_NO_REPLY;
    }
    cli_await_reply(call, pending);
    if (pending.peer.has_unknown_revision) {
        return;
    }
    if (cli_rpc_is_method(call->rpc, "tasks/update")) {
        cli_follow_task_update(call);
    } else if (cli_rpc_is_method(call->rpc, "tasks/cancel")) {
        cli_follow_task_cancellation(call);
    } else if (cli_rpc_is_method(call->rpc, "tasks/result")) {
        cli_follow_task_fetch(call);
    } else if (call->conversation->setup.tests_host) {
        cli_follow_host_call(call, &pending);
    } else if (is_retry) {
        cli_follow_retry(call, &pending);
    }
}

static void follow_initialization(cli_followed *reply) {
    cli_rpc_diagnose(reply->rpc, &reply->reporter->report);
    cli_report_diagnostics(reply, reply->rpc->status, reply->rpc->text);
    reply->conversation->is_initialized = true;
    reply->conversation->peer.client.revision = reply->rpc->outline.revision;
    set_revision(&reply->conversation->peer, &reply->rpc->outline);
}

/* `call` has no method if it was not seen. */
static void follow_inputs(cli_followed *reply, const cli_pending *call) {
    const bool is_result = reply->rpc->outline.envelope == ELICIT_ENVELOPE_RESULT;
    if (call->peer.has_unknown_revision) {
        reply->conversation->setup.tally->elicitations++;
        cli_report(reply, call->peer.has_old_revision ? CLI_CAUSE_BEFORE_INPUTS
                                                      : CLI_CAUSE_UNKNOWN_REVISION);
        return;
    }
    cli_compiled *const compiled = cli_check_inputs(reply, &call->peer, call->method);
    if (call->method.ptr == NULL) {
        cli_report(reply, CLI_CAUSE_REPLY_TO_NOTHING);
    } else if (is_result) {
        if (!call->peer.is_known) {
            cli_report(reply, CLI_CAUSE_NO_META);
        }
        (reply->conversation->setup.tests_host ? cli_open_test_round : cli_open_round)(reply, call,
                                                                                       compiled);
    }
    if (!is_result && reply->conversation->setup.tests_host) {
        cli_follow_test_urls(reply, call, compiled);
    }
    if (!is_result) {
        cli_follow_elicitation_ids(reply, compiled);
    }
    cli_compiled_release(compiled);
}

static bool is_task_status(const cli_followed *reply, const cli_pending *call) {
    const elicit_json_value *const type = &reply->rpc->payload.result_type;
    return reply->rpc->outline.envelope == ELICIT_ENVELOPE_RESULT &&
           cli_is_word(call->method, "tasks/get") &&
           (!cli_is_present(type) || cli_is_word(type->string, "complete"));
}

void cli_follow_server_reply(cli_followed *reply) {
    cli_pending *const found = cli_find_call(reply);
    const cli_pending *const call =
        found != NULL ? found : &(cli_pending){.peer = reply->conversation->peer};
    reply->origin.subject = call->origin.subject;
    if (cli_is_word(call->method, "initialize") && reply->rpc->outline.version.ptr != NULL) {
        follow_initialization(reply);
    } else if (is_task_status(reply, call)) {
        cli_follow_server_task(reply, reply->rpc->payload.task_id.string,
                               reply->rpc->payload.status.string);
        cli_follow_task_status(reply, call);
    } else if (reply->rpc->outline.kind == ELICIT_DOCUMENT_INPUTS &&
               !cli_is_word(reply->rpc->payload.result_type.string, "complete") &&
               !cli_is_word(reply->rpc->payload.result_type.string, "task")) {
        follow_inputs(reply, call);
    } else if (reply->rpc->outline.envelope == ELICIT_ENVELOPE_RESULT) {
        cli_follow_result(reply, call);
    } else {
        cli_follow_server_error(reply, call);
    }
    if (found != NULL) {
        cli_end_call(reply, found);
        cli_forget(reply, CLI_CALLS, found);
    }
}
