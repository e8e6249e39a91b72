#include "support/messages.h"

#include <stdio.h>
#include <string.h>

#define INITIALIZE(version, capabilities)                                                          \
    "{\"jsonrpc\":\"2.0\",\"id\":0,\"method\":\"initialize\",\"params\":{\"protocolVersion\":"     \
    "\"" version "\",\"capabilities\":" capabilities "}}"
#define WITH_META(version, capabilities)                                                           \
    "{\"_meta\":{\"io.modelcontextprotocol/protocolVersion\":\"" version "\","                     \
    "\"io.modelcontextprotocol\\/clientCapabilities\":" capabilities "}}"
#define EVERYTHING                                                                                 \
    "{\"elicitation\":{\"form\":{},\"url\":{}},\"sampling\":{\"tools\":{}},\"roots\":{}}"

enum {
    EARLY = ELICIT_CAN_FORM | ELICIT_CAN_SAMPLING | ELICIT_CAN_ROOTS,
    ALL = EARLY | ELICIT_CAN_URL | ELICIT_CAN_SAMPLING_TOOLS
};

static elicit_status read_client(const void *unused, elicit_text json,
                                 const elicit_options *options, elicit_arena *arena,
                                 elicit_report *report) {
    elicit_client client;
    (void)unused;
    return elicit_read_client(&client, json, options, arena, report);
}

static void capabilities_are_read_from_each_place(void **state) {
    (void)state;
    /* clang-format off */
    static const struct { const char *json; int revision; uint32_t capabilities; } cases[] = {
        {INITIALIZE("2025-11-25", EVERYTHING), 20251125, ALL},
        {INITIALIZE("2025-06-18", EVERYTHING), 20250618, EARLY},
        {INITIALIZE("2024-11-05", "{\"roots\":{}}"), 0, ELICIT_CAN_ROOTS},
        {MSG({"protocolVersion": "2025-11-25", "capabilities": {}}), 20251125, 0},
        {WITH_META("2026-07-28", EVERYTHING), 20260728, ALL},
        {"{\"method\":\"tools/call\",\"params\":" WITH_META("2026-07-28", "{}") "}", 20260728, 0},
        {MSG({"elicitation": {}}), 20260728, ELICIT_CAN_FORM},
        {MSG({"extensions": {"io.modelcontextprotocol/tasks": {}}}), 20260728, ELICIT_CAN_TASKS},
        {MSG({"extensions": [], "tasks": {}}), 20260728, 0},
        {MSG({"elicitation": {"url": {}}}), 20260728, ELICIT_CAN_URL},
        {MSG({"sampling": {"context": {}}, "experimental": {"roots": {}}}), 20260728, ELICIT_CAN_SAMPLING},
    };
    /* clang-format on */
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        elicit_client client;
        assert_int_equal(
            elicit_read_client(&client, elicit_string(cases[i].json), NULL, message_arena(), NULL),
            cases[i].revision != 0 ? ELICIT_OK : ELICIT_UNCHECKED);
        assert_int_equal(client.revision, cases[i].revision);
        assert_int_equal(client.capabilities, cases[i].capabilities);
    }
}

static void a_broken_declaration_is_named(void **state) {
    (void)state;
    /* clang-format off */
    static const message_case cases[] = {
        {IN_ALL, INITIALIZE("2030-01-01", "{}"), "unknown-revision@/params/protocolVersion"},
        {IN_ALL, INITIALIZE("2025-11-25", "null"), "bad-message@/params/capabilities"},
        {IN_ALL, MSG({"capabilities": {}}), "bad-message@"},
        {IN_ALL, MSG({"method": "initialize"}), "bad-message@"},
        {IN_ALL, MSG({"method": "tools/call", "params": {"name": "t"}}), "bad-message@"},
        {IN_ALL, MSG({"_meta": {}}), "bad-message@/_meta bad-message@/_meta"},
        {IN_ALL, MSG({"_meta": 1}), "bad-message@/_meta"},
        {IN_ALL, MSG({"elicitation": true}), "bad-message@/elicitation"},
        {SINCE_11, MSG({"elicitation": {"url": false}}), "bad-message@/elicitation/url"},
    };
    /* clang-format on */
    CHECK_MESSAGES(read_client, NULL, cases);
}

static void may_ask_wants_the_capability_and_the_revision(void **state) {
    (void)state;
    const elicit_client early = {.revision = ELICIT_REVISION_2025_06_18, .capabilities = ALL};
    const elicit_client forms = {.capabilities = ELICIT_CAN_FORM};
    assert_true(elicit_may_ask(&early, EARLY, NULL));
    assert_false(elicit_may_ask(&early, ELICIT_CAN_URL, NULL));
    assert_false(elicit_may_ask(&early, ELICIT_CAN_SAMPLING_TOOLS, NULL));
    assert_true(elicit_may_ask(&forms, ELICIT_CAN_FORM, NULL));
    assert_false(elicit_may_ask(&forms, ELICIT_CAN_FORM | ELICIT_CAN_ROOTS, NULL));
    assert_false(elicit_may_ask(&forms, ELICIT_CAN_TASKS, NULL));
    assert_false(elicit_may_ask(&forms, 64, NULL));
    assert_false(elicit_may_ask(NULL, ELICIT_CAN_FORM, NULL));
}

#define FORM(field)                                                                                \
    "{\"message\":\"m\",\"requestedSchema\":{\"type\":\"object\",\"properties\":{\"f\\n\":" field  \
    "}}}"
#define LINK(more) "{\"mode\":\"url\",\"message\":\"m\",\"url\":\"https://a.example\"" more "}"

typedef struct sending_case {
    const char *request;
    revision_set suits;
} sending_case;

static void may_send_agrees_with_reading_the_request_for_that_client(void **state) {
    (void)state;
    /* clang-format off */
    static const sending_case cases[] = {
        {FORM(MSG({"type": "string", "enum": ["a"], "enumNames": ["A"], "default": "a"})), IN_ALL},
        {FORM(MSG({"type": "string", "const": "a"})), IN_ALL},
        {FORM(MSG({"type": "array", "items": {"type": "string", "enum": ["a"]}})), SINCE_11},
        {FORM(MSG({"type": "string", "oneOf": [{"const": "a", "title": "A"}]})), SINCE_11},
        {FORM(MSG({"type": "string", "const": "a", "oneOf": [{"const": "a", "title": "A"}]})), SINCE_11},
        {LINK(""), IN_26},
        {LINK(",\"elicitationId\":\"e\""), SINCE_11},
        {MSG({"messages": [], "maxTokens": 1, "tools": []}), SINCE_11},
        {MSG({"method": "roots/list"}), IN_ALL},
    };
    /* clang-format on */
    static const elicit_revision revisions[] = {
        ELICIT_REVISION_2025_06_18, ELICIT_REVISION_2025_11_25, ELICIT_REVISION_2026_07_28};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        const elicit_text json = elicit_string(cases[i].request);
        elicit_arena *const arena = message_arena();
        const elicit_request *request = NULL;
        assert_int_equal(elicit_read_request(&request, json, NULL, NULL, arena, NULL), ELICIT_OK);
        assert_false(elicit_may_send(&(elicit_client){0}, request, NULL));
        for (unsigned bit = 0; bit < 3; bit++) {
            const elicit_client client = {.revision = revisions[bit], .capabilities = ALL};
            const elicit_request *again = NULL;
            (void)elicit_read_request(&again, json, &client, NULL, arena, NULL);
            assert_int_equal(again != NULL, cases[i].suits >> bit & 1);
            assert_int_equal(elicit_may_send(&client, request, NULL), again != NULL);
        }
    }
}

static void may_send_names_the_field_that_the_client_cannot_show(void **state) {
    (void)state;
    const elicit_text json =
        elicit_string(FORM(MSG({"type" : "array", "items" : {"type" : "string", "enum" : ["a"]}})));
    const elicit_client client = {.revision = ELICIT_REVISION_2025_06_18, .capabilities = ALL};
    const elicit_request *request = NULL;
    elicit_diagnostic diagnostic;
    elicit_report report = elicit_report_init(&diagnostic, 1);
    char error[1024];
    assert_int_equal(elicit_read_request(&request, json, NULL, NULL, message_arena(), NULL),
                     ELICIT_OK);
    assert_false(elicit_may_send(&client, request, &report));
    assert_int_equal(
        elicit_build_error(&report, json, json, client.revision, error, sizeof error, NULL),
        ELICIT_OK);
    assert_non_null(strstr(error, "\"pointer\":\"/requestedSchema/properties/f\\n\""));
    assert_non_null(strstr(error, "field \\\"f\\\\n\\\" is a multiple choice"));
    assert_false(elicit_may_send(&client, NULL, NULL));
    assert_false(elicit_may_send(NULL, request, NULL));
}

static void an_unknown_version_is_refused_with_those_that_are_known(void **state) {
    (void)state;
    const elicit_text call =
        elicit_string("{\"_meta\":{\"io.modelcontextprotocol/protocolVersion\":\"20\\\"31\"}}");
    elicit_diagnostic diagnostics[2];
    elicit_report report = elicit_report_init(diagnostics, 2);
    elicit_client client;
    char error[2048];
    assert_int_equal(elicit_read_client(&client, call, NULL, message_arena(), &report),
                     ELICIT_INVALID);
    assert_int_equal(
        elicit_build_error(&report, call, call, client.revision, error, sizeof error, NULL),
        ELICIT_OK);
    assert_memory_equal(error, "{\"code\":-32022,", 15);
    assert_non_null(strstr(error, "\"data\":{\"supported\":[\"2026-07-28\",\"2025-11-25\","
                                  "\"2025-06-18\"],\"requested\":\"20\\\"31\",\"diagnostics\":"));
    const elicit_text none = {0};
    assert_int_equal(elicit_build_error(&report, none, none, ELICIT_REVISION_2026_07_28, error,
                                        sizeof error, NULL),
                     ELICIT_OK);
    assert_non_null(strstr(error, "{\"supported\":[\"2026-07-28\"],\"requested\":\"\","));
}

typedef struct capability_case {
    elicit_revision revision;
    uint32_t needs;
    const char *code;
    const char *data;
} capability_case;

static void a_missing_capability_has_the_code_of_its_revision(void **state) {
    (void)state;
    /* clang-format off */
    static const capability_case cases[] = {
        {ELICIT_REVISION_DEFAULT, ELICIT_CAN_FORM, "-32021", "{\"requiredCapabilities\":{\"elicitation\":{\"form\":{}}},"},
        {ELICIT_REVISION_2026_07_28, ELICIT_CAN_SAMPLING, "-32021", "{\"requiredCapabilities\":{\"sampling\":{}},"},
        {ELICIT_REVISION_2026_07_28, ALL, "-32021", "{\"requiredCapabilities\":" EVERYTHING ","},
        {ELICIT_REVISION_2026_07_28, ELICIT_CAN_TASKS, "-32021", "{\"requiredCapabilities\":{\"extensions\":{\"io.modelcontextprotocol/tasks\":{}}},"},
        {ELICIT_REVISION_2025_11_25, ELICIT_CAN_URL, "-32602", "\"data\":{\"diagnostics\":[{\"code\":\"capability\""},
        {ELICIT_REVISION_2025_06_18, ELICIT_CAN_ROOTS, "-32601", "\"data\":{\"diagnostics\":[{\"code\":\"capability\""},
    };
    /* clang-format on */
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        elicit_diagnostic diagnostics[5];
        elicit_report report = elicit_report_init(diagnostics, 5);
        const elicit_text none = {0};
        char error[2048];
        assert_false(elicit_may_ask(&(elicit_client){0}, cases[i].needs, &report));
        assert_int_equal(
            elicit_build_error(&report, none, none, cases[i].revision, error, sizeof error, NULL),
            ELICIT_OK);
        assert_memory_equal(error + strlen("{\"code\":"), cases[i].code, 6);
        assert_non_null(strstr(error, cases[i].data));
    }
}

static elicit_report report_on(elicit_text json, elicit_arena *arena) {
    static elicit_diagnostic diagnostics[4];
    elicit_report report = elicit_report_init(diagnostics, 4);
    const elicit_request *request = NULL;
    (void)elicit_read_request(&request, json, NULL, NULL, arena, &report);
    return report;
}

static void an_error_lists_the_diagnostics(void **state) {
    (void)state;
    static const char expected[] = "{\"code\":-32602,\"message\":\"\\\"message\\\" "
                                   "is not a string\",\"data\":{"
                                   "\"diagnostics\":[{\"code\":\"unsafe-url\","
                                   "\"severity\":\"warning\",\"pointer\":\"/url\","
                                   "\"message\":\"the URL is plain http, and not "
                                   "to this machine; use https\"},"
                                   "{\"code\":\"bad-message\",\"severity\":"
                                   "\"error\",\"pointer\":\"/message\",\"message\":"
                                   "\"\\\"message\\\" is not a string; make it "
                                   "a string\"}]}}";
    const elicit_text json =
        elicit_string("{\"mode\":\"url\",\"url\":\"http://a.example\",\"message\":1}");
    const elicit_revision revision = ELICIT_REVISION_DEFAULT;
    elicit_report report = report_on(json, message_arena());
    char error[sizeof expected];
    size_t needed = 0;
    assert_int_equal(elicit_build_error(&report, json, json, revision, error, sizeof error, NULL),
                     ELICIT_OK);
    assert_string_equal(error, expected);
    assert_int_equal(
        elicit_build_error(&report, json, json, revision, error, sizeof error - 1, &needed),
        ELICIT_NO_MEMORY);
    assert_int_equal(needed, sizeof error);
    assert_string_equal(error, "");

    elicit_arena none = elicit_arena_init(NULL, 0);
    report = report_on(json, &none);
    assert_int_equal(elicit_build_error(&report, json, json, revision, error, sizeof error, NULL),
                     ELICIT_OK);
    assert_memory_equal(error, "{\"code\":-32603,", 15);
    report.count = 0;
    assert_int_equal(elicit_build_error(&report, json, json, revision, error, sizeof error, NULL),
                     ELICIT_BAD_ARGUMENT);
}

static void a_very_long_pointer_gives_way_to_its_parent(void **state) {
    (void)state;
    char text[4096];
    char error[2048];
    (void)snprintf(text, sizeof text,
                   "{\"message\":\"m\",\"requestedSchema\":{\"type\":\"object\","
                   "\"properties\":"
                   "{\"%02000d\":{\"type\":\"object\"}}}}",
                   0);
    const elicit_text json = elicit_string(text);
    const elicit_report report = report_on(json, message_arena());
    assert_int_equal(
        elicit_build_error(&report, json, json, ELICIT_REVISION_DEFAULT, error, sizeof error, NULL),
        ELICIT_OK);
    assert_non_null(strstr(error, "\"pointer\":\"/requestedSchema/properties\","));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(capabilities_are_read_from_each_place),
        cmocka_unit_test(a_broken_declaration_is_named),
        cmocka_unit_test(may_ask_wants_the_capability_and_the_revision),
        cmocka_unit_test(may_send_agrees_with_reading_the_request_for_that_client),
        cmocka_unit_test(may_send_names_the_field_that_the_client_cannot_show),
        cmocka_unit_test(an_unknown_version_is_refused_with_those_that_are_known),
        cmocka_unit_test(a_missing_capability_has_the_code_of_its_revision),
        cmocka_unit_test(an_error_lists_the_diagnostics),
        cmocka_unit_test(a_very_long_pointer_gives_way_to_its_parent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
