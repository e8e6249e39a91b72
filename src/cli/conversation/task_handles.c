/* The tasks of 2025-11-25. A call that has `task` gets a handle, and tasks/result brings its result
 * later. A client's task stands for the response to a request. A server's task sends its requests
 * as calls of their own, once the client has called tasks/result. */
#include "state.h"

/* ---- The client's tasks ---- */

void cli_follow_client_handle(const cli_followed *reply, const cli_pending *request) {
    cli_pending task = *request;
    if (!request->asks_for_task) {
        cli_report(reply, CLI_CAUSE_UNASKED_TASK);
    }
    task.unanswered = request->asks_for_task ? CLI_CAUSE_NO_TASK_RESULT : CLI_CAUSE_NONE;
    task.near_reply[0] = '\0';
    cli_remember(reply, CLI_CLIENT_TASKS, reply->rpc->outline.task_id, &task);
}

/* The reply to tasks/result is the response to the request that became the task. */
void cli_follow_call_about_task(cli_followed *call) {
    cli_pending *const task = cli_recall(call, CLI_CLIENT_TASKS, call->rpc->outline.task_id);
    cli_pending pending = {.target = call->rpc->outline.task_id};
    if (task != NULL && cli_rpc_is_method(call->rpc, "tasks/result")) {
        call->origin.subject = task->origin.subject;
        pending.compiled = task->compiled;
        pending.unanswered = task->is_cancelled ? CLI_CAUSE_NONE : CLI_CAUSE_NO_RESPONSE;
        task->awaited = 0;
    } else if (task != NULL && cli_rpc_is_method(call->rpc, "tasks/cancel")) {
        cli_count_outcome(call, task, CLI_WITHDRAWN);
        task->is_cancelled = true;
        task->awaited = 0;
    }
    cli_await_reply(call, pending);
}

void cli_follow_client_task(cli_followed *message) {
    cli_pending *const task =
        cli_recall(message, CLI_CLIENT_TASKS, message->rpc->payload.task_id.string);
    const bool has_failed = cli_is_word(message->rpc->payload.status.string, "failed");
    if (task == NULL ||
        !(has_failed || cli_is_word(message->rpc->payload.status.string, "cancelled"))) {
        return;
    }
    if (has_failed && !task->is_cancelled && task->compiled->is_valid) {
        message->origin.subject = task->origin.subject;
        cli_report(message, CLI_CAUSE_FAILED_TASK);
    }
    cli_count_outcome(message, task, has_failed ? CLI_FAILED : CLI_CANCELLED);
    task->is_cancelled = true;
    task->awaited = 0;
}

/* ---- The server's tasks ---- */

/* A task that fails or is cancelled for want of its input stays unanswered. */
void cli_follow_server_task(const cli_followed *message, elicit_text id, elicit_text status) {
    cli_pending *const task = cli_recall(message, CLI_SERVER_TASKS, id);
    if (task == NULL || !cli_revision_has(task->peer.client.revision, HAS_TASK_HANDLES)) {
        return;
    }
    task->needs_input = cli_is_word(status, "input_required");
    if (task->needs_input && task->awaited == 0 && !task->is_fetched && !task->is_cancelled) {
        task->origin.line = message->origin.line;
        task->unanswered = CLI_CAUSE_UNFETCHED_INPUT;
        task->awaited = 1;
    } else if (cli_is_word(status, "working") || cli_is_word(status, "completed")) {
        task->awaited = 0;
    }
}

void cli_follow_task_fetch(const cli_followed *call) {
    cli_pending *const task = cli_recall(call, CLI_SERVER_TASKS, call->rpc->payload.task_id.string);
    if (task != NULL) {
        task->is_fetched = true;
        task->awaited = 0;
    }
}

/* A request that names no task is a task's if it came on the stream of tasks/result, or if that
 * call waits on a task which needs input and no other call could have sent it. */
static cli_cause unnamed_task_cause(cli_followed *request) {
    const bool has_stream = request->call_line != 0;
    cli_cause cause = CLI_CAUSE_NONE;
    if (!has_stream && (request->conversation->running_calls > 0 ||
                        cli_rpc_is_method(request->rpc, "roots/list"))) {
        return cause;
    }
    CLI_EACH_RECENT (call, request, CLI_CALLS) {
        const cli_pending *const task = cli_is_word(call->method, "tasks/result")
                                            ? cli_recall(request, CLI_SERVER_TASKS, call->target)
                                            : NULL;
        if (task == NULL || call->is_cancelled ||
            (has_stream && call->origin.line != request->call_line)) {
            continue;
        }
        request->origin.subject = task->origin.subject;
        if (has_stream || task->needs_input) {
            return CLI_CAUSE_NO_RELATED_TASK;
        }
        cause = CLI_CAUSE_MAYBE_NO_RELATED_TASK;
    }
    return cause;
}

static bool takes_task(const cli_peer *peer, const cli_rpc *request) {
    return cli_rpc_is_method(request, "elicitation/create")
               ? peer->takes_elicitation_tasks
               : cli_rpc_is_method(request, "sampling/createMessage") && peer->takes_sampling_tasks;
}

bool cli_follow_related_task(cli_followed *request) {
    cli_rpc *const rpc = request->rpc;
    const cli_peer *const peer = &request->conversation->peer;
    const elicit_text id =
        cli_rpc_member(rpc, cli_rpc_meta(rpc, "io.modelcontextprotocol/related-task").json,
                       "taskId")
            .string;
    cli_pending *const task = cli_recall(request, CLI_SERVER_TASKS, id);
    if (task != NULL) {
        request->origin.subject = task->origin.subject;
        task->awaited = 0;
        task->is_fetched = true; /* Its requests reach the client by another way. */
    }
    if (cli_revision_has(peer->client.revision, HAS_TASK_HANDLES)) {
        const cli_cause cause = id.ptr == NULL ? unnamed_task_cause(request) : CLI_CAUSE_NONE;
        if (cause != CLI_CAUSE_NONE) {
            cli_report(request, cause);
        }
        if (peer->is_known && cli_is_present(&rpc->payload.task) && !takes_task(peer, rpc)) {
            cli_report(request, CLI_CAUSE_UNDECLARED_TASK);
        }
    }
    return task != NULL;
}
