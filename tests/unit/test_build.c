/* The check of a typed value, and the builder of results. */
#include "support/forms.h"

#define TYPED(string)                                                                              \
    {                                                                                              \
        .kind = ELICIT_VALUE_TEXT, .text = { string, sizeof(string) - 1 }                          \
    }
#define CHOSEN(list)                                                                               \
    { .kind = ELICIT_VALUE_CHOICES, .choices = (list), .choice_count = LENGTH(list) }
#define REQUIRED(members) FORM_AND("'f':{" members "}", "'required':['f']")

static const elicit_options engine = {.match = match_prefix};
static const uint32_t twice[] = {1, 1};
static const uint32_t off_list[] = {3};

static void each_refusal_has_its_reason_and_its_sentence(void **state) {
    (void)state;
    /* clang-format off */
    static const struct { const char *schema; elicit_value value; elicit_reason reason; const char *sentence; } cases[] = {
        {REQUIRED("'type':'string'"), {0}, ELICIT_REASON_REQUIRED, "This field is required"},
        {REQUIRED("'type':'string'"), {.kind = ELICIT_VALUE_DEFAULT}, ELICIT_REASON_REQUIRED, "This field is required"},
        {REQUIRED("'type':'string'"), {.kind = ELICIT_VALUE_TEXT}, ELICIT_REASON_NONE, ""},
        {FIELD("'type':'string','minLength':1"), {0}, ELICIT_REASON_NONE, ""},
        {FIELD("'type':'string','minLength':1"), TYPED(""), ELICIT_REASON_TOO_SHORT, "Enter at least 1 character"},
        {FIELD("'type':'string','maxLength':2"), TYPED("\xC3\xA9\xC3\xA9"), ELICIT_REASON_NONE, ""},
        {FIELD("'type':'string','maxLength':2"), TYPED("abc"), ELICIT_REASON_TOO_LONG, "Enter at most 2 characters"},
        {FIELD("'type':'string'"), TYPED("\xC3"), ELICIT_REASON_NOT_UTF8, NULL},
        {FIELD("'type':'string','format':'email'"), TYPED("a"), ELICIT_REASON_NOT_EMAIL, NULL},
        {FIELD("'type':'string','format':'uri'"), TYPED("a"), ELICIT_REASON_NOT_URI, NULL},
        {FIELD("'type':'string','format':'date'"), TYPED("2001-02-29"), ELICIT_REASON_NOT_DATE, NULL},
        {FIELD("'type':'string','format':'date-time'"), TYPED("2001-02-29T10:00:00"), ELICIT_REASON_NOT_DATE_TIME, NULL},
        {FIELD("'type':'string','format':'date-time'"), TYPED("2001-02-28T10:00:00"), ELICIT_REASON_NO_OFFSET, NULL},
        {FIELD("'type':'string','pattern':'a'"), TYPED("b"), ELICIT_REASON_NO_MATCH, "Enter text that matches the pattern 'a'"},
        {FIELD("'type':'string','pattern':'?'"), TYPED("b"), ELICIT_REASON_UNCHECKED, NULL},
        {FIELD("'type':'string','pattern':'?','maxLength':0"), TYPED("b"), ELICIT_REASON_TOO_LONG, NULL},
        {FIELD("'type':'number'"), TYPED("1.5e3"), ELICIT_REASON_NONE, ""},
        {FIELD("'type':'number'"), TYPED(""), ELICIT_REASON_NOT_NUMBER, NULL},
        {FIELD("'type':'number'"), TYPED("1 "), ELICIT_REASON_NOT_NUMBER, NULL},
        {FIELD("'type':'number'"), TYPED("1,"), ELICIT_REASON_NOT_NUMBER, NULL},
        {FIELD("'type':'number'"), TYPED("a,1"), ELICIT_REASON_NOT_NUMBER, NULL},
        {FIELD("'type':'number'"), TYPED("-3,5"), ELICIT_REASON_DECIMAL_COMMA, NULL},
        {FIELD("'type':'integer'"), TYPED("1.5"), ELICIT_REASON_NOT_INTEGER, "Enter a whole number"},
        {FIELD("'type':'integer'"), TYPED("25.000"), ELICIT_REASON_AMBIGUOUS_POINT, "Write the number in digits alone, with no point, as in 25000"},
        {FIELD("'type':'integer'"), TYPED("-1.234.567"), ELICIT_REASON_AMBIGUOUS_POINT, NULL},
        {FIELD("'type':'integer'"), TYPED("25,000"), ELICIT_REASON_DECIMAL_COMMA, NULL},
        {FIELD("'type':'integer'"), TYPED("25.00"), ELICIT_REASON_NONE, ""},
        {FIELD("'type':'integer'"), TYPED("0.000"), ELICIT_REASON_NONE, ""},
        {FIELD("'type':'integer'"), TYPED("x.000"), ELICIT_REASON_NOT_INTEGER, NULL},
        {FIELD("'type':'integer'"), {.kind = ELICIT_VALUE_NUMBER, .text = {"25.000", 6}}, ELICIT_REASON_NONE, ""},
        {FIELD("'type':'integer','default':25.000"), {.kind = ELICIT_VALUE_DEFAULT}, ELICIT_REASON_NONE, ""},
        {FIELD("'type':'number'"), TYPED("1.125"), ELICIT_REASON_NONE, ""},
        {FIELD("'type':'number'"), TYPED("\xE2\x88\x92" "5"), ELICIT_REASON_NOT_NUMBER, "Use only ASCII; replace or encode the other character U+2212"},
        {FIELD("'type':'number','maximum':1e6"), TYPED("1e7"), ELICIT_REASON_TOO_LARGE, "Enter 1000000 or less"},
        {FIELD("'type':'string','maxLength':2.0"), TYPED("abc"), ELICIT_REASON_TOO_LONG, "Enter at most 2 characters"},
        {FIELD("'type':'string','maxLength':1.0"), TYPED("abc"), ELICIT_REASON_TOO_LONG, "Enter at most 1 character"},
        {FIELD("'type':'integer'"), TYPED("true"), ELICIT_REASON_NOT_INTEGER, NULL},
        {FIELD("'type':'integer','minimum':1"), {.kind = ELICIT_VALUE_INTEGER}, ELICIT_REASON_TOO_SMALL, "Enter 1 or more"},
        {FIELD("'type':'integer','maximum':1"), TYPED("2"), ELICIT_REASON_TOO_LARGE, "Enter 1 or less"},
        {FIELD("'type':'integer','exclusiveMinimum':1"), TYPED("1"), ELICIT_REASON_NOT_ABOVE, "Enter more than 1"},
        {FIELD("'type':'integer','exclusiveMaximum':1"), TYPED("1"), ELICIT_REASON_NOT_BELOW, "Enter less than 1"},
        {FIELD("'type':'integer','multipleOf':5"), TYPED("1"), ELICIT_REASON_NOT_MULTIPLE, "Enter a multiple of 5"},
        {FIELD("'type':'integer','minimum':1"), TYPED("1e1000000000000000000"), ELICIT_REASON_PAST_LIMIT, NULL},
        {FIELD("'type':'boolean'"), TYPED("yes"), ELICIT_REASON_NOT_BOOLEAN, NULL},
        {FIELD("'type':'boolean','const':true"), TYPED("false"), ELICIT_REASON_NOT_CONST, "This must be true"},
        {FIELD("'type':'string','enum':['a']"), TYPED("b"), ELICIT_REASON_NOT_OPTION, NULL},
        {FIELD("'type':'string','enum':['a']"), {.kind = ELICIT_VALUE_OPTION, .option = 1}, ELICIT_REASON_NOT_OPTION, NULL},
        {CHOICES(""), CHOSEN(off_list), ELICIT_REASON_NOT_OPTION, NULL},
        {CHOICES(""), CHOSEN(twice), ELICIT_REASON_NONE, ""},
        {CHOICES(",'uniqueItems':true"), CHOSEN(twice), ELICIT_REASON_CHOSEN_TWICE, NULL},
        {CHOICES(",'maxItems':1"), CHOSEN(twice), ELICIT_REASON_TOO_MANY, "Choose at most 1 option"},
        {CHOICES(",'minItems':2"), {.kind = ELICIT_VALUE_CHOICES}, ELICIT_REASON_TOO_FEW, "Choose at least 2 options"},
        {FIELD("'type':'string','minLength':3,'maxLength':3"), TYPED("\xC2\x80\xE0\xA0\x80\xF4\x8F\xBF\xBF"), ELICIT_REASON_NONE, ""},
        {FIELD("'type':'string'"), TYPED("\xED\xBF\xBF"), ELICIT_REASON_NOT_UTF8, NULL},
        {FIELD("'type':'string'"), TYPED("\xF8\x90\x80\x80"), ELICIT_REASON_NOT_UTF8, NULL},
        {FIELD("'type':'string','format':'date'"), TYPED("2001-02-28T10:00:00"), ELICIT_REASON_NOT_DATE, NULL},
        {FIELD("'type':'string','format':'date-time','maxLength':3"), TYPED("2001-02-28T10:00:00"), ELICIT_REASON_TOO_LONG, NULL},
        {FIELD("'type':'string','enum':['a']"), {.kind = ELICIT_VALUE_OPTION, .option = ELICIT_NO_INDEX}, ELICIT_REASON_NOT_OPTION, NULL},
        {FIELD("'type':'number'"), TYPED("1,a"), ELICIT_REASON_NOT_NUMBER, NULL},
    };
    /* clang-format on */
    for (size_t i = 0; i < LENGTH(cases); i++) {
        const elicit_schema *const schema = compiled(cases[i].schema, &engine);
        elicit_problem problem;
        char text[128];
        const elicit_status status =
            elicit_field_check(schema, 0, &cases[i].value, spare_arena(), &problem);
        assert_int_equal(problem.reason, cases[i].reason);
        assert_int_equal(status == ELICIT_OK, problem.reason == ELICIT_REASON_NONE);
        assert_int_equal(elicit_problem_describe(&problem, text, sizeof text, NULL), ELICIT_OK);
        assert_int_equal(text[0] == '\0', status == ELICIT_OK);
        if (cases[i].sentence != NULL) {
            assert_string_equal(text, quoted(cases[i].sentence).ptr);
        }
        assert_int_equal(elicit_build_answer(schema, &cases[i].value, 1, spare_arena(), NULL, text,
                                             sizeof text, NULL),
                         status);
        assert_int_equal(text[0] == '{', status <= ELICIT_UNCHECKED);
    }
}

static void a_kind_of_value_that_the_field_cannot_take_is_misuse(void **state) {
    (void)state;
    /* clang-format off */
    static const struct { const char *schema; elicit_value value; } cases[] = {
        {FIELD("'type':'string'"), {.kind = ELICIT_VALUE_NUMBER}},
        {FIELD("'type':'string'"), {.kind = ELICIT_VALUE_INTEGER}},
        {FIELD("'type':'string'"), {.kind = ELICIT_VALUE_BOOLEAN}},
        {FIELD("'type':'string'"), {.kind = ELICIT_VALUE_OPTION}},
        {FIELD("'type':'string'"), {.kind = ELICIT_VALUE_CHOICES}},
        {FIELD("'type':'string'"), {.kind = (elicit_value_kind)8}},
        {FIELD("'type':'string'"), {.kind = ELICIT_VALUE_TEXT, .text = {NULL, 1}}},
        {FIELD("'type':'number'"), {.kind = ELICIT_VALUE_NUMBER, .text = {NULL, 1}}},
        {FIELD("'type':'string'"), {.text = {"a", 1}}},
        {FIELD("'type':'integer'"), {.integer = 3}},
        {FIELD("'type':'boolean'"), {.boolean = true}},
        {FIELD("'type':'string','enum':['a','b']"), {.option = 1}},
        {CHOICES(""), {.choices = twice, .choice_count = 1}},
        {FIELD("'type':'integer'"), {.kind = ELICIT_VALUE_NUMBER, .text = {"2", 1}, .integer = 3}},
        {CHOICES(""), TYPED("a")},
        {CHOICES(""), {.kind = ELICIT_VALUE_OPTION}},
        {CHOICES(""), {.kind = ELICIT_VALUE_CHOICES, .choice_count = 1}},
    };
    /* clang-format on */
    for (size_t i = 0; i < LENGTH(cases); i++) {
        assert_int_equal(elicit_field_check(compiled(cases[i].schema, NULL), 0, &cases[i].value,
                                            spare_arena(), NULL),
                         ELICIT_BAD_ARGUMENT);
        assert_int_equal(elicit_build_answer(compiled(cases[i].schema, NULL), &cases[i].value, 1,
                                             spare_arena(), NULL, NULL, 0, NULL),
                         ELICIT_BAD_ARGUMENT);
    }
}

static void every_reason_has_a_sentence(void **state) {
    (void)state;
    char text[128];
    elicit_problem problem = {.reason = ELICIT_REASON_REQUIRED};
    for (; elicit_problem_describe(&problem, text, sizeof text, NULL) == ELICIT_OK;
         problem.reason++) {
        assert_in_range(text[0], 'A', 'Z');
    }
    assert_int_equal(problem.reason - 1, ELICIT_REASON_ROOT_PATH_AS_HOST);
}

static elicit_value default_of(const elicit_schema *schema) {
    elicit_field field;
    assert_int_equal(elicit_field_get(&field, schema, 0), ELICIT_OK);
    return field.default_value;
}

/* With no `content`, the value must be refused as misuse. */
static void expect_sent(const elicit_schema *schema, elicit_value value, const char *content) {
    char json[128];
    assert_int_equal(
        elicit_build_answer(schema, &value, 1, spare_arena(), NULL, json, sizeof json, NULL),
        content != NULL ? ELICIT_OK : ELICIT_BAD_ARGUMENT);
    assert_true(content == NULL || strstr(json, quoted(content).ptr) != NULL);
}

static void a_default_that_is_edited_in_place_is_sent_as_edited(void **state) {
    (void)state;
    const elicit_schema *schema = compiled(FIELD("'type':'integer','default':5"), NULL);
    elicit_value value = default_of(schema);
    expect_sent(schema, value, "{'f':5}");
    value.integer = 7;
    expect_sent(schema, value, "{'f':7}");
    value.integer = 0;
    expect_sent(schema, value, "{'f':0}");
    value.text = elicit_string("8");
    expect_sent(schema, value, NULL); /* Two edits that disagree */
    value.integer = 8;
    expect_sent(schema, value, "{'f':8}");
    value.integer = 5;
    expect_sent(schema, value, "{'f':8}");
    value.kind = ELICIT_VALUE_INTEGER;
    expect_sent(schema, value, "{'f':5}");
    value = default_of(schema);
    value.kind = ELICIT_VALUE_ABSENT;
    expect_sent(schema, value, "'content':{}");

    schema = compiled(FIELD("'type':'number','enum':[1.5,2.5],'default':2.5"), NULL);
    value = default_of(schema);
    value.option = 0;
    expect_sent(schema, value, "{'f':1.5}");

    schema = compiled(FIELD("'type':'string','enum':['a','b'],'default':'a'"), NULL);
    value = default_of(schema);
    value.text = elicit_string("b");
    expect_sent(schema, value, "{'f':'b'}");

    schema = compiled(FIELD("'type':'boolean','default':true"), NULL);
    value = default_of(schema);
    value.boolean = false;
    expect_sent(schema, value, "{'f':false}");
}

static void a_number_is_shown_as_a_person_would_write_it(void **state) {
    (void)state;
    /* clang-format off */
    static const char *const cases[][2] = {
        {"2.0", "2"}, {"1e6", "1000000"}, {"-1.50", "-1.5"}, {"25e-3", "0.025"}, {"0.5", "0.5"},
        {"-0.0", "0"}, {"12.5E+1", "125"}, {"1e20", "100000000000000000000"}, {"1e21", "1e21"},
        {"1e-99", "1e-99"}, {"1,5", "1,5"}, {"a\n", "a<U+000A>"}, {"", ""},
    };
    /* clang-format on */
    for (size_t i = 0; i < LENGTH(cases); i++) {
        char text[32];
        assert_int_equal(elicit_display(elicit_string(cases[i][0]), ELICIT_PLAIN_NUMBER, text,
                                        sizeof text, NULL),
                         ELICIT_OK);
        assert_string_equal(text, cases[i][1]);
    }
}

#define ORDER                                                                                      \
    FORM("'a\\n':{'type':'string','pattern':'?'},'n':{'type':'integer','enum':[1,2e0],'default':"  \
         "1},'b':{'type':'boolean','default':true},'m':{'type':'array','items':{'type':'string','" \
         "enum':['x','\\'']},'default':['\\'','x']}")

static void defaults_are_filled_only_where_asked(void **state) {
    (void)state;
    const elicit_schema *const schema = compiled(ORDER, &engine);
    const elicit_value values[] = {TYPED("\"\\\0\r\t"),
                                   {.kind = ELICIT_VALUE_OPTION, .option = 1},
                                   {0},
                                   {.kind = ELICIT_VALUE_DEFAULT}};
    const elicit_text expected = quoted(
        "{'action':'accept','content':{'a\\n':'\\'\\\\\\u0000\\r\\t','n':2,'m':['\\'','x']}}");
    elicit_problem problem;
    char json[128];
    size_t needed = 0;
    assert_int_equal(
        elicit_build_answer(schema, values, 4, spare_arena(), &problem, json, sizeof json, &needed),
        ELICIT_UNCHECKED);
    assert_string_equal(json, expected.ptr);
    assert_true(problem.field == 0 && problem.keyword == ELICIT_KEYWORD_PATTERN);
    assert_int_equal(needed, expected.len + 1);
    assert_int_equal(
        elicit_build_answer(schema, values, 4, spare_arena(), NULL, json, expected.len, &needed),
        ELICIT_NO_MEMORY);
    assert_true(json[0] == '\0' && needed == expected.len + 1);
    assert_int_equal(
        elicit_build_answer(schema, values, 3, spare_arena(), NULL, json, sizeof json, NULL),
        ELICIT_BAD_ARGUMENT);
    for (size_t size = 0; size < 2048; size++) {
        elicit_arena arena = elicit_arena_init(spare_arena()->memory, size);
        const elicit_status status =
            elicit_build_answer(schema, values, 4, &arena, NULL, json, sizeof json, NULL);
        assert_string_equal(json, status == ELICIT_NO_MEMORY ? "" : expected.ptr);
        const elicit_status checked = elicit_field_check(schema, 3, &values[3], &arena, NULL);
        assert_true(checked == ELICIT_OK || checked == ELICIT_NO_MEMORY);
    }
}

static void an_answer_past_the_size_limit_is_not_finished(void **state) {
    (void)state;
    static const char text[100] = "";
    const elicit_schema *const schema =
        compiled(FIELD("'type':'string'"), &(elicit_options){.max_bytes = 99});
    elicit_value value = {.kind = ELICIT_VALUE_TEXT, .text = {text, sizeof text}};
    assert_int_equal(elicit_field_check(schema, 0, &value, spare_arena(), NULL), ELICIT_LIMIT);
    value.text.len = 20;
    assert_int_equal(elicit_build_answer(schema, &value, 1, spare_arena(), NULL, NULL, 0, NULL),
                     ELICIT_LIMIT);
}

static void a_decline_or_a_cancel_needs_no_schema(void **state) {
    (void)state;
    char json[32];
    assert_int_equal(elicit_build_action(ELICIT_ACTION_DECLINE, json, sizeof json, NULL),
                     ELICIT_OK);
    assert_string_equal(json, "{\"action\":\"decline\"}");
    assert_int_equal(elicit_build_action(ELICIT_ACTION_CANCEL, json, sizeof json, NULL), ELICIT_OK);
    assert_string_equal(json, "{\"action\":\"cancel\"}");
    assert_int_equal(elicit_build_action(ELICIT_ACTION_NONE, json, sizeof json, NULL),
                     ELICIT_BAD_ARGUMENT);
    assert_int_equal(elicit_build_action((elicit_action)4, json, sizeof json, NULL),
                     ELICIT_BAD_ARGUMENT);
}

static void a_short_arena_never_passes_a_wrong_value(void **state) {
    (void)state;
    const elicit_schema *const schema = compiled(FIELD("'type':'integer','enum':[1]"), NULL);
    const elicit_value value = TYPED("2");
    elicit_status status = ELICIT_NO_MEMORY;
    for (size_t size = 0; status == ELICIT_NO_MEMORY && size <= ELICIT_ARENA_SIZE(0, 0); size++) {
        elicit_arena arena = elicit_arena_init(spare_arena()->memory, size);
        status = elicit_field_check(schema, 0, &value, &arena, NULL);
    }
    assert_int_equal(status, ELICIT_INVALID);
}

static void an_answer_may_fill_the_size_limit(void **state) {
    (void)state;
    const elicit_text expected =
        quoted("{'action':'accept','content':{'f':0,'g':'a text that is longer than its own schema"
               " is, with room to spare'}}");
    const elicit_value values[] = {
        {.kind = ELICIT_VALUE_INTEGER},
        TYPED("a text that is longer than its own schema is, with room to spare")};
    const elicit_schema *const schema =
        compiled(FORM("'f':{'type':'number'},'g':{'type':'string'}"),
                 &(elicit_options){.max_bytes = (uint32_t)expected.len});
    char json[128];
    assert_int_equal(
        elicit_build_answer(schema, values, 2, spare_arena(), NULL, json, sizeof json, NULL),
        ELICIT_OK);
    assert_string_equal(json, expected.ptr);
}

static void a_form_with_no_fields_needs_no_values(void **state) {
    (void)state;
    char json[64];
    assert_int_equal(elicit_build_answer(compiled(FORM(""), NULL), NULL, 0, spare_arena(), NULL,
                                         json, sizeof json, NULL),
                     ELICIT_OK);
    assert_string_equal(json, quoted("{'action':'accept','content':{}}").ptr);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_refusal_has_its_reason_and_its_sentence),
        cmocka_unit_test(a_kind_of_value_that_the_field_cannot_take_is_misuse),
        cmocka_unit_test(every_reason_has_a_sentence),
        cmocka_unit_test(a_default_that_is_edited_in_place_is_sent_as_edited),
        cmocka_unit_test(a_number_is_shown_as_a_person_would_write_it),
        cmocka_unit_test(defaults_are_filled_only_where_asked),
        cmocka_unit_test(an_answer_past_the_size_limit_is_not_finished),
        cmocka_unit_test(a_decline_or_a_cancel_needs_no_schema),
        cmocka_unit_test(a_short_arena_never_passes_a_wrong_value),
        cmocka_unit_test(an_answer_may_fill_the_size_limit),
        cmocka_unit_test(a_form_with_no_fields_needs_no_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
