#include <elicit/pcre2.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define YES ELICIT_MATCH_YES
#define NO ELICIT_MATCH_NO
#define UNKNOWN ELICIT_MATCH_UNKNOWN
#define COUNT(array) (sizeof(array) / sizeof *(array))

typedef struct row {
    const char *pattern;
    const char *subject;
    elicit_match expected;
} row;

static elicit_match match(const char *pattern, const char *subject) {
    uint64_t work = 0;
    return elicit_pcre2_match(NULL, elicit_string(pattern), elicit_string(subject), &work);
}

static void check_rows(const row *rows, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const elicit_match found = match(rows[i].pattern, rows[i].subject);
        if (found != rows[i].expected) {
            fail_msg("/%s/ on \"%s\" gave %d, not %d", rows[i].pattern, rows[i].subject, found,
                     rows[i].expected);
        }
    }
}

/* `head`, `count` times `unit`, and `tail`, for free(). */
static char *repeat(const char *head, const char *unit, size_t count, const char *tail) {
    char *text = malloc(strlen(head) + count * strlen(unit) + strlen(tail) + 1);
    assert_non_null(text);
    char *end = stpcpy(text, head);
    for (size_t i = 0; i < count; i++) {
        end = stpcpy(end, unit);
    }
    (void)stpcpy(end, tail);
    return text;
}

static void sets_are_those_of_ecma_262(void **state) {
    (void)state;
    static const row rows[] = {
        {"^\\s$", "\xC2\xA0", YES},
        {"^\\s$", "\xEF\xBB\xBF", YES},
        {"^\\s$", "\xC2\x85", NO},
        {"^\\S$", "\xE2\x80\x83", NO},
        {"^[^\\S]$", "\xE3\x80\x80", YES},
        {"^[a\\S]$", "\xC2\xA0", NO},
        {"^\\v$", "\v", YES},
        {"^\\v$", "\n", NO},
        {"^.$", "\r", NO},
        {"^.$", "\xE2\x80\xA8", NO},
        {"^.$", "\xC2\x85", YES},
        {"^.$", "🍋", YES},
        {"^\\d$", "٣", NO},
        {"^\\w$", "é", NO},
        {"^\\W$", "é", YES},
        {"a\\b", "aé", YES},
        {"^[\\b]$", "\b", YES},
        {"^\\cj$", "\n", YES},
        {"[]", "a", NO},
        {"^[]*$", "", YES},
        {"^[^]$", "\n", YES},
        {"^[[]$", "[", YES},
        {"^[a-]$", "-", YES},
        {"^[--/]$", ".", YES},
    };
    check_rows(rows, COUNT(rows));
}

static void a_pattern_searches_and_anchors_mean_the_ends(void **state) {
    (void)state;
    static const row rows[] = {
        {"", "", YES},
        {"b", "abc", YES},
        {"^x+$", "xx\n", NO},
        {"^b", "a\nb", NO},
        {"^(?:ab){2,3}?$", "abab", YES},
        {"(?<=a)b", "ab", YES},
        {"(?<!a)b", "ab", NO},
        {"^(?!.*\\.\\.)", "a..b", NO},
        {"a #b", "a", NO},
    };
    check_rows(rows, COUNT(rows));
}

static void escapes_name_code_points(void **state) {
    (void)state;
    static const row rows[] = {
        {"^\\ud83c\\udf4b$", "🍋", YES},
        {"^\\u{1F34B}{2}$", "🍋🍋", YES},
        {"^[\\ud83c\\udf40-\\ud83c\\udf4f]$", "🍋", YES},
        {"\\ud83c", "🍋", NO},
        {"\\u{d83c}\\u{df4b}", "🍋", NO},
        {"^[^\\ud800-\\udfff]$", "🍋", YES},
        {"^[\\u0041-\\ud900]$", "é", YES},
        {"^\\xe9$", "é", YES},
        {"^\\d\\-\\_$", "1-_", YES},
    };
    check_rows(rows, COUNT(rows));
    uint64_t work = 0;
    const elicit_text nul = {"a\0b", 3};
    assert_int_equal(elicit_pcre2_match(NULL, elicit_string("^a\\0b$"), nul, &work), YES);
    assert_int_equal(elicit_pcre2_match(NULL, nul, elicit_string("a"), &work), NO);
}

static void properties_have_their_ecma_262_names(void **state) {
    (void)state;
    static const row rows[] = {
        {"^\\p{Letter}+$", "éж", YES},     {"^\\P{L}$", "é", NO},
        {"^\\p{gc=Lu}$", "é", NO},         {"^\\p{digit}$", "٣", YES},
        {"^\\p{Script=Greek}$", "λ", YES}, {"^[^\\p{sc=Grek}\\d]$", "λ", NO},
        {"^\\p{Assigned}$", "a", YES},     {"^\\p{Emoji_Presentation}$", "🍋", YES},
        {"\\p{Greek}", "λ", UNKNOWN},      {"\\p{Xan}", "a", UNKNOWN},
        {"\\p{^L}", "1", UNKNOWN},         {"\\pL", "a", UNKNOWN},
    };
    check_rows(rows, COUNT(rows));
}

static void backreferences_match_only_where_the_engines_agree(void **state) {
    (void)state;
    static const row rows[] = {
        {"^(['\"]).*\\1$", "'a'", YES},     {"^(['\"]).*\\1$", "'a\"", NO},
        {"^(?<q>a|b)\\k<q>$", "bb", YES},   {"^(a)?b\\1$", "b", YES},
        {"^(?:(a)|b)*\\1$", "ab", UNKNOWN}, {"\\1(a)", "a", UNKNOWN},
        {"(a\\1)", "a", UNKNOWN},           {"(?<=(a))\\1", "aa", UNKNOWN},
        {"(a)(?<=\\1)", "a", UNKNOWN},      {"(a)\\2", "a", UNKNOWN},
    };
    check_rows(rows, COUNT(rows));
}

static void foreign_or_broken_syntax_gives_no_verdict(void **state) {
    (void)state;
    static const char *const patterns[] = {
        "(?i)a",    "\\Aa",      "a\\z",    "a++",   "(?>a)",       "[[:alpha:]]",
        "\\Qa\\E",  "(*ACCEPT)", "(?#a)",   "\\h",   "\\R",         "\\x{61}",
        "\\141",    "(?P<n>a)",  "(?R)",    "a{,2}", "a{2,1}",      "a{70000}",
        "(",        ")",         "[a",      "[b-a]", "[\\d-z]",     "\\",
        "*",        "^*",        "(?=a)*",  "\\u12", "\\u{110000}", "(?<n>a)(?<n>b)",
        "(?<=a+)b", "\xFF",      "\xE2\x82"};
    for (size_t i = 0; i < COUNT(patterns); i++) {
        check_rows(&(row){patterns[i], "a", UNKNOWN}, 1);
    }
    char *deep = repeat("", "(", 5000, "");
    char *lengthy = repeat("", "a", 40000, "");
    assert_int_equal(match(deep, ""), UNKNOWN);
    assert_int_equal(match(lengthy, ""), UNKNOWN);
    free(deep);
    free(lengthy);
}

static void slow_searches_spend_the_budget_and_stop(void **state) {
    (void)state;
    static const char *const patterns[] = {"^(a+)+$", "[a-z]+[0-9]", "a{60000}b", "(?<=b.{60000})a",
                                           "^(a*)\\1\\1b"};
    elicit_pcre2_options options = {.max_work = 2000000};
    char *subject = repeat("", "a", 50000, "!");
    for (size_t i = 0; i < COUNT(patterns); i++) {
        uint64_t work = 0;
        assert_int_equal(
            elicit_pcre2_match(&options, elicit_string(patterns[i]), elicit_string(subject), &work),
            UNKNOWN);
        assert_int_equal(work, options.max_work);
    }
    free(subject);
}

static void a_long_answer_is_decided_unless_it_needs_too_much_memory(void **state) {
    (void)state;
    char *subject = repeat("", "ab", 500000, "");
    uint64_t work = 0;
    assert_int_equal(match("^[a-z]+$", subject), YES);
    assert_int_equal(match("[0-9]", subject), NO);
    assert_int_equal(
        elicit_pcre2_match(NULL, elicit_string("^(?:a|b)*$"), elicit_string(subject), &work),
        UNKNOWN);
    assert_true(work < ELICIT_PCRE2_MAX_WORK);
    free(subject);
}

static void calls_share_one_budget_and_compiling_counts(void **state) {
    (void)state;
    elicit_pcre2_options options = {.max_work = 100000};
    const elicit_text pattern = elicit_string("^a*$");
    const elicit_text empty = {NULL, 0};
    uint64_t work = 0;
    size_t decided = 0;
    while (decided < 1000 && elicit_pcre2_match(&options, pattern, empty, &work) == YES) {
        decided++;
    }
    assert_in_range(decided, 10, 100);
    assert_int_equal(elicit_pcre2_match(&options, pattern, empty, &work), UNKNOWN);
    assert_int_equal(elicit_pcre2_match(NULL, pattern, empty, NULL), UNKNOWN);
}

static void each_validation_has_a_budget_of_its_own(void **state) {
    (void)state;
    static char memory[ELICIT_ARENA_SIZE(256, 256)];
    elicit_pcre2_options limits = {.max_work = 1000000};
    const elicit_options options = {.match = elicit_pcre2_match, .match_context = &limits};
    const elicit_text form = elicit_string("{\"type\":\"object\",\"properties\":{\"f\":"
                                           "{\"type\":\"string\",\"pattern\":\"^(a+)+$\"}}}");
    static const struct {
        const char *content;
        elicit_status expected;
    } rows[] = {{"{\"f\":\"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa!\"}", ELICIT_UNCHECKED},
                {"{\"f\":\"\\u0061a\"}", ELICIT_OK},
                {"{\"f\":\"ab\"}", ELICIT_INVALID}};
    elicit_arena arena = elicit_arena_init(memory, sizeof memory);
    const elicit_schema *schema = NULL;
    assert_int_equal(elicit_compile(&schema, form, &options, &arena, NULL), ELICIT_OK);
    for (size_t i = 0; i < COUNT(rows); i++) {
        assert_int_equal(elicit_validate(schema, elicit_string(rows[i].content), &arena, NULL),
                         rows[i].expected);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sets_are_those_of_ecma_262),
        cmocka_unit_test(a_pattern_searches_and_anchors_mean_the_ends),
        cmocka_unit_test(escapes_name_code_points),
        cmocka_unit_test(properties_have_their_ecma_262_names),
        cmocka_unit_test(backreferences_match_only_where_the_engines_agree),
        cmocka_unit_test(foreign_or_broken_syntax_gives_no_verdict),
        cmocka_unit_test(slow_searches_spend_the_budget_and_stop),
        cmocka_unit_test(a_long_answer_is_decided_unless_it_needs_too_much_memory),
        cmocka_unit_test(calls_share_one_budget_and_compiling_counts),
        cmocka_unit_test(each_validation_has_a_budget_of_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
