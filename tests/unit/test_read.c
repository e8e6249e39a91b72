/* Typed reads of an answer. */
#include "support/forms.h"

#include <float.h>

#define EVERY_KIND                                                                                 \
    FORM("'s':{'type':'string'},'i':{'type':'integer','default':7},'n':{'type':'number'},'b':{'"   \
         "type':'boolean'},'c':{'type':'string','enum':['a','\\u0000','\\ud83c\\udf4b']},'m':{'"   \
         "type':'array','items':{'type':'string','enum':['a','\\'','c','d','e']}}")

enum {
    TEXT,
    INTEGER,
    NUMBER,
    BOOLEAN,
    CHOICE,
    MULTIPLE,
    FIELDS
};

static elicit_value number(const char *text) {
    return (elicit_value){.kind = ELICIT_VALUE_NUMBER, .text = elicit_string(text)};
}

static const elicit_answer *read_accept(const elicit_schema *schema, elicit_text result) {
    elicit_action action = ELICIT_ACTION_NONE;
    const elicit_answer *answer = NULL;
    assert_int_equal(elicit_read_result(&action, &answer, schema, result, spare_arena(), NULL),
                     ELICIT_OK);
    assert_int_equal(action, ELICIT_ACTION_ACCEPT);
    return answer;
}

static void absent_is_told_from_default_and_a_choice_comes_once(void **state) {
    (void)state;
    const elicit_answer *const answer =
        read_accept(compiled(EVERY_KIND, NULL),
                    quoted("{'action':'accept','content':{'m':['c','a','c'],'s':''}}"));
    elicit_value value;
    assert_int_equal(elicit_answer_get(&value, answer, INTEGER), ELICIT_OK);
    assert_int_equal(value.kind, ELICIT_VALUE_ABSENT);
    elicit_answer_get_or_default(&value, answer, INTEGER);
    assert_true(value.is_default);
    assert_text(value.text, "7");
    elicit_answer_get_or_default(&value, answer, TEXT);
    assert_true(value.kind == ELICIT_VALUE_TEXT && !value.is_default);
    assert_text(value.text, "");
    elicit_answer_get(&value, answer, MULTIPLE);
    assert_int_equal(value.choice_count, 2);
    assert_true(value.choices[0] == 2 && value.choices[1] == 0);
    assert_int_equal(elicit_answer_get(&value, answer, FIELDS), ELICIT_BAD_ARGUMENT);
    assert_int_equal(value.kind, ELICIT_VALUE_ABSENT);
}

static void a_shortcut_keeps_what_the_full_check_does(void **state) {
    (void)state;
    static const char *const contents[] = {
        "{'s':'','i':0,'n':-0.5,'b':true,'c':'a'}",
        "{'s':'plain','i':-999999999,'n':3.000,'b':false}",
        "{'s': '\\u00e9\\n\\\\', 'i': 999999999999, 'n': -21.000001}",
    };
    for (size_t i = 0; i < LENGTH(contents); i++) {
        const elicit_schema *const schema = compiled(EVERY_KIND, NULL);
        elicit_arena *const arena = spare_arena();
        const elicit_answer *quick = NULL;
        const elicit_answer *full = NULL;
        assert_int_equal(elicit_read_content(&quick, schema, quoted(contents[i]), arena, NULL),
                         ELICIT_OK);
        turn_off_shortcuts(schema);
        assert_int_equal(elicit_read_content(&full, schema, quoted(contents[i]), arena, NULL),
                         ELICIT_OK);
        for (uint32_t field = 0; field < FIELDS; field++) {
            elicit_value a;
            elicit_value b;
            assert_int_equal(elicit_answer_get(&a, quick, field), ELICIT_OK);
            assert_int_equal(elicit_answer_get(&b, full, field), ELICIT_OK);
            assert_true(a.kind == b.kind && a.boolean == b.boolean && a.integer == b.integer &&
                        a.option == b.option);
            assert_int_equal(a.text.len, b.text.len);
            assert_memory_equal(a.text.ptr, b.text.ptr, a.text.len);
        }
    }
}

static void the_member_integer_is_the_nearest_toward_zero_that_fits(void **state) {
    (void)state;
    /* clang-format off */
    static const struct { const char *content; int64_t integer; } cases[] = {
        {"{'f':1e19}", INT64_MAX}, {"{'f':9223372036854775808}", INT64_MAX}, {"{'f':1e400}", INT64_MAX},
        {"{'f':-9223372036854775809}", INT64_MIN}, {"{'f':-1e400}", INT64_MIN},
        {"{'f':21.5}", 21}, {"{'f':-21.5}", -21}, {"{'f':215e-1}", 21}, {"{'f':-0.5}", 0}, {"{'f':-1e-400}", 0},
    };
    /* clang-format on */
    const elicit_schema *const schema = compiled(FIELD("'type':'number'"), NULL);
    for (size_t i = 0; i < LENGTH(cases); i++) {
        const elicit_answer *answer = NULL;
        int64_t exact = 1;
        assert_int_equal(
            elicit_read_content(&answer, schema, quoted(cases[i].content), spare_arena(), NULL),
            ELICIT_OK);
        const elicit_value *const value = elicit_answer_find(answer, elicit_string("f"));
        assert_true(value->integer == cases[i].integer);
        assert_int_not_equal(elicit_value_int64(&exact, value), ELICIT_OK);
        assert_int_equal(exact, 0);
    }
}

/* A run between escapes is copied 64 bytes at a time. */
static void escapes_are_decoded_at_any_distance(void **state) {
    (void)state;
    const elicit_schema *const schema = compiled(EVERY_KIND, NULL);
    for (size_t run = 0; run <= 130; run++) {
        growing result = {0};
        growing decoded = {0};
        grow(&result, "{'action':'accept','content':{'s':'", 1);
        for (int i = 0; i < 2; i++) {
            grow(&result, "x", run);
            grow(&result, "\\b\\f\\n\\r\\t\\/\\\\\\u00Af\\u20ac\\uD83C\\udf4b", 1);
            grow(&decoded, "x", run);
            grow(&decoded, "\b\f\n\r\t/\\\xC2\xAF\xE2\x82\xAC\xF0\x9F\x8D\x8B", 1);
        }
        grow(&result, "'}}", 1);
        const elicit_text text =
            elicit_answer_find(read_accept(schema, grown(&result)), elicit_string("s"))->text;
        assert_int_equal(text.len, decoded.length);
        assert_memory_equal(text.ptr, decoded.bytes, text.len);
        grow_free(&result);
        grow_free(&decoded);
    }
}

static void bare_content_is_read_as_a_result_is(void **state) {
    (void)state;
    const elicit_schema *const schema = compiled(EVERY_KIND, NULL);
    const elicit_answer *answer = NULL;
    elicit_value value;
    assert_int_equal(
        elicit_read_content(&answer, schema, quoted("{'s':'a\\nb'}"), spare_arena(), NULL),
        ELICIT_OK);
    assert_int_equal(elicit_answer_get(&value, answer, TEXT), ELICIT_OK);
    assert_text(value.text, "a\nb");
    assert_int_equal(elicit_read_content(&answer, schema, quoted("null"), spare_arena(), NULL),
                     ELICIT_INVALID);
    assert_null(answer);
    assert_int_equal(elicit_read_content(NULL, schema, quoted("{}"), spare_arena(), NULL),
                     ELICIT_BAD_ARGUMENT);
}

static void an_integer_is_read_exactly_or_not_at_all(void **state) {
    (void)state;
    /* clang-format off */
    static const struct { const char *text; elicit_status status; int64_t value; } cases[] = {
        {"-0", ELICIT_OK, 0},
        {"5.0", ELICIT_OK, 5},
        {"-1e3", ELICIT_OK, -1000},
        {"9223372036854775807", ELICIT_OK, INT64_MAX},
        {"-9223372036854775808", ELICIT_OK, INT64_MIN},
        {"9223372036854775808", ELICIT_LIMIT, 0},
        {"-9223372036854775809", ELICIT_LIMIT, 0},
        {"18446744073709551617", ELICIT_LIMIT, 0},
        {"1e99999999999999999999", ELICIT_LIMIT, 0},
        {"0.5", ELICIT_INVALID, 0},
        {"1x", ELICIT_INVALID, 0},
    };
    /* clang-format on */
    int64_t read = 1;
    for (size_t i = 0; i < LENGTH(cases); i++) {
        const elicit_value value = number(cases[i].text);
        assert_int_equal(elicit_value_int64(&read, &value), cases[i].status);
        assert_true(read == cases[i].value);
    }
    assert_int_equal(elicit_value_int64(&read, &(elicit_value){0}), ELICIT_INVALID);
}

static void a_fixed_point_number_is_read_exactly_or_not_at_all(void **state) {
    (void)state;
    /* clang-format off */
    static const struct { const char *text; uint32_t decimals; elicit_status status; int64_t value; } cases[] = {
        {"21.5", 2, ELICIT_OK, 2150},
        {"-0.01", 2, ELICIT_OK, -1},
        {"215e-1", 1, ELICIT_OK, 215},
        {"21.500", 1, ELICIT_OK, 215},
        {"0.0", UINT32_MAX, ELICIT_OK, 0},
        {"-9.223372036854775808", 18, ELICIT_OK, INT64_MIN},
        {"9.223372036854775808", 18, ELICIT_LIMIT, 0},
        {"1", UINT32_MAX, ELICIT_LIMIT, 0},
        {"21.505", 2, ELICIT_INVALID, 0},
        {"1e-99999999999999999999", UINT32_MAX, ELICIT_INVALID, 0},
    };
    /* clang-format on */
    for (size_t i = 0; i < LENGTH(cases); i++) {
        const elicit_value value = number(cases[i].text);
        int64_t read = 1;
        assert_int_equal(elicit_value_fixed(&read, &value, cases[i].decimals), cases[i].status);
        assert_true(read == cases[i].value);
    }
}

static void a_read_by_name_tells_misspelt_from_absent_from_given(void **state) {
    (void)state;
    /* clang-format off */
    static const struct { const char *name; elicit_status integer, boolean, option, string; } cases[] = {
        {"N", ELICIT_BAD_ARGUMENT, ELICIT_BAD_ARGUMENT, ELICIT_BAD_ARGUMENT, ELICIT_BAD_ARGUMENT},
        {"i", ELICIT_INVALID, ELICIT_INVALID, ELICIT_INVALID, ELICIT_INVALID},
        {"n", ELICIT_OK,      ELICIT_INVALID, ELICIT_INVALID, ELICIT_OK},
        {"b", ELICIT_INVALID, ELICIT_OK,      ELICIT_INVALID, ELICIT_OK},
        {"s", ELICIT_INVALID, ELICIT_INVALID, ELICIT_INVALID, ELICIT_OK},
        {"c", ELICIT_INVALID, ELICIT_INVALID, ELICIT_OK,      ELICIT_INVALID}, /* It is a NUL */
        {"m", ELICIT_INVALID, ELICIT_INVALID, ELICIT_INVALID, ELICIT_INVALID},
    };
    /* clang-format on */
    const elicit_answer *const answer = read_accept(
        compiled(EVERY_KIND, NULL),
        quoted("{'action':'accept','content':{'n':4,'b':true,'s':'','c':'\\u0000','m':['a']}}"));
    for (size_t i = 0; i < LENGTH(cases); i++) {
        const elicit_value *const value = elicit_answer_find(answer, elicit_string(cases[i].name));
        int64_t integer = 1;
        bool boolean = true;
        uint32_t option = 0;
        char string[8];
        assert_int_equal(elicit_value_int64(&integer, value), cases[i].integer);
        assert_int_equal(integer, cases[i].integer == ELICIT_OK ? 4 : 0);
        assert_int_equal(elicit_value_boolean(&boolean, value), cases[i].boolean);
        assert_int_equal(boolean, cases[i].boolean == ELICIT_OK);
        assert_int_equal(elicit_value_option(&option, value), cases[i].option);
        assert_int_equal(option, cases[i].option == ELICIT_OK ? 1 : ELICIT_NO_INDEX);
        assert_int_equal(elicit_value_string(value, string, sizeof string, NULL), cases[i].string);
    }
    assert_null(elicit_answer_find(NULL, elicit_string("n")));
}

static void a_string_is_copied_whole_or_not_at_all(void **state) {
    (void)state;
    const elicit_value value = {.kind = ELICIT_VALUE_TEXT, .text = {"main and more", 4}};
    char copy[5] = "xxxx";
    size_t needed = 0;
    assert_int_equal(elicit_value_string(&value, copy, 4, &needed), ELICIT_NO_MEMORY);
    assert_string_equal(copy, "");
    assert_int_equal(needed, 5);
    assert_int_equal(elicit_value_string(&value, copy, 5, NULL), ELICIT_OK);
    assert_string_equal(copy, "main");
}

static void expect_double(const char *text, elicit_status status, double expected) {
    const elicit_value value = number(text);
    double read = 1;
    assert_int_equal(elicit_value_double(&read, &value), status);
    assert_memory_equal(&read, &expected, sizeof read);
}

static void a_double_is_the_nearest(void **state) {
    (void)state;
    growing halfway = {0};
    expect_double("0.1", ELICIT_OK, 0.1);
    expect_double("-0", ELICIT_OK, -0.0);
    expect_double("-12.5E+2", ELICIT_OK, -1250);
    expect_double("1.7976931348623157e308", ELICIT_OK, DBL_MAX);
    expect_double("1e-99999999999999999999", ELICIT_OK, 0);
    expect_double("1.8e308", ELICIT_LIMIT, 0);
    expect_double("-1e99999", ELICIT_LIMIT, 0);
    expect_double("one", ELICIT_INVALID, 0);
    grow(&halfway, "9007199254740993.", 1);
    grow(&halfway, "0", 2000);
    expect_double(halfway.bytes, ELICIT_OK, 9007199254740992.0);
    grow(&halfway, "1", 1);
    expect_double(halfway.bytes, ELICIT_OK, 9007199254740994.0);
    grow_free(&halfway);
}

/* ---- What is built reads back the same ---- */

typedef struct drawn_answer {
    elicit_value values[FIELDS];
    char text[512];
    char digits[64];
    uint32_t choices[5];
} drawn_answer;

static elicit_text draw_text(char *out, uint64_t *seed) {
    static const elicit_text pieces[] = {{"\"", 1},       {"\\", 1},
                                         {"\0", 1},       {"\n", 1},
                                         {"\x1F", 1},     {"/", 1},
                                         {"\xC3\xA9", 2}, {"\xF0\x9F\x8D\x8B", 4},
                                         {"\\u0041", 6},  {"plain words ", 12}};
    size_t length = 0;
    for (uint32_t count = draw(seed, 40); count != 0; count--) {
        const elicit_text piece = pieces[draw(seed, LENGTH(pieces))];
        memcpy(out + length, piece.ptr, piece.len);
        length += piece.len;
    }
    return (elicit_text){out, length};
}

static void draw_answer(drawn_answer *out, uint64_t *seed) {
    static const int64_t edges[] = {INT64_MIN, INT64_MIN + 1, -1, 0, INT64_C(9007199254740993),
                                    INT64_MAX};
    const uint32_t whole = draw(seed, UINT32_MAX);
    const uint32_t first = draw(seed, 5);
    snprintf(out->digits, sizeof out->digits, "-%u.%ue-400", whole, draw(seed, UINT32_MAX));
    for (uint32_t i = 0; i < LENGTH(out->choices); i++) {
        out->choices[i] = (first + 2 * i) % 5;
    }
    out->values[TEXT] =
        (elicit_value){.kind = ELICIT_VALUE_TEXT, .text = draw_text(out->text, seed)};
    out->values[INTEGER] =
        (elicit_value){.kind = ELICIT_VALUE_INTEGER, .integer = edges[draw(seed, LENGTH(edges))]};
    out->values[NUMBER] = number(out->digits);
    out->values[BOOLEAN] =
        (elicit_value){.kind = ELICIT_VALUE_BOOLEAN, .boolean = draw(seed, 2) == 0};
    out->values[CHOICE] = (elicit_value){.kind = ELICIT_VALUE_OPTION, .option = draw(seed, 3)};
    out->values[MULTIPLE] = (elicit_value){
        .kind = ELICIT_VALUE_CHOICES, .choices = out->choices, .choice_count = draw(seed, 6)};
    out->values[draw(seed, FIELDS)] = (elicit_value){0};
}

static void expect_same_value(const elicit_value *given, const elicit_value *read) {
    int64_t integer = 0;
    assert_int_equal(read->kind,
                     given->kind == ELICIT_VALUE_INTEGER ? ELICIT_VALUE_NUMBER : given->kind);
    switch (given->kind) {
    case ELICIT_VALUE_ABSENT: break;
    case ELICIT_VALUE_BOOLEAN: assert_int_equal(read->boolean, given->boolean); break;
    case ELICIT_VALUE_OPTION: assert_int_equal(read->option, given->option); break;
    case ELICIT_VALUE_INTEGER:
        assert_int_equal(elicit_value_int64(&integer, read), ELICIT_OK);
        assert_true(integer == given->integer && read->integer == integer);
        break;
    case ELICIT_VALUE_CHOICES:
        assert_int_equal(read->choice_count, given->choice_count);
        assert_memory_equal(read->choices, given->choices, given->choice_count * sizeof(uint32_t));
        break;
    default:
        assert_int_equal(read->text.len, given->text.len);
        assert_memory_equal(read->text.ptr, given->text.ptr, given->text.len);
    }
}

static void a_built_answer_validates_and_reads_back_the_same(void **state) {
    (void)state;
    const elicit_schema *const schema = compiled(EVERY_KIND, NULL);
    uint64_t seed = 4;
    for (int round = 0; round < 5000; round++) {
        drawn_answer given;
        char json[2048];
        draw_answer(&given, &seed);
        assert_int_equal(elicit_build_answer(schema, given.values, FIELDS, spare_arena(), NULL,
                                             json, sizeof json, NULL),
                         ELICIT_OK);
        const elicit_answer *const answer = read_accept(schema, elicit_string(json));
        memset(json, 0, sizeof json);
        for (uint32_t i = 0; i < FIELDS; i++) {
            elicit_value read;
            assert_int_equal(elicit_answer_get(&read, answer, i), ELICIT_OK);
            expect_same_value(&given.values[i], &read);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(absent_is_told_from_default_and_a_choice_comes_once),
        cmocka_unit_test(a_shortcut_keeps_what_the_full_check_does),
        cmocka_unit_test(the_member_integer_is_the_nearest_toward_zero_that_fits),
        cmocka_unit_test(escapes_are_decoded_at_any_distance),
        cmocka_unit_test(bare_content_is_read_as_a_result_is),
        cmocka_unit_test(an_integer_is_read_exactly_or_not_at_all),
        cmocka_unit_test(a_fixed_point_number_is_read_exactly_or_not_at_all),
        cmocka_unit_test(a_read_by_name_tells_misspelt_from_absent_from_given),
        cmocka_unit_test(a_string_is_copied_whole_or_not_at_all),
        cmocka_unit_test(a_double_is_the_nearest),
        cmocka_unit_test(a_built_answer_validates_and_reads_back_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
