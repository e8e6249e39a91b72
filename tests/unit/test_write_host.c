/* A host's capabilities, its replies, and its retry after the error -32042. */
#include "support/builders.h"

#define PREFIX "io.modelcontextprotocol/"
#define INFO "{'name':'a\\'','version':'1'}"
#define REPLY(members) "{'jsonrpc':'2.0','id':7," members "}"

enum {
    CAN_ALL = ELICIT_CAN_FORM | ELICIT_CAN_URL | ELICIT_CAN_SAMPLING | ELICIT_CAN_SAMPLING_TOOLS |
              ELICIT_CAN_ROOTS | ELICIT_CAN_TASKS
};

static void a_client_is_declared_as_its_revision_has_it(void **state) {
    (void)state;
    /* clang-format off */
    static const struct { elicit_client client; bool is_named; const char *expected; } cases[] = {
        {{.revision = ELICIT_REVISION_2025_06_18, .capabilities = CAN_ALL}, true,
         "{'protocolVersion':'2025-06-18','clientInfo':" INFO ",'capabilities':{'elicitation':{},'sampling':{},'roots':{}}}"},
        {{.revision = ELICIT_REVISION_2025_06_18, .capabilities = ELICIT_CAN_URL}, false, "{}"},
        {{.revision = ELICIT_REVISION_2025_11_25, .capabilities = CAN_ALL}, false,
         "{'elicitation':{'form':{},'url':{}},'sampling':{'tools':{}},'roots':{}}"},
        {{.capabilities = ELICIT_CAN_URL | ELICIT_CAN_TASKS}, true,
         "{'" PREFIX "protocolVersion':'2026-07-28','" PREFIX "clientInfo':" INFO ",'" PREFIX
         "clientCapabilities':{'elicitation':{'url':{}},'extensions':{'" PREFIX "tasks':{}}}}"},
    };
    /* clang-format on */
    for (size_t i = 0; i < LENGTH(cases); i++) {
        char json[512];
        assert_int_equal(elicit_build_client(&cases[i].client,
                                             elicit_string(cases[i].is_named ? "a\"" : NULL),
                                             elicit_string(cases[i].is_named ? "1" : NULL), json,
                                             sizeof json, NULL),
                         ELICIT_OK);
        assert_string_equal(json, quoted(cases[i].expected).ptr);
    }
}

static void a_declaration_reads_back_as_the_client(void **state) {
    (void)state;
    const elicit_text name = elicit_string("n");
    char json[512];
    for (uint32_t capabilities = 0; capabilities <= CAN_ALL; capabilities++) {
        const elicit_client client = {.capabilities = capabilities};
        const bool has_tools = (capabilities & ELICIT_CAN_SAMPLING_TOOLS) != 0;
        elicit_client read;
        assert_int_equal(elicit_build_client(&client, name, name, json, sizeof json, NULL),
                         ELICIT_OK);
        assert_int_equal(elicit_read_client(&read, elicit_string(json), NULL, spare_arena(), NULL),
                         ELICIT_OK);
        assert_int_equal(read.capabilities, capabilities | (has_tools ? ELICIT_CAN_SAMPLING : 0U));
    }
    const elicit_client client = {0};
    assert_int_equal(elicit_build_client(&client, name, name, json, 8, NULL), ELICIT_NO_MEMORY);
    assert_int_equal(elicit_build_client(&client, name, elicit_string("\xFF"), json, 8, NULL),
                     ELICIT_BAD_JSON);
    assert_int_equal(elicit_build_client(&client, name, elicit_string(NULL), json, 8, NULL),
                     ELICIT_BAD_ARGUMENT);
    assert_int_equal(elicit_build_client(NULL, name, name, json, 8, NULL), ELICIT_BAD_ARGUMENT);
}

static elicit_status build_reply(const void *subject, elicit_arena *arena, elicit_report *report,
                                 char *buffer, size_t size, size_t *needed) {
    return elicit_build_reply(subject, arena, report, buffer, size, needed);
}

static void a_reply_is_checked_against_its_request(void **state) {
    (void)state;
    static const char form[] = "{'message':'m','requestedSchema':" FIELD("'type':'integer'") "}";
    static const char list[] = "{'method':'roots/list'}";
    static const elicit_root roots[] = {{.uri = T("file:///a"), .name = T("\"")},
                                        {.uri = T("file:///b")},
                                        {.uri = T("/c")},
                                        {.uri = {NULL, 1}}};
#define ID .id = T("7")
#define DECLINE .result = T("{ \"action\": \"decline\" }")
#define ERROR .error = T("{\"code\":-1,\"message\":\"m\"}")
    /* clang-format off */
    static const struct { const char *request; elicit_reply_spec spec; const char *expected; } cases[] = {
        {form, {ID, DECLINE}, REPLY("'result':{'action':'decline'}")},
        {form, {ID, ERROR}, REPLY("'error':{'code':-1,'message':'m'}")},
        {NULL, {ID, ERROR}, REPLY("'error':{'code':-1,'message':'m'}")},
        {NULL, {ID, .result = T("{}")}, REPLY("'result':{}")},
        {list, {ID}, REPLY("'result':{'roots':[]}")},
        {list, {.roots = roots, .root_count = 2}, "{'roots':[{'uri':'file:///a','name':'\\''},{'uri':'file:///b'}]}"},
        {list, {.roots = roots, .root_count = 3}, "invalid bad-url"},
        {form, {ID, .result = T("{\"action\":\"accept\",\"content\":{\"f\":0.5}}")}, "invalid type"},
        {form, {.id = T("true"), DECLINE}, "invalid bad-message"},
        {NULL, {.id = T("null"), DECLINE}, "invalid bad-message"},
        {NULL, {ID, .result = T("1")}, "invalid bad-message"},
        {NULL, {ID, .error = T("{}")}, "invalid bad-message"},
        {NULL, {ID, .result = T("{},\"x\":1")}, "bad-json json-syntax"},
        {form, {DECLINE}, "bad-argument"},
        {form, {ID}, "bad-argument"},
        {NULL, {ID}, "bad-argument"},
        {form, {ID, DECLINE, ERROR}, "bad-argument"},
        {list, {ID, ERROR, .roots = roots, .root_count = 1}, "bad-argument"},
        {list, {ID, .root_count = 1}, "bad-argument"},
        {list, {ID, .roots = roots, .root_count = 4}, "bad-argument"},
        {form, {ID, DECLINE, .reserved = {1}}, "bad-argument"},
    };
    /* clang-format on */
    for (size_t i = 0; i < LENGTH(cases); i++) {
        static char memory[8192];
        elicit_arena arena = elicit_arena_init(memory, sizeof memory);
        elicit_reply_spec spec = cases[i].spec;
        const elicit_options copying = {.flags = ELICIT_COPY};
        if (cases[i].request != NULL) {
            assert_int_equal(elicit_read_request(&spec.request, quoted(cases[i].request), NULL,
                                                 &copying, &arena, NULL),
                             ELICIT_OK);
        }
        expect_built(build_reply, &spec, cases[i].expected);
    }
    expect_built(build_reply, NULL, "bad-argument");
}

static elicit_status build_retry(const void *subject, elicit_arena *arena, elicit_report *report,
                                 char *buffer, size_t size, size_t *needed) {
    return elicit_build_retry(subject, arena, report, buffer, size, needed);
}

static void the_retry_after_a_required_url_is_the_call_with_a_new_id(void **state) {
    (void)state;
    static char memory[8192];
    elicit_arena arena = elicit_arena_init(memory, sizeof memory);
    const elicit_options options = {.flags = ELICIT_COPY, .revision = ELICIT_REVISION_2025_11_25};
    const elicit_text accept = T("{\"action\":\"accept\"}");
    elicit_retry_spec spec = {
        .call = T(
            "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"tools/call\",\"params\":{\"name\":\"t\"}}"),
        .id = T("2")};
    assert_int_equal(
        elicit_read_inputs(
            &spec.inputs,
            quoted("{'code':-32042,'message':'m','data':{'elicitations':[{'mode':'url',"
                   "'message':'m','url':'https://a.example','elicitationId':'e'}]}}"),
            elicit_string("tools/call"), NULL, &options, &arena, NULL),
        ELICIT_OK);
    const char *const retry =
        "{'jsonrpc':'2.0','id':2,'method':'tools/call','params':{'name':'t'}}";
    expect_built(build_retry, &spec, retry);
    spec.responses = &accept;
    spec.count = 1;
    expect_built(build_retry, &spec, retry);
    spec.id = elicit_string("1");
    expect_built(build_retry, &spec, "bad-argument");
    spec.id = elicit_string("[]");
    expect_built(build_retry, &spec, "invalid bad-message");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_client_is_declared_as_its_revision_has_it),
        cmocka_unit_test(a_declaration_reads_back_as_the_client),
        cmocka_unit_test(a_reply_is_checked_against_its_request),
        cmocka_unit_test(the_retry_after_a_required_url_is_the_call_with_a_new_id),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
