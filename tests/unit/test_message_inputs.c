#include "support/messages.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REQUIRED(members) "{\"resultType\":\"input_required\"," members "}"
#define ASKING(requests) REQUIRED("\"inputRequests\":{" requests "}")
#define ROOTS "{\"method\":\"roots/list\"}"
#define COUNT_FORM                                                                                 \
    "{\"method\":\"elicitation/create\",\"params\":{\"message\":\"m\",\"requestedSchema\":"        \
    "{\"type\":\"object\",\"properties\":{\"n\":{\"type\":\"integer\",\"maximum\":8}}}}}"
#define URL_ERROR(data) "{\"code\":-32042,\"message\":\"m\",\"data\":" data "}"
#define URL_LIST(list) URL_ERROR("{\"elicitations\":[" list "]}")
#define SIGN_IN                                                                                    \
    "{\"mode\":\"url\",\"message\":\"m\",\"url\":\"https://a.example\",\"elicitationId\":\"e\"}"

static const char two_with_state[] =
    REQUIRED("\"requestState\":\"s\\/1\",\"inputRequests\":{\"c\\u006funt\":" COUNT_FORM
             ",\"dirs\":" ROOTS "}");

static elicit_status read_inputs(const void *method, elicit_text json,
                                 const elicit_options *options, elicit_arena *arena,
                                 elicit_report *report) {
    const elicit_client client = {.capabilities =
                                      ELICIT_CAN_FORM | ELICIT_CAN_URL | ELICIT_CAN_ROOTS};
    const elicit_inputs *inputs = NULL;
    const elicit_status status =
        elicit_read_inputs(&inputs, json, elicit_string(method), &client, options, arena, report);
    assert_int_equal(inputs != NULL, status == ELICIT_OK);
    return status;
}

static const elicit_inputs *inputs_of(const char *json, const elicit_options *options,
                                      elicit_arena *arena) {
    const elicit_inputs *inputs = NULL;
    assert_int_equal(elicit_read_inputs(&inputs, elicit_string(json), elicit_string(NULL), NULL,
                                        options, arena, NULL),
                     ELICIT_OK);
    return inputs;
}

static elicit_status read_responses(const void *asked, elicit_text json,
                                    const elicit_options *options, elicit_arena *arena,
                                    elicit_report *report) {
    const elicit_inputs *const inputs = inputs_of(asked, options, message_arena());
    elicit_response responses[2];
    const elicit_status unkept = elicit_read_input_responses(NULL, 0, inputs, json, arena, NULL);
    assert_int_equal(elicit_arena_mark(arena), 0);
    const elicit_status status =
        elicit_read_input_responses(responses, inputs->count, inputs, json, arena, report);
    assert_true(status == unkept || status == ELICIT_NO_MEMORY);
    assert_true(status <= ELICIT_UNCHECKED || responses[0].action == ELICIT_ACTION_NONE);
    return status;
}

static void input_required_holds_requests_or_state(void **state) {
    (void)state;
    /* clang-format off */
    static const message_case cases[] = {
        {IN_26, two_with_state, ""},
        {IN_2025, two_with_state, "bad-message@/resultType"},
        {IN_26, "{\"jsonrpc\":\"2.0\",\"id\":1,\"result\":" ASKING("\"a\":" ROOTS) "}", ""},
        {IN_26, REQUIRED("\"requestState\":\"\""), ""},
        {IN_26, MSG({"resultType": "input_required"}), "bad-message@"},
        {IN_26, ASKING(""), "bad-message@"},
        {IN_26, MSG({"requestState": "s"}), "bad-message@"},
        {IN_26, MSG({"resultType": "complete", "requestState": "s"}), "bad-message@/resultType"},
        {IN_26, REQUIRED("\"requestState\":{}"), "bad-message@/requestState"},
        {IN_26, REQUIRED("\"inputRequests\":[]"), "bad-message@/inputRequests"},
        {IN_26, ASKING("\"a\":1,\"b\":{}"), "bad-message@/inputRequests/a bad-message@/inputRequests/b"},
        {IN_26, ASKING("\"a\":{\"method\":\"ping\"}"), "bad-message@/inputRequests/a/method"},
        {IN_26, ASKING("\"a\":{\"method\":\"elicitation/create\"}"), "bad-message@/inputRequests/a"},
        {IN_26, ASKING("\"a\":{\"method\":\"roots/list\",\"params\":1}"), "bad-message@/inputRequests/a/params"},
        {IN_26, ASKING("\"a\":" ROOTS ",\"\\u0061\":" ROOTS), "duplicate-key@/inputRequests/a"},
        {IN_26, ASKING(MSG("a": {"method": "sampling/createMessage", "params": {"messages": [], "maxTokens": 1}})),
         "capability@/inputRequests/a/params"},
        {IN_26, ASKING(MSG("a": {"method": "elicitation/create", "params": {"message": "m", "requestedSchema": {}}})),
         "root-not-object@/inputRequests/a/params/requestedSchema"},
    };
    /* clang-format on */
    CHECK_MESSAGES(read_inputs, NULL, cases);
}

static void only_three_methods_may_ask_for_input(void **state) {
    (void)state;
    /* clang-format off */
    static const message_case allowed[] = {
        {IN_26, two_with_state, ""},
    };
    /* clang-format on */
    /* clang-format off */
    static const message_case refused[] = {
        {IN_26, two_with_state, "bad-message@/resultType"},
    };
    /* clang-format on */
    CHECK_MESSAGES(read_inputs, "tools/call", allowed);
    CHECK_MESSAGES(read_inputs, "prompts/get", allowed);
    CHECK_MESSAGES(read_inputs, "resources/read", allowed);
    CHECK_MESSAGES(read_inputs, "tools/list", refused);
}

static void the_url_error_belongs_to_one_revision(void **state) {
    (void)state;
    /* clang-format off */
    static const message_case cases[] = {
        {IN_11, URL_LIST(SIGN_IN "," SIGN_IN), ""},
        {IN_11, "{\"jsonrpc\":\"2.0\",\"id\":1,\"error\":" URL_LIST(SIGN_IN) "}", ""},
        {IN_06 | IN_26, URL_LIST(SIGN_IN), "bad-message@/code"},
        {IN_11, MSG({"code": -32602, "message": "m"}), "bad-message@"},
        {IN_11, MSG({"code": -32042, "message": "m"}), "bad-message@"},
        {IN_11, URL_ERROR("{}"), "bad-message@/data"},
        {IN_11, URL_ERROR("{\"elicitations\":{}}"), "bad-message@/data/elicitations"},
        {IN_11, URL_LIST("1,{\"message\":\"m\"," EMPTY_FORM "}"),
         "bad-message@/data/elicitations/0 bad-message@/data/elicitations/1"},
        {IN_11, URL_LIST(MSG({"mode": "url", "message": "m", "url": "ftp://a.example"})),
         "bad-message@/data/elicitations/0 bad-url@/data/elicitations/0/url"},
    };
    /* clang-format on */
    CHECK_MESSAGES(read_inputs, "tools/list", cases);
    const elicit_options options = {.revision = ELICIT_REVISION_2025_11_25};
    elicit_arena *const arena = message_arena();
    const elicit_inputs *const inputs = inputs_of(cases[0].json, &options, arena);
    assert_int_equal(inputs->count, 2);
    assert_message_text(inputs->requests[1]->elicitation_id, "e");
    assert_int_equal(elicit_read_input_responses(NULL, 0, inputs, elicit_string("{}"), arena, NULL),
                     ELICIT_BAD_ARGUMENT);
}

#define DIRS "\"dirs\":{\"roots\":[]}"
#define RETRY(state, responses) "{" state "\"inputResponses\":{" responses "}}"
#define ECHO "\"requestState\":\"s/\\u0031\","
#define BOTH "\"count\":{\"action\":\"cancel\"}," DIRS

static void a_retry_is_checked_key_by_key(void **state) {
    (void)state;
    /* clang-format off */
    static const message_case cases[] = {
        {IN_26, RETRY(ECHO, BOTH), ""},
        {IN_26, RETRY(ECHO, "\"extra\":7," DIRS ",\"\\u0063ount\":{\"action\":\"accept\"}"), ""},
        {IN_26, "{\"jsonrpc\":\"2.0\",\"id\":2,\"method\":\"tools/call\",\"params\":" RETRY(ECHO, BOTH) "}", ""},
        {IN_26, "{\"method\":\"tools/list\",\"params\":" RETRY(ECHO, BOTH) "}", "bad-message@/method"},
        {IN_26, RETRY(ECHO, DIRS ",\"count\":{\"action\":\"accept\",\"content\":{\"n\":9}}"),
         "maximum@/inputResponses/count/content/n"},
        {IN_26, RETRY(ECHO, "\"count\":{\"roots\":[]},\"dirs\":{\"action\":\"cancel\"}"),
         "bad-action@/inputResponses/count bad-message@/inputResponses/dirs"},
        {IN_26, RETRY(ECHO, DIRS ",\"count\":null"), "bad-message@/inputResponses/count"},
        {IN_26, RETRY(ECHO, DIRS), "missing-response@/inputResponses"},
        {IN_26, "{" ECHO "\"name\":\"t\"}", "missing-response@ missing-response@"},
        {IN_26, RETRY(ECHO, BOTH "," DIRS), "duplicate-key@/inputResponses/dirs"},
        {IN_26, RETRY("", BOTH), "state-mismatch@"},
        {IN_26, RETRY("\"requestState\":\"s/1 \",", BOTH), "state-mismatch@/requestState"},
        {IN_26, RETRY("\"requestState\":1,", BOTH), "bad-message@/requestState"},
    };
    /* clang-format on */
    /* clang-format off */
    static const message_case with_none_issued[] = {
        {IN_26, RETRY("", DIRS), ""},
        {IN_26, RETRY("\"requestState\":\"\",", DIRS), "state-mismatch@/requestState"},
    };
    /* clang-format on */
    CHECK_MESSAGES(read_responses, two_with_state, cases);
    CHECK_MESSAGES(read_responses, ASKING("\"dirs\":" ROOTS), with_none_issued);
}

static void responses_come_in_the_order_of_the_requests(void **state) {
    (void)state;
    const elicit_text retry =
        elicit_string(RETRY(ECHO, "\"dirs\":{\"roots\":[{\"uri\":\"file:///a\"}]}"));
    elicit_arena *const arena = message_arena();
    const elicit_inputs *const inputs = inputs_of(two_with_state, NULL, arena);
    assert_int_equal(inputs->count, 2);
    assert_message_text(inputs->state, "s/1");
    assert_message_text(inputs->requests[0]->key, "count");
    assert_int_equal(inputs->requests[1]->kind, ELICIT_REQUEST_ROOTS);

    elicit_response responses[2];
    elicit_diagnostic missing;
    elicit_report report = elicit_report_init(&missing, 1);
    char text[128];
    assert_int_equal(elicit_read_input_responses(responses, 1, inputs, retry, arena, NULL),
                     ELICIT_BAD_ARGUMENT);
    assert_int_equal(elicit_read_input_responses(responses, 2, inputs, retry, arena, &report),
                     ELICIT_UNCHECKED);
    assert_int_equal(responses[0].kind, ELICIT_RESPONSE_NONE);
    assert_message_text(responses[1].roots[0].uri, "file:///a");
    assert_int_equal(elicit_describe(&missing, ELICIT_PART_CAUSE, retry,
                                     elicit_string(two_with_state), text, sizeof text, NULL),
                     ELICIT_OK);
    assert_string_equal(text, "the input request \"c\\u006funt\" has no response");
}

static void a_stateless_server_reads_the_retry_alone(void **state) {
    (void)state;
    /* clang-format off */
    static const struct { const char *json; elicit_status status; const char *state; const char *response; } cases[] = {
        {RETRY(ECHO, "\"a\":1,\"d\\u0069rs\": {\"roots\": []}"), ELICIT_OK, "s/1", "{\"roots\": []}"},
        {RETRY("\"requestState\":\"\",", "\"dir\":{}"), ELICIT_OK, "", NULL},
        {MSG({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "t"}}), ELICIT_OK, NULL, NULL},
        {MSG({"jsonrpc": "2.0", "id": 1, "method": "tools/list"}), ELICIT_OK, NULL, NULL},
        {RETRY(ECHO, "\"dirs\":[]"), ELICIT_INVALID, NULL, NULL},
        {MSG({"inputResponses": []}), ELICIT_INVALID, NULL, NULL},
        {MSG({"requestState": null}), ELICIT_INVALID, NULL, NULL},
        {RETRY(ECHO, DIRS "," DIRS), ELICIT_BAD_JSON, NULL, NULL},
    };
    /* clang-format on */
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        elicit_retry retry;
        assert_int_equal(elicit_read_retry(&retry, elicit_string(cases[i].json),
                                           elicit_string("dirs"), NULL, message_arena(), NULL),
                         cases[i].status);
        assert_message_text(retry.state, cases[i].state);
        assert_message_text(retry.response, cases[i].response);
    }
}

enum {
    MEMBERS = ELICIT_MAX_FIELDS, /* Each may be a form with a field */
    DENSE_BYTES = MEMBERS * (sizeof COUNT_FORM + 9)
};

/* `head`, then many members with short names and this value, then two braces. */
static elicit_text many_members(char *json, const char *head, const char *value) {
    const size_t size = DENSE_BYTES;
    size_t length = (size_t)snprintf(json, size, "%s", head);
    for (unsigned i = 0; i < MEMBERS; i++) {
        length += (size_t)snprintf(json + length, size - length, "\"%x\":%s,", i, value);
    }
    length--;
    length += (size_t)snprintf(json + length, size - length, "}}");
    return (elicit_text){json, length};
}

static void the_stated_arena_size_suffices_for_dense_messages(void **state) {
    (void)state;
    static char texts[2][DENSE_BYTES];
    /* clang-format off */
    static const struct { const char *request; const char *response; elicit_status status; } cases[] = {
        {ROOTS, "{\"roots\":[{\"uri\":\"file://\"}]}", ELICIT_OK},
        {COUNT_FORM, "{\"action\":\"accept\"}", ELICIT_OK},
        {ROOTS, "0", ELICIT_INVALID},
        {"0", "0", ELICIT_INVALID},
    };
    /* clang-format on */
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        const elicit_text asked = many_members(
            texts[0], "{\"resultType\":\"input_required\",\"inputRequests\":{", cases[i].request);
        const elicit_text retry =
            many_members(texts[1], "{\"inputResponses\":{", cases[i].response);
        const size_t size = elicit_arena_size(asked.len, retry.len);
        void *const memory = malloc(size);
        elicit_response *const responses = calloc(MEMBERS, sizeof *responses);
        elicit_arena arena = elicit_arena_init(memory, size);
        const elicit_inputs *inputs = NULL;
        elicit_status status =
            elicit_read_inputs(&inputs, asked, elicit_string(NULL), NULL,
                               &(elicit_options){.flags = ELICIT_COPY}, &arena, NULL);
        if (status == ELICIT_OK) {
            status =
                elicit_read_input_responses(responses, inputs->count, inputs, retry, &arena, NULL);
        }
        free(responses);
        free(memory);
        assert_int_equal(status, cases[i].status);
    }
}

static elicit_status validate_state(const void *issued, elicit_text json,
                                    const elicit_options *options, elicit_arena *arena,
                                    elicit_report *report) {
    const elicit_text state = issued != NULL ? elicit_string(issued) : (elicit_text){0};
    const elicit_status status = elicit_validate_state(state, json, options, arena, report);
    assert_int_equal(elicit_arena_mark(arena), 0);
    return status;
}

static void a_state_is_checked_without_the_result_that_issued_it(void **state) {
    (void)state;
    /* clang-format off */
    static const message_case issued[] = {
        {IN_26, "{\"requestState\":\"s\\/1\",\"inputResponses\":{\"a\":1}}", ""},
        {IN_26, MSG({"method": "tools/call", "params": {"requestState": "s/2"}}), "state-mismatch@/params/requestState"},
        {IN_26, MSG({"name": "t"}), "state-mismatch@"},
        {IN_26, MSG({"requestState": 1}), "bad-message@/requestState"},
    };
    static const message_case none[] = {
        {IN_26, MSG({"name": "t"}), ""},
        {IN_26, MSG({"requestState": ""}), "state-mismatch@/requestState"},
    };
    static const message_case empty[] = {
        {IN_26, MSG({"name": "t"}), "state-mismatch@"},
        {IN_26, MSG({"requestState": ""}), ""},
    };
    /* clang-format on */
    CHECK_MESSAGES(validate_state, "s/1", issued);
    CHECK_MESSAGES(validate_state, NULL, none);
    CHECK_MESSAGES(validate_state, "", empty);
    assert_int_equal(elicit_validate_state((elicit_text){NULL, 1}, elicit_string("{}"), NULL,
                                           message_arena(), NULL),
                     ELICIT_BAD_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(input_required_holds_requests_or_state),
        cmocka_unit_test(only_three_methods_may_ask_for_input),
        cmocka_unit_test(the_url_error_belongs_to_one_revision),
        cmocka_unit_test(a_retry_is_checked_key_by_key),
        cmocka_unit_test(responses_come_in_the_order_of_the_requests),
        cmocka_unit_test(a_stateless_server_reads_the_retry_alone),
        cmocka_unit_test(a_state_is_checked_without_the_result_that_issued_it),
        cmocka_unit_test(the_stated_arena_size_suffices_for_dense_messages),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
