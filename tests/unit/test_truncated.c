/* A document that ends too early is told from one that is broken. */
#include "support/forms.h"

#include <elicit/message.h>

/* Two readers must agree. */
static bool is_truncated(elicit_text json) {
    elicit_diagnostic diagnostic;
    elicit_report report = elicit_report_init(&diagnostic, 1);
    elicit_outline outline;
    elicit_action action;
    const elicit_schema *const schema = compiled(FIELD("'type':'number'"), NULL);
    const elicit_text text = before_guard_page(json);
    elicit_identify(&outline, text, NULL, spare_arena(), &report);
    const bool truncated = elicit_is_truncated(&report, text);
    elicit_validate_result(&action, schema, text, spare_arena(), &report);
    assert_int_equal(elicit_is_truncated(&report, text), truncated);
    return truncated;
}

static void each_start_of_a_document_is_truncated(void **state) {
    (void)state;
    const elicit_text whole =
        elicit_string(" {\"action\": \"accept\", \"content\": {\"f\": -10.25E+3}, \"x\" : [true, "
                      "false, null, 0e-1, {}],"
                      "\"\\n\\u00e9\\ud7ff\\uDBFF\\udfff\\\\\": "
                      "\"\xC3\xA9\xE0\xA0\x80\xED\x9F\xBF\xF0\x90\x80\x80\xF4\x8F\xBF\xBF\"\n}");
    for (size_t length = 0; length <= whole.len; length++) {
        if (is_truncated((elicit_text){whole.ptr, length}) != (length < whole.len)) {
            fail_msg("%.*s", (int)length, whole.ptr);
        }
    }
}

static void a_document_that_no_ending_completes_is_not(void **state) {
    (void)state;
    /* clang-format off */
    static const char *const broken[] = {
        "{]", "{a", "{'a' 1", "{'a':1,}", "{} {", "[tx", "[truee", "[tru]", "[+", "[--", "[.", "[01",
        "[1.5.", "[1e5e", "[1E5.", "[1.e", "[1+", "[1.-", "[1e+-", "[1. ", "['\n", "['\\x", "['\\u12g",
        "['\\udc", "['\\ud800x", "['\\ud800\\u0", "['\x80", "['\xC0", "['\xE0\x80", "['\xED\xA0",
        "['\xF4\x90", "['\xC3'", "{'action':1,'action':2,'b", "{'a':1}",
    };
    /* clang-format on */
    for (size_t i = 0; i < LENGTH(broken); i++) {
        if (is_truncated(quoted(broken[i]))) {
            fail_msg("%s", broken[i]);
        }
    }
    assert_false(elicit_is_truncated(NULL, elicit_string("{")));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_start_of_a_document_is_truncated),
        cmocka_unit_test(a_document_that_no_ending_completes_is_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
