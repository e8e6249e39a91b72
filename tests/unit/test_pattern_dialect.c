/* The syntax of patterns. tests/patterns/dialect.mjs compares many more with Node's RegExp. */
#include "support/forms.h"

/* The message of the pattern's `pattern-dialect`, or "". The pattern has no quote or control. */
static const char *complaint(const char *pattern) {
    static char message[512];
    growing schema = {0};
    grow(&schema, quoted("{'type':'object','properties':{'f':{'type':'string','pattern':'").ptr, 1);
    for (; *pattern != '\0'; pattern++) {
        grow(&schema, (const char[]){*pattern, '\0'}, *pattern == '\\' ? 2 : 1);
    }
    grow(&schema, "\"}}}", 1);
    elicit_diagnostic found[4];
    elicit_report report = elicit_report_init(found, LENGTH(found));
    assert_int_equal(call_compile(NULL, grown(&schema), spare_arena(), &report), ELICIT_OK);
    message[0] = '\0';
    for (size_t i = 0; i < report.count; i++) {
        if (found[i].code == ELICIT_CODE_PATTERN_DIALECT) {
            elicit_describe(&found[i], ELICIT_PART_CAUSE, grown(&schema), grown(&schema), message,
                            sizeof message, NULL);
        }
    }
    grow_free(&schema);
    return message;
}

static void what_the_u_flag_takes_gives_no_warning(void **state) {
    (void)state;
    /* clang-format off */
    static const char *const patterns[] = {
        "", "^[a\\-z]\\.\\/$", "a|", "()", "(?:a)*?", "a{2}b{2,}c{02,3}?", "a{9,10}", "[]", "[^]", "[[]",
        "[-a-]", "[\\d-]", "[--a]", "[\\b-\\t]", "\\b\\B\\0\\cA\\x41\\u0041\\u{000010FFFF}",
        "[\\ud83c\\udf4b-\\u{1F34C}]", "[\xC3\xA9-\xE2\x82\xAC]+", "\xF0\x9F\x8D\x8B{2}", "(?=a)(?<!b)",
        "((?=a))+", "\\1(a)", "\\k<n>(?<n>a)", "(?<$_\\u0061>a)\\k<$_a>", "(?<ab>)(?<ba>)",
        "\\p{L}\\P{Letter}\\p{gc=Nd}\\p{Script=Old_Italic}\\p{Bidi_M}[\\p{Any}]",
    };
    /* clang-format on */
    for (size_t i = 0; i < LENGTH(patterns); i++) {
        assert_string_equal(complaint(patterns[i]), "");
    }
}

static void the_first_error_is_named_and_placed(void **state) {
    (void)state;
    /* clang-format off */
    static const struct { const char *pattern; const char *says; } cases[] = {
        {"^\\d{2}\\-\\d{2}$", "needless backslash at character 7,"},
        {"\xC3\xA9[a\\_]", "needless backslash at character 4,"},
        {"\\Aa", "escape at character 1,"}, {"a\\", "escape at character 2,"}, {"\\01", "escape"},
        {"\\x4", "escape"}, {"\\u{110000}", "escape"}, {"\\u{}", "escape"}, {"\\c1", "escape"},
        {"[\\B]", "escape"}, {"(a)[\\1]", "escape"},
        {"\\pL", "property"}, {"\\p{Greek}", "property"}, {"\\p{Alnum}", "property"},
        {"\\p{gc=Any}", "property"}, {"\\p{sc=}", "property"}, {"\\p{L", "property"},
        {"a[bc", "no partner at character 2,"}, {"()(a(b)", "no partner at character 3,"},
        {"a)", "no partner"}, {"a}", "no partner"}, {"[[:alpha:]]", "no partner at character 11,"},
        {"[a\\w-.]", "range that is reversed or ends in a set at character 3,"}, {"[z-a]", "range"},
        {"[a-\\d]", "range"}, {"[\\d-\\d]", "range"},
        {"a{,2}", "count at character 2,"}, {"a{1", "count"}, {"a{10,9}", "count"}, {"{name}", "count"},
        {"*a", "nothing to repeat"}, {"a++", "nothing to repeat at character 3,"}, {"^*", "nothing to repeat"},
        {"\\b+", "nothing to repeat"}, {"(?=(a))?", "nothing to repeat"}, {"a|{1}", "nothing to repeat"},
        {"(?i)a", "kind of group"}, {"(?P<n>a)", "kind of group"}, {"(?>a)", "kind of group"},
        {"(?<1>a)", "group name"}, {"(?<>a)", "group name"}, {"(?<a", "group name"},
        {"(?<a>)(?<\\u0061>)", "group name at character 7,"},
        {"(a)\\2", "no group at character 4,"}, {"(?:a)\\1", "no group"}, {"(?<a>)\\k<b>", "no group"},
        {"\\k", "no group"}, {"(a)\\18446744073709551617", "no group"},
    };
    /* clang-format on */
    for (size_t i = 0; i < LENGTH(cases); i++) {
        if (strstr(complaint(cases[i].pattern), cases[i].says) == NULL) {
            fail_msg("%s gave \"%s\"", cases[i].pattern, complaint(cases[i].pattern));
        }
    }
}

static void deep_groups_and_many_names_give_no_false_warning(void **state) {
    (void)state;
    growing pattern = {0};
    for (size_t i = 0; i < 100; i++) {
        grow_number(&pattern, "(?=(?<n", i, ">");
    }
    grow(&pattern, ")+)", 100);
    grow(&pattern, "\\k<n99>\\100", 1);
    char terminated[2048];
    snprintf(terminated, sizeof terminated, "%.*s", (int)pattern.length, pattern.bytes);
    assert_string_equal(complaint(terminated), "");
    grow_free(&pattern);
}

static void only_a_pattern_in_force_is_checked(void **state) {
    (void)state;
    /* clang-format off */
    static const schema_case cases[] = {
        {FIELD("'type':'string','pattern':'\\u0028'"), "ok ~extra-constraint@/properties/f/pattern ~pattern-dialect@/properties/f/pattern"},
        {FIELD("'type':'string','pattern':'\\u0000+'"), "ok ~extra-constraint"},
        {FIELD("'type':'integer','pattern':'('"), "ok ~misplaced-keyword"},
    };
    /* clang-format on */
    expect_schemas(cases, LENGTH(cases), &(elicit_options){.match = match_prefix});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_the_u_flag_takes_gives_no_warning),
        cmocka_unit_test(the_first_error_is_named_and_placed),
        cmocka_unit_test(deep_groups_and_many_names_give_no_false_warning),
        cmocka_unit_test(only_a_pattern_in_force_is_checked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
