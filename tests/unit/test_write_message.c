/* Requests, the replies that hold them, and retries. */
#include "support/builders.h"

#define NO_FIELDS T("{ \"type\": \"object\",\n \"properties\": {} }")
#define FORM_PARAMS "{'mode':'form','message':'a\\'b','requestedSchema':" FORM("") "}"
#define URL_MEMBERS "'mode':'url','message':'m','url':'https://a.example/'"
#define FORM_SPEC .message = T("a\"b"), .schema = NO_FIELDS
#define URL_SPEC .message = T("m"), .url = T("https://a.example/")

#define R06 ELICIT_REVISION_2025_06_18
#define R11 ELICIT_REVISION_2025_11_25
#define R26 ELICIT_REVISION_2026_07_28

/* A client that can be asked all but for tools in sampling. */
static elicit_client client_of(elicit_revision revision) {
    return (elicit_client){.revision = revision,
                           .capabilities = ELICIT_CAN_FORM | ELICIT_CAN_URL | ELICIT_CAN_SAMPLING |
                                           ELICIT_CAN_ROOTS};
}

static const elicit_options tolerant = {.flags = ELICIT_TOLERANT};

typedef struct request_case {
    elicit_revision revision;
    elicit_request_spec spec;
    const char *expected;
} request_case;

static elicit_status build_request(const void *subject, elicit_arena *arena, elicit_report *report,
                                   char *buffer, size_t size, size_t *needed) {
    const request_case *const row = subject;
    const elicit_client client = client_of(row->revision);
    return elicit_build_request(&row->spec, &client, &tolerant, arena, report, buffer, size,
                                needed);
}

static void a_request_is_written_for_its_client(void **state) {
    (void)state;
    /* clang-format off */
    static const request_case cases[] = {
        {R06, {FORM_SPEC}, "{'message':'a\\'b','requestedSchema':" FORM("") "}"},
        {R26, {FORM_SPEC}, FORM_PARAMS},
        {R11, {FORM_SPEC, .id = T(" 7 ")}, "{'jsonrpc':'2.0','id':7,'method':'elicitation/create','params':" FORM_PARAMS "}"},
        {R11, {URL_SPEC, .elicitation_id = T("e")}, "{" URL_MEMBERS ",'elicitationId':'e'}"},
        {R26, {URL_SPEC, .elicitation_id = T("e")}, "{" URL_MEMBERS "}"},
        {R06, {.kind = ELICIT_REQUEST_ROOTS, .id = T("\"a\"")}, "{'jsonrpc':'2.0','id':'a','method':'roots/list'}"},
        {R11, {.kind = ELICIT_REQUEST_SAMPLING, .id = T("1"), .params = T("{\"messages\":[],\"maxTokens\":9,\"tools\":[]}")},
         "invalid capability"},
        {R26, {FORM_SPEC, .id = T("7")}, "invalid bad-message"},
        {R11, {FORM_SPEC, .id = T("null")}, "invalid bad-message"},
        {R11, {URL_SPEC}, "invalid bad-message"},
        {R06, {URL_SPEC}, "invalid bad-message"},
        {R26, {.schema = NO_FIELDS}, "invalid bad-message"},
        {R26, {.message = T("m")}, "invalid bad-message"},
        {R26, {.message = T("m"), .url = T("javascript:x")}, "invalid bad-url"},
        {R26, {.message = T("m"), .schema = T("{\"type\":\"object\"}")}, "bad-schema missing-properties"},
        {R26, {.message = T("\xFF"), .schema = NO_FIELDS}, "bad-json json-encoding"},
        {R26, {.message = T("m"), .schema = T("{\"type\":\"object\",\"properties\":{}},\"x\":{}")}, "bad-json json-syntax"},
        {R26, {.message = T("m"), .schema = T("")}, "bad-json json-syntax"},
        {R11, {FORM_SPEC, .id = T("1,\"x\":2")}, "bad-json json-syntax"},
        {R26, {URL_SPEC, .schema = NO_FIELDS}, "bad-argument"},
        {R26, {FORM_SPEC, .params = T("{}")}, "bad-argument"},
        {R26, {.kind = ELICIT_REQUEST_ROOTS}, "bad-argument"},
        {R26, {FORM_SPEC, .reserved = {1}}, "bad-argument"},
    };
    /* clang-format on */
    for (size_t i = 0; i < LENGTH(cases); i++) {
        expect_built(build_request, &cases[i], cases[i].expected);
    }
}

typedef struct inputs_case {
    elicit_revision revision;
    elicit_inputs_spec spec;
    const char *expected;
} inputs_case;

static elicit_status build_inputs(const void *subject, elicit_arena *arena, elicit_report *report,
                                  char *buffer, size_t size, size_t *needed) {
    const inputs_case *const row = subject;
    const elicit_client client = client_of(row->revision);
    return elicit_build_inputs(&row->spec, &client, &tolerant, arena, report, buffer, size, needed);
}

static void a_reply_asks_as_its_revision_allows(void **state) {
    (void)state;
    static const elicit_request_spec asked[] = {
        {.key = T("u"), URL_SPEC, .elicitation_id = T("e")},
        {.key = T("f\""), FORM_SPEC},
        {.key = T("r"), .kind = ELICIT_REQUEST_ROOTS},
        {.key = T("u"), FORM_SPEC},
        {FORM_SPEC},
    };
    /* clang-format off */
    static const inputs_case cases[] = {
        {R26, {.requests = asked, .count = 3, .state = T("s\n")},
         "{'resultType':'input_required','inputRequests':{'u':{'method':'elicitation/create','params':{" URL_MEMBERS "}},"
         "'f\\'':{'method':'elicitation/create','params':" FORM_PARAMS "},'r':{'method':'roots/list'}},'requestState':'s\\n'}"},
        {R26, {.id = T("3"), .state = T("")}, "{'jsonrpc':'2.0','id':3,'result':{'resultType':'input_required','requestState':''}}"},
        {R11, {.id = T("3"), .requests = asked, .count = 1},
         "{'jsonrpc':'2.0','id':3,'error':{'code':-32042,'message':'URL elicitation required','data':{'elicitations':[{"
         URL_MEMBERS ",'elicitationId':'e'}]}}}"},
        {R11, {.requests = asked, .count = 1, .state = T("s")}, "invalid bad-message"},
        {R11, {.requests = asked, .count = 2}, "invalid bad-message"},
        {R26, {.count = 0}, "invalid bad-message"},
        {R26, {.requests = asked, .count = 4}, "bad-json duplicate-key"},
        {R26, {.requests = asked + 4, .count = 1}, "bad-argument"},
        {R26, {.count = 1}, "bad-argument"},
    };
    /* clang-format on */
    for (size_t i = 0; i < LENGTH(cases); i++) {
        expect_built(build_inputs, &cases[i], cases[i].expected);
    }
}

/* ---- Retries ---- */

#define ASKS "'inputRequests':{'k\\n':{'method':'elicitation/create','params':" FORM_PARAMS "}}"
#define WITH_STATE "{'resultType':'input_required'," ASKS ",'requestState':'\\u0041\\''}"
#define NO_STATE "{'resultType':'input_required'," ASKS "}"
#define DECLINE "{'action':'decline'}"
#define DECLINED "'inputResponses':{'k\\n':" DECLINE "}"
#define CALL(id, params) "{'jsonrpc':'2.0','id':" id ",'method':'tools/call','params':{" params "}}"

typedef struct retry_case {
    const char *reply;
    const char *call;
    const char *id;
    const char *response;
    const char *expected;
} retry_case;

static elicit_status build_retry(const void *subject, elicit_arena *arena, elicit_report *report,
                                 char *buffer, size_t size, size_t *needed) {
    return elicit_build_retry(subject, arena, report, buffer, size, needed);
}

static elicit_text quoted_or_absent(const char *json) {
    return json != NULL ? quoted(json) : (elicit_text){0};
}

static void expect_retries(const retry_case *cases, size_t count) {
    static char memory[ELICIT_ARENA_SIZE(1024, 0)];
    for (size_t i = 0; i < count; i++) {
        elicit_arena arena = elicit_arena_init(memory, sizeof memory);
        const elicit_text response = quoted_or_absent(cases[i].response);
        elicit_retry_spec spec = {.call = quoted(cases[i].call),
                                  .id = quoted_or_absent(cases[i].id),
                                  .responses = &response};
        assert_int_equal(elicit_read_inputs(&spec.inputs, quoted(cases[i].reply), elicit_string(""),
                                            NULL, NULL, &arena, NULL),
                         ELICIT_OK);
        spec.count = spec.inputs->count;
        expect_built(build_retry, &spec, cases[i].expected);
    }
}

static void a_retry_is_the_call_with_new_responses_and_the_echoed_state(void **state) {
    (void)state;
    /* clang-format off */
    static const retry_case cases[] = {
        {WITH_STATE, "{'name': 't',\n'arguments': {'requestState': 1.50}}", NULL, "{ 'action': 'decline' }",
         "{'name':'t','arguments':{'requestState':1.50}," DECLINED ",'requestState':'A\\''}"},
        {NO_STATE, CALL("1", "'requestState':'old','name':'t','\\u0069nputResponses':{'old':{}},'_meta':{}"), "2", DECLINE,
         CALL("2", "'name':'t','_meta':{}," DECLINED)},
        {NO_STATE, "{}", NULL, NULL, "{'inputResponses':{}}"},
        {"{'resultType':'input_required','requestState':'s'}", "{}", NULL, NULL, "{'requestState':'s'}"},
        {NO_STATE, "{}", NULL, "{'action':'maybe'}", "invalid bad-action"},
        {NO_STATE, "{}", NULL, DECLINE ",'other':{}", "bad-json json-syntax"},
        {NO_STATE, "{'name':", NULL, DECLINE, "bad-json json-syntax"},
        {NO_STATE, "{'jsonrpc':'2.0','id':1,'method':'ping','params':{}}", "2", DECLINE, "invalid bad-message"},
        {NO_STATE, CALL("1", ""), "1", DECLINE, "bad-argument"},
        {NO_STATE, CALL("1", ""), NULL, DECLINE, "bad-argument"},
        {NO_STATE, "{'name':'t'}", "2", DECLINE, "bad-argument"},
        {NO_STATE, "[]", NULL, DECLINE, "bad-argument"},
    };
    /* clang-format on */
    expect_retries(cases, LENGTH(cases));
    expect_built(build_retry, &(elicit_retry_spec){.call = T("{}")}, "bad-argument");
}

static void a_call_gives_its_arguments_as_json(void **state) {
    (void)state;
    static const struct {
        const char *call;
        const char *arguments;
    } cases[] = {
        {CALL("1", "'name':'t','arguments':{'n': [1]}"), "{\"n\": [1]}"},
        {"{'\\u0061rguments':null}", "null"},
        {CALL("1", "'name':'t'"), "{}"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        elicit_retry retry;
        assert_int_equal(elicit_read_retry(&retry, quoted(cases[i].call), elicit_string("k"), NULL,
                                           spare_arena(), NULL),
                         ELICIT_OK);
        assert_text(retry.arguments, cases[i].arguments);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_request_is_written_for_its_client),
        cmocka_unit_test(a_reply_asks_as_its_revision_allows),
        cmocka_unit_test(a_retry_is_the_call_with_new_responses_and_the_echoed_state),
        cmocka_unit_test(a_call_gives_its_arguments_as_json),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
