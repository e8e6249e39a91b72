#include "support/messages.h"

#define CALL(rest) "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":" rest "}"
#define REPLY(rest) "{\"jsonrpc\":\"2.0\",\"id\":1," rest "}"
#define IS(kind, envelope) ELICIT_DOCUMENT_##kind, ELICIT_ENVELOPE_##envelope

static elicit_outline outline_of(const char *json, elicit_status expected) {
    elicit_outline outline;
    assert_int_equal(elicit_identify(&outline, elicit_string(json), NULL, message_arena(), NULL),
                     expected);
    return outline;
}

static void documents_are_told_apart(void **state) {
    (void)state;
    /* clang-format off */
    static const struct { const char *json; elicit_document_kind kind; elicit_envelope envelope; } cases[] = {
        {MSG({"type": "object"}), IS(SCHEMA, NONE)},
        {MSG({"properties": {"message": {}}}), IS(SCHEMA, NONE)},
        {MSG({"requestedSchema": {}}), IS(REQUEST, NONE)},
        {MSG({"mode": "url", "task": {}}), IS(REQUEST, NONE)},
        {MSG({"messages": []}), IS(REQUEST, NONE)},
        {MSG({"method": "roots/list"}), IS(REQUEST, CALL)},
        {CALL("\"elicitation/create\""), IS(REQUEST, CALL)},
        {MSG({"action": "accept"}), IS(RESPONSE, NONE)},
        {MSG({"roots": []}), IS(RESPONSE, NONE)},
        {MSG({"task": {}}), IS(RESPONSE, NONE)},
        {MSG({"role": "user", "content": {}}), IS(RESPONSE, NONE)},
        {MSG({"code": -1, "message": ""}), IS(RESPONSE, NONE)},
        {REPLY("\"result\":null"), IS(RESPONSE, RESULT)},
        {REPLY("\"error\":{\"code\":-32602}"), IS(RESPONSE, ERROR)},
        {REPLY("\"result\":{\"resultType\":\"complete\",\"inputRequests\":{}}"), IS(RESPONSE, RESULT)},
        {MSG({"resultType": "input_required", "requestState": ""}), IS(INPUTS, NONE)},
        {REPLY("\"result\":{\"inputRequests\":{}}"), IS(INPUTS, RESULT)},
        {REPLY("\"error\":{\"code\":-32042}"), IS(INPUTS, ERROR)},
        {MSG({"requestState": ""}), IS(RETRY, NONE)},
        {CALL("\"tools/call\",\"params\":{\"inputResponses\":{}}"), IS(RETRY, CALL)},
        {CALL("\"tools/list\",\"params\":{\"inputResponses\":{}}"), IS(OTHER, CALL)},
        {CALL("\"tools/call\",\"params\":{}"), IS(OTHER, CALL)},
        {MSG({"method": "card", "id": 1, "result": "paid", "error": false}), IS(OTHER, NONE)},
        {"[{}]", IS(OTHER, NONE)},
        {"1", IS(OTHER, NONE)},
    };
    /* clang-format on */
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        const elicit_outline outline = outline_of(cases[i].json, ELICIT_OK);
        if (outline.kind != cases[i].kind || outline.envelope != cases[i].envelope) {
            fail_msg("%s is %d in %d", cases[i].json, (int)outline.kind, (int)outline.envelope);
        }
    }
}

static void a_call_gives_what_routes_it(void **state) {
    (void)state;
    elicit_outline call = outline_of(
        "{\"jsonrpc\":\"2.0\",\"id\":\"\\u0061\\/\\u000a\",\"method\":\"tools\\/call\",\"params\":"
        "{\"name\":\"t\",\"_meta\":{\"io.modelcontextprotocol/protocolVersion\":\"2026-07-28\"}}}",
        ELICIT_OK);
    assert_message_text(call.id, "\"a/\\n\"");
    assert_message_text(call.method, "tools/call");
    assert_message_text(call.target, "t");
    assert_message_text(call.task_id, NULL);
    assert_int_equal(call.revision, ELICIT_REVISION_2026_07_28);

    call = outline_of(CALL("\"resources/read\",\"params\":{\"uri\":\"u\",\"taskId\":\"k\"}"),
                      ELICIT_OK);
    assert_message_text(call.id, "1");
    assert_message_text(call.target, "u");
    assert_message_text(call.task_id, "k");
    assert_message_text(call.version, NULL);
}

static void a_result_gives_its_task_and_revision(void **state) {
    (void)state;
    const elicit_outline reply =
        outline_of(REPLY("\"result\":{\"task\":{\"taskId\":\"k\"},\"protocolVersion\":\"2031\"}"),
                   ELICIT_UNCHECKED);
    assert_message_text(reply.task_id, "k");
    assert_message_text(reply.version, "2031");
    assert_int_equal(reply.revision, ELICIT_REVISION_DEFAULT);
}

static void what_is_not_json_has_no_outline(void **state) {
    (void)state;
    assert_message_text(outline_of(CALL("\"ping\",\"params\":{\"a\":[1,]}"), ELICIT_BAD_JSON).id,
                        NULL);
    assert_message_text(outline_of(CALL("\"ping\",\"id\":2"), ELICIT_BAD_JSON).id, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(documents_are_told_apart),
        cmocka_unit_test(a_call_gives_what_routes_it),
        cmocka_unit_test(a_result_gives_its_task_and_revision),
        cmocka_unit_test(what_is_not_json_has_no_outline),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
