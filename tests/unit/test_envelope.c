/* The grammar of envelopes, and the results that are read only once. The fuzz target `fast_paths`
 * compares both with a library that has neither. */
#include "support/forms.h"
#include "support/sdk_messages.h"

#include <elicit/message.h>

#include "base/workspace.h"
#include "json/tokens.h"

/* ---- What the grammar reads ---- */

/* Each call keeps its forms in this cache, so that jsmn has no form to read the second time. */
static elicit_options cached;

static elicit_status call_read_request(const void *subject, elicit_text json, elicit_arena *arena,
                                       elicit_report *report) {
    const elicit_request *request = NULL;
    (void)subject;
    return elicit_read_request(&request, json, NULL, &cached, arena, report);
}

static elicit_status call_read_inputs(const void *subject, elicit_text json, elicit_arena *arena,
                                      elicit_report *report) {
    const elicit_inputs *inputs = NULL;
    (void)subject;
    return elicit_read_inputs(&inputs, json, elicit_string(NULL), NULL, &cached, arena, report);
}

static elicit_status call_read_response(const void *schema, elicit_text json, elicit_arena *arena,
                                        elicit_report *report) {
    elicit_response response;
    return elicit_read_form_response(&response, schema, json, arena, report);
}

static elicit_status call_read_form_retry(const void *schema, elicit_text json, elicit_arena *arena,
                                          elicit_report *report) {
    elicit_response response;
    const char *const key = strstr(json.ptr, "__main__") != NULL ? "__main__:ask_for_plan" : "plan";
    return elicit_read_form_retry(&response, schema, json, elicit_string(key), arena, report);
}

/* The most tokens that jsmn makes at a time for a valid message. They lie at the end of the arena.
 */
static size_t tokens_for(document_call *call, const char *json) {
    static unsigned char cache_memory[4096];
    static _Alignas(WORKSPACE_ALIGN) unsigned char memory[16384];
    const elicit_schema *const schema = compiled(CONFIRM, NULL);
    const elicit_text text = quoted(json);
    cached.cache = elicit_cache_init(cache_memory, sizeof cache_memory);
    assert_int_equal(call(schema, text, spare_arena(), NULL), ELICIT_OK);
    elicit_arena arena = elicit_arena_init(memory, sizeof memory);
    memset(memory, 0, sizeof memory);
    assert_int_equal(call(schema, text, &arena, NULL), ELICIT_OK);
    json_batch batch;
    size_t count = 0;
    memcpy(&batch, memory + sizeof memory - WORKSPACE_GAP - sizeof batch, sizeof batch);
    while (count < JSON_BATCH && batch.tokens[count].end != 0) {
        count++;
    }
    return count;
}

enum {
    CONTENT_TOKENS = 2 /* Of {"confirm":true} */
};

static void jsmn_sees_only_the_content_of_each_sdks_messages(void **state) {
    (void)state;
    if (!FOR_SPEED) {
        skip();
    }
    for (size_t i = 0; i < LENGTH(sdk_messages); i++) {
        assert_int_equal(tokens_for(call_read_request, sdk_messages[i].request), 0);
        assert_int_equal(tokens_for(call_read_response, sdk_messages[i].response), CONTENT_TOKENS);
        assert_int_equal(tokens_for(call_read_inputs, sdk_messages[i].input_required), 0);
        assert_int_equal(tokens_for(call_read_form_retry, sdk_messages[i].retry), CONTENT_TOKENS);
    }
}

static void the_grammar_leaves_what_is_not_usual_to_jsmn(void **state) {
#define PARAMS(members) "{'message':'m','requestedSchema':" CONFIRM members "}"
#define ASK(members) "{'method':'elicitation/create','params':" PARAMS("") members "}"
    static const struct {
        const char *json;
        bool is_usual;
    } cases[] = {
        {ASK(", 'jsonrpc': '2.0', 'id': 10") "\n", true},
        {ASK(",\n  'jsonrpc': '2.0',\n  'id': 'a'\n") "\r\n", true},
        {PARAMS(",'_meta':{'a': {'b':null,'c':{}}, 'd':false,'e':'}'}"), true},
        {"{'message':'Caf\xC3\xA9?\\n','requestedSchema':" CONFIRM "}", true},
        {ASK("") " ", false},
        {ASK(",'id':1"), false},
        {ASK(",'jsonrpc':'2.0','id':-1"), false},
        {ASK(",'jsonrpc':'2.0','id':1.0"), false},
        {ASK(",'jsonrpc':'2.0','id':'\\u0061'"), false},
        {ASK(",'jsonrpc':'2.0','\\u0069d':1"), false},
        {PARAMS(" ,'mode':'form'"), false},
        {PARAMS(",'x':1"), false},
        {PARAMS(",'_meta':\n{}"), false},
        {PARAMS(",'_meta':{'a':[]}"), false},
        {PARAMS(",'_meta':{'a':1.5}"), false},
        {PARAMS(",'_meta':{'a' :1}"), false},
        {PARAMS(",'_meta':{'a':'\xC3\xA9'}"), false},
        {PARAMS(",'_meta':{'\\n':1}"), false},
    };
    (void)state;
    for (size_t i = 0; i < LENGTH(cases); i++) {
        if ((tokens_for(call_read_request, cases[i].json) == 0) !=
            (FOR_SPEED && cases[i].is_usual)) {
            fail_msg("%s", cases[i].json);
        }
    }
}

/* ---- What calls give ---- */

static void assert_confirmed(const elicit_response *response) {
    bool confirmed = false;
    assert_int_equal(elicit_value_boolean(&confirmed, elicit_answer_find(response->answer,
                                                                         elicit_string("confirm"))),
                     ELICIT_OK);
    assert_true(confirmed);
}

static void each_sdks_exchange_gives_its_answer(void **state) {
    (void)state;
    for (size_t i = 0; i < LENGTH(sdk_messages); i++) {
        elicit_arena *const arena = spare_arena();
        elicit_report report = elicit_report_init(NULL, 0);
        const elicit_request *request = NULL;
        const elicit_inputs *inputs = NULL;
        elicit_response response;
        assert_int_equal(elicit_read_request(&request, quoted(sdk_messages[i].request), NULL, NULL,
                                             arena, &report),
                         ELICIT_OK);
        assert_text(request->message, "Deploy build 7?");
        assert_int_equal(elicit_read_response(&response, request, quoted(sdk_messages[i].response),
                                              arena, &report),
                         ELICIT_OK);
        assert_confirmed(&response);
        assert_int_equal(elicit_read_inputs(&inputs, quoted(sdk_messages[i].input_required),
                                            elicit_string("tools/call"), NULL, NULL, arena,
                                            &report),
                         ELICIT_OK);
        assert_text(inputs->state, "c3RlcD0x");
        assert_int_equal(elicit_read_input_responses(&response, 1, inputs,
                                                     quoted(sdk_messages[i].retry), arena, &report),
                         ELICIT_OK);
        assert_confirmed(&response);
    }
}

static elicit_status call_read_retry(const void *options, elicit_text json, elicit_arena *arena,
                                     elicit_report *report) {
    elicit_retry retry;
    return elicit_read_retry(&retry, json, elicit_string("plan"), options, arena, report);
}

/* The grammar has no bound but the last brace, so each message is cut everywhere and given one. */
static void a_message_that_is_cut_short_is_not_read_past_its_end(void **state) {
    (void)state;
    for (size_t i = 0; i < LENGTH(sdk_messages); i++) {
        char text[1024];
        const elicit_text whole = quoted(sdk_messages[i].retry);
        assert_true(whole.len < sizeof text);
        for (size_t length = 1; length < whole.len; length++) {
            memcpy(text, whole.ptr, length);
            text[length] = '}';
            const elicit_text cut = before_guard_page((elicit_text){text, length + 1});
            const elicit_status status = call_read_retry(NULL, cut, spare_arena(), NULL);
            text[length + 1] = ' '; /* This turns the grammar off */
            assert_int_equal(status, call_read_retry(NULL, (elicit_text){text, length + 2},
                                                     spare_arena(), NULL));
        }
    }
}

static void a_usual_start_hides_no_error(void **state) {
#define CALL(members) "{'jsonrpc':'2.0','id':1,'method':'tools/call','params':{" members "}}"
    static const struct {
        const char *json;
        uint32_t max_depth;
        const char *outcome;
    } cases[] = {
        {CALL("'name':'a','name':'b'"), 0, "bad-json duplicate-key"},
        {CALL("'inputResponses':{},'inputResponses':{}"), 0, "bad-json duplicate-key"},
        {CALL("'x':1,'inputResponses':{},'x':2"), 0, "bad-json duplicate-key"},
        {CALL("'name':'a',"), 0, "bad-json json-syntax"},
        {CALL("'id':01"), 0, "bad-json json-syntax"},
        {CALL("'content':nullx"), 0, "bad-json json-syntax"},
        {CALL("'_meta':{'a':01}"), 0, "bad-json json-syntax"},
        {CALL("'_meta':{'a':1,}"), 0, "bad-json json-syntax"},
        {CALL("'_meta':{'a':'\t'}"), 0, "bad-json json-syntax"},
        {CALL("'name':'\xFF'"), 0, "bad-json json-encoding"},
        {CALL("") "}", 0, "bad-json json-syntax"},
        {CALL("'_meta':{'a':{}}"), 4, "ok"},
        {CALL("'_meta':{'a':{}}"), 3, "limit limit"},
        {CALL("'arguments':{}"), 2, "limit limit"},
        {CALL("'inputResponses':{}"), 2, "limit limit"},
        {CALL(""), 1, "limit limit"},
        {"{'jsonrpc':'2.0','id':1.5,'method':'tools/call','params':{}}", 0, "invalid bad-message"},
        {"{'jsonrpc':'2.1','id':1,'method':'tools/call','params':{}}", 0, "invalid bad-message"},
        {"{'jsonrpc':'2.0','id':1,'method':'tools/call','params':1}", 0, "invalid bad-message"},
    };
    (void)state;
    for (size_t i = 0; i < LENGTH(cases); i++) {
        const elicit_text json = quoted(cases[i].json);
        expect_outcome(call_read_retry, &(elicit_options){.max_depth = cases[i].max_depth}, json,
                       json, cases[i].outcome);
    }
}

/* ---- Reading once ---- */

static elicit_match count_match(void *context, elicit_text pattern, elicit_text subject,
                                uint64_t *work) {
    ++*(uint32_t *)context;
    return match_prefix(NULL, pattern, subject, work);
}

static void a_valid_result_calls_the_pattern_engine_once(void **state) {
    static const char *const results[] = {
        "{'content':{'f':'ab'},'action':'accept'}",
        "{'action':'accept','content':{'f':'ab'},'x':1}",
        "{'x':{},'content':{'f':'ab','extra':1},'result':1,'action':'accept'}",
        "{'id':1,'jsonrpc':'2.0','result':{'content':{'f':'ab'},'action':'accept'}}",
    };
    uint32_t calls = 0;
    const elicit_schema *const schema =
        compiled(FIELD("'type':'string','pattern':'a'"),
                 &(elicit_options){.match = count_match, .match_context = &calls});
    (void)state;
    if (!WITH_FAST_PATHS) {
        skip();
    }
    for (size_t i = 0; i < LENGTH(results); i++) {
        elicit_diagnostic diagnostics[2];
        elicit_report report = elicit_report_init(diagnostics, LENGTH(diagnostics));
        elicit_response response;
        calls = 0;
        assert_int_equal(elicit_read_form_response(&response, schema, quoted(results[i]),
                                                   spare_arena(), &report),
                         ELICIT_OK);
        assert_text(elicit_answer_find(response.answer, elicit_string("f"))->text, "ab");
        assert_int_equal(calls, 1);
    }
}

static void a_form_is_compiled_once_though_the_grammar_stops_after_it(void **state) {
    const elicit_request *request = NULL;
    uint32_t calls = 0;
    (void)state;
    assert_int_equal(
        elicit_read_request(&request,
                            quoted("{'message':'m','requestedSchema':" FIELD(
                                "'type':'string','pattern':'a','default':'a'") ",'x':1}"),
                            NULL, &(elicit_options){.match = count_match, .match_context = &calls},
                            spare_arena(), NULL),
        ELICIT_OK);
    assert_int_equal(elicit_field_count(request->schema), 1);
    assert_int_equal(calls, 1);
}

static void content_before_its_action_counts_only_for_an_accept(void **state) {
#define AGE FORM_AND("'age':{'type':'integer'}", "'required':['age']")
    static const answer_case cases[] = {
        {AGE, "{'content':{'age':1},'action':'accept'}", "ok"},
        {AGE, "{'content':{'age':'1','x':1},'action':'accept'}", "invalid type ~unknown-field"},
        {AGE, "{'content':{'age':'1'},'action':'decline'}", "ok ~unexpected-content"},
        {AGE, "{'content':{},'action':'cancel'}", "ok"},
        {AGE, "{'content':{'age':1,'age':2},'action':'decline'}", "ok ~unexpected-content"},
        {AGE, "{'content':{'age':1,'age':2},'action':'accept'}", "bad-json duplicate-key"},
        {AGE, "{'content':{'age':'1'},'action':'agree'}", "invalid bad-action"},
        {AGE, "{'content':{'age':'1'}}", "invalid bad-action"},
        {AGE, "{'content':{},'Action':1,'action':'accept'}", "invalid required confusable-field"},
        {AGE, "{'content':{'age':1},'action':'accept',}", "bad-json json-syntax"},
    };
    (void)state;
    expect_answers(call_validate_result, cases, LENGTH(cases), NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(jsmn_sees_only_the_content_of_each_sdks_messages),
        cmocka_unit_test(the_grammar_leaves_what_is_not_usual_to_jsmn),
        cmocka_unit_test(each_sdks_exchange_gives_its_answer),
        cmocka_unit_test(a_message_that_is_cut_short_is_not_read_past_its_end),
        cmocka_unit_test(a_usual_start_hides_no_error),
        cmocka_unit_test(a_valid_result_calls_the_pattern_engine_once),
        cmocka_unit_test(a_form_is_compiled_once_though_the_grammar_stops_after_it),
        cmocka_unit_test(content_before_its_action_counts_only_for_an_accept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
