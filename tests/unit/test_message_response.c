#include "support/messages.h"

#include <string.h>

#define REPLY(member, body) "{\"jsonrpc\":\"2.0\",\"id\":1,\"" member "\":" body "}"
#define TASK(ttl)                                                                                  \
    "{\"task\":{\"taskId\":\"t\",\"status\":\"working\",\"createdAt\":\"\","                       \
    "\"lastUpdatedAt\":\"\",\"ttl\":" ttl "}}"

static const char form[] =
    "{\"message\":\"m\",\"requestedSchema\":{\"type\":\"object\",\"required\":[\"n\"],"
    "\"properties\":{\"n\":{\"type\":\"integer\",\"maximum\":8}}}}";
static const char url[] =
    "{\"mode\":\"url\",\"message\":\"m\",\"url\":\"https://a.example\",\"elicitationId\":\"e\"}";
static const char sampling[] = "{\"messages\":[],\"maxTokens\":1}";
static const char roots[] = "{\"method\":\"roots/list\"}";

static const elicit_request *request_of(const char *json, const elicit_options *options,
                                        elicit_arena *arena) {
    const elicit_request *request = NULL;
    assert_int_equal(elicit_read_request(&request, elicit_string(json), NULL, options, arena, NULL),
                     ELICIT_OK);
    return request;
}

static elicit_status read_response(const void *request, elicit_text json,
                                   const elicit_options *options, elicit_arena *arena,
                                   elicit_report *report) {
    elicit_response response;
    const elicit_status status = elicit_read_response(
        &response, request_of(request, options, message_arena()), json, arena, report);
    assert_int_equal(response.kind != ELICIT_RESPONSE_NONE, status == ELICIT_OK);
    assert_true(status == ELICIT_OK || response.action == ELICIT_ACTION_NONE);
    return status;
}

static elicit_response response_of(const char *request, const char *json) {
    const elicit_options options = {.revision = ELICIT_REVISION_2025_11_25, .flags = ELICIT_COPY};
    elicit_arena *const arena = message_arena();
    elicit_response response;
    assert_int_equal(elicit_read_response(&response, request_of(request, &options, arena),
                                          elicit_string(json), arena, NULL),
                     ELICIT_OK);
    return response;
}

static void an_answer_is_checked_against_its_form(void **state) {
    (void)state;
    /* clang-format off */
    static const message_case cases[] = {
        {IN_ALL, MSG({"action": "accept", "content": {"n": 8}}), ""},
        {IN_ALL, REPLY("result", MSG({"action": "accept", "content": {"n": 9}})), "maximum@/result/content/n"},
        {IN_ALL, REPLY("result", MSG({"action": "accept"})), "required@/result"},
        {IN_ALL, REPLY("result", MSG({"action": "decline"})), ""},
        {IN_ALL, REPLY("result", "{}"), "bad-action@/result"},
        {IN_ALL, REPLY("result", "null"), "bad-message@/result"},
        {IN_ALL, MSG({"jsonrpc": "2.0", "result": {"action": "cancel"}}), "bad-message@"},
        {IN_ALL, MSG({"id": 1, "result": {"action": "cancel"}}), "bad-message@"},
        {IN_ALL, MSG({"jsonrpc": "2.0", "id": 1, "method": "ping"}), "bad-message@"},
        {IN_ALL, MSG({"action": "accept", "result": {"action": "decline"}}), "bad-message@/action"},
        {IN_ALL, MSG({"action": "accept", "content": {"n": 9}, "code": 1, "message": ""}), "maximum@/content/n"},
    };
    /* clang-format on */
    CHECK_MESSAGES(read_response, form, cases);
}

static void url_mode_carries_no_content(void **state) {
    (void)state;
    /* clang-format off */
    static const message_case cases[] = {
        {SINCE_11, MSG({"action": "accept"}), ""},
        {SINCE_11, MSG({"action": "accept", "content": {"a": 1}}), "unexpected-content@/content"},
        {SINCE_11, MSG({"action": "open"}), "bad-action@/action"},
    };
    /* clang-format on */
    CHECK_MESSAGES(read_response, url, cases);
}

static void errors_and_task_handles_are_responses(void **state) {
    (void)state;
    /* clang-format off */
    static const message_case cases[] = {
        {IN_ALL, REPLY("error", MSG({"code": -1, "message": "No"})), ""},
        {IN_ALL, MSG({"code": -1, "message": "No"}), ""},
        {IN_ALL, MSG({"jsonrpc": "2.0", "id": null, "error": {"code": -1, "message": ""}}), ""},
        {SINCE_11, MSG({"jsonrpc": "2.0", "error": {"code": -1, "message": ""}}), ""},
        {IN_06, MSG({"jsonrpc": "2.0", "error": {"code": -1, "message": ""}}), "bad-message@"},
        {IN_ALL, REPLY("error", "{}"), "bad-message@/error bad-message@/error"},
        {IN_ALL, REPLY("error", MSG({"code": "1", "message": 1})), "bad-message@/error/code bad-message@/error/message"},
        {IN_11, REPLY("result", TASK("60000")), ""},
        {IN_11, TASK("null"), ""},
        {IN_11, TASK("\"long\""), "bad-message@/task/ttl"},
        {IN_11, MSG({"task": {"taskId": 1}}), "bad-message@/task bad-message@/task/taskId"},
        {IN_11, MSG({"task": 1}), "bad-message@/task"},
        {IN_11, MSG({"task": {}, "action": "accept", "content": {"n": 9}}), "maximum@/content/n"},
        {IN_06 | IN_26, TASK("null"), "bad-action@"},
    };
    /* clang-format on */
    CHECK_MESSAGES(read_response, form, cases);
}

static void a_sampling_result_needs_its_required_members(void **state) {
    (void)state;
    /* clang-format off */
    static const message_case cases[] = {
        {IN_ALL, MSG({"role": "assistant", "model": "m", "content": {}}), ""},
        {SINCE_11, MSG({"role": "user", "model": "m", "content": []}), ""},
        {IN_06, MSG({"role": "user", "model": "m", "content": []}), "bad-message@/content"},
        {IN_ALL, MSG({"role": "system", "model": 1, "content": "x"}),
         "bad-message@/role bad-message@/model bad-message@/content"},
        {IN_ALL, "{}", "bad-message@ bad-message@ bad-message@"},
        {IN_11, TASK("1"), ""},
    };
    /* clang-format on */
    CHECK_MESSAGES(read_response, sampling, cases);
}

static void roots_are_file_uris(void **state) {
    (void)state;
    /* clang-format off */
    static const message_case cases[] = {
        {IN_ALL, MSG({"roots": []}), ""},
        {IN_ALL, MSG({"roots": [{"uri": "file:\/\/\/a", "name": "\u0041"}, {"uri": "file://host/b"}]}), ""},
        {IN_ALL, "{}", "bad-message@"},
        {IN_11, TASK("1"), "bad-message@"},
        {IN_ALL, MSG({"roots": {}}), "bad-message@/roots"},
        {IN_ALL, MSG({"roots": ["file:///a", {}, {"uri": 1}, {"uri": "file:///a", "name": 1}]}),
         "bad-message@/roots/0 bad-message@/roots/1 bad-message@/roots/2/uri bad-message@/roots/3/name"},
        {IN_ALL, MSG({"roots": [{"uri": "/srv"}, {"uri": "https://a.example"}, {"uri": "file:///a b"}]}),
         "bad-url@/roots/0/uri bad-url@/roots/1/uri bad-url@/roots/2/uri"},
        {IN_ALL, MSG({"roots": [{"uri": "file:/a"}, {"uri": "file:///c%3A/a"}, {"uri": "file://homer/a"}]}), ""},
        {IN_ALL, MSG({"roots": [{"uri": "file://d:\\work"}, {"uri": "file:a"}, {"uri": ""}]}),
         "bad-url@/roots/0/uri bad-url@/roots/1/uri bad-url@/roots/2/uri"},
        {IN_ALL, MSG({"roots": [{"uri": "file://d:/work"}, {"uri": "file://D%3a/a"}, {"uri": "file:///d:%5Ca"}]}),
         "unsafe-url@/roots/0/uri unsafe-url@/roots/1/uri unsafe-url@/roots/2/uri"},
        {IN_ALL, MSG({"roots": [{"uri": "file://home/me"}, {"uri": "file://./a"}, {"uri": "file://%2Fa/"}, {"uri": "file://a"}]}),
         "unsafe-url@/roots/0/uri unsafe-url@/roots/1/uri unsafe-url@/roots/2/uri unsafe-url@/roots/3/uri"},
        {IN_ALL, MSG({"roots": [{"uri": "file:///a", "uri": "file:///"}]}), "duplicate-key@/roots/0/uri"},
    };
    /* clang-format on */
    CHECK_MESSAGES(read_response, roots, cases);
}

static void only_an_accepted_form_has_an_answer(void **state) {
    (void)state;
    elicit_value value;
    elicit_response response =
        response_of(form, REPLY("result", "{\"action\":\"accept\",\"content\":{\"n\":7}}"));
    assert_int_equal(response.action, ELICIT_ACTION_ACCEPT);
    assert_message_text(response.json, "{\"action\":\"accept\",\"content\":{\"n\":7}}");
    assert_int_equal(elicit_answer_get(&value, response.answer, 0), ELICIT_OK);
    assert_message_text(value.text, "7");

    /* clang-format off */
    static const struct { const char *request; const char *json; elicit_response_kind kind; elicit_action action; } others[] = {
        {form, MSG({"action": "decline"}), ELICIT_RESPONSE_RESULT, ELICIT_ACTION_DECLINE},
        {url, MSG({"action": "accept"}), ELICIT_RESPONSE_RESULT, ELICIT_ACTION_ACCEPT},
        {form, MSG({"code": 1, "message": ""}), ELICIT_RESPONSE_ERROR, ELICIT_ACTION_NONE},
        {form, TASK("1"), ELICIT_RESPONSE_TASK, ELICIT_ACTION_NONE},
    };
    /* clang-format on */
    for (size_t i = 0; i < sizeof others / sizeof others[0]; i++) {
        response = response_of(others[i].request, others[i].json);
        assert_int_equal(response.kind, others[i].kind);
        assert_int_equal(response.action, others[i].action);
        assert_message_text(response.json, others[i].json);
        assert_null(response.answer);
    }
}

static void roots_come_out_decoded(void **state) {
    (void)state;
    char json[] =
        "{\"roots\":[{\"uri\":\"file:\\/\\/\\/a\"},{\"name\":\"B\",\"uri\":\"file:///b\"}]}";
    const elicit_response response = response_of(roots, json);
    memset(json, ' ', sizeof json);
    assert_int_equal(response.root_count, 2);
    assert_message_text(response.roots[0].uri, "file:///a");
    assert_message_text(response.roots[0].name, NULL);
    assert_message_text(response.roots[1].uri, "file:///b");
    assert_message_text(response.roots[1].name, "B");
}

static void scope_compares_whole_resolved_segments(void **state) {
    (void)state;
    /* clang-format off */
    static const struct { const char *root; const char *uri; bool inside; } cases[] = {
        {"file:///srv/calendar", "file:///srv/calendar", true},
        {"file:///srv/calendar/", "file:///srv/calendar/a/b.ics", true},
        {"file:///srv/calendar", "FILE://LocalHost/srv//./%63alendar/", true},
        {"file:///srv/calendar", "file:///srv/notes/../calendar/a/..", true},
        {"file:///srv/calendar", "file:///../srv/calendar/...", true},
        {"file:///srv/calendar", "file:///srv/calendar/%252e%252e/a", true},
        {"file:///srv/x/../my%20files", "file:///srv/my files/a%3Fb", true},
        {"file:///", "file:///etc", true},
        {"file://nas/share", "file://NAS/share/a", true},
        {"file:///srv/calendar", "file:///srv", false},
        {"file:///srv/calendar", "file:///srv/calendar-old", false},
        {"file:///srv/calendar", "file:///srv/Calendar", false},
        {"file:///srv/calendar", "file:///x/srv/calendar", false},
        {"file:///srv/calendar", "file:///srv/calendar/..", false},
        {"file:///srv/calendar", "file:///srv/calendar/%2e%2e/notes", false},
        {"file:///srv/calendar", "file:///srv/calendar/.%2E/notes", false},
        {"file:///srv/calendar", "file:///srv/calendar//../notes", false},
        {"file:///srv/calendar", "file:///srv/calendar/./../notes", false},
        {"file:///srv/calendar", "file:///srv/calendar/a%2Fb", false},
        {"file:///srv/calendar", "file:///srv/calendar/a%00", false},
        {"file:///srv/calendar", "file:///srv/calendar/..\\notes", false},
        {"file:///srv/calendar", "file:///srv/calendar/..%5cnotes", false},
        {"file:///srv/calendar", "file:///srv/calendar/.\t./notes", false},
        {"file:///srv/calendar", "file:///srv/calendar/.. ", false},
        {"file:///srv/calendar", "file:///srv/calendar/..?", false},
        {"file:///srv/calendar", "file:///etc#/../srv/calendar", false},
        {"file:///srv/calendar", "file:///srv/calendar/%2", false},
        {"file:///srv/calendar", "file://nas/srv/calendar", false},
        {"file:///srv/calendar", "file://srv/calendar", false},
        {"file:///srv/calendar", "https:///srv/calendar", false},
        {"file:///srv/calendar", "/srv/calendar", false},
        {"file:///srv/calendar", "", false},
        {"file:///srv/data", "file:///srv/bob//../data/x", false},
        {"file:///srv/data", "file:///srv/bob//a/../../data/x", false},
        {"file:///srv/data", "file:///srv/bob//./%2e%2E/data/x", false},
        {"file:///srv/data", "file:/srv//data/a/../b", true},
        {"file:/srv/data", "file:///srv/data/b", true},
        {"file:///srv/data", "file:srv/data/b", false},
        {"file:///srv/data", "file://%6Cocalhost/srv/data", true},
        {"file:///srv/data", "file:///x/../C:/../srv/data", false},
        {"file://srv/pub", "file://srv/secret/../pub/a", false},
        {"file://srv/pub", "file://srv/../pub/a", false},
        {"file://srv/pub", "file://srv/./secret/../pub/a", false},
        {"file://srv/pub", "file://%53rv/pub/a/../b", true},
        {"file://srv/c:", "file://srv/C:/a", false},
        {"file:////srv/pub", "file:////srv/secret/../pub/a", false},
        {"file:////srv/pub", "file:////srv/pub/a/../b", true},
        {"file:///C:/proj", "file:///D:/../C:/proj/a", false},
        {"file:///C:/proj", "file:///C:/../C:/proj/a", false},
        {"file:///C:/proj", "file:///d%3a/../C:/proj/a", false},
        {"file:///C:/proj", "file:///D|/../C:/proj/a", false},
        {"file:///C:/proj", "file:///D:/proj/a", false},
        {"file:///C:/proj", "file:///c:x/proj/a", false},
        {"file:///C:/proj", "file:///c%7C/proj/a", false},
        {"file:///C:/proj", "file://C:/proj/a", false},
        {"file:///C:/proj", "file:////C:/proj/a", false},
        {"file:///C:/proj", "file:///x/../C:/proj/a", false},
        {"file:///C:/proj", "file:///c%3A/proj/a", true},
        {"file:///c%3a/proj", "file:/C|/x/../proj/a", true},
        {"file://C:/proj", "file://c:/proj/a", true},
        {"file://C:/proj", "file:///c:/proj/a", true},
        {"file:///a/C:", "file:///a/c:", false},
        {"file://", "file:///etc", false},
        {"", "file:///etc", false},
    };
    /* clang-format on */
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        const elicit_root both[] = {{.uri = elicit_string("file:///elsewhere")},
                                    {.uri = elicit_string(cases[i].root)}};
        if (elicit_in_roots(both, 2, elicit_string(cases[i].uri)) != cases[i].inside) {
            fail_msg("%s in %s", cases[i].uri, cases[i].root);
        }
    }
    const elicit_root all = {.uri = elicit_string("file:///")};
    assert_false(elicit_in_roots(&all, 1, (elicit_text){"file:///a\0b", 11}));
    assert_false(elicit_in_roots(NULL, 0, all.uri));
}

static void only_the_first_16_roots_deeper_than_64_segments_count(void **state) {
    (void)state;
#define EIGHT(text) text text text text text text text text
#define DEEP "file://" EIGHT(EIGHT("/a"))
    const elicit_text uri = elicit_string(DEEP "/x/../b/c");
    elicit_root deep[17];
    for (size_t i = 0; i < 16; i++) {
        deep[i] = (elicit_root){.uri = elicit_string(DEEP "/x")};
    }
    deep[16] = (elicit_root){.uri = elicit_string(DEEP "/b")};
    assert_true(elicit_in_roots(deep + 1, 16, uri));
    assert_false(elicit_in_roots(deep, 17, uri));
    deep[16].uri = elicit_string(DEEP);
    assert_true(elicit_in_roots(deep, 17, uri));
}

static elicit_status read_form_response(const void *schema_json, elicit_text json,
                                        const elicit_options *options, elicit_arena *arena,
                                        elicit_report *report) {
    const elicit_schema *schema = NULL;
    elicit_response response;
    assert_int_equal(
        elicit_compile(&schema, elicit_string(schema_json), options, message_arena(), NULL),
        ELICIT_OK);
    const elicit_status status = elicit_read_form_response(&response, schema, json, arena, report);
    assert_int_equal(response.kind != ELICIT_RESPONSE_NONE, status == ELICIT_OK);
    assert_int_equal(response.answer != NULL, response.action == ELICIT_ACTION_ACCEPT);
    return status;
}

static void a_schema_alone_reads_a_response_under_its_own_revision(void **state) {
    (void)state;
    static const char schema[] =
        MSG({"type" : "object", "properties" : {"n" : {"type" : "integer", "maximum" : 8}}});
    /* clang-format off */
    static const message_case cases[] = {
        {IN_ALL, MSG({"action": "accept", "content": {"n": 8}}), ""},
        {IN_ALL, REPLY("result", "{\"action\":\"accept\",\"content\":{\"n\":9}}"), "maximum@/result/content/n"},
        {IN_ALL, REPLY("error", "{\"code\":-1,\"message\":\"m\"}"), ""},
        {IN_11, REPLY("result", TASK("1")), ""},
        {IN_06 | IN_26, REPLY("result", TASK("1")), "bad-action@/result"},
    };
    /* clang-format on */
    CHECK_MESSAGES(read_form_response, schema, cases);
    elicit_response response = {.action = ELICIT_ACTION_ACCEPT};
    assert_int_equal(
        elicit_read_form_response(&response, NULL, elicit_string("{}"), message_arena(), NULL),
        ELICIT_BAD_ARGUMENT);
    assert_int_equal(response.action, ELICIT_ACTION_NONE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_answer_is_checked_against_its_form),
        cmocka_unit_test(a_schema_alone_reads_a_response_under_its_own_revision),
        cmocka_unit_test(url_mode_carries_no_content),
        cmocka_unit_test(errors_and_task_handles_are_responses),
        cmocka_unit_test(a_sampling_result_needs_its_required_members),
        cmocka_unit_test(roots_are_file_uris),
        cmocka_unit_test(only_an_accepted_form_has_an_answer),
        cmocka_unit_test(roots_come_out_decoded),
        cmocka_unit_test(scope_compares_whole_resolved_segments),
        cmocka_unit_test(only_the_first_16_roots_deeper_than_64_segments_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
