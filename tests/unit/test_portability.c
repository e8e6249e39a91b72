/* What serializers write for nothing, dialects, and the quirks of hosts. */
#include "support/forms.h"

static void a_null_keyword_is_a_near_miss_wherever_it_applies(void **state) {
    (void)state;
    /* clang-format off */
    static const char *const schemas[] = {
        FIELD("'type':'string','description':null"),
        FIELD("'enum':null,'type':'string','minLength':null,'$ref':null,'oneOf':null"),
        FIELD("'type':'number','allOf':null"),
        FIELD("'type':'array','items':{'type':'string','enum':['a'],'pattern':null}"),
        FIELD("'type':'string','oneOf':[{'const':'a','title':'A','description':null,'enum':null}]"),
        FORM_AND("", "'required' : null"), FORM_AND("", "'title' : null"), FORM_AND("", "'anyOf':null"),
        FORM_AND("", "'additionalProperties':null"), FORM_AND("", "'not':null"),
        "{'type':'object','properties':null}", "{'type':'object','properties':[ ]}",
    };
    /* clang-format on */
    for (size_t i = 0; i < LENGTH(schemas); i++) {
        expect_schemas(&(schema_case){schemas[i], "bad-schema bad-keyword"}, 1, NULL);
        expect_schemas(&(schema_case){schemas[i], "ok ~bad-keyword"}, 1,
                       &(elicit_options){.flags = ELICIT_TOLERANT});
    }
}

static void a_null_keyword_is_read_as_absent(void **state) {
    (void)state;
    /* clang-format off */
    static const schema_case cases[] = {
        {FIELD("'type':'string','title':null,'format':null"), "ok ~bad-keyword@/properties/f/title"},
        {FIELD("'type':'string','oneOf':[{'const':'a','title':null}]"), "ok ~option-shape ~bad-keyword"},
        {FIELD("'anyOf':[{'type':'string','title':null},{'type':'null'}]"), "ok ~bad-keyword ~nullable"},
        {FORM_AND("'f':{'$ref':'#/$defs/S'}", "'$defs':{'S':{'type':'string','title':null}}"), "ok ~ref ~bad-keyword"},
        {FIELD("'type':'string','items':null"), "ok ~misplaced-keyword@/properties/f/items"},
        {FIELD("'type':'boolean','required':null,'contains':null,'title':null"), "ok ~misplaced-keyword ~misplaced-keyword ~bad-keyword"},
        {FIELD("'type':'array','items':{'type':'string','enum':['a'],'items':null},'properties':null"), "ok ~misplaced-keyword ~misplaced-keyword"},
        {FIELD("'type':'array','items':{'type':'string','enum':['a']},'contains':null"), "ok ~bad-keyword@/properties/f/contains"},
        {FORM_AND("", "'minLength':null,'required':null"), "ok ~misplaced-keyword@/minLength ~bad-keyword@/required"},
        {FIELD("'type':'array','items':null"), "bad-schema free-array"},
        {FIELD("'enum':null"), "bad-schema unknown-type"},
        {FIELD("'type':null"), "bad-schema unknown-type"},
        {FIELD("'type':'string','const':null"), "bad-schema bad-keyword"},
        {FIELD("'type':'string','title':null,'title':'T'"), "bad-json duplicate-key"},
        {FIELD("'type':'string','examples':null,'x-a':null"), "ok"},
        {"{'type':'object','properties':[],'required':['a']}", "bad-schema ~bad-keyword unknown-required"},
        {"{'type':'object','properties':[{}]}", "bad-schema bad-keyword"},
        {"{'type':'object','properties':[", "bad-json json-syntax"},
        {"{'type':'object','title':", "bad-json json-syntax"},
    };
    /* clang-format on */
    const elicit_options tolerant = {.flags = ELICIT_TOLERANT};
    expect_schemas(cases, LENGTH(cases), &tolerant);

    elicit_field field;
    elicit_field_get(&field,
                     compiled(FORM_AND("'f':{'$ref':'#/$defs/S','title':null,'maxLength':null}",
                                       "'$defs':{'S':{'type':'string','title':'T','maxLength':3}}"),
                              &tolerant),
                     0);
    assert_text(field.title, "T");
    assert_int_equal(field.max_length, 3);
}

static void a_dialect_must_be_a_published_draft(void **state) {
    (void)state;
#define DIALECT(uri) FORM_AND("", "'$schema':" uri)
    /* clang-format off */
    static const schema_case cases[] = {
        {DIALECT("'https://json-schema.org/draft/2020-12/schema'"), "ok"},
        {DIALECT("'https:\\/\\/json-schema.org\\/draft\\/2019-09\\/schema#'"), "ok"},
        {DIALECT("'http://json-schema.org/draft-07/schema#'"), "ok"},
        {DIALECT("'http://json-schema.org/draft-04/schema'"), "ok"},
        {DIALECT("'http://json-schema.org/draft-05/schema#'"), "ok ~unknown-dialect@/$schema"},
        {DIALECT("'http://json-schema.org/draft-07/schema#a'"), "ok ~unknown-dialect"},
        {DIALECT("'http://json-schema.org/schema#'"), "ok ~unknown-dialect"},
        {DIALECT("'https:\\/\\/example.com'"), "ok ~unknown-dialect"},
        {DIALECT("''"), "ok ~unknown-dialect"},
        {DIALECT("null"), "ok ~unknown-dialect"},
        {DIALECT("[7]"), "ok ~unknown-dialect"},
    };
    /* clang-format on */
    expect_schemas(cases, LENGTH(cases), NULL);
}

static void host_quirks_are_reported_only_on_request(void **state) {
    (void)state;
#define REQUIRED(members) FORM_AND("'f':{" members "}", "'required':['f']")
    /* clang-format off */
    static const schema_case cases[] = {
        {FORM(""), "ok ~host-quirk@/properties ~host-quirk@/properties"},
        {FORM("'a':{'type':'string'},'\\u006e':{'type':'integer'}"), "ok ~host-quirk@/properties/n"},
        {FIELD("'type':'number'"), "ok ~host-quirk"},
        {CHOICES(""), "ok ~host-quirk ~host-quirk"},
        {FIELD("'type':'string','oneOf':[{'const':'a','title':'A'}]"), "ok ~host-quirk"},
        {REQUIRED("'type':'boolean'"), "ok ~host-quirk"},
        {REQUIRED("'type':'boolean','default':false"), "ok"},
        {REQUIRED("'type':'string','enum':['a']"), "ok"},
        {FIELD("'type':'boolean'"), "ok"},
    };
    /* clang-format on */
    const elicit_options options = {.flags = ELICIT_HOST_QUIRKS};
    expect_schemas(cases, LENGTH(cases), &options);
    expect_schemas(&(schema_case){FIELD("'type':'object'"), "bad-schema nested-field"}, 1,
                   &options);
    for (size_t i = 0; i < LENGTH(cases); i++) {
        expect_schemas(&(schema_case){cases[i].schema, "ok"}, 1, NULL);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_null_keyword_is_a_near_miss_wherever_it_applies),
        cmocka_unit_test(a_null_keyword_is_read_as_absent),
        cmocka_unit_test(a_dialect_must_be_a_published_draft),
        cmocka_unit_test(host_quirks_are_reported_only_on_request),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
