/* Generated answers to forms that have a pattern engine. */
#include "labels.h"

#include <elicit/pcre2.h>

static const elicit_options with_engine = {.match = elicit_pcre2_match};

static generated answer;

static void every_generated_form_has_answers_and_each_rule_gets_broken(void **state) {
    static generated form;
    uint64_t codes = 0;
    (void)state;
    for (uint32_t index = 0; index < 1500; index++) {
        elicit_options options = with_engine;
        elicit_source source = elicit_source_seed(13, index);
        options.flags = index % 8; /* Tolerant, closed, and null as absent */
        assert_int_equal(
            elicit_generate_schema(&source, 0, &options, NULL, form.text, sizeof form.text, NULL),
            ELICIT_OK);
        const elicit_schema *schema = compile_form(form.text, &options);
        for (uint32_t flags = 0; flags < 4; flags++) {
            elicit_source dry = elicit_source_bytes(form.text, index % 40);
            if (checked_answer(&answer, &dry, flags, schema) != ELICIT_OK ||
                checked_answer(&answer, &source, flags, schema) != ELICIT_OK) {
                fail_msg("no answer for field %u of %s", (unsigned)answer.label.field, form.text);
            }
            codes |= UINT64_C(1) << answer.label.code;
        }
    }
    const uint64_t all = (CODE_BIT(BAD_ACTION) << 1) - CODE_BIT(REQUIRED);
    assert_int_equal(codes, CODE_BIT(NONE) | (all & ~CODE_BIT(PATTERN_UNCHECKED)));
}

/* Each backslash is doubled for C, and again for JSON. */
static void everyday_patterns_are_matched_and_broken(void **state) {
    static const char *const patterns[] = {
        "^[A-Z]{3}$",
        "^\\\\d{4}-(0[1-9]|1[0-2])$",
        "^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$",
        "^#(?:[0-9a-fA-F]{3}){1,2}$",
        "^[^@\\\\s]+@[^@\\\\s]+\\\\.[a-z]{2,}$",
        "^\\\\+?[1-9]\\\\d{7,14}$",
        "^(?<major>0|[1-9]\\\\d*)\\\\.\\\\w+?\\\\b\\\\s\\\\S\\\\D\\\\W$",
        "^(?!-)(?=.{2})[a-z-]+(?<!-)$",
        "^(?=.*[A-Z])(?=.*\\\\d).{8,}$",
        "^yes$|^no$|^(may|will)[(|)\\\\]]be$",
        "^\\\\p{Lu}\\\\p{Ll}+\\\\p{N}\\\\P{L}$",
        "^\\\\t\\\\n\\\\v\\\\f\\\\r\\\\0\\\\cJ\\\\x41\\\\u00e9\\\\u{1F600}\\\\uD83D\\\\uDE00$",
        "^[\\\\u4e00-\\\\u9fff\\\\d_-]{2}\\u00e9+$",
        "^(a)\\\\1?[]?$",
        "^.{40}x{100}$",
        "needle",
    };
    (void)state;
    for (size_t i = 0; i < LENGTH_OF(patterns); i++) {
        char field[256];
        (void)snprintf(field, sizeof field, "'type':'string','pattern':'%s'", patterns[i]);
        const elicit_schema *schema = compile_field(field, &with_engine);
        assert_int_equal(codes_of_answers(schema, 0, 20), CODE_BIT(NONE));
        assert_true(codes_of_answers(schema, ELICIT_GENERATE_INVALID, 40) & CODE_BIT(PATTERN));
    }
}

static void a_length_is_broken_without_breaking_the_pattern(void **state) {
    const elicit_schema *schema =
        compile_field("'type':'string','pattern':'^x+$','minLength':3,'maxLength':5", &with_engine);
    (void)state;
    assert_true(some_answer_has(schema, 0, "'xxxxx'"));
    assert_true(some_answer_has(schema, ELICIT_GENERATE_INVALID, "'xx'"));
    assert_true(some_answer_has(schema, ELICIT_GENERATE_INVALID, "'xxxxxx'"));
}

static void a_pattern_that_stands_in_the_way_is_reported(void **state) {
    static const struct {
        const char *field;
        elicit_status status;
    } rows[] = {
        {"'type':'string','pattern':'^(?=open sesame$).*$'", ELICIT_UNCHECKED},
        {"'type':'string','pattern':'^(?=open sesame$).*$','default':'open sesame'", ELICIT_OK},
        {"'type':'string','pattern':'^a$','minLength':2", ELICIT_UNCHECKED},
        {"'type':'string','pattern':'^a+$','minLength':2000", ELICIT_UNCHECKED},
        {"'type':'string','pattern':'(?i)a'", ELICIT_UNCHECKED},
        {"'type':'string','pattern':'^c','enum':['a','b']", ELICIT_INVALID},
        {"'type':'string','pattern':'^2024','format':'date'", ELICIT_OK},
    };
    (void)state;
    for (size_t i = 0; i < LENGTH_OF(rows); i++) {
        elicit_source source = elicit_source_seed(14, i);
        const elicit_status status =
            checked_answer(&answer, &source, 0, compile_field(rows[i].field, &with_engine));
        if (status != rows[i].status) {
            fail_msg("%s gave %s", rows[i].field, elicit_status_name(status));
        }
    }
}

static void a_pattern_for_a_part_of_a_format_is_matched(void **state) {
    static const char *const fields[] = {
        "'format':'email','pattern':'@corp\\\\.example$'",
        "'format':'email','pattern':'^admin'",
        "'format':'email','pattern':'^[a-z]+\\\\.[a-z]+@'",
        "'format':'date','pattern':'^2027-'",
        "'format':'date','pattern':'-06-15$'",
        "'format':'date-time','pattern':'T09:30'",
        "'format':'date-time','pattern':'^2027-.*Z$'",
        "'format':'uri','pattern':'^https://git\\\\.example/'",
        "'format':'uri','pattern':'\\\\.pdf$'",
    };
    (void)state;
    for (size_t i = 0; i < LENGTH_OF(fields); i++) {
        char field[256];
        (void)snprintf(field, sizeof field, "'type':'string',%s", fields[i]);
        const elicit_schema *schema = compile_field(field, &with_engine);
        uint32_t plain = 0;
        for (uint32_t index = 0; index < 50; index++) {
            elicit_source source =
                index == 0 ? elicit_source_walk() : elicit_source_seed(16, index);
            elicit_source_avoid(&source, ELICIT_ALL_TRAITS);
            const bool found = checked_answer(&answer, &source, 0, schema) == ELICIT_OK;
            plain += found && answer.label.traits == 0;
            assert_true(found || index != 0);
        }
        if (plain < 45) {
            fail_msg("%s got %u plain answers in 50", field, (unsigned)plain);
        }
    }
}

static void a_walk_is_not_ended_by_a_pattern_that_few_guesses_match(void **state) {
    const elicit_schema *schema =
        compile_field("'type':'string','pattern':'^(?=7)[0-9]{2}(?<=0)$'", &with_engine);
    elicit_source walk = elicit_source_walk();
    (void)state;
    do {
        assert_int_equal(checked_answer(&answer, &walk, ELICIT_GENERATE_RESULT, schema), ELICIT_OK);
    } while (answer.text[0] != '\0');
}

static void a_bad_date_may_break_its_pattern_too_if_asked(void **state) {
    const elicit_schema *schema =
        compile_field("'type':'string','format':'date','pattern':'^2026-01-0[1-9]$'", &with_engine);
    const uint32_t flags = ELICIT_GENERATE_INVALID | ELICIT_GENERATE_MANY_ERRORS;
    (void)state;
    assert_false(codes_of_answers(schema, ELICIT_GENERATE_INVALID, 100) & CODE_BIT(FORMAT));
    assert_true(some_answer_has(schema, flags, "'2026-02-29'"));
}

/* A pattern is untrusted. Whatever is found for one must still get its label. */
static void broken_and_hostile_patterns_are_survived(void **state) {
    static const char *const pieces[] = {
        "(",
        ")",
        "(?",
        "(?<",
        "[",
        "]",
        "[^",
        "|",
        "{",
        "}",
        "{999999}",
        "{2,1}",
        "*",
        "+",
        "-",
        "a",
        "\\\\",
        "\\\\u",
        "\\\\u{110000}",
        "\\\\ud800",
        "\\\\p",
        "\\\\c",
        "((((((((",
        "))))))))",
    };
    uint32_t noise = 1;
    uint32_t found = 0;
    (void)state;
    for (uint32_t index = 0; index < 400; index++) {
        char field[256] = "'type':'string','pattern':'";
        for (uint32_t i = 0; i <= index % 8 + 1; i++) {
            const size_t used = strlen(field);
            noise = noise * 1664525U + 1013904223U;
            (void)snprintf(field + used, sizeof field - used, "%s",
                           i <= index % 8 ? pieces[(noise >> 16) % LENGTH_OF(pieces)] : "'");
        }
        elicit_source source = elicit_source_seed(15, index);
        const elicit_status status =
            checked_answer(&answer, &source, 0, compile_field(field, &with_engine));
        assert_true(status == ELICIT_OK || status == ELICIT_UNCHECKED);
        found += status == ELICIT_OK;
    }
    assert_in_range(found, 1, 399);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_generated_form_has_answers_and_each_rule_gets_broken),
        cmocka_unit_test(everyday_patterns_are_matched_and_broken),
        cmocka_unit_test(a_length_is_broken_without_breaking_the_pattern),
        cmocka_unit_test(a_pattern_that_stands_in_the_way_is_reported),
        cmocka_unit_test(a_pattern_for_a_part_of_a_format_is_matched),
        cmocka_unit_test(a_walk_is_not_ended_by_a_pattern_that_few_guesses_match),
        cmocka_unit_test(a_bad_date_may_break_its_pattern_too_if_asked),
        cmocka_unit_test(broken_and_hostile_patterns_are_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
