/* Schemas from specs, and quoting. */
#include "support/builders.h"

#define INTEGER(number)                                                                            \
    { .kind = ELICIT_VALUE_INTEGER, .integer = (number) }
#define TEXT(literal)                                                                              \
    { .kind = ELICIT_VALUE_TEXT, .text = T(literal) }
#define OPTIONS(array) .options = (array), .option_count = LENGTH(array)

typedef struct form_spec {
    const elicit_field_spec *fields;
    size_t count;
    elicit_options options;
} form_spec;

typedef struct field_case {
    elicit_field_spec field; /* Its name is filled in */
    const char *expected;
} field_case;

static const elicit_option plain[] = {{.value = T("a")}, {.value = T("b"), .label = T("b")}};
static const elicit_option titled[] = {{.value = T("a"), .label = T("A")}, {.value = T("b")}};
static const elicit_option numbers[] = {{.value = T("1")}, {.value = T("2.0")}};
static const elicit_option twice[] = {{.value = T("a")}, {.value = T("a")}};
static const elicit_option injected[] = {{.value = T("a\",\"b")}};
static const uint32_t both[] = {1, 0};

static elicit_status build_form(const void *subject, elicit_arena *arena, elicit_report *report,
                                char *buffer, size_t size, size_t *needed) {
    const form_spec *const form = subject;
    return elicit_build_schema(form->fields, form->count, &form->options, arena, report, buffer,
                               size, needed);
}

static void expect_fields(const field_case *cases, size_t count, elicit_options options) {
    for (size_t i = 0; i < count; i++) {
        elicit_field_spec field = cases[i].field;
        field.name = elicit_string("f");
        expect_built(build_form, &(form_spec){&field, 1, options}, cases[i].expected);
    }
}

static void each_member_is_written_and_zero_is_left_out(void **state) {
    (void)state;
    /* clang-format off */
    static const field_case cases[] = {
        {{.max_length = ELICIT_UNBOUNDED}, FIELD("'type':'string'")},
        {{.title = T(""), .description = T("a\nb"), .min_length = 1, .max_length = 9, .format = ELICIT_FORMAT_URI},
         FIELD("'type':'string','title':'','description':'a\\nb','minLength':1,'maxLength':9,'format':'uri'")},
        {{.pattern = T("^\\d"), .default_value = TEXT("1")}, FIELD("'type':'string','pattern':'^\\\\d','default':'1'")},
        {{.kind = ELICIT_FIELD_INTEGER, .minimum = INTEGER(0), .maximum = TEXT("1e3"), .default_value = TEXT("7")},
         FIELD("'type':'integer','minimum':0,'maximum':1e3,'default':7")},
        {{.kind = ELICIT_FIELD_NUMBER, .minimum = INTEGER(-1), .exclusive_minimum = true, .multiple_of = TEXT("0.5")},
         FIELD("'type':'number','exclusiveMinimum':-1,'multipleOf':0.5")},
        {{.kind = ELICIT_FIELD_BOOLEAN, .default_value = {.kind = ELICIT_VALUE_BOOLEAN}}, FIELD("'type':'boolean','default':false")},
        {{.kind = ELICIT_FIELD_INTEGER, OPTIONS(numbers)}, FIELD("'type':'integer','enum':[1,2.0]")},
        {{.kind = ELICIT_FIELD_CHOICE, OPTIONS(numbers)}, FIELD("'type':'string','enum':['1','2.0']")},
        {{.kind = ELICIT_FIELD_CHOICE, OPTIONS(injected)}, FIELD("'type':'string','enum':['a\\',\\'b']")},
        {{.kind = ELICIT_FIELD_CHOICE, OPTIONS(plain), .default_value = {.kind = ELICIT_VALUE_OPTION, .option = 1}},
         FIELD("'type':'string','enum':['a','b'],'default':'b'")},
        {{.kind = ELICIT_FIELD_CHOICE, OPTIONS(titled)},
         FIELD("'type':'string','oneOf':[{'const':'a','title':'A'},{'const':'b','title':'b'}]")},
        {{.kind = ELICIT_FIELD_MULTIPLE_CHOICE, OPTIONS(plain), .max_items = 2, .unique_items = true,
          .default_value = {.kind = ELICIT_VALUE_CHOICES, .choices = both, .choice_count = 2}},
         FIELD("'type':'array','items':{'type':'string','enum':['a','b']},'maxItems':2,'uniqueItems':true,'default':['b','a']")},
        {{.kind = ELICIT_FIELD_MULTIPLE_CHOICE, OPTIONS(titled), .min_items = 1},
         FIELD("'type':'array','items':{'anyOf':[{'const':'a','title':'A'},{'const':'b','title':'b'}]},'minItems':1")},
    };
    /* clang-format on */
    expect_fields(cases, LENGTH(cases), (elicit_options){0});
}

static void zero_is_a_bound_of_a_length_or_a_count(void **state) {
    (void)state;
#define LIST .kind = ELICIT_FIELD_MULTIPLE_CHOICE, OPTIONS(plain)
    /* clang-format off */
    static const field_case cases[] = {
        {{LIST, .maximum = INTEGER(0)}, FIELD("'type':'array','items':{'type':'string','enum':['a','b']},'maxItems':0")},
        {{LIST, .minimum = INTEGER(1), .max_items = 2}, FIELD("'type':'array','items':{'type':'string','enum':['a','b']},'minItems':1,'maxItems':2")},
        {{.kind = ELICIT_FIELD_STRING, .minimum = INTEGER(0), .maximum = INTEGER(0)}, FIELD("'type':'string','minLength':0,'maxLength':0")},
        {{LIST, .maximum = INTEGER(-1)}, "bad-schema bad-keyword"},
        {{LIST, .minimum = INTEGER(1), .maximum = INTEGER(0)}, "bad-schema unsatisfiable"},
        {{LIST, .maximum = INTEGER(1), .exclusive_maximum = true}, "bad-schema bad-keyword"},
        {{.kind = ELICIT_FIELD_STRING, .format = ELICIT_FORMAT_DATE, .minimum = TEXT("2030-01-01")}, "bad-schema bad-keyword"},
        {{LIST, .maximum = INTEGER(1), .max_items = 2}, "bad-argument"},
        {{.kind = ELICIT_FIELD_STRING, .minimum = INTEGER(1), .min_length = 2}, "bad-argument"},
        {{.kind = ELICIT_FIELD_NUMBER, .maximum = {.kind = ELICIT_VALUE_NUMBER, .text = T("5"), .integer = 7}}, "bad-argument"},
    };
    /* clang-format on */
    expect_fields(cases, LENGTH(cases), (elicit_options){0});
}

static void the_first_revision_has_its_own_spelling(void **state) {
    (void)state;
    static const field_case cases[] = {
        {{.kind = ELICIT_FIELD_CHOICE, OPTIONS(titled)},
         FIELD("'type':'string','enum':['a','b'],'enumNames':['A','b']")},
        {{.kind = ELICIT_FIELD_MULTIPLE_CHOICE, OPTIONS(plain)}, "bad-schema newer-feature"},
    };
    expect_fields(cases, LENGTH(cases), (elicit_options){.revision = ELICIT_REVISION_2025_06_18});
}

static void what_lint_refuses_is_not_finished_even_for_a_tolerant_caller(void **state) {
    (void)state;
    /* clang-format off */
    static const field_case cases[] = {
        {{.kind = ELICIT_FIELD_CHOICE}, "bad-schema unsatisfiable"},
        {{.kind = ELICIT_FIELD_INTEGER, .options = numbers}, "bad-schema unsatisfiable"},
        {{.min_length = 2, .max_length = 1}, "bad-schema unsatisfiable"},
        {{.kind = ELICIT_FIELD_CHOICE, OPTIONS(twice)}, "bad-schema duplicate-option"},
        {{.kind = ELICIT_FIELD_CHOICE, OPTIONS(plain), .default_value = TEXT("c")}, "bad-schema bad-default"},
        {{.kind = ELICIT_FIELD_BOOLEAN, .default_value = TEXT("true,\"title\":\"x\"")}, "bad-schema bad-default"},
        {{.kind = ELICIT_FIELD_NUMBER, .minimum = TEXT("1,\"maximum\":2")}, "bad-schema bad-keyword"},
        {{.kind = ELICIT_FIELD_NUMBER, OPTIONS(plain)}, "bad-schema bad-keyword"},
        {{.kind = ELICIT_FIELD_INTEGER, .max_length = 3}, "bad-schema bad-keyword"},
        {{.kind = ELICIT_FIELD_CHOICE, OPTIONS(plain), .max_items = 1}, "bad-schema bad-keyword"},
        {{.maximum = INTEGER(3)}, "bad-schema bad-keyword"},
        {{.title = T("caf\xE9")}, "bad-json json-encoding"},
    };
    /* clang-format on */
    expect_fields(cases, LENGTH(cases), (elicit_options){.flags = ELICIT_TOLERANT});
}

static void misuse_writes_nothing(void **state) {
    (void)state;
    /* clang-format off */
    static const field_case cases[] = {
        {{OPTIONS(plain)}, "bad-argument"},
        {{.kind = ELICIT_FIELD_CHOICE, .option_count = 1}, "bad-argument"},
        {{.kind = ELICIT_FIELD_CHOICE, OPTIONS(plain), .default_value = {.kind = ELICIT_VALUE_OPTION, .option = 2}}, "bad-argument"},
        {{.kind = ELICIT_FIELD_MULTIPLE_CHOICE, OPTIONS(injected),
          .default_value = {.kind = ELICIT_VALUE_CHOICES, .choices = both, .choice_count = 2}}, "bad-argument"},
        {{.kind = ELICIT_FIELD_INTEGER, .minimum = {.integer = 1}}, "bad-argument"},
        {{.default_value = {.kind = ELICIT_VALUE_DEFAULT}}, "bad-argument"},
        {{.kind = (elicit_field_kind)7}, "bad-argument"},
        {{.format = (elicit_format)5}, "bad-argument"},
        {{.title = {NULL, 1}}, "bad-argument"},
        {{.reserved = {[5] = 1}}, "bad-argument"},
    };
    /* clang-format on */
    expect_fields(cases, LENGTH(cases), (elicit_options){0});
    expect_built(build_form,
                 &(form_spec){.fields = &(elicit_field_spec){.title = T("t")}, .count = 1},
                 "bad-argument");
    expect_built(build_form, &(form_spec){.count = 1}, "bad-argument");
}

static void fields_keep_their_order_and_their_limits(void **state) {
    (void)state;
    static const elicit_field_spec fields[] = {
        {.name = T("z"), .required = true},
        {.name = T("m"), .kind = ELICIT_FIELD_CHOICE, OPTIONS(plain)},
        {.name = T("a"), .required = true},
        {.name = T("z")},
    };
    const char *const three = FORM_AND("'z':{'type':'string'},'m':{'type':'string','enum':['a','b']"
                                       "},'a':{'type':'string'}",
                                       "'required':['z','a']");
    expect_built(build_form, &(form_spec){0}, FORM(""));
    expect_built(build_form, &(form_spec){fields, 3, {.max_fields = 3, .max_options = 2}}, three);
    expect_built(build_form, &(form_spec){fields, 4, {0}}, "bad-json duplicate-key");
    expect_built(build_form, &(form_spec){fields, 3, {.max_fields = 2}}, "limit limit");
    expect_built(build_form, &(form_spec){fields, 3, {.max_options = 1}}, "limit limit");
    expect_built(build_form, &(form_spec){fields, 3, {.max_bytes = 99}}, "limit limit");
}

static void a_refusal_names_the_field(void **state) {
    (void)state;
    static const elicit_field_spec fields[] = {
        {.name = T("note")}, {.name = T("age"), .kind = ELICIT_FIELD_INTEGER, .max_length = 3}};
    elicit_diagnostic diagnostic;
    elicit_report report = elicit_report_init(&diagnostic, 1);
    char json[256];
    char message[256];
    assert_int_equal(
        elicit_build_schema(fields, 2, NULL, spare_arena(), &report, json, sizeof json, NULL),
        ELICIT_BAD_SCHEMA);
    assert_int_equal(diagnostic.field, 1);
    assert_int_equal(elicit_describe(&diagnostic, ELICIT_PART_CAUSE, elicit_string(json),
                                     elicit_string(json), message, sizeof message, NULL),
                     ELICIT_OK);
    assert_string_equal(message, "field \"age\" has \"maxLength\", which its kind does not take");
}

static void quoting_escapes_and_refuses_other_encodings(void **state) {
    (void)state;
    const elicit_text text = T("\"\\\n\0\xC3\xA9");
    char json[32];
    size_t needed = 0;
    assert_int_equal(elicit_quote(text, json, sizeof json, &needed), ELICIT_OK);
    assert_string_equal(json, "\"\\\"\\\\\\n\\u0000\xC3\xA9\"");
    assert_int_equal(elicit_quote(text, json, needed - 1, NULL), ELICIT_NO_MEMORY);
    assert_string_equal(json, "");
    assert_int_equal(elicit_quote(elicit_string("\xE9"), json, sizeof json, NULL), ELICIT_BAD_JSON);
    assert_int_equal(elicit_quote((elicit_text){NULL, 1}, NULL, 0, NULL), ELICIT_BAD_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_member_is_written_and_zero_is_left_out),
        cmocka_unit_test(zero_is_a_bound_of_a_length_or_a_count),
        cmocka_unit_test(the_first_revision_has_its_own_spelling),
        cmocka_unit_test(what_lint_refuses_is_not_finished_even_for_a_tolerant_caller),
        cmocka_unit_test(misuse_writes_nothing),
        cmocka_unit_test(fields_keep_their_order_and_their_limits),
        cmocka_unit_test(a_refusal_names_the_field),
        cmocka_unit_test(quoting_escapes_and_refuses_other_encodings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
