/* What holds over a whole call, however many forms, fields or diagnostics it has. */
#include "support/forms.h"

#include <elicit/message.h>

#define ASK(key, schema)                                                                           \
    "'" key "':{'method':'elicitation/create','params':{'message':'m','requestedSchema':" schema   \
    "}}"
#define ASK_TWICE(schema)                                                                          \
    "{'resultType':'input_required','inputRequests':{" ASK("a", schema) "," ASK("b", schema) "}}"

static elicit_status read_inputs(const char *json, elicit_options options, elicit_report *report) {
    const elicit_inputs *inputs = NULL;
    options.flags = ELICIT_TOLERANT;
    return elicit_read_inputs(&inputs, quoted(json), elicit_string(NULL), NULL, &options,
                              spare_arena(), report);
}

static void the_forms_of_a_message_share_the_limits(void **state) {
    (void)state;
#define DEFINITION "{'enum':['a','b']}"
#define MESSAGE ASK_TWICE(FORM_AND("'f':{'$ref':'#/$defs/E'}", "'$defs':{'E':" DEFINITION "}"))
    enum {
        EXPANDED = sizeof MESSAGE - 1 + 2 * (sizeof DEFINITION - 1)
    };
    static const struct {
        elicit_options options;
        elicit_status status;
    } cases[] = {
        {{.max_fields = 2, .max_options = 4, .max_bytes = EXPANDED}, ELICIT_OK},
        {{.max_fields = 1}, ELICIT_LIMIT},
        {{.max_options = 3}, ELICIT_LIMIT},
        {{.max_bytes = EXPANDED - 1}, ELICIT_LIMIT},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        assert_int_equal(read_inputs(MESSAGE, cases[i].options, NULL), cases[i].status);
    }
}

/* An engine whose budget is one match. `context` counts the matches that it has made. */
static elicit_match match_once(void *context, elicit_text pattern, elicit_text subject,
                               uint64_t *work) {
    (void)pattern;
    (void)subject;
    if ((*work)++ != 0) {
        return ELICIT_MATCH_UNKNOWN;
    }
    ++*(uint32_t *)context;
    return ELICIT_MATCH_YES;
}

static void the_forms_of_a_message_share_one_budget_for_defaults_and_one_for_lint(void **state) {
    (void)state;
    uint32_t matches = 0;
    elicit_report report = elicit_report_init(NULL, 0);
    assert_int_equal(read_inputs(ASK_TWICE(FIELD("'type':'string','pattern':'a','default':'a'")),
                                 (elicit_options){.match = match_once, .match_context = &matches},
                                 &report),
                     ELICIT_OK);
    assert_int_equal(matches, 2);
}

static void a_suggestion_runs_no_pattern_of_another_field(void **state) {
    (void)state;
    uint32_t matches = 0;
    const elicit_options options = {.match = match_once, .match_context = &matches};
    const elicit_text json = quoted(FORM_AND(
        "'f':{'type':'string','pattern':'a','default':'a'},'g' : {'type':['string','null']}",
        "'required':[]"));
    elicit_diagnostic error;
    elicit_report report = elicit_report_init(&error, 1);
    assert_int_equal(call_compile(&options, json, spare_arena(), &report), ELICIT_BAD_SCHEMA);
    char member[64];
    matches = 0;
    assert_int_equal(
        elicit_suggest(&error, json, &options, spare_arena(), member, sizeof member, NULL),
        ELICIT_OK);
    assert_string_equal(member, "\"g\":{\"type\":\"string\"}");
    assert_int_equal(matches, 0);
}

/* Each offset of the document, forwards and then backwards. */
static void an_error_has_the_pointers_that_its_diagnostics_have_alone(void **state) {
    (void)state;
    static const char text[] = " {\"a\" : [1, {\"b/\":\"xy\"} , []],\"\\u0063\":{}, \"d\":true} ";
    const elicit_text json = elicit_string(text);
    elicit_diagnostic found[2 * sizeof text];
    elicit_report report = elicit_report_init(found, 1);
    assert_int_equal(call_compile(NULL, json, spare_arena(), &report), ELICIT_BAD_SCHEMA);
    report.count = report.capacity = LENGTH(found);
    for (uint32_t i = 0; i < LENGTH(found); i++) {
        found[i] = found[0];
        found[i].offset = i < sizeof text ? i : (uint32_t)LENGTH(found) - 1 - i;
    }
    static char error[32768];
    assert_int_equal(
        elicit_build_error(&report, json, json, ELICIT_REVISION_DEFAULT, error, sizeof error, NULL),
        ELICIT_OK);
    const char *at = error;
    for (size_t i = 0; i < LENGTH(found); i++) {
        char pointer[32];
        elicit_describe(&found[i], ELICIT_PART_POINTER, json, json, pointer, sizeof pointer, NULL);
        at = strstr(at, "\"pointer\":\"");
        assert_non_null(at);
        at += strlen("\"pointer\":\"");
        assert_int_equal(strcspn(at, "\""), strlen(pointer));
        assert_memory_equal(at, pointer, strlen(pointer));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_forms_of_a_message_share_the_limits),
        cmocka_unit_test(the_forms_of_a_message_share_one_budget_for_defaults_and_one_for_lint),
        cmocka_unit_test(a_suggestion_runs_no_pattern_of_another_field),
        cmocka_unit_test(an_error_has_the_pointers_that_its_diagnostics_have_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
