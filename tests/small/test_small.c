/* What stands in for English in a build with ELICIT_SMALL. */
#include <elicit/message.h>

#include "../unit/support/forms.h"

static const char age_form[] = FORM("'age':{'type':'integer','maximum':130}");

static elicit_report too_old(elicit_text answer) {
    static elicit_diagnostic diagnostics[1];
    elicit_report report = elicit_report_init(diagnostics, LENGTH(diagnostics));
    assert_int_equal(elicit_validate(compiled(age_form, NULL), answer, spare_arena(), &report),
                     ELICIT_INVALID);
    return report;
}

static void a_diagnostic_is_described_by_its_code(void **state) {
    static const char *const parts[] = {[ELICIT_PART_MESSAGE] = "maximum",
                                        [ELICIT_PART_CAUSE] = "maximum",
                                        [ELICIT_PART_HINT] = "",
                                        [ELICIT_PART_POINTER] = "/age"};
    const elicit_text answer = quoted("{'age':131}");
    const elicit_report report = too_old(answer);
    (void)state;
    for (size_t part = 0; part < LENGTH(parts); part++) {
        char text[16];
        assert_int_equal(elicit_describe(report.diagnostics, (elicit_part)part, answer,
                                         quoted(age_form), text, sizeof text, NULL),
                         ELICIT_OK);
        assert_string_equal(text, parts[part]);
    }
}

static void an_error_has_codes_for_messages(void **state) {
    const elicit_text answer = quoted("{'age':131}");
    const elicit_report report = too_old(answer);
    char error[256];
    (void)state;
    assert_int_equal(elicit_build_error(&report, answer, quoted(age_form), ELICIT_REVISION_DEFAULT,
                                        error, sizeof error, NULL),
                     ELICIT_OK);
    assert_string_equal(error, quoted("{'code':-32602,'message':'maximum','data':{'diagnostics':["
                                      "{'code':'maximum','severity':'error','pointer':'/age',"
                                      "'message':'maximum'}]}}")
                                   .ptr);
}

static void a_problem_is_described_by_its_code(void **state) {
    static const struct {
        elicit_reason reason;
        const char *text;
    } cases[] = {{ELICIT_REASON_NONE, ""},
                 {ELICIT_REASON_TOO_LONG, "max-length"},
                 {ELICIT_REASON_NO_OFFSET, "format"},
                 {ELICIT_REASON_UNCHECKED, "pattern-unchecked"}};
    (void)state;
    for (size_t i = 0; i < LENGTH(cases); i++) {
        char text[32];
        assert_int_equal(elicit_problem_describe(&(elicit_problem){.reason = cases[i].reason}, text,
                                                 sizeof text, NULL),
                         ELICIT_OK);
        assert_string_equal(text, cases[i].text);
    }
}

static void a_rule_keeps_its_name_level_and_topic(void **state) {
    const elicit_rule *const rule = elicit_explain(ELICIT_CODE_MAX_LENGTH);
    const char *const texts[] = {rule->summary, rule->detail, rule->wrong, rule->right,
                                 rule->schema};
    (void)state;
    assert_string_equal(rule->name, "max-length");
    assert_int_equal(rule->level, ELICIT_LEVEL_ERROR);
    assert_string_equal(rule->topic, "answer");
    for (size_t i = 0; i < LENGTH(texts); i++) {
        assert_string_equal(texts[i], "");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_diagnostic_is_described_by_its_code),
        cmocka_unit_test(an_error_has_codes_for_messages),
        cmocka_unit_test(a_problem_is_described_by_its_code),
        cmocka_unit_test(a_rule_keeps_its_name_level_and_topic),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
