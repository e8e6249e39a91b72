/* The server's replies that ask for nothing, or do not look as if they did. */
#include "state.h"

/* ---- A request for input that something has wrapped ---- */

static cli_cause cause_in_object(elicit_json_reader *object) {
    if (cli_is_word(cli_json_find(object, "resultType").string, "input_required") ||
        cli_is_word(cli_json_find(object, "result_type").string, "input_required")) {
        return CLI_CAUSE_WRAPPED_INPUTS;
    }
    return cli_is_word(cli_json_find(object, "code").json, "-32042") ? CLI_CAUSE_WRAPPED_URL_ERROR
                                                                     : CLI_CAUSE_NONE;
}

/* The object may be the result or the error itself, or a whole message. */
static cli_cause cause_in_json(cli_rpc *rpc, elicit_text json) {
    static const char *const members[] = {"result", "error"};
    elicit_json_reader *const object = cli_rpc_object(rpc, json);
    cli_cause cause = cause_in_object(object);
    for (size_t i = 0; i < sizeof members / sizeof members[0] && cause == CLI_CAUSE_NONE; i++) {
        cause = cause_in_object(cli_rpc_object(rpc, cli_json_find(object, members[i]).json));
    }
    return cause;
}

/* A framework that catches the error keeps only its code, or the message that the SDKs give it. */
static bool names_url_error(elicit_text text) {
    return cli_contains(text, "-32042") || cli_contains(text, "URL elicitation required") ||
           cli_contains(text, "URL elicitations required");
}

static cli_cause wrapped_cause(cli_rpc *rpc) {
    if (!cli_contains(rpc->result.json, "_required") && !names_url_error(rpc->result.json)) {
        return CLI_CAUSE_NONE;
    }
    const bool is_error = cli_json_find(rpc->payload.reader, "isError").boolean;
    elicit_json_reader *const blocks = cli_json_array(&rpc->heap, rpc->payload.content.json);
    cli_cause cause =
        cause_in_json(rpc, cli_json_find(rpc->payload.reader, "structuredContent").json);
    cause = cause != CLI_CAUSE_NONE || cli_is_word(rpc->payload.result_type.string, "task")
                ? cause
                : cause_in_json(rpc, rpc->result.json);
    elicit_json_value block;
    for (size_t i = 0;
         cause == CLI_CAUSE_NONE && i < CLI_MOST_CANDIDATES && elicit_json_next(&block, blocks);
         i++) {
        const elicit_text text = cli_rpc_member(rpc, block.json, "text").string;
        cause = is_error && names_url_error(text) ? CLI_CAUSE_WRAPPED_URL_ERROR
                                                  : cause_in_json(rpc, text);
    }
    return cause;
}

/* ---- The type of a result ---- */

static void start_task(const cli_followed *reply, const cli_pending *call, elicit_text id) {
    if (id.ptr != NULL) {
        cli_remember(reply, CLI_SERVER_TASKS, id,
                     &(cli_pending){.origin = reply->origin, .peer = call->peer});
    }
}

/* The cause, if there is one, in the type of a result that does not ask for input. */
static cli_cause result_type_cause(cli_followed *reply, const cli_pending *call) {
    const elicit_json_value *const type = &reply->rpc->payload.result_type;
    const elicit_json_reader *const requests =
        cli_rpc_object(reply->rpc, reply->rpc->payload.input_requests.json);
    const bool has_requests = requests != NULL && requests->count > 0;
    if (!cli_is_present(type) || (!cli_is_stateless(call->peer.client.revision) && !has_requests)) {
        return CLI_CAUSE_NONE;
    }
    if (cli_is_word(type->string, "complete")) {
        return has_requests ? CLI_CAUSE_IGNORED_REQUESTS : CLI_CAUSE_NONE;
    }
    if (cli_is_word(type->string, "task")) {
        if (call->method.ptr == NULL) {
            return CLI_CAUSE_REPLY_TO_NOTHING;
        }
        if (reply->rpc->payload.task_id.kind != ELICIT_JSON_STRING) {
            return CLI_CAUSE_NO_TASK_ID;
        }
        if (!cli_is_word(call->method, "tools/call")) {
            return CLI_CAUSE_TASK_OF_OTHER_METHOD;
        }
        if (!cli_has_tasks(&call->peer)) {
            return CLI_CAUSE_UNDECLARED_TASKS;
        }
        /* With requests, the status is checked where they are. */
        return cli_is_present(&reply->rpc->payload.input_requests) || cli_has_known_status(reply)
                   ? CLI_CAUSE_NONE
                   : CLI_CAUSE_BAD_TASK_STATUS;
    }
    return call->peer.has_other_extensions && type->kind == ELICIT_JSON_STRING && !has_requests
               ? CLI_CAUSE_EXTENDED_RESULT_TYPE
               : CLI_CAUSE_UNKNOWN_RESULT_TYPE;
}

void cli_follow_result(cli_followed *reply, const cli_pending *call) {
    cli_cause cause = result_type_cause(reply, call);
    if (cli_is_word(reply->rpc->payload.result_type.string, "task")) {
        start_task(reply, call, reply->rpc->payload.task_id.string);
        if (cli_is_present(&reply->rpc->payload.input_requests)) {
            cli_follow_task_status(reply, call);
        }
    } else if (cli_is_word(call->method, "tools/call") && reply->rpc->outline.task_id.ptr != NULL &&
               cli_is_present(&reply->rpc->payload.task) &&
               !cli_is_present(&reply->rpc->payload.content)) {
        start_task(reply, call, reply->rpc->outline.task_id);
        cli_follow_server_task(
            reply, reply->rpc->outline.task_id,
            cli_rpc_member(reply->rpc, reply->rpc->payload.task.json, "status").string);
        cause = call->asks_for_task ? cause : CLI_CAUSE_UNASKED_TASK;
    } else if (cause == CLI_CAUSE_NONE && (cli_is_word(call->method, "tools/call") ||
                                           cli_is_word(call->method, "tasks/result"))) {
        cause = wrapped_cause(reply->rpc);
    }
    if (cause != CLI_CAUSE_NONE && !call->peer.has_unknown_revision) {
        cli_report(reply, cause);
    }
}

/* Under an earlier revision, the code -32021 is free for a server's own use. */
void cli_follow_server_error(cli_followed *reply, const cli_pending *call) {
    cli_rpc *const rpc = reply->rpc;
    if (cli_is_word(rpc->payload.code.json, "-32021") &&
        cli_revision_has(call->peer.client.revision, HAS_CAPABILITY_ERROR) &&
        cli_rpc_member(rpc, cli_json_find(rpc->payload.reader, "data").json, "requiredCapabilities")
                .kind != ELICIT_JSON_OBJECT) {
        cli_report(reply, CLI_CAUSE_NO_REQUIRED_CAPABILITIES);
    }
}
