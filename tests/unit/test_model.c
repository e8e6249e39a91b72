/* The form as data. */
#include "support/forms.h"

static const elicit_options tolerant = {.flags = ELICIT_TOLERANT};

static elicit_field first_field(const char *schema) {
    elicit_field field;
    assert_int_equal(elicit_field_get(&field, compiled(schema, &tolerant), 0), ELICIT_OK);
    return field;
}

static void fields_come_in_schema_order_with_their_text_decoded(void **state) {
    (void)state;
    const elicit_schema *const schema = compiled(
        FORM_AND(
            "'z':{'type':'boolean'},'\\u00e9':{'type':'string','title':'A\\nB','description':'D',"
            "'format':'uri','minLength':1,'maxLength':9,'pattern':'\\\\d','default':'a:\\/'}",
            "'required':['\xC3\xA9'],'additionalProperties':false"),
        NULL);
    elicit_field field;
    assert_int_equal(elicit_field_count(schema), 2);
    assert_true(elicit_schema_is_closed(schema));
    assert_int_equal(elicit_field_find(schema, elicit_string("\xC3\xA9")), 1);
    assert_int_equal(elicit_field_find(schema, elicit_string("Z")), ELICIT_NO_INDEX);
    assert_int_equal(elicit_field_get(&field, schema, 2), ELICIT_BAD_ARGUMENT);

    elicit_field_get(&field, schema, 0);
    assert_text(field.name, "z");
    assert_text(field.title, NULL);
    assert_int_equal(field.kind, ELICIT_FIELD_BOOLEAN);
    assert_false(field.required);
    assert_int_equal(field.default_value.kind, ELICIT_VALUE_ABSENT);

    elicit_field_get(&field, schema, 1);
    assert_text(field.name, "\xC3\xA9");
    assert_text(field.title, "A\nB");
    assert_text(field.description, "D");
    assert_text(field.pattern, "\\d");
    assert_text(field.default_value.text, "a:/");
    assert_true(field.required && field.default_value.is_default);
    assert_int_equal(field.format, ELICIT_FORMAT_URI);
    assert_int_equal(field.min_length, 1);
    assert_int_equal(field.max_length, 9);
    assert_int_equal(field.max_items, ELICIT_UNBOUNDED);
}

static void of_two_bounds_on_one_side_the_tighter_is_given(void **state) {
    (void)state;
    elicit_field field =
        first_field(FIELD("'type':'number','minimum':1,'exclusiveMinimum':1.0,'maximum':2,"
                          "'exclusiveMaximum':3,'multipleOf':0.5,'default':15e-1"));
    assert_text(field.minimum, "1.0");
    assert_text(field.maximum, "2");
    assert_text(field.multiple_of, "0.5");
    assert_true(field.exclusive_minimum && !field.exclusive_maximum);
    assert_int_equal(field.default_value.kind, ELICIT_VALUE_NUMBER);
    assert_text(field.default_value.text, "15e-1");
    field = first_field(FIELD("'type':'integer','exclusiveMaximum':3"));
    assert_text(field.minimum, NULL);
    assert_true(field.exclusive_maximum);
}

static void every_spelling_of_options_gives_one_model(void **state) {
    (void)state;
    /* clang-format off */
    static const struct { const char *schema; elicit_field_kind kind; const char *options; } cases[] = {
        {FIELD("'type':'string','enum':['a','b']"), ELICIT_FIELD_CHOICE, "a=a b=b "},
        {FIELD("'type':'string','enum':['a','b'],'enumNames':['\\u0041','']"), ELICIT_FIELD_CHOICE, "a=A b= "},
        {FIELD("'type':'string','oneOf':[{'const':'a','title':'\\u0041'},{'const':'b'}]"), ELICIT_FIELD_CHOICE, "a=A b=b "},
        {FIELD("'type':'array','items':{'enum':['a'],'enumNames':['A']}"), ELICIT_FIELD_MULTIPLE_CHOICE, "a=A "},
        {FIELD("'type':'array','items':{'anyOf':[{'const':'a','title':'A'}]}"), ELICIT_FIELD_MULTIPLE_CHOICE, "a=A "},
        {FIELD("'enum':['a','b'],'enumNames':['A']"), ELICIT_FIELD_CHOICE, "a=a b=b "},
        {FIELD("'enum':[null,'a','a','b'],'enumNames':['N','A','X','B']"), ELICIT_FIELD_CHOICE, "a=A b=B "},
        {FIELD("'const':'b','enum':['a','b']"), ELICIT_FIELD_CHOICE, "b=b "},
        {FIELD("'const':'b','enum':['a','a','b'],'enumNames':['A','X','B']"), ELICIT_FIELD_CHOICE, "b=B "},
        {FIELD("'enum':['b','a'],'oneOf':[{'const':'a','title':'A'},{'const':'b','title':'B'}]"), ELICIT_FIELD_CHOICE, "a=A b=B "},
        {FORM_AND("'f':{'$ref':'#/$defs/E','enum':['b','a']}", "'$defs':{'E':{'enum':['a','b'],'enumNames':['A','B']}}"), ELICIT_FIELD_CHOICE, "a=A b=B "},
        {FIELD("'type':'integer','enum':[1,1.0,2],'enumNames':['One','X','Two']"), ELICIT_FIELD_INTEGER, "1=One 2=Two "},
        {FORM_AND("'f':{'$ref':'#/$defs/E'}", "'$defs':{'E':{'enum':['a'],'enumNames':['A']}}"), ELICIT_FIELD_CHOICE, "a=A "},
        {FIELD("'oneOf':[{'const':'a','title':'A'}],'enumNames':['X']"), ELICIT_FIELD_CHOICE, "a=A "},
        {FORM_AND("'f':{'$ref':'#/$defs/E','enum':['b','a']}", "'$defs':{'E':{'enum':['a','b']}}"), ELICIT_FIELD_CHOICE, "b=b a=a "},
        {FORM_AND("'f':{'$ref':'#/$defs/E','enum':['b','a'],'enumNames':['B','A']}", "'$defs':{'E':{'enum':['a','b'],'enumNames':['X','Y']}}"), ELICIT_FIELD_CHOICE, "b=B a=A "},
    };
    /* clang-format on */
    for (size_t i = 0; i < LENGTH(cases); i++) {
        const elicit_schema *const schema = compiled(cases[i].schema, &tolerant);
        elicit_field field;
        elicit_option option;
        char options[64] = "";
        uint32_t count = 0;
        for (; elicit_option_get(&option, schema, 0, count) == ELICIT_OK; count++) {
            const size_t used = strlen(options);
            snprintf(options + used, sizeof options - used, "%.*s=%.*s ", (int)option.value.len,
                     option.value.ptr, (int)option.label.len, option.label.ptr);
        }
        elicit_field_get(&field, schema, 0);
        assert_int_equal(field.kind, cases[i].kind);
        assert_int_equal(field.option_count, count);
        assert_string_equal(options, cases[i].options);
    }
}

static void a_default_names_its_options(void **state) {
    (void)state;
    elicit_field field = first_field(FIELD("'type':'string','enum':['a','b'],'default':'b'"));
    assert_int_equal(field.default_value.kind, ELICIT_VALUE_OPTION);
    assert_int_equal(field.default_value.option, 1);
    field =
        first_field(CHOICES(",'default':['c','a'],'minItems':1,'maxItems':2,'uniqueItems':true"));
    assert_int_equal(field.default_value.choice_count, 2);
    assert_memory_equal(field.default_value.choices, ((uint32_t[]){2, 0}), 2 * sizeof(uint32_t));
    assert_true(field.min_items == 1 && field.max_items == 2 && field.unique_items);
    assert_true(field.min_length == 0 && field.max_length == ELICIT_UNBOUNDED);
}

static void a_tolerated_near_miss_is_read_as_documented(void **state) {
    (void)state;
    elicit_field field = first_field(FORM_AND(
        "'f':{'anyOf':[{'$ref':'#/$defs/S'},{'type':'null'}],'title':'Outer','default':null}",
        "'required':['f'],'$defs':{'S':{'type':'string','title':'Inner','description':'D',"
        "'format':'uuid','default':'x'}}"));
    assert_true(field.kind == ELICIT_FIELD_STRING && field.required);
    assert_text(field.title, "Outer");
    assert_text(field.description, "D");
    assert_int_equal(field.format, ELICIT_FORMAT_NONE);
    assert_int_equal(field.default_value.kind, ELICIT_VALUE_ABSENT);
    field = first_field(FIELD("'type':'integer','maximum':1,'default':2"));
    assert_int_equal(field.default_value.kind, ELICIT_VALUE_ABSENT);
}

static void an_option_of_a_choice_is_found_by_its_value(void **state) {
    (void)state;
    const elicit_schema *const schema =
        compiled(FORM("'a':{'type':'string','enum':['x','\\u00e9','']},"
                      "'b':{'type':'array','items':{'anyOf':[{'const':'y','title':'Y'}]}},"
                      "'c':{'type':'integer','enum':[1]},'d':{'type':'string'}"),
                 NULL);
    static const struct {
        elicit_text value;
        uint32_t field;
        uint32_t option;
    } cases[] = {
        {{"\xC3\xA9", 2}, 0, 1},         {{NULL, 0}, 0, 2},
        {{NULL, 1}, 0, ELICIT_NO_INDEX}, {{"y", 1}, 1, 0},
        {{"Y", 1}, 1, ELICIT_NO_INDEX},  {{"1", 1}, 2, ELICIT_NO_INDEX},
        {{"x", 1}, 3, ELICIT_NO_INDEX},  {{"x", 1}, 4, ELICIT_NO_INDEX},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        assert_int_equal(elicit_option_find(schema, cases[i].field, cases[i].value),
                         cases[i].option);
    }
}

static void a_typed_string_is_counted_wherever_its_wide_character_stands(void **state) {
    (void)state;
    const elicit_schema *const schema =
        compiled(FIELD("'type':'string','minLength':20,'maxLength':20"), NULL);
    for (size_t at = 0; at < 20; at++) {
        char bytes[22];
        memset(bytes, 'a', sizeof bytes);
        bytes[at] = '\xE2', bytes[at + 1] = '\x82', bytes[at + 2] = '\xAC';
        const elicit_value value = {.kind = ELICIT_VALUE_TEXT, .text = {bytes, sizeof bytes}};
        elicit_problem problem;
        assert_int_equal(elicit_field_check(schema, 0, &value, spare_arena(), NULL), ELICIT_OK);
        bytes[at + 2] = 'a';
        (void)elicit_field_check(schema, 0, &value, spare_arena(), &problem);
        assert_int_equal(problem.reason, ELICIT_REASON_NOT_UTF8);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fields_come_in_schema_order_with_their_text_decoded),
        cmocka_unit_test(of_two_bounds_on_one_side_the_tighter_is_given),
        cmocka_unit_test(every_spelling_of_options_gives_one_model),
        cmocka_unit_test(an_option_of_a_choice_is_found_by_its_value),
        cmocka_unit_test(a_typed_string_is_counted_wherever_its_wide_character_stands),
        cmocka_unit_test(a_default_names_its_options),
        cmocka_unit_test(a_tolerated_near_miss_is_read_as_documented),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
