/* Writes the requests of a call, answers the requests in a round, and ends the call. */
#include "base/process.h"
#include "progress.h"

#include <ctype.h>

enum {
    LONGEST_PAUSE_MS = 500,
    MOST_TIMEOUTS = 20, /* A server that keeps answering gets so many times --timeout */
    MOST_ROUNDS = 2 * TEST_MOST_QUESTIONS,
    CANCEL_MS = 200 /* For a cancellation to reach a server that is about to be stopped */
};

json_builder test_schedule(test_call *call, const char *method, int64_t pause_ms) {
    test_progress *const progress = &call->progress;
    progress->method = method;
    progress->is_due = true;
    progress->due_at = cli_now_ms() + pause_ms;
    progress->params.length = 0;
    return cli_json_to_buffer(&progress->params);
}

json_builder test_schedule_call(test_call *call, int64_t pause_ms) {
    const test_target *const target = call->target;
    json_builder params = test_schedule(call, target->kind->method, pause_ms);
    json_add_string(&params, target->kind->key, cli_buffer_text(&target->name));
    json_add_verbatim(&params, "arguments",
                      call->progress.has_other_arguments ? call->plan.other_arguments
                                                         : cli_buffer_text(&target->arguments));
    return params;
}

int64_t test_next_pause(test_call *call) {
    const int64_t pause_ms = call->progress.pause_ms;
    call->progress.pause_ms =
        2 * pause_ms + 1 < LONGEST_PAUSE_MS ? 2 * pause_ms + 1 : LONGEST_PAUSE_MS;
    return pause_ms;
}

bool test_is_overdue(const test_caller *caller, const test_call *call) {
    return cli_now_ms() - call->progress.responded_at > MOST_TIMEOUTS * caller->client->timeout_ms;
}

static void cancel_task(test_client *client, const test_call *call, int64_t timeout_ms) {
    cli_buffer params = {0};
    json_builder json = cli_json_to_buffer(&params);
    json_add_verbatim(&json, "taskId", cli_buffer_text(&call->progress.task_id));
    (void)test_request_now(client, "tasks/cancel", cli_buffer_text(&params), timeout_ms);
    cli_buffer_free(&params);
}

static void cancel_at_server(test_caller *caller, test_call *call) {
    test_client *const client = caller->client;
    test_request *const request = &call->progress.request;
    const bool is_open = request->state == TEST_REQUEST_OPEN;
    const bool has_ended = call->outcome == TEST_RESULT || call->outcome == TEST_FAILURE;
    if (!client->is_connected) {
        test_drop(client, request);
        return;
    }
    test_cancel(client, request);
    if (call->progress.task_id.length > 0 && !has_ended) {
        cancel_task(client, call, is_open ? CANCEL_MS : client->timeout_ms);
    } else if (is_open) {
        const int64_t deadline = cli_now_ms() + CANCEL_MS;
        while (test_receive(client, deadline)) {
        }
    }
    caller->needs_new_link |= is_open;
}

void test_end_call(test_caller *caller, test_call *call, test_outcome outcome, elicit_text reply) {
    test_client *const client = caller->client;
    call->is_over = true;
    call->outcome =
        outcome == TEST_TIMED_OUT && test_accepted_url(call, 0) ? TEST_AWAITS_URL : outcome;
    call->ended_ms = cli_now_ms() - call->progress.responded_at;
    cli_buffer_set(&call->reply, reply);
    caller->active_at = cli_now_ms();
    cancel_at_server(caller, call);
    if (outcome == TEST_CRASHED || outcome == TEST_TIMED_OUT) {
        test_add_log(&call->log, client);
        client->is_connected = false;
    }
}

void test_end_with_result(test_caller *caller, test_call *call, elicit_text result) {
    heap_arena heap = {0};
    const bool is_error = cli_json_member(&heap, result, "isError").boolean;
    heap_arena_free(&heap);
    test_end_call(caller, call, is_error ? TEST_FAILURE : TEST_RESULT, result);
}

test_question *test_take_question(test_caller *caller, test_call *call, elicit_text key,
                                  elicit_text params) {
    test_progress *const progress = &call->progress;
    const size_t earlier_changes = call->changes;
    const int64_t now = cli_now_ms();
    test_question *const question = test_ask(call, key, params, caller->consent);
    if (question == NULL) {
        return NULL;
    }
    question->round = progress->round;
    question->is_in_task = progress->task_id.length > 0;
    call->asked_ms = call->count == 1 ? now - progress->began_at : call->asked_ms;
    caller->active_at = progress->responded_at = now;
    progress->pause_ms = 0;
    const bool is_held =
        call->plan.baseline != NULL ? earlier_changes == 0 && call->changes == 1 : call->count == 1;
    if (is_held && call->plan.hold_ms > 0) {
        call->is_holding = true;
        progress->release_at =
            now + (call->plan.hold_ms == TEST_UNTIL_RELEASED ? caller->client->timeout_ms
                                                             : call->plan.hold_ms);
    }
    return question;
}

size_t test_add_responses(json_builder *params, test_caller *caller, test_call *call,
                          elicit_text requests, cli_table *answered_keys) {
    heap_arena heap = {0};
    elicit_json_reader *const reader = cli_json_object(&heap, requests);
    size_t count = 0;
    bool is_abandoned = false;
    json_begin_object(params, "inputResponses");
    for (elicit_json_value entry; !is_abandoned && elicit_json_next(&entry, reader);) {
        if (answered_keys != NULL && cli_table_find(answered_keys, entry.name) != NULL) {
            continue;
        }
        if (answered_keys != NULL) {
            (void)cli_table_add(answered_keys, entry.name, sizeof(cli_entry));
        }
        const elicit_text method = cli_json_member(&heap, entry.json, "method").string;
        elicit_text response = elicit_string(test_fixed_result(method));
        if (cli_is_word(method, "elicitation/create")) {
            const test_question *const question = test_take_question(
                caller, call, entry.name, cli_json_member(&heap, entry.json, "params").json);
            is_abandoned = question == NULL;
            response = is_abandoned ? response : cli_buffer_text(&question->response);
        }
        if (response.len > 0 && !cli_is_word(response, TEST_MISSING)) {
            json_add_name(params, entry.name);
            json_add_verbatim(params, NULL, response);
        }
        count++;
    }
    json_end_object(params);
    heap_arena_free(&heap);
    call->progress.round += count > 0;
    return is_abandoned || call->progress.round > MOST_ROUNDS ? TEST_NOWHERE : count;
}

/* Changes a letter or digit to another of its kind, so that the state may still parse. The last of
 * a run is spared, since base64 ignores some of its bits. */
static void add_altered_state(json_builder *params, elicit_text state, uint32_t place) {
    cli_buffer copy = {0};
    cli_buffer_add(&copy, state);
    size_t at = state.len * place / 4;
    while (at < copy.length && !(isalnum((unsigned char)copy.bytes[at]) &&
                                 isalnum((unsigned char)copy.bytes[at + 1]))) {
        at++;
    }
    if (at == copy.length) {
        cli_buffer_printf(&copy, "AAAA");
    } else if (isdigit((unsigned char)copy.bytes[at])) {
        copy.bytes[at] = copy.bytes[at] == '1' ? '2' : '1';
    } else {
        copy.bytes[at] = tolower((unsigned char)copy.bytes[at]) == 'a' ? 'b' : 'a';
    }
    json_add_string(params, "requestState", cli_buffer_text(&copy));
    cli_buffer_free(&copy);
}

void test_take_round(test_caller *caller, test_call *call, elicit_text result) {
    heap_arena heap = {0};
    const elicit_json_value state = cli_json_member(&heap, result, "requestState");
    const elicit_text requests = cli_json_member(&heap, result, "inputRequests").json;
    const bool has_state = state.kind == ELICIT_JSON_STRING;
    const size_t first = call->count;
    const size_t earlier_changes = call->changes;
    cli_buffer responses = {0};
    json_builder json = cli_json_to_buffer(&responses);
    const size_t count =
        requests.ptr != NULL ? test_add_responses(&json, caller, call, requests, NULL) : 0;
    for (size_t i = first; i < call->count; i++) {
        call->questions[i].has_state = has_state;
    }
    const test_retry_change change =
        call->changes > earlier_changes ? call->plan.retry_change : TEST_RETRY_AS_ISSUED;
    call->progress.has_other_arguments |= change == TEST_RETRY_OTHER_ARGUMENTS;
    if (count == TEST_NOWHERE || (count == 0 && test_is_overdue(caller, call))) {
        test_end_call(caller, call, count == 0 ? TEST_STILL_WORKING : TEST_KEPT_ASKING,
                      elicit_string(""));
    } else {
        json_builder params = test_schedule_call(call, count > 0 ? 0 : test_next_pause(call));
        json_add_verbatim(&params, NULL, cli_buffer_text(&responses));
        if (has_state && change == TEST_RETRY_ALTERED_STATE) {
            add_altered_state(&params, state.string, call->plan.altered_place);
        } else if (has_state && change != TEST_RETRY_NO_STATE) {
            json_add_verbatim(&params, "requestState", state.json);
        }
    }
    cli_buffer_free(&responses);
    heap_arena_free(&heap);
}
