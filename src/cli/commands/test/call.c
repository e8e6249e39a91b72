/* Moves calls on: sends what is due, takes replies, holds responses back, and times out. */
#include "base/process.h"
#include "progress.h"

#include <stdlib.h>
#include <string.h>

static void take_server_call(void *context, cli_rpc *request) {
    test_caller *const caller = context;
    test_call *const call = caller->asked;
    const elicit_text related_task = cli_rpc_meta(request, TEST_RELATED_TASK).json;
    if (!cli_is_present(&request->id)) {
        for (size_t i = 0; i < TEST_MOST_OPEN_CALLS; i++) {
            test_call *const open = caller->open[i];
            if (open != NULL) {
                open->was_withdrawn = true;
                if (cli_same_text(request->payload.request_id.json,
                                  cli_buffer_text(&open->progress.held_id))) {
                    open->progress.held_id.length = 0; /* A withdrawn request gets no response. */
                }
            }
        }
        return;
    }
    if (call == NULL || call->is_over || call->progress.is_abandoned) {
        test_respond(caller->client, request->id.json, related_task, elicit_string(TEST_CANCEL));
        return;
    }
    const bool was_holding = call->is_holding;
    const test_question *const question =
        test_take_question(caller, call, elicit_string(""), request->params.json);
    call->progress.round++;
    if (question == NULL) {
        call->progress.is_abandoned = true;
    } else if (call->is_holding && !was_holding) {
        cli_buffer_set(&call->progress.held_id, request->id.json);
        cli_buffer_set(&call->progress.held_task, related_task);
        call->progress.held_response = &question->response;
    } else {
        test_respond(caller->client, request->id.json, related_task,
                     cli_buffer_text(&question->response));
    }
}

void test_call_release(test_caller *caller, test_call *call) {
    test_progress *const progress = &call->progress;
    if (!call->is_holding || call->is_over) {
        return;
    }
    call->is_holding = false;
    caller->active_at = progress->responded_at = cli_now_ms();
    if (progress->held_id.length > 0) {
        test_respond(caller->client, cli_buffer_text(&progress->held_id),
                     cli_buffer_text(&progress->held_task),
                     cli_buffer_text(progress->held_response));
        progress->held_id.length = 0;
    }
}

static void take_reply(test_caller *caller, test_call *call, bool is_error, elicit_text reply) {
    const char *const method = call->progress.method;
    heap_arena heap = {0};
    if (strcmp(method, "tasks/get") == 0 || strcmp(method, "tasks/update") == 0) {
        test_take_task_reply(caller, call, is_error, reply);
    } else if (is_error) {
        const bool has_url =
            cli_json_integer(cli_json_member(&heap, reply, "code")) == CLI_RPC_URL_REQUIRED;
        test_end_call(caller, call, has_url ? TEST_AWAITS_URL : TEST_FAILURE, reply);
    } else if (cli_is_word(cli_json_member(&heap, reply, "resultType").string, "input_required")) {
        test_take_round(caller, call, reply);
    } else if (!test_take_task(caller, call, reply)) {
        test_end_with_result(caller, call, reply);
    }
    heap_arena_free(&heap);
}

static void take_request(test_caller *caller, test_call *call) {
    test_request *const request = &call->progress.request;
    const test_request_state state = request->state;
    const elicit_text reply = cli_buffer_text(&request->reply);
    request->state = TEST_REQUEST_IDLE;
    call->was_refused |= state == TEST_GOT_REFUSED;
    if (state == TEST_SERVER_ENDED || state == TEST_INTERRUPTED) {
        test_end_call(caller, call, state == TEST_SERVER_ENDED ? TEST_CRASHED : TEST_NOT_MADE,
                      reply);
    } else {
        take_reply(caller, call, state != TEST_GOT_RESULT, reply);
    }
}

/* A server that takes calls in turn is silent while any response is held. */
static int64_t timeout_at(const test_caller *caller) {
    for (size_t i = 0; i < TEST_MOST_OPEN_CALLS; i++) {
        if (caller->open[i] != NULL && !caller->open[i]->is_over && caller->open[i]->is_holding) {
            return INT64_MAX;
        }
    }
    return caller->active_at + caller->client->timeout_ms;
}

static void time_out(test_caller *caller, test_call *call) {
    const bool is_at_work =
        strcmp(call->progress.method, "tasks/result") == 0 && test_is_task_at_work(caller, call);
    if (call->progress.request.state != TEST_REQUEST_OPEN ||
        (is_at_work && !test_is_overdue(caller, call))) {
        caller->active_at = cli_now_ms();
    } else {
        test_end_call(caller, call, is_at_work ? TEST_STILL_WORKING : TEST_TIMED_OUT,
                      elicit_string(""));
    }
}

/* The link was lost while the call had no request open, or another call has hung. */
static void end_without_link(test_caller *caller, test_call *call) {
    const cli_link *const link = caller->client->link;
    const bool has_ended =
        link->signal == 0 && link->trouble.length == 0 && caller->client->has_ended;
    test_end_call(caller, call, has_ended ? TEST_CRASHED : TEST_NOT_MADE,
                  cli_buffer_text(&caller->client->failure));
}

/* Does one thing that is due for the call. Returns when the next is due, which is 0 if it did. */
static int64_t advance(test_caller *caller, test_call *call) {
    test_progress *const progress = &call->progress;
    const int64_t now = cli_now_ms();
    int64_t due_at = progress->is_due ? progress->due_at : timeout_at(caller);
    due_at = call->is_holding ? progress->release_at : due_at;
    if (progress->request.state > TEST_REQUEST_OPEN) {
        take_request(caller, call);
    } else if (!caller->client->is_connected) {
        end_without_link(caller, call);
    } else if (progress->is_abandoned) {
        test_end_call(caller, call, TEST_KEPT_ASKING, elicit_string(""));
    } else if (now < due_at) {
        return due_at;
    } else if (call->is_holding) {
        test_call_release(caller, call);
    } else if (progress->is_due) {
        progress->is_due = false;
        caller->active_at = now;
        test_send(caller->client, &progress->request, progress->method,
                  cli_buffer_text(&progress->params));
    } else {
        time_out(caller, call);
    }
    return 0;
}

void test_caller_step(test_caller *caller, int64_t deadline) {
    for (size_t i = 0; i < TEST_MOST_OPEN_CALLS; i++) {
        if (caller->open[i] != NULL && !caller->open[i]->is_over) {
            const int64_t due_at = advance(caller, caller->open[i]);
            deadline = due_at < deadline ? due_at : deadline;
        }
    }
    if (deadline > 0) {
        (void)test_receive(caller->client, deadline);
    }
}

test_call *test_call_begin(test_caller *caller, const test_target *target, bool as_task,
                           const test_plan *plan) {
    test_call *const call = cli_allocate(1, sizeof *call);
    test_progress *const progress = &call->progress;
    call->target = target;
    call->plan = *plan;
    progress->has_other_arguments =
        plan->other_arguments.len > 0 && plan->retry_change != TEST_RETRY_OTHER_ARGUMENTS;
    progress->began_at = progress->responded_at = cli_now_ms();
    json_builder params = test_schedule_call(call, 0);
    json_add_verbatim(&params, "task", elicit_string(as_task ? "{}" : ""));
    caller->open[caller->open[0] != NULL] = caller->asked = call;
    caller->client->on_server_call = take_server_call;
    caller->client->context = caller;
    return call;
}

static void forget(test_caller *caller, const test_call *call) {
    for (size_t i = 0; i < TEST_MOST_OPEN_CALLS; i++) {
        caller->open[i] = caller->open[i] == call ? NULL : caller->open[i];
    }
    caller->asked = caller->asked == call ? NULL : caller->asked;
}

void test_call_finish(test_caller *caller, test_call *call) {
    while (!call->is_over) {
        test_caller_step(caller, INT64_MAX);
    }
    forget(caller, call);
}

void test_call_abandon(test_caller *caller, test_call *call) {
    if (!call->is_over) {
        test_end_call(caller, call, TEST_NOT_MADE, elicit_string(""));
    }
    forget(caller, call);
}

void test_call_free(test_call *call) {
    if (call == NULL) {
        return;
    }
    for (size_t i = 0; i < call->count; i++) {
        test_question_free(&call->questions[i]);
    }
    cli_buffer_free(&call->reply);
    cli_buffer_free(&call->log);
    cli_buffer_free(&call->progress.request.reply);
    cli_buffer_free(&call->progress.params);
    cli_buffer_free(&call->progress.held_id);
    cli_buffer_free(&call->progress.held_task);
    cli_buffer_free(&call->progress.task_id);
    cli_table_free(&call->progress.answered_keys);
    free(call);
}
