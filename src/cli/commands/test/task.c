/* Follows a call that has become a task. A task is polled faster than it suggests, so that a run
 * takes seconds, until its server refuses that. */
#include "base/process.h"
#include "progress.h"

#include <string.h>

enum {
    MOST_REFUSED_POLLS = 3,
    USUAL_INTERVAL_MS = 1000, /* For a server that limits polling and suggests no interval */
    INTERVAL_MARGIN_MS = 5,
    LEAST_PATIENCE_MS = 250
};

static json_builder schedule_for_task(test_call *call, const char *method, int64_t pause_ms) {
    json_builder params = test_schedule(call, method, pause_ms);
    json_add_verbatim(&params, "taskId", cli_buffer_text(&call->progress.task_id));
    return params;
}

static void poll_again(test_caller *caller, test_call *call) {
    const int64_t suggested_ms = call->progress.poll_interval_ms;
    const int64_t interval_ms =
        (suggested_ms > 0 ? suggested_ms : USUAL_INTERVAL_MS) + INTERVAL_MARGIN_MS;
    if (test_is_overdue(caller, call)) {
        test_end_call(caller, call, TEST_STILL_WORKING, elicit_string(""));
    } else {
        (void)schedule_for_task(call, "tasks/get",
                                caller->keeps_poll_interval ? interval_ms : test_next_pause(call));
    }
}

static void note_interval(test_call *call, elicit_json_reader *task) {
    enum {
        LONGEST_INTERVAL_MS = 60000
    };
    const int64_t interval_ms = cli_json_integer(cli_json_find(task, "pollIntervalMs"));
    if (interval_ms > 0) {
        call->progress.poll_interval_ms =
            interval_ms < LONGEST_INTERVAL_MS ? interval_ms : LONGEST_INTERVAL_MS;
    }
}

bool test_take_task(test_caller *caller, test_call *call, elicit_text result) {
    heap_arena heap = {0};
    elicit_json_reader *const members = cli_json_object(&heap, result);
    const bool is_polled = cli_is_word(cli_json_find(members, "resultType").string, "task");
    elicit_json_reader *const task =
        is_polled ? members : cli_json_object(&heap, cli_json_find(members, "task").json);
    const elicit_json_value id = cli_json_find(task, "taskId");
    const bool is_task = id.kind == ELICIT_JSON_STRING && call->progress.task_id.length == 0;
    if (is_task) {
        cli_buffer_set(&call->progress.task_id, id.json);
        note_interval(call, task);
        if (is_polled) {
            poll_again(caller, call);
        } else {
            (void)schedule_for_task(call, "tasks/result", 0);
        }
    }
    heap_arena_free(&heap);
    return is_task;
}

/* A task may show a question for a while after its response, and for ever if it ignored that. It
 * gets all of --timeout, until it has once been seen to ignore such a response. */
static int64_t patience_ms(const test_caller *caller, const test_call *call) {
    const test_progress *const progress = &call->progress;
    const test_question *const last = &call->questions[call->count > 0 ? call->count - 1 : 0];
    const elicit_label label = test_label_of(last, cli_buffer_text(&last->response));
    const bool was_left_out =
        label.code == ELICIT_CODE_MISSING_RESPONSE && !progress->has_cancelled_old;
    const bool is_valid = test_is_valid_answer(&label) && !progress->has_cancelled_old;
    if (progress->was_update_refused || was_left_out ||
        (!is_valid && caller->ignores[progress->has_cancelled_old])) {
        return LEAST_PATIENCE_MS + 4 * caller->longest_lag_ms;
    }
    return caller->client->timeout_ms + caller->longest_lag_ms;
}

/* A cancel makes a task that ignored a response end, and its end shows whether it acted. */
static void cancel_old_questions(test_call *call, elicit_text requests) {
    heap_arena heap = {0};
    elicit_json_reader *const reader = cli_json_object(&heap, requests);
    json_builder params = schedule_for_task(call, "tasks/update", 0);
    json_begin_object(&params, "inputResponses");
    for (elicit_json_value entry; elicit_json_next(&entry, reader);) {
        json_add_name(&params, entry.name);
        json_add_verbatim(&params, NULL, elicit_string(TEST_CANCEL));
    }
    json_end_object(&params);
    heap_arena_free(&heap);
    call->is_giving_up = call->progress.has_cancelled_old = true;
    call->progress.responded_at = cli_now_ms();
    call->progress.pause_ms = 0;
}

static void wait_out_old_questions(test_caller *caller, test_call *call, elicit_text requests) {
    test_progress *const progress = &call->progress;
    const int64_t waited_ms = cli_now_ms() - progress->responded_at;
    if (waited_ms < patience_ms(caller, call)) {
        progress->lag_ms = waited_ms;
        poll_again(caller, call);
        return;
    }
    caller->ignores[progress->has_cancelled_old] |= waited_ms >= caller->client->timeout_ms;
    progress->lag_ms = 0;
    if (progress->has_cancelled_old) {
        test_end_call(caller, call, TEST_KEPT_ASKING, elicit_string(""));
    } else {
        cancel_old_questions(call, requests);
    }
}

static void note_lag(test_caller *caller, test_call *call) {
    if (call->progress.lag_ms > caller->longest_lag_ms) {
        caller->longest_lag_ms = call->progress.lag_ms;
    }
    call->progress.lag_ms = 0;
}

static void take_requests(test_caller *caller, test_call *call, elicit_text requests) {
    test_progress *const progress = &call->progress;
    json_builder params = schedule_for_task(call, "tasks/update", 0);
    const size_t count =
        test_add_responses(&params, caller, call, requests, &progress->answered_keys);
    if (count == TEST_NOWHERE) {
        test_end_call(caller, call, TEST_KEPT_ASKING, elicit_string(""));
    } else if (count > 0) {
        note_lag(caller, call);
        progress->has_cancelled_old = false;
    } else if (call->count > 0) {
        wait_out_old_questions(caller, call, requests);
    } else {
        poll_again(caller, call);
    }
}

static void take_status(test_caller *caller, test_call *call, elicit_text reply) {
    heap_arena heap = {0};
    elicit_json_reader *const task = cli_json_object(&heap, reply);
    const elicit_text status = cli_json_find(task, "status").string;
    note_interval(call, task);
    call->progress.refused_polls = 0;
    if (cli_is_word(status, "input_required")) {
        take_requests(caller, call, cli_json_find(task, "inputRequests").json);
    } else {
        note_lag(caller, call);
        if (cli_is_word(status, "completed")) {
            test_end_with_result(caller, call, cli_json_find(task, "result").json);
        } else if (cli_is_word(status, "failed") || cli_is_word(status, "cancelled")) {
            test_end_call(caller, call, TEST_FAILURE, reply);
        } else {
            poll_again(caller, call);
        }
    }
    heap_arena_free(&heap);
}

void test_take_task_reply(test_caller *caller, test_call *call, bool is_error, elicit_text reply) {
    test_progress *const progress = &call->progress;
    if (strcmp(progress->method, "tasks/update") == 0) {
        progress->was_update_refused = is_error;
        poll_again(caller, call);
    } else if (!is_error) {
        take_status(caller, call, reply);
    } else if (++progress->refused_polls < MOST_REFUSED_POLLS) {
        caller->keeps_poll_interval = true;
        poll_again(caller, call);
    } else {
        test_end_call(caller, call, TEST_TASK_LOST, reply);
    }
}

bool test_is_task_at_work(test_caller *caller, const test_call *call) {
    test_client *const client = caller->client;
    cli_buffer params = {0};
    json_builder json = cli_json_to_buffer(&params);
    json_add_verbatim(&json, "taskId", cli_buffer_text(&call->progress.task_id));
    const test_request *const request =
        test_request_now(client, "tasks/get", cli_buffer_text(&params), client->timeout_ms);
    cli_buffer_free(&params);
    return request->state == TEST_GOT_RESULT &&
           cli_is_word(
               cli_json_member(&client->heap, cli_buffer_text(&request->reply), "status").string,
               "working");
}
