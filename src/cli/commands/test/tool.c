/* Calls the tool, and follows the call through its rounds and its task to its end. */
#include "call.h"

#include "base/process.h"
#include "client.h"

#include <ctype.h>

enum {
    MOST_ROUNDS = 2 * TEST_MOST_QUESTIONS,
    MOST_CANCELS = 10, /* Of a server that asks on, before the call is abandoned */
    LONGEST_PAUSE_MS = 500,
    LEAST_UPDATE_MS = 250
};

typedef struct open_call {
    test_client *client;
    test_tool *tool;
    const test_plan *plan;
    test_call *call;
    size_t round;
    size_t cancels;
    int64_t deadline; /* For the next question or the end, where the client polls */
    int64_t pause_ms;
    cli_buffer refusal; /* The reply that made the client cancel the task */
    cli_table answered; /* The keys of the task's requests that have had their response */
} open_call;

static test_reply request(const open_call *self, const char *method, const cli_buffer *members) {
    return test_request(self->client, method, cli_buffer_text(members), self->client->timeout_ms);
}

static elicit_json_value member_of(const open_call *self, elicit_text json, const char *name) {
    return cli_json_member(&self->client->received.heap, json, name);
}

static void restart_deadline(open_call *self) {
    self->deadline = cli_now_ms() + self->client->timeout_ms;
    self->pause_ms = 1;
}

static test_reply pause_longer(open_call *self) {
    self->pause_ms = 2 * self->pause_ms < LONGEST_PAUSE_MS ? 2 * self->pause_ms : LONGEST_PAUSE_MS;
    return test_pause(self->client, self->pause_ms);
}

static test_reply pause_or_time_out(open_call *self) {
    if (cli_now_ms() >= self->deadline) {
        self->client->is_connected = false;
        return (test_reply){TEST_REPLY_TIMED_OUT, {0}};
    }
    return pause_longer(self);
}

static elicit_text on_elicitation(void *context, elicit_text params) {
    open_call *const self = context;
    if (self->call->outcome != TEST_RESULT && ++self->cancels > MOST_CANCELS) {
        return (elicit_text){0};
    }
    return test_respond(self->call, self->plan, elicit_string(""), params, self->round++, false);
}

/* Appends the member `inputResponses`, and gives how many requests are new. */
static size_t add_responses(json_builder *params, open_call *self, elicit_text requests,
                            bool has_state, cli_table *answered) {
    size_t count = 0;
    elicit_json_reader *const reader = cli_json_object(&self->client->received.heap, requests);
    json_begin_object(params, "inputResponses");
    for (elicit_json_value entry; elicit_json_next(&entry, reader) && entry.name.ptr != NULL;) {
        if (answered != NULL && cli_table_find(answered, entry.name) != NULL) {
            continue;
        }
        if (answered != NULL) {
            (void)cli_table_add(answered, entry.name, sizeof(cli_entry));
        }
        const elicit_text method = member_of(self, entry.json, "method").string;
        const elicit_text response =
            cli_is_word(method, "elicitation/create")
                ? test_respond(self->call, self->plan, entry.name,
                               member_of(self, entry.json, "params").json, self->round, has_state)
                : elicit_string(test_fixed_result(method));
        if (response.len > 0 && !cli_is_word(response, TEST_MISSING)) {
            json_add_name(params, entry.name);
            json_add_verbatim(params, NULL, response);
        }
        count++;
    }
    json_end_object(params);
    if (count > 0 && ++self->round > MOST_ROUNDS && self->call->outcome == TEST_RESULT) {
        self->call->outcome = TEST_ASKED_AGAIN;
    }
    return count;
}

/* Changes a letter or digit to another of its kind, so that the state may still parse. The last of
 * a run is spared, since base64 ignores some of its bits. */
static void add_altered_state(json_builder *params, elicit_text state, uint32_t place) {
    cli_buffer copy = {0};
    cli_buffer_add(&copy, state);
    size_t at = state.len * (place - 1) / 4;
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

/* Appends what a retry has besides the call. False if the result had only state. */
static bool add_retry(json_builder *params, open_call *self, elicit_text result) {
    const test_plan *const plan = self->plan;
    const elicit_json_value state = member_of(self, result, "requestState");
    const elicit_text requests = member_of(self, result, "inputRequests").json;
    const bool has_state = state.kind == ELICIT_JSON_STRING;
    const size_t first = self->call->count;
    const bool asks =
        requests.ptr != NULL && add_responses(params, self, requests, has_state, NULL) > 0;
    if (has_state && plan->altered_place > 0 && first <= plan->position &&
        plan->position < self->call->count) {
        add_altered_state(params, state.string, plan->altered_place);
    } else if (has_state) {
        json_add_verbatim(params, "requestState", state.json);
    }
    return asks;
}

static bool has_result_type(const open_call *self, test_reply reply, const char *type) {
    return reply.kind == TEST_REPLY_RESULT &&
           cli_is_word(member_of(self, reply.text, "resultType").string, type);
}

/* Begins the params of the call, or of a retry. */
static json_builder begin_params(cli_buffer *params, const test_tool *tool) {
    json_builder json = cli_json_to_buffer(params);
    params->length = 0;
    json_add_word(&json, "name", tool->name);
    json_add_verbatim(&json, "arguments", cli_buffer_text(&tool->arguments));
    json_add_verbatim(&json, "task", elicit_string(tool->needs_task ? "{}" : ""));
    return json;
}

static test_reply follow_rounds(open_call *self, cli_buffer *params) {
    (void)begin_params(params, self->tool);
    test_reply reply = request(self, "tools/call", params);
    while (has_result_type(self, reply, "input_required")) {
        json_builder json = begin_params(params, self->tool);
        if (add_retry(&json, self, reply.text)) {
            restart_deadline(self);
        } else {
            reply = pause_or_time_out(self);
        }
        if (reply.kind != TEST_REPLY_RESULT || self->call->outcome != TEST_RESULT) {
            break;
        }
        reply = request(self, "tools/call", params);
    }
    return reply;
}

/* A task may show a question for a while after its response, and for ever if it ignored that. It
 * gets several times as long as it has needed for a valid answer, and for one of those, all the
 * time that there is. */
static void note_old_question(open_call *self) {
    const int64_t timeout_ms = self->client->timeout_ms;
    const int64_t waited_ms = cli_now_ms() - (self->deadline - timeout_ms);
    const bool may_be_refused = !self->plan->is_valid && self->plan->script == NULL;
    if (waited_ms >= timeout_ms ||
        (may_be_refused && waited_ms > LEAST_UPDATE_MS + 4 * self->tool->update_ms)) {
        self->call->outcome = TEST_ASKED_AGAIN;
    } else if (self->plan->is_valid && waited_ms > self->tool->update_ms) {
        self->tool->update_ms = waited_ms;
    }
}

/* Gives TEST_REPLY_RESULT if the task may be polled again. */
static test_reply serve_task(open_call *self, const cli_buffer *task, elicit_text status) {
    const elicit_text requests = member_of(self, status, "inputRequests").json;
    const bool asks = cli_is_word(member_of(self, status, "status").string, "input_required");
    test_reply reply = {TEST_REPLY_RESULT, {0}};
    cli_buffer params = {0};
    json_builder json = cli_json_to_buffer(&params);
    json_add_verbatim(&json, NULL, cli_buffer_text(task));
    const bool has_new = asks && add_responses(&json, self, requests, false, &self->answered) > 0;
    const bool has_old = asks && !has_new && self->answered.count > 0;
    if (has_old) {
        note_old_question(self);
    }
    if (self->call->outcome == TEST_RESULT && has_new) {
        restart_deadline(self);
        reply = request(self, "tasks/update", &params);
    } else if (self->call->outcome == TEST_RESULT) {
        reply = has_old ? pause_longer(self) : pause_or_time_out(self);
    }
    cli_buffer_free(&params);
    return reply;
}

/* The tasks of 2026-07-28. `task` is the member that names it. */
static test_reply poll_task(open_call *self, const cli_buffer *task) {
    test_reply reply = {TEST_REPLY_RESULT, {0}};
    while (reply.kind == TEST_REPLY_RESULT && self->call->outcome == TEST_RESULT) {
        reply = request(self, "tasks/get", task);
        const elicit_text status = member_of(self, reply.text, "status").string;
        if (cli_is_word(status, "completed")) {
            return (test_reply){TEST_REPLY_RESULT, member_of(self, reply.text, "result").json};
        }
        if (cli_is_word(status, "failed") || cli_is_word(status, "cancelled")) {
            return (test_reply){TEST_REPLY_ERROR, reply.text};
        }
        reply = reply.kind == TEST_REPLY_RESULT ? serve_task(self, task, reply.text) : reply;
    }
    if (!self->client->is_connected) {
        return reply;
    }
    cli_buffer_set(&self->refusal, reply.text);
    const test_reply cancelled = request(self, "tasks/cancel", task);
    return self->client->is_connected ? (test_reply){reply.kind, cli_buffer_text(&self->refusal)}
                                      : cancelled;
}

static test_reply follow_task(open_call *self, test_reply reply) {
    const bool is_polled = has_result_type(self, reply, "task");
    const elicit_json_value id = member_of(
        self, is_polled ? reply.text : member_of(self, reply.text, "task").json, "taskId");
    if (reply.kind == TEST_REPLY_RESULT && id.kind == ELICIT_JSON_STRING) {
        cli_buffer task = {0};
        json_builder json = cli_json_to_buffer(&task);
        json_add_verbatim(&json, "taskId", id.json);
        restart_deadline(self);
        reply = is_polled ? poll_task(self, &task) : request(self, "tasks/result", &task);
        cli_buffer_free(&task);
    }
    return reply;
}

static test_outcome outcome_of(const open_call *self, test_reply reply) {
    const test_call *const call = self->call;
    if (self->client->link->signal != 0 || self->client->link->trouble.length > 0) {
        return TEST_NOT_MADE;
    }
    if (reply.kind == TEST_REPLY_ENDED) {
        return TEST_ENDED;
    }
    if (reply.kind == TEST_REPLY_TIMED_OUT) {
        return test_accepted_url(call) ? TEST_AWAITS_URL : TEST_TIMED_OUT;
    }
    if (call->outcome != TEST_RESULT) {
        return call->outcome;
    }
    if (reply.kind == TEST_REPLY_RESULT) {
        return member_of(self, reply.text, "isError").boolean ? TEST_FAILURE : TEST_RESULT;
    }
    return cli_is_word(member_of(self, reply.text, "code").json, "-32042") ? TEST_AWAITS_URL
                                                                           : TEST_FAILURE;
}

test_call *test_call_tool(test_client *client, test_tool *tool, const test_plan *plan) {
    test_call *const call = cli_allocate(1, sizeof *call);
    open_call self = {.client = client, .tool = tool, .plan = plan, .call = call};
    cli_buffer params = {0};
    if (test_is_stateless(client)) {
        test_client_forget(client); /* The rounds that were left open would pile up. */
    }
    client->on_elicitation = on_elicitation;
    client->context = &self;
    restart_deadline(&self);
    const test_reply reply = follow_task(&self, follow_rounds(&self, &params));
    client->on_elicitation = NULL;
    client->context = NULL;
    call->outcome = outcome_of(&self, reply);
    cli_buffer_set(&call->reply, reply.text);
    if (call->outcome == TEST_ENDED || call->outcome == TEST_TIMED_OUT) {
        test_add_log(&call->log, client);
    }
    cli_table_free(&self.answered);
    cli_buffer_free(&self.refusal);
    cli_buffer_free(&params);
    return call;
}
