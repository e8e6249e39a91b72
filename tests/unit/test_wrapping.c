/* A document that is given to the wrong function is refused, and the right function is named. */
#include "support/forms.h"

#include <elicit/message.h>

#define OPTIONAL FIELD("'type':'boolean','default':true")
#define REQUEST "{'message':'m','requestedSchema':" OPTIONAL "}"
#define DECLINE "{'action':'decline'}"
#define CALL(method, params) "{'jsonrpc':'2.0','id':1,'method':'" method "','params':" params "}"
#define REPLY(member, body) "{'jsonrpc':'2.0','id':1,'" member "':" body "}"
#define ERROR "{'code':0,'message':'m'}"
#define ASKS(requests) "{'resultType':'input_required','inputRequests':{" requests "}}"
#define ENTRY(key, params) "'" key "':{'method':'elicitation/create','params':" params "}"

static void a_result_or_a_message_is_no_content(void **state) {
    (void)state;
    /* clang-format off */
    static const answer_case cases[] = {
        {OPTIONAL, DECLINE, "invalid unknown-field@/action"},
        {OPTIONAL, "{'\\u0061ction':'c\\u0061ncel'}", "invalid unknown-field"},
        {OPTIONAL, "{'action':'accept'}", "invalid unknown-field"},
        {OPTIONAL, ERROR, "invalid ~unknown-field@/code unknown-field@/message"},
        {OPTIONAL, "{'message':'m','x':1,'code':-32603}", "invalid ~unknown-field ~unknown-field unknown-field"},
        {OPTIONAL, "{'jsonrpc':'2.0','method':'ping'}", "invalid unknown-field ~unknown-field"},
        {OPTIONAL, "{'action':'delete'}", "ok ~unknown-field"},
        {OPTIONAL, "{'action':true,'jsonrpc':2}", "ok ~unknown-field ~unknown-field"},
        {OPTIONAL, "{'code':'a','message':'m'}", "ok ~unknown-field ~unknown-field"},
        {FORM("'action':{'type':'string'}"), DECLINE, "ok"},
        {FORM("'code':{'type':'integer'}"), ERROR, "ok ~unknown-field"},
    };
    /* clang-format on */
    expect_answers(call_validate, cases, LENGTH(cases), NULL);
    expect_answers(call_validate_result,
                   &(answer_case){OPTIONAL, "{'action':'accept','content':" DECLINE "}",
                                  "invalid unknown-field@/content/action"},
                   1, NULL);
}

typedef enum reader {
    AS_SCHEMA,
    AS_REQUEST,
    AS_RESULT,
    AS_REPLY,
    AS_INPUTS,
    AS_RETRY,
    AS_CONTENT
} reader;

static elicit_status read_as(reader how, elicit_text json, elicit_report *report) {
    const elicit_schema *schema = compiled(OPTIONAL, NULL);
    elicit_arena *const arena = spare_arena();
    const elicit_request *request = NULL;
    const elicit_inputs *inputs = NULL;
    elicit_response response;
    switch (how) {
    case AS_SCHEMA: return elicit_compile(&schema, json, NULL, arena, report);
    case AS_REQUEST: return elicit_read_request(&request, json, NULL, NULL, arena, report);
    case AS_RESULT: return call_validate_result(schema, json, arena, report);
    case AS_REPLY: return elicit_read_form_response(&response, schema, json, arena, report);
    case AS_INPUTS:
        return elicit_read_inputs(&inputs, json, elicit_string(""), NULL, NULL, arena, report);
    case AS_RETRY:
        return elicit_read_form_retry(&response, schema, json, elicit_string("k"), arena, report);
    default: return call_validate(schema, json, arena, report);
    }
}

/* Whether the document is refused with a message that has these words. */
static bool is_told(reader how, const char *document, const char *words) {
    elicit_diagnostic found[8];
    elicit_report report = elicit_report_init(found, LENGTH(found));
    const elicit_text json = quoted(document);
    bool is_said = false;
    assert_int_not_equal(read_as(how, json, &report), ELICIT_OK);
    for (size_t i = 0; i < report.count; i++) {
        char message[512];
        assert_int_equal(elicit_describe(&found[i], ELICIT_PART_HINT, before_guard_page(json), json,
                                         message, sizeof message, NULL),
                         ELICIT_OK);
        is_said |= strstr(message, words) != NULL;
    }
    return is_said;
}

static void each_wrong_reader_names_the_right_one(void **state) {
    (void)state;
    /* clang-format off */
    static const struct { const char *json; reader right; reader also_right; const char *function; } cases[] = {
        {OPTIONAL, AS_SCHEMA, AS_SCHEMA, "elicit_compile"},
        {REQUEST, AS_REQUEST, AS_REQUEST, "elicit_read_request"},
        {CALL("elicitation/create", REQUEST), AS_REQUEST, AS_REQUEST, "elicit_read_request"},
        {" " DECLINE, AS_RESULT, AS_REPLY, "elicit_read_result"},
        {REPLY("result", DECLINE), AS_REPLY, AS_REPLY, "elicit_read_form_response"},
        {REPLY("error", ERROR), AS_REPLY, AS_REPLY, "elicit_read_form_response"},
        {ERROR, AS_REPLY, AS_REPLY, "elicit_read_form_response"},
        {ASKS(ENTRY("k", REQUEST)), AS_INPUTS, AS_INPUTS, "elicit_read_inputs"},
        {REPLY("result", ASKS(ENTRY("k", REQUEST))), AS_INPUTS, AS_INPUTS, "elicit_read_inputs"},
        {"{'inputResponses':{'k':" DECLINE "}}", AS_RETRY, AS_RETRY, "elicit_read_form_retry"},
        {CALL("tools/call", "{'inputResponses':{'k':" DECLINE "}}"), AS_RETRY, AS_RETRY, "elicit_read_form_retry"},
    };
    /* clang-format on */
    for (size_t i = 0; i < LENGTH(cases); i++) {
        for (reader how = AS_SCHEMA; how <= AS_CONTENT; how++) {
            if (how == cases[i].right || how == cases[i].also_right) {
                assert_int_equal(read_as(how, quoted(cases[i].json), NULL), ELICIT_OK);
            } else if (!is_told(how, cases[i].json, cases[i].function)) {
                fail_msg("reader %d on %s", (int)how, cases[i].json);
            }
        }
    }
}

static void content_is_named_where_a_result_belongs(void **state) {
    (void)state;
    assert_true(is_told(AS_RESULT, "{'f':true}", "elicit_read_content"));
    assert_true(is_told(AS_REPLY, "{'f':true}", "elicit_read_content"));
}

static void a_fault_inside_the_right_wrapping_names_no_function(void **state) {
    (void)state;
    /* clang-format off */
    static const struct { reader how; const char *json; } cases[] = {
        {AS_SCHEMA, "{'properties':{}}"},
        {AS_REQUEST, "{'message':'m','requestedSchema':{}}"},
        {AS_REQUEST, "{'requestedSchema':" OPTIONAL "}"},
        {AS_REQUEST, "{'message':'m'}"},
        {AS_RESULT, "{'content':{}}"},
        {AS_RESULT, "{'action':'accept','content':{'action':'decline','x':{}}}"},
        {AS_REPLY, REPLY("result", "{}")},
        {AS_INPUTS, ASKS(ENTRY("k", "{}"))},
        {AS_RETRY, "{'inputResponses':{'k':{}}}"},
        {AS_RETRY, "{'inputResponses':{}}"},
        {AS_CONTENT, "{'x':{},'result':1}"},
    };
    /* clang-format on */
    for (size_t i = 0; i < LENGTH(cases); i++) {
        if (is_told(cases[i].how, cases[i].json, "looks like")) {
            fail_msg("%s", cases[i].json);
        }
    }
}

static void expect_requests(const elicit_report *report, const uint32_t *requests, size_t count) {
    assert_int_equal(report->count, count);
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(report->diagnostics[i].request, requests[i]);
    }
}

static void a_diagnostic_says_which_request_it_is_about(void **state) {
    (void)state;
#define SECRET "{'message':'m','requestedSchema':" FORM("'password':{'type':'string'}") "}"
#define UNSAFE "{'mode':'url','message':'m','url':'http://a.example'}"
    static char memory[8192];
    const elicit_options options = {.cache = elicit_cache_init(memory, sizeof memory)};
    const elicit_text asks = quoted(ASKS(
        ENTRY("a", REQUEST) "," ENTRY("b", SECRET) "," ENTRY("c", UNSAFE) "," ENTRY("d", SECRET)));
    elicit_diagnostic found[8];
    elicit_report report = elicit_report_init(found, LENGTH(found));
    elicit_arena *const arena = spare_arena();
    const elicit_inputs *inputs = NULL;
    for (int round = 0; round < 2; round++) {
        assert_int_equal(
            elicit_read_inputs(&inputs, asks, elicit_string(""), NULL, &options, arena, &report),
            ELICIT_OK);
        expect_requests(&report, (const uint32_t[]){1, 2, 3}, 3);
    }
    const elicit_text retry =
        quoted("{'inputResponses':{'d':{},'c':1,'a':" DECLINE "},'requestState':'s'}");
    elicit_read_input_responses(NULL, 0, inputs, retry, arena, &report);
    expect_requests(&report, (const uint32_t[]){1, 3, 2, ELICIT_NO_INDEX}, 4);
    read_as(AS_REQUEST, quoted(SECRET), &report);
    expect_requests(&report, (const uint32_t[]){ELICIT_NO_INDEX}, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_result_or_a_message_is_no_content),
        cmocka_unit_test(each_wrong_reader_names_the_right_one),
        cmocka_unit_test(content_is_named_where_a_result_belongs),
        cmocka_unit_test(a_fault_inside_the_right_wrapping_names_no_function),
        cmocka_unit_test(a_diagnostic_says_which_request_it_is_about),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
