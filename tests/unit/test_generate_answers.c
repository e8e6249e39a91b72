/* Generated answers to forms with no pattern engine. */
#include "labels.h"

static generated answer;

static void boundaries_and_their_neighbours_are_among_the_answers(void **state) {
    static const struct {
        const char *field;
        const char *valid[2];
        const char *invalid[2];
    } rows[] = {
        {"'type':'integer','minimum':1,'maximum':8", {"1", "8"}, {"0", "9"}},
        {"'type':'integer','minimum':-1.5,'maximum':1.5", {"-1", "1"}, {"-2", "2"}},
        {"'type':'integer','exclusiveMinimum':0,'exclusiveMaximum':100", {"1", "99"}, {"0", "100"}},
        {"'type':'number','minimum':0.25,'maximum':1", {"0.25", "1"}, {"0.249", "1.01"}},
        {"'type':'number','exclusiveMinimum':0,'maximum':1e-9", {"1e-10", "1e-9"}, {"0", "1.1e-9"}},
        {"'type':'integer','minimum':-10,'maximum':10,'multipleOf':3", {"-9", "9"}, {"-12", "12"}},
        {"'type':'integer','minimum':1,'maximum':20,'multipleOf':0.75", {"3", "18"}, {"0", "21"}},
        {"'type':'number','minimum':0.1,'maximum':1,'multipleOf':0.07",
         {"0.14", "0.98"},
         {"0.07", "1.05"}},
        {"'type':'integer','minimum':-9223372036854775808,'maximum':9223372036854775807",
         {"-9223372036854775808", "9223372036854775807"},
         {"-9223372036854775809", "9223372036854775808"}},
        {"'type':'number','minimum':-1e999,'maximum':1.7976931348623157e308",
         {"-1e999", "1.7976931348623157e308"},
         {"null", "true"}},
        {"'type':'integer','enum':[1,2.0,30],'maximum':9", {"1", "2.0"}, {"30", "9"}},
        {"'type':'boolean','const':true", {"true", "true"}, {"false", "1"}},
        {"'type':'string','enum':['on','maybe'],'maxLength':3",
         {"'on'", "'on'"},
         {"'maybe'", "'On'"}},
        {"'type':'string','oneOf':[{'const':'a','title':'Apple'},{'const':'b','title':'Bean'}]",
         {"'a'", "'b'"},
         {"'Apple'", "'a '"}},
        {"'type':'array','items':{'type':'string','enum':['a','b']},'minItems':1,'maxItems':1",
         {"['a']", "['b']"},
         {"[]", "['b','a']"}},
    };
    (void)state;
    for (size_t i = 0; i < LENGTH_OF(rows); i++) {
        const elicit_schema *schema = compile_field(rows[i].field, NULL);
        for (size_t side = 0; side < 2; side++) {
            if (!some_answer_has(schema, 0, rows[i].valid[side])) {
                fail_msg("%s never got the valid %s", rows[i].field, rows[i].valid[side]);
            }
            if (!some_answer_has(schema, ELICIT_GENERATE_INVALID, rows[i].invalid[side])) {
                fail_msg("%s never got the invalid %s", rows[i].field, rows[i].invalid[side]);
            }
        }
    }
}

static void strings_reach_their_lengths_in_characters_of_every_width(void **state) {
    const elicit_schema *schema =
        compile_field("'type':'string','minLength':2,'maxLength':3000", NULL);
    bool seen[4 * 3000 + 1] = {false};
    (void)state;
    for (uint32_t index = 0; index < 300; index++) {
        elicit_source source = elicit_source_seed(8, index);
        elicit_arena arena = fresh_arena();
        elicit_action action = ELICIT_ACTION_NONE;
        const elicit_answer *read = NULL;
        elicit_value value;
        assert_int_equal(checked_answer(&answer, &source, ELICIT_GENERATE_RESULT, schema),
                         ELICIT_OK);
        elicit_read_result(&action, &read, schema, elicit_string(answer.text), &arena, NULL);
        if (action == ELICIT_ACTION_ACCEPT && elicit_answer_get(&value, read, 0) == ELICIT_OK) {
            seen[value.text.len < 11900 ? value.text.len : 12000] = true;
        }
    }
    assert_true(seen[2] && seen[8] && seen[3000] && seen[12000]);
}

static void each_rule_is_broken_if_and_only_if_it_can_be_broken_alone(void **state) {
    const uint64_t always =
        CODE_BIT(REQUIRED) | CODE_BIT(TYPE) | CODE_BIT(NULL_VALUE) | CODE_BIT(CONFUSABLE_FIELD);
    static const struct {
        const char *field;
        uint64_t codes;
    } rows[] = {
        {"'type':'string'", 0},
        {"'type':'string','minLength':1,'maxLength':2000",
         CODE_BIT(MIN_LENGTH) | CODE_BIT(MAX_LENGTH)},
        {"'type':'string','maxLength':4000000000", 0},
        {"'type':'string','format':'date','minLength':10,'maxLength':10", CODE_BIT(FORMAT)},
        {"'type':'string','format':'date-time','minLength':21,'maxLength':2000",
         CODE_BIT(FORMAT) | CODE_BIT(MIN_LENGTH) | CODE_BIT(MAX_LENGTH)},
        {"'type':'string','format':'email','minLength':3,'maxLength':200",
         CODE_BIT(FORMAT) | CODE_BIT(MAX_LENGTH)},
        {"'type':'string','format':'email','minLength':300,'maxLength':2000",
         CODE_BIT(FORMAT) | CODE_BIT(MIN_LENGTH) | CODE_BIT(MAX_LENGTH)},
        {"'type':'string','format':'uri','minLength':5,'maxLength':6",
         CODE_BIT(FORMAT) | CODE_BIT(MIN_LENGTH) | CODE_BIT(MAX_LENGTH)},
        {"'type':'string','enum':['a','bb'],'minLength':1", CODE_BIT(ENUM)},
        {"'type':'string','enum':['2026-01-01','soon'],'format':'date'",
         CODE_BIT(ENUM) | CODE_BIT(FORMAT)},
        {"'type':'string','const':'','maxLength':0", 0},
        {"'type':'integer','multipleOf':0.5", 0},
        {"'type':'integer','minimum':2,'maximum':2,'multipleOf':2",
         CODE_BIT(MINIMUM) | CODE_BIT(MAXIMUM)},
        {"'type':'number','multipleOf':1e-400,'minimum':0",
         CODE_BIT(MULTIPLE_OF) | CODE_BIT(MINIMUM)},
        {"'type':'integer','exclusiveMinimum':1e5000", CODE_BIT(MINIMUM)},
        {"'type':'integer','minimum':0,'exclusiveMinimum':0,'maximum':8.5,'exclusiveMaximum':9",
         CODE_BIT(MINIMUM)},
        {"'type':'number','const':1.5", CODE_BIT(ENUM)},
        {"'type':'array','items':{'type':'string','enum':['a']},'maxItems':100000", CODE_BIT(ENUM)},
        {"'type':'boolean','enum':[true,false]", 0},
        {"'type':'array','items':{'type':'string','enum':['a','b']},'maxItems':0",
         CODE_BIT(MAX_ITEMS)},
        {"'type':'array','items':{'type':'string','enum':['a']},'maxItems':3",
         CODE_BIT(ENUM) | CODE_BIT(MAX_ITEMS)},
        {"'type':'array','items':{'type':'string','enum':['a','b']},'uniqueItems':true,'minItems':"
         "2,'maxItems':2",
         CODE_BIT(ENUM) | CODE_BIT(MIN_ITEMS) | CODE_BIT(DUPLICATE_CHOICE)},
    };
    (void)state;
    for (size_t i = 0; i < LENGTH_OF(rows); i++) {
        const elicit_schema *schema = compile_field(rows[i].field, NULL);
        assert_int_equal(codes_of_answers(schema, 0, 50), CODE_BIT(NONE));
        const uint64_t codes = codes_of_answers(schema, ELICIT_GENERATE_INVALID, 200);
        if (codes != (always | rows[i].codes)) {
            fail_msg("%s differs in the codes %llx", rows[i].field,
                     (unsigned long long)(codes ^ (always | rows[i].codes)));
        }
    }
}

static void the_options_of_the_schema_decide_what_is_a_fault(void **state) {
    const elicit_options options = {.flags = ELICIT_CLOSED | ELICIT_NULL_IS_ABSENT};
    const uint32_t flags = ELICIT_GENERATE_INVALID | ELICIT_GENERATE_RESULT;
    (void)state;
    assert_int_equal(codes_of_answers(compile_field("'type':'boolean'", &options), flags, 200),
                     CODE_BIT(REQUIRED) | CODE_BIT(TYPE) | CODE_BIT(CONFUSABLE_FIELD) |
                         CODE_BIT(UNKNOWN_FIELD) | CODE_BIT(BAD_ACTION));
}

static void added_members_resemble_no_field_but_the_one_in_the_label(void **state) {
    const elicit_schema *schema = compile_form(
        "{\"type\":\"object\",\"additionalProperties\":false,\"properties\":{"
        "\"ab\":{\"type\":\"boolean\"},\"Ab\":{\"type\":\"boolean\"},\"AB\":{\"type\":\"boolean\"},"
        "\"c\\u0000d\":{\"type\":\"boolean\"},\"c\":{\"type\":\"boolean\"},"
        "\"\":{\"type\":\"boolean\"},\"+EXTRA\":{\"type\":\"boolean\"}}}",
        NULL);
    (void)state;
    assert_true(codes_of_answers(schema, ELICIT_GENERATE_INVALID, 1000) &
                CODE_BIT(CONFUSABLE_FIELD));
}

static void a_required_field_that_cannot_be_filled_is_named_with_the_reason(void **state) {
    static const struct {
        const char *field;
        elicit_status status;
    } rows[] = {
        {"'type':'string','format':'date','maxLength':9", ELICIT_INVALID},
        {"'type':'string','format':'date','minLength':11", ELICIT_INVALID},
        {"'type':'string','format':'date-time','minLength':21,'maxLength':21", ELICIT_INVALID},
        {"'type':'string','format':'email','maxLength':2", ELICIT_INVALID},
        {"'type':'string','format':'uri','maxLength':1", ELICIT_INVALID},
        {"'type':'string','enum':['a','b'],'minLength':2", ELICIT_INVALID},
        {"'type':'integer','enum':[1,2],'minimum':3", ELICIT_INVALID},
        {"'type':'integer','minimum':1,'maximum':4,'multipleOf':5", ELICIT_INVALID},
        {"'type':'number','exclusiveMinimum':0.1,'exclusiveMaximum':0.2,'multipleOf':0.1",
         ELICIT_INVALID},
        {"'type':'string','pattern':'a'", ELICIT_UNCHECKED},
        {"'type':'string','enum':['a'],'pattern':'a'", ELICIT_UNCHECKED},
        {"'type':'number','exclusiveMinimum':0,'maximum':0.01e-999999999999999999", ELICIT_LIMIT},
        {"'type':'string','minLength':100000000", ELICIT_LIMIT},
        {"'type':'integer','minimum':1e999,'maximum':1e999,'multipleOf':7", ELICIT_LIMIT},
    };
    (void)state;
    for (size_t i = 0; i < LENGTH_OF(rows); i++) {
        elicit_source source = elicit_source_seed(9, i);
        const elicit_status status =
            checked_answer(&answer, &source, 0, compile_field(rows[i].field, NULL));
        if (status != rows[i].status || answer.label.field != 0 || answer.text[0] != '\0') {
            fail_msg("%s gave %s", rows[i].field, elicit_status_name(status));
        }
    }
}

static void an_optional_field_that_cannot_be_filled_is_left_out(void **state) {
    const elicit_schema *schema = compile_form(
        "{\"type\":\"object\",\"properties\":{\"f\":{\"type\":\"string\",\"pattern\":\"a\"}}}",
        NULL);
    (void)state;
    for (uint32_t index = 0; index < 20; index++) {
        elicit_source source = elicit_source_seed(10, index);
        elicit_source_avoid(&source, ELICIT_TRAIT_EXTRA_FIELD);
        assert_int_equal(checked_answer(&answer, &source, 0, schema), ELICIT_OK);
        assert_string_equal(answer.text, "{}");
    }
}

static void answers_stay_within_lowered_limits(void **state) {
    const elicit_options small = {.max_bytes = 200};
    const elicit_options shallow = {.max_depth = 2};
    elicit_source source = elicit_source_seed(11, 0);
    (void)state;
    for (uint32_t flags = 0; flags < 4; flags++) {
        codes_of_answers(compile_field("'type':'string','maxLength':5000", &small), flags, 200);
    }
    assert_int_equal(checked_answer(&answer, &source, 0,
                                    compile_field("'type':'string','minLength':199", &small)),
                     ELICIT_LIMIT);
    assert_int_equal(
        checked_answer(&answer, &source, 0,
                       compile_form("{\"type\":\"object\",\"properties\":{}}", &shallow)),
        ELICIT_LIMIT);
}

/* Against a search of the whole range, where each bound and step is a number of tenths. */
static void a_number_is_found_whenever_one_exists(void **state) {
    static const int steps[] = {1, 3, 4, 5, 15, 20};
    (void)state;
    for (uint32_t index = 0; index < 4000; index++) {
        const uint32_t bits = index * 2654435761U >> 8;
        const int low = (int)(bits % 61) - 30;
        const int high = low + (int)(bits / 61 % 23);
        const int step = steps[bits / 1403 % 6];
        const int open_low = (int)(index & 1);
        const int open_high = (int)(index >> 1 & 1);
        const bool integer = (index & 4) != 0;
        bool exists = false;
        for (int tenths = low + open_low; tenths <= high - open_high; tenths++) {
            exists |= tenths % step == 0 && (!integer || tenths % 10 == 0);
        }
        char json[256];
        (void)snprintf(json, sizeof json,
                       "{\"type\":\"object\",\"required\":[\"f\"],\"properties\":{\"f\":{\"type\":"
                       "\"%s\",\"%sinimum\":%de-1,\"%saximum\":%de-1,\"multipleOf\":%de-1}}}",
                       integer ? "integer" : "number", open_low ? "exclusiveM" : "m", low,
                       open_high ? "exclusiveM" : "m", high, step);
        char memory[ELICIT_ARENA_SIZE(sizeof json, 0)];
        elicit_arena arena = elicit_arena_init(memory, sizeof memory);
        elicit_source source = elicit_source_seed(12, index);
        const elicit_schema *schema = NULL;
        const bool found =
            elicit_compile(&schema, elicit_string(json), NULL, &arena, NULL) == ELICIT_OK &&
            checked_answer(&answer, &source, 0, schema) == ELICIT_OK;
        if (found != exists) {
            fail_msg("%s %s an answer", json, exists ? "has" : "lacks");
        }
    }
}

static void valid_answers_have_each_shape_that_gives_only_a_warning(void **state) {
    (void)state;
#define LIST "'type':'array','items':{'type':'string','enum':['a']}"
    assert_true(some_answer_has(compile_field(LIST, NULL), 0, "['a','a']"));
    assert_false(some_answer_has(compile_field(LIST ",'uniqueItems':true", NULL), 0, "['a','a']"));
    assert_true(some_answer_has(compile_field("'type':'boolean','const':true", NULL), 0,
                                "true,'+last1':true"));
    const elicit_options lenient = {.flags = ELICIT_NULL_IS_ABSENT};
    assert_true(some_answer_has(
        compile_form("{\"type\":\"object\",\"properties\":{\"f\":{\"type\":\"boolean\"}}}",
                     &lenient),
        0, "null"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(valid_answers_have_each_shape_that_gives_only_a_warning),
        cmocka_unit_test(boundaries_and_their_neighbours_are_among_the_answers),
        cmocka_unit_test(strings_reach_their_lengths_in_characters_of_every_width),
        cmocka_unit_test(each_rule_is_broken_if_and_only_if_it_can_be_broken_alone),
        cmocka_unit_test(the_options_of_the_schema_decide_what_is_a_fault),
        cmocka_unit_test(added_members_resemble_no_field_but_the_one_in_the_label),
        cmocka_unit_test(a_required_field_that_cannot_be_filled_is_named_with_the_reason),
        cmocka_unit_test(an_optional_field_that_cannot_be_filled_is_left_out),
        cmocka_unit_test(answers_stay_within_lowered_limits),
        cmocka_unit_test(a_number_is_found_whenever_one_exists),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
