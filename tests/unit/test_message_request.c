#include "support/messages.h"

#include <string.h>

#define FORM_PARAMS "{\"message\":\"m\"," EMPTY_FORM "}"
#define ELICIT "\"method\":\"elicitation/create\",\"params\":" FORM_PARAMS
#define RPC "\"jsonrpc\":\"2.0\","
#define AT_URL(url) "{\"mode\":\"url\",\"message\":\"m\",\"url\":\"" url "\"}"

static elicit_status read_request(const void *client, elicit_text json,
                                  const elicit_options *options, elicit_arena *arena,
                                  elicit_report *report) {
    const elicit_request *request = NULL;
    const elicit_status status =
        elicit_read_request(&request, json, client, options, arena, report);
    assert_int_equal(request != NULL, status == ELICIT_OK);
    return status;
}

static const elicit_request *request_of(const char *json, const elicit_options *options) {
    const elicit_request *request = NULL;
    assert_int_equal(
        elicit_read_request(&request, elicit_string(json), NULL, options, message_arena(), NULL),
        ELICIT_OK);
    return request;
}

static void envelopes_follow_json_rpc(void **state) {
    (void)state;
    /* clang-format off */
    static const message_case cases[] = {
        {IN_ALL, FORM_PARAMS, ""},
        {IN_ALL, "{" ELICIT "}", ""},
        {IN_ALL, "{" RPC "\"id\":1," ELICIT "}", ""},
        {IN_ALL, "{" ELICIT "," RPC "\"id\":\"a\"}", ""},
        {IN_ALL, MSG({"meth\u006fd": "roots\/list"}), ""},
        {IN_2025, "{\"id\":1," ELICIT "}", "bad-message@"},
        {IN_26, "{\"id\":1," ELICIT "}", ""},
        {IN_ALL, "{" RPC ELICIT "}", "bad-message@"},
        {IN_ALL, "{\"jsonrpc\":2.0,\"id\":1," ELICIT "}", "bad-message@/jsonrpc"},
        {IN_ALL, "{" RPC "\"id\":null," ELICIT "}", "bad-message@/id"},
        {IN_ALL, "{" RPC "\"id\":1.5," ELICIT "}", "bad-message@/id"},
        {IN_ALL, "{" RPC "\"id\":1,\"result\":{}," ELICIT "}", "bad-message@"},
        {IN_ALL, "{\"url\":\"javascript:x\"," ELICIT "}", "bad-message@/url"},
        {IN_ALL, MSG({"jsonrpc": "2.0", "id": 1}), "bad-message@"},
        {IN_ALL, MSG({"jsonrpc": "2.0", "id": 1, "result": {}}), "bad-message@"},
        {IN_ALL, MSG({"jsonrpc": "2.0", "id": 1, "method": 7}), "bad-message@/method"},
        {IN_ALL, MSG({"jsonrpc": "2.0", "id": 1, "method": "ping"}), "bad-message@/method"},
        {IN_ALL, MSG({"method": "elicitation/create"}), "bad-message@"},
        {IN_ALL, MSG({"method": "elicitation/create", "params": []}), "bad-message@/params"},
        {IN_ALL, "[]", "bad-message@"},
        {IN_ALL, "", "json-syntax@"},
        {IN_ALL, FORM_PARAMS "x", "json-syntax@"},
        {IN_ALL, "{\"id\":1,\"\\u0069d\":2," ELICIT "}", "duplicate-key@/id"},
        {IN_ALL, MSG({"method": "roots/list", "params": {"x": 1, "x": 2}}), "duplicate-key@/params/x"},
    };
    /* clang-format on */
    CHECK_MESSAGES(read_request, NULL, cases);
}

static void forms_need_a_message_and_a_schema(void **state) {
    (void)state;
    /* clang-format off */
    static const message_case cases[] = {
        {IN_ALL, "{" EMPTY_FORM ",\"mode\":\"form\",\"message\":\"\"}", ""},
        {IN_ALL, "{}", "bad-message@ bad-message@"},
        {IN_ALL, "{" EMPTY_FORM "}", "bad-message@"},
        {IN_ALL, "{\"message\":1," EMPTY_FORM "}", "bad-message@/message"},
        {IN_ALL, "{\"message\":\"m\",\"mode\":\"Form\"," EMPTY_FORM "}", "bad-message@/mode"},
        {IN_ALL, "{\"message\":\"m\",\"mode\":null," EMPTY_FORM "}", "bad-message@/mode"},
        {IN_ALL, "{\"message\":\"m\",\"_meta\":[]," EMPTY_FORM "}", "bad-message@/_meta"},
        {IN_11, "{\"message\":\"m\",\"task\":{\"ttl\":1}," EMPTY_FORM "}", ""},
        {IN_11, "{\"message\":\"m\",\"task\":true," EMPTY_FORM "}", "bad-message@/task"},
        {IN_ALL, MSG({"message": "m", "url": "https://example.com"}), "bad-message@"},
        {IN_ALL, MSG({"message": "m", "requestedSchema": 1}), "root-not-object@/requestedSchema"},
        {IN_ALL, MSG({"method": "elicitation/create", "params": {"message": "m", "requestedSchema":
                      {"type": "object", "properties": {"a": {"type": "object"}}}}}),
         "nested-field@/params/requestedSchema/properties/a/type"},
    };
    /* clang-format on */
    CHECK_MESSAGES(read_request, NULL, cases);
}

static void the_message_draws_advice(void **state) {
    (void)state;
    /* clang-format off */
    static const message_case cases[] = {
        {IN_ALL, "{\"message\":\"See https:\\/\\/example.com\"," EMPTY_FORM "}", "url-in-form@/message"},
        {IN_ALL, "{\"message\":\"a\\u202eb\"," EMPTY_FORM "}", "hidden-text@/message"},
        {IN_ALL, "{\"message\":\"two\\nlines\"," EMPTY_FORM "}", ""},
        {IN_26, MSG({"mode": "url", "message": "Open https://example.com", "url": "https://example.com"}), ""},
        {IN_26, MSG({"mode": "url", "message": "\u001b[2J", "url": "https://example.com"}), "hidden-text@/message"},
    };
    /* clang-format on */
    CHECK_MESSAGES(read_request, NULL, cases);
}

static void url_mode_follows_each_revision(void **state) {
    (void)state;
    /* clang-format off */
    static const message_case cases[] = {
        {IN_06, AT_URL("https://example.com"), "bad-message@/mode"},
        {IN_11, AT_URL("https://example.com"), "bad-message@"},
        {IN_26, AT_URL("https://example.com"), ""},
        {SINCE_11, MSG({"mode": "url", "message": "m", "url": "https://a.example", "elicitationId": "1"}), ""},
        {IN_11, MSG({"mode": "url", "message": "m", "url": "https://a.example", "elicitationId": 1}),
         "bad-message@/elicitationId"},
        {SINCE_11, MSG({"mode": "url", "message": "m", "elicitationId": "1"}), "bad-message@"},
        {SINCE_11, MSG({"mode": "url", "url": "https://a.example", "elicitationId": "1"}), "bad-message@"},
        {IN_26, MSG({"mode": "url", "message": "m", "url": []}), "bad-message@/url"},
    };
    /* clang-format on */
    CHECK_MESSAGES(read_request, NULL, cases);
}

#define BAD(url)                                                                                   \
    { IN_26, AT_URL(url), "bad-url@/url" }
#define UNSAFE(url)                                                                                \
    { IN_26, AT_URL(url), "unsafe-url@/url" }
#define FINE(url)                                                                                  \
    { IN_26, AT_URL(url), "" }

static void urls_are_refused_or_flagged(void **state) {
    (void)state;
    /* clang-format off */
    static const message_case cases[] = {
        BAD(""), BAD("javascript:alert(1)"), BAD("file:///etc/passwd"), BAD("//example.com"),
        BAD("https:example.com"), BAD("https://"), BAD("https:///example.com"), BAD("https://:443/"),
        BAD("https://ex%61mple.com"), BAD("https://example.com/a b"), BAD(" https://example.com"),
        BAD("https://example.com\\\\@example.net"), BAD("https://a@b@example.com"),
        BAD("https://example.com:x"), BAD("https://ex\\u0430mple.com"), BAD("https://[::1"),
        BAD("https://example.com/\\u0000"), BAD("https://example.com:99999/"),
        BAD("https://example.com:65536"), BAD("https://[::1]:4294967297"), BAD("https://a|b.example"),
        BAD("https://a.example/a\\\\b"), BAD("https://a.example/{id}"), BAD("https://a.example/?<a>"),
        BAD("https://a.example/#a b"), BAD("https://a.example/?\\u00e9"),

        UNSAFE("http://example.com"), UNSAFE("http://localhost.example.com"),
        UNSAFE("http://127.0.0.1.example.com"), UNSAFE("http://notlocalhost"),
        UNSAFE("https://example.com@example.net"), UNSAFE("https://xn--80ak6aa92e.com"),
        UNSAFE("https://www.XN--e1a.example"), UNSAFE("https://192.0.2.1"),
        UNSAFE("https://192.0.2.1./"), UNSAFE("https://[2001:db8::1]:8443/"),
        UNSAFE("https://2130706433"), UNSAFE("https://0X7f000001"), UNSAFE("https://0177.0.0.1"),
        UNSAFE("https://127.1"), UNSAFE("https://a.example?token=x"),
        UNSAFE("https://a.example/?a=1&API-Key=x"), UNSAFE("https://a.example/?api%5Fkey=x"),
        UNSAFE("https://a.example/#access_token=x"), UNSAFE("https://a.example/?X-Amz-Signature=x"),
        UNSAFE("https://a.example/?a_name_that_is_longer_than_the_buffer_for_it_password=x"),
        {IN_26, AT_URL("http://u@192.0.2.1"), "unsafe-url@/url unsafe-url@/url unsafe-url@/url"},

        FINE("HTTPS://Example.com:8443/a/b?c=d#e"), FINE("https:\\/\\/example.com"),
        FINE("http://localhost:3000"), FINE("http://app.localhost./"), FINE("http://127.0.0.1:8080"),
        FINE("http://[::1]/"), FINE("https://1password.example"), FINE("https://1.example"),
        FINE("https://axn--b.example"), FINE("https://a.example/@me?to=a@b"),
        FINE("https://example.com/?ids[]=1"), FINE("https://a.example/[a]|^%?{b}|`\\\\%#c#[d]{}"),
        FINE("https://a.example:65535"), FINE("https://a.example:000000443/"), FINE("https://a.example:/"),
        FINE("https://a.example/token=x"), FINE("https://a.example/?token="),
        FINE("https://a.example/?page_token=x&sort_key=y&max_tokens=9&passenger=z"),
        FINE("https://a.example/authorize?response_type=token&client_id=1&state=2&code_challenge=3"),
    };
    /* clang-format on */
    CHECK_MESSAGES(read_request, NULL, cases);
}

static void sampling_needs_its_required_members(void **state) {
    (void)state;
    /* clang-format off */
    static const message_case cases[] = {
        {IN_ALL, MSG({"messages": [1], "maxTokens": 1e2}), ""},
        {IN_ALL, MSG({"messages": []}), "bad-message@"},
        {IN_ALL, MSG({"maxTokens": 1}), "bad-message@"},
        {IN_ALL, MSG({"method": "sampling/createMessage"}), "bad-message@"},
        {IN_ALL, MSG({"method": "sampling/createMessage", "params": {"messages": {}, "maxTokens": 1.5}}),
         "bad-message@/params/messages bad-message@/params/maxTokens"},
        {IN_ALL, MSG({"messages": [], "maxTokens": 1, "tools": {}, "toolChoice": "auto"}),
         "bad-message@/tools bad-message@/toolChoice"},
    };
    /* clang-format on */
    CHECK_MESSAGES(read_request, NULL, cases);
}

static void a_client_must_have_declared_what_is_asked(void **state) {
    (void)state;
    /* clang-format off */
    static const message_case of_none[] = {
        {IN_ALL, FORM_PARAMS, "capability@"},
        {IN_26, AT_URL("https://example.com"), "capability@/mode"},
        {IN_ALL, MSG({"method": "roots/list"}), "capability@/method"},
        {IN_ALL, MSG({"messages": [], "maxTokens": 1}), "capability@"},
    };
    /* clang-format on */
    /* clang-format off */
    static const message_case of_some[] = {
        {IN_ALL, FORM_PARAMS, ""},
        {IN_2025, "{" RPC "\"id\":1," ELICIT "}", ""},
        {IN_26, "{" RPC "\"id\":1," ELICIT "}", "bad-message@/method"},
        {IN_26, AT_URL("https://example.com"), "capability@/mode"},
        {IN_ALL, MSG({"messages": [], "maxTokens": 1}), ""},
        {IN_ALL, MSG({"messages": [], "maxTokens": 1, "tools": []}), "capability@"},
        {IN_ALL, MSG({"messages": [], "maxTokens": 1, "toolChoice": {}}), "capability@"},
    };
    /* clang-format on */
    /* clang-format off */
    static const message_case of_an_early_one[] = {
        {IN_ALL, AT_URL("https://example.com"), "bad-message@/mode"},
    };
    /* clang-format on */
    const elicit_client none = {0};
    const elicit_client some = {.capabilities = ELICIT_CAN_FORM | ELICIT_CAN_SAMPLING};
    const elicit_client early = {.revision = ELICIT_REVISION_2025_06_18};
    CHECK_MESSAGES(read_request, &none, of_none);
    CHECK_MESSAGES(read_request, &some, of_some);
    CHECK_MESSAGES(read_request, &early, of_an_early_one);
}

static void a_url_request_gives_its_host(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {AT_URL("https://example.com"), "example.com"},
        {AT_URL("https://good.example:1@evil.example:8443/x@y"), "evil.example"},
        {AT_URL("https://evil.example#@good.example"), "evil.example"},
        {AT_URL("https:\\/\\/\\u0061.example?b"), "a.example"},
        {AT_URL("https://[2001:db8::1]:1/"), "[2001:db8::1]"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        const elicit_request *const request = request_of(cases[i][0], NULL);
        assert_int_equal(request->kind, ELICIT_REQUEST_URL);
        assert_null(request->schema);
        assert_message_text(request->host, cases[i][1]);
        assert_true(request->host.ptr > request->url.ptr &&
                    request->host.ptr < request->url.ptr + request->url.len);
    }
}

static void a_copied_request_outlives_its_text(void **state) {
    (void)state;
    char json[] = "{\"method\":\"elicitation/create\",\"params\":{\"message\":\"Caf\\u00e9?\","
                  "\"requestedSchema\":{\"type\":\"object\",\"properties\":"
                  "{\"cups\":{\"type\":\"integer\"}}}}}";
    const elicit_request *const request = request_of(json, &(elicit_options){.flags = ELICIT_COPY});
    memset(json, ' ', sizeof json);
    assert_int_equal(request->kind, ELICIT_REQUEST_FORM);
    assert_int_equal(request->needs, ELICIT_CAN_FORM);
    assert_message_text(request->message, "Caf\xC3\xA9?");
    assert_message_text(request->url, NULL);
    assert_memory_equal(request->params.ptr, "{\"message\"", 10);
    assert_int_equal(elicit_field_find(request->schema, elicit_string("cups")), 0);
}

static void misuse_is_a_bad_argument(void **state) {
    (void)state;
    const elicit_text json = elicit_string(FORM_PARAMS);
    const elicit_client clients[] = {
        {.revision = (elicit_revision)20240101}, {.capabilities = 64}, {.reserved = {1}}};
    const elicit_request *request = NULL;
    for (size_t i = 0; i < sizeof clients / sizeof clients[0]; i++) {
        assert_int_equal(read_request(&clients[i], json, NULL, message_arena(), NULL),
                         ELICIT_BAD_ARGUMENT);
    }
    assert_int_equal(elicit_read_request(NULL, json, NULL, NULL, message_arena(), NULL),
                     ELICIT_BAD_ARGUMENT);
    assert_int_equal(elicit_read_request(&request, json, NULL, NULL, NULL, NULL),
                     ELICIT_BAD_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(envelopes_follow_json_rpc),
        cmocka_unit_test(forms_need_a_message_and_a_schema),
        cmocka_unit_test(the_message_draws_advice),
        cmocka_unit_test(url_mode_follows_each_revision),
        cmocka_unit_test(urls_are_refused_or_flagged),
        cmocka_unit_test(sampling_needs_its_required_members),
        cmocka_unit_test(a_client_must_have_declared_what_is_asked),
        cmocka_unit_test(a_url_request_gives_its_host),
        cmocka_unit_test(a_copied_request_outlives_its_text),
        cmocka_unit_test(misuse_is_a_bad_argument),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
