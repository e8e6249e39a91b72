#include "support/builders.h"
#include "support/messages.h"

#define COUNT_FORM                                                                                 \
    "{\"method\":\"elicitation/create\",\"params\":{\"message\":\"m\",\"requestedSchema\":"        \
    "{\"type\":\"object\",\"properties\":{\"n\":{\"type\":\"integer\",\"maximum\":8}}}}}"
#define REQUESTS "\"inputRequests\":{\"count\":" COUNT_FORM ",\"dirs\":{\"method\":\"roots/list\"}}"
#define TASK(status) "\"taskId\":\"t\\/1\",\"status\":\"" status "\""
#define ASKING TASK("input_required") "," REQUESTS
#define POLL(members) "{\"resultType\":\"complete\"," members "}"
#define HANDLE(members) "{\"resultType\":\"task\"," members "}"
#define REPLY(result) "{\"jsonrpc\":\"2.0\",\"id\":1,\"result\":" result "}"
#define NOTICE(members)                                                                            \
    "{\"jsonrpc\":\"2.0\",\"method\":\"notifications/tasks\",\"params\":{" members "}}"
#define CALL(method, members)                                                                      \
    "{\"jsonrpc\":\"2.0\",\"id\":2,\"method\":\"" method "\",\"params\":{" members "}}"
#define RESPONSES(responses) "\"taskId\":\"t/1\",\"inputResponses\":{" responses "}"
#define UPDATE(responses) CALL("tasks/update", RESPONSES(responses))
#define COUNT(n) "\"count\":{\"action\":\"accept\",\"content\":{\"n\":" #n "}}"
#define DIRS "\"dirs\":{\"roots\":[]}"

static const elicit_inputs *inputs_of(const char *json, const elicit_options *options) {
    static char memory[ELICIT_ARENA_SIZE(1024, 0)];
    elicit_arena arena = elicit_arena_init(memory, sizeof memory);
    const elicit_inputs *inputs = NULL;
    assert_int_equal(elicit_read_inputs(&inputs, elicit_string(json), elicit_string(NULL), NULL,
                                        options, &arena, NULL),
                     ELICIT_OK);
    return inputs;
}

static void a_task_is_inputs_only_while_it_asks(void **state) {
    (void)state;
    /* clang-format off */
    static const struct { const char *json; elicit_document_kind kind; const char *task_id; } cases[] = {
        {REPLY(POLL(ASKING)), ELICIT_DOCUMENT_INPUTS, "t/1"},
        {REPLY(POLL(TASK("input_required"))), ELICIT_DOCUMENT_INPUTS, "t/1"},
        {REPLY(POLL(TASK("working"))), ELICIT_DOCUMENT_RESPONSE, "t/1"},
        {REPLY(HANDLE(TASK("input_required"))), ELICIT_DOCUMENT_RESPONSE, "t/1"},
        {REPLY(HANDLE(ASKING)), ELICIT_DOCUMENT_INPUTS, "t/1"},
        {REPLY("{" TASK("input_required") "}"), ELICIT_DOCUMENT_RESPONSE, NULL},
        {REPLY(POLL(REQUESTS)), ELICIT_DOCUMENT_RESPONSE, NULL},
        {NOTICE(ASKING), ELICIT_DOCUMENT_INPUTS, "t/1"},
        {NOTICE(TASK("working")), ELICIT_DOCUMENT_OTHER, "t/1"},
        {POLL(ASKING), ELICIT_DOCUMENT_INPUTS, NULL},
        {UPDATE(DIRS), ELICIT_DOCUMENT_RETRY, "t/1"},
        {CALL("tasks/get", "\"taskId\":\"t/1\""), ELICIT_DOCUMENT_OTHER, "t/1"},
    };
    /* clang-format on */
    for (size_t i = 0; i < LENGTH(cases); i++) {
        elicit_outline outline;
        assert_int_equal(
            elicit_identify(&outline, elicit_string(cases[i].json), NULL, message_arena(), NULL),
            ELICIT_OK);
        assert_int_equal(outline.kind, cases[i].kind);
        assert_message_text(outline.task_id, cases[i].task_id);
    }
}

typedef struct task_context {
    const char *method;
    uint32_t capabilities;
} task_context;

enum {
    ALL_NEEDED = ELICIT_CAN_FORM | ELICIT_CAN_ROOTS | ELICIT_CAN_TASKS
};

static elicit_status read_task(const void *subject, elicit_text json, const elicit_options *options,
                               elicit_arena *arena, elicit_report *report) {
    const task_context *const context = subject;
    const elicit_inputs *inputs = NULL;
    const elicit_status status = elicit_read_inputs(
        &inputs, json, elicit_string(context->method),
        &(elicit_client){.capabilities = context->capabilities}, options, arena, report);
    if (status == ELICIT_OK) {
        assert_message_text(inputs->task_id, "t/1");
        assert_null(inputs->state.ptr);
    }
    return status;
}

static void a_task_names_itself_and_what_it_asks_for(void **state) {
    (void)state;
    /* clang-format off */
    static const message_case cases[] = {
        {IN_26, REPLY(POLL(ASKING)), ""},
        {IN_26, POLL(REQUESTS "," TASK("input_required")), ""},
        {IN_26, NOTICE(ASKING), ""},
        {IN_26, "{" ASKING "}", ""},
        {IN_26, HANDLE(TASK("input_required")), ""},
        {IN_26, POLL(TASK("working") ",\"inputRequests\":{}"), ""},
        {IN_26, POLL(TASK("completed") ",\"result\":{\"content\":[]}"), ""},
        {IN_26, NOTICE(TASK("failed") ",\"error\":{\"code\":1,\"message\":\"m\"}"), ""},
        {IN_2025, POLL(ASKING), "bad-message@"},
        {IN_26, POLL(TASK("input_required")), "bad-message@"},
        {IN_26, POLL(TASK("input_required") ",\"inputRequests\":[]"), "bad-message@/inputRequests"},
        {IN_26, POLL(TASK("working") "," REQUESTS), "bad-message@/inputRequests"},
        {IN_26, POLL(TASK("done")), "bad-message@/status"},
        {IN_26, POLL("\"taskId\":1,\"status\":\"working\""), "bad-message@/taskId"},
        {IN_26, NOTICE(""), "bad-message@/params bad-message@/params"},
        {IN_26, MSG({"jsonrpc": "2.0", "method": "notifications/tasks"}), "bad-message@"},
        {IN_26, CALL("tasks/get", ASKING), "bad-message@"},
        {IN_26, NOTICE(TASK("input_required") "," MSG("inputRequests": {"a": {"method": "elicitation/create", "params": {"message": "m", "requestedSchema": {}}}})),
         "root-not-object@/params/inputRequests/a/params/requestedSchema"},
    };
    static const message_case of_polls[] = {
        {IN_26, POLL(ASKING), ""},
        {IN_26, HANDLE(ASKING), "bad-message@/resultType"},
        {IN_26, POLL("\"status\":\"input_required\"," REQUESTS), "bad-message@"},
    };
    static const message_case of_tools[] = {
        {IN_26, HANDLE(ASKING), ""},
        {IN_26, POLL(ASKING), "bad-message@/resultType"},
    };
    static const message_case undeclared[] = {
        {IN_26, REPLY(POLL(ASKING)), "capability@/result"},
    };
    /* clang-format on */
    CHECK_MESSAGES(read_task, (&(task_context){NULL, ALL_NEEDED}), cases);
    CHECK_MESSAGES(read_task, (&(task_context){"tasks/get", ALL_NEEDED}), of_polls);
    CHECK_MESSAGES(read_task, (&(task_context){"tools/call", ALL_NEEDED}), of_tools);
    CHECK_MESSAGES(read_task, (&(task_context){NULL, ELICIT_CAN_FORM | ELICIT_CAN_ROOTS}),
                   undeclared);
}

static elicit_status read_update(const void *asked, elicit_text json, const elicit_options *options,
                                 elicit_arena *arena, elicit_report *report) {
    elicit_response responses[2];
    return elicit_read_input_responses(responses, 2, inputs_of(asked, options), json, arena,
                                       report);
}

static void an_update_answers_any_requests_of_its_own_task(void **state) {
    (void)state;
    /* clang-format off */
    static const message_case cases[] = {
        {IN_26, UPDATE(COUNT(8) "," DIRS), ""},
        {IN_26, UPDATE(DIRS ",\"answered\":{}"), ""},
        {IN_26, "{" RESPONSES(COUNT(8)) "}", ""},
        {IN_26, UPDATE(COUNT(9)), "maximum@/params/inputResponses/count/content/n"},
        {IN_26, UPDATE(""), "missing-response@/params/inputResponses"},
        {IN_26, UPDATE("\"Count\":{}"), "missing-response@/params/inputResponses"},
        {IN_26, CALL("tasks/update", "\"inputResponses\":{" COUNT(9) "},\"taskId\":\"t/2\""), "bad-message@/params/taskId"},
        {IN_26, CALL("tasks/update", "\"inputResponses\":{" DIRS "}"), "bad-message@/params"},
        {IN_26, CALL("tasks/update", "\"taskId\":\"t/1\""), "bad-message@/params"},
        {IN_26, MSG({"jsonrpc": "2.0", "id": 2, "method": "tasks/update"}), "bad-message@"},
        {IN_26, CALL("tools/call", RESPONSES(DIRS)), "bad-message@/method"},
    };
    static const message_case of_no_task[] = {
        {IN_26, UPDATE(COUNT(8) "," DIRS), "bad-message@/method"},
    };
    /* clang-format on */
    CHECK_MESSAGES(read_update, NOTICE(ASKING), cases);
    CHECK_MESSAGES(read_update, "{\"resultType\":\"input_required\"," REQUESTS "}", of_no_task);
}

static void a_partial_update_leaves_the_other_responses_empty(void **state) {
    (void)state;
    elicit_response responses[2];
    assert_int_equal(elicit_read_input_responses(responses, 2, inputs_of(POLL(ASKING), NULL),
                                                 elicit_string(UPDATE(DIRS)), message_arena(),
                                                 NULL),
                     ELICIT_OK);
    assert_int_equal(responses[0].kind, ELICIT_RESPONSE_NONE);
    assert_int_equal(responses[0].action, ELICIT_ACTION_NONE);
    assert_int_equal(responses[1].kind, ELICIT_RESPONSE_RESULT);
}

static elicit_status build_update(const void *subject, elicit_arena *arena, elicit_report *report,
                                  char *buffer, size_t size, size_t *needed) {
    return elicit_build_task_update(subject, arena, report, buffer, size, needed);
}

static void an_update_is_written_for_its_task(void **state) {
    (void)state;
    /* clang-format off */
    static const struct { elicit_text id; elicit_text meta; elicit_text responses[2]; const char *expected; } cases[] = {
        {T("2"), T("{ \"k\": 1 }"), {T("{\"action\": \"cancel\"}"), T("{\"roots\":[]}")},
         "{'jsonrpc':'2.0','id':2,'method':'tasks/update','params':{'taskId':'t/1',"
         "'inputResponses':{'count':{'action':'cancel'},'dirs':{'roots':[]}},'_meta':{'k':1}}}"},
        {{0}, {0}, {{0}, T("{\"roots\":[]}")}, "{'taskId':'t/1','inputResponses':{'dirs':{'roots':[]}}}"},
        {{0}, {0}, {T("{\"action\":\"accept\",\"content\":{\"n\":9}}")}, "invalid maximum"},
        {{0}, {0}, {T("{},\"more\":{}")}, "bad-json json-syntax"},
        {{0}, T("[]"), {T("{\"action\":\"cancel\"}")}, "invalid bad-message"},
        {T("null"), {0}, {T("{\"action\":\"cancel\"}")}, "invalid bad-message"},
    };
    /* clang-format on */
    elicit_task_update_spec spec = {.inputs = inputs_of(POLL(ASKING), NULL), .count = 2};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        spec.id = cases[i].id;
        spec.meta = cases[i].meta;
        spec.responses = cases[i].responses;
        expect_built(build_update, &spec, cases[i].expected);
    }
    const elicit_retry_spec retry = {
        .call = T("{}"), .inputs = spec.inputs, .responses = spec.responses, .count = 2};
    char json[256];
    assert_int_equal(elicit_build_retry(&retry, message_arena(), NULL, json, sizeof json, NULL),
                     ELICIT_BAD_ARGUMENT);
    spec.inputs = inputs_of("{\"resultType\":\"input_required\"," REQUESTS "}", NULL);
    expect_built(build_update, &spec, "bad-argument");
}

/* ---- One response, for a server that keeps nothing ---- */

static elicit_status read_form_retry(const void *subject, elicit_text json,
                                     const elicit_options *options, elicit_arena *arena,
                                     elicit_report *report) {
    (void)subject;
    const elicit_schema *const schema = inputs_of(POLL(ASKING), options)->requests[0]->schema;
    elicit_response response;
    const elicit_status status =
        elicit_read_form_retry(&response, schema, json, elicit_string("count"), arena, report);
    assert_int_equal(response.action == ELICIT_ACTION_ACCEPT, status == ELICIT_OK);
    assert_int_equal(response.answer != NULL, status == ELICIT_OK);
    return status;
}

#define RETRY(responses) CALL("tools/call", "\"inputResponses\":{" responses "}")
#define ACCEPT "{\"action\":\"accept\"}"

static void a_form_is_checked_where_it_stands_in_the_call(void **state) {
    (void)state;
    /* clang-format off */
    static const message_case cases[] = {
        {IN_26, RETRY("\"other\":1," COUNT(8)), ""},
        {IN_26, UPDATE(COUNT(8)), ""},
        {IN_26, RETRY(COUNT(9)), "maximum@/params/inputResponses/count/content/n"},
        {IN_26, RETRY("\"count\":" REPLY(ACCEPT)), "bad-action@/params/inputResponses/count"},
        {IN_26, RETRY("\"count\":[]"), "bad-message@/params/inputResponses/count"},
        {IN_26, RETRY(COUNT(8) "," COUNT(8)), "duplicate-key@/params/inputResponses/count"},
        {IN_26, RETRY(DIRS), "missing-response@/params/inputResponses"},
        {IN_26, CALL("tools/call", ""), "missing-response@/params"},
    };
    /* clang-format on */
    CHECK_MESSAGES(read_form_retry, NULL, cases);
}

/* What a response may be wrapped in by itself, it may not be wrapped in inside a call. */
static void no_reading_takes_a_wrapped_response_as_consent(void **state) {
    (void)state;
    /* clang-format off */
    static const char *const calls[] = {
        RETRY("\"count\":" REPLY(ACCEPT)),
        RETRY("\"count\":{\"r\\u0065sult\":" ACCEPT "}"),
        RETRY("\"count\":{\"result\":" ACCEPT ",\"content\":{}}"),
        RETRY("\"count\":{\"result\":" ACCEPT ",\"roots\":[]}"),
        RETRY("\"count\":{\"error\":{\"code\":1,\"message\":\"m\"}}"),
        RETRY("\"count\":{\"code\":1,\"message\":\"m\"}"),
        UPDATE("\"count\":" REPLY(ACCEPT)),
    };
    /* clang-format on */
    const elicit_request *const request = inputs_of(POLL(ASKING), NULL)->requests[0];
    for (size_t i = 0; i < LENGTH(calls); i++) {
        const elicit_text call = elicit_string(calls[i]);
        elicit_arena *const arena = message_arena();
        elicit_retry retry;
        elicit_response response;
        elicit_status status = elicit_read_retry(&retry, call, request->key, NULL, arena, NULL);
        if (status == ELICIT_OK) {
            status = elicit_read_response(&response, request, retry.response, arena, NULL);
        }
        assert_int_equal(status, ELICIT_INVALID);
        assert_int_equal(
            elicit_read_form_retry(&response, request->schema, call, request->key, arena, NULL),
            ELICIT_INVALID);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_task_is_inputs_only_while_it_asks),
        cmocka_unit_test(a_task_names_itself_and_what_it_asks_for),
        cmocka_unit_test(an_update_answers_any_requests_of_its_own_task),
        cmocka_unit_test(a_partial_update_leaves_the_other_responses_empty),
        cmocka_unit_test(an_update_is_written_for_its_task),
        cmocka_unit_test(a_form_is_checked_where_it_stands_in_the_call),
        cmocka_unit_test(no_reading_takes_a_wrapped_response_as_consent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
