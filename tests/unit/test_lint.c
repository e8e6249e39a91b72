/* Near misses and warnings. */
#include "support/forms.h"

#define DEFS                                                                                       \
    "'$defs':{'E':{'type':'string','enum':['a','b'],'title':'E'},'N':{'type':'integer','maximum':" \
    "5}}"
#define REFERRING(members) FORM_AND("'f':{" members "}", DEFS)
#define DEFINED(members, definitions) FORM_AND("'f':{" members "}", "'$defs':{" definitions "}")

static const elicit_options tolerant = {.flags = ELICIT_TOLERANT, .match = match_prefix};

/* Each code is an error by default, and a warning under ELICIT_TOLERANT. */
static void expect_near_misses(const schema_case *cases, size_t count, elicit_revision revision) {
    const elicit_options strict = {.revision = revision, .match = match_prefix};
    elicit_options lenient = tolerant;
    lenient.revision = revision;
    for (size_t i = 0; i < count; i++) {
        growing errors = {0};
        growing warnings = {0};
        grow(&errors, "bad-schema ", 1);
        grow(&errors, cases[i].outcome, 1);
        grow(&warnings, cases[i].outcome[0] == '~' ? "ok " : "ok ~", 1);
        for (const char *at = cases[i].outcome; *at != '\0'; at++) {
            grow(&warnings, *at == ' ' && at[1] != '~' ? " ~" : (char[]){*at, '\0'}, 1);
        }
        expect_schemas(&(schema_case){cases[i].schema, errors.bytes}, 1, &strict);
        expect_schemas(&(schema_case){cases[i].schema, warnings.bytes}, 1, &lenient);
        grow_free(&errors);
        grow_free(&warnings);
    }
}

static void a_near_miss_is_an_error_unless_tolerated(void **state) {
    (void)state;
    /* clang-format off */
    static const schema_case cases[] = {
        {FIELD("'anyOf':[{'type':'string'},{'type':'null'}],'default':null"), "nullable@/properties/f/anyOf/1"},
        {FIELD("'oneOf':[{'type':'null','title':'None'},{'type':'boolean'}]"), "nullable"},
        {FIELD("'anyOf':[{'const':3,'type':'integer'},{'type':'null'}]"), "~extra-constraint nullable"},
        {FIELD("'anyOf':[{'const':'a','title':'A','enum':['a'],'type':'string'},{'type':'null'}]"), "~extra-constraint nullable"},
        {FIELD("'type':['null','integer']"), "nullable@/properties/f/type/0"},
        {FIELD("'type':['string','null'],'enum':[null,'a']"), "nullable"},
        {FIELD("'type':['string','null'],'anyOf':[{'type':'string'},{'type':'null'}]"), "nullable"},
        {FIELD("'type':'string','oneOf':[{'const':'a','title':'A'},{'const':null,'type':'null'}]"), "nullable"},
        {FIELD("'type':'string','default':null"), "nullable@/properties/f/default"},
        {FIELD("'type':'array','items':{'anyOf':[{'type':'string','enum':['a']},{'type':'null'}]}"), "nullable"},
        {FIELD("'enum':['a',null]"), "missing-type nullable"},
        {FIELD("'enum':['a']"), "missing-type@/properties/f/enum"},
        {FIELD("'oneOf':[{'const':'a','title':'A'}]"), "missing-type"},
        {FIELD("'type':['number']"), "missing-type@/properties/f/type"},
        {FIELD("'type':'array','items':{'enum':['a']}"), "missing-type@/properties/f/items/enum"},
        {FIELD("'type':'array','items':{'type':['string'],'enum':['a']}"), "missing-type"},
        {"{'type':'object'}", "missing-properties@"},
        {FIELD("'type':'string','anyOf':[{'const':'a'}]"), "option-shape@/properties/f/anyOf"},
        {FIELD("'type':'string','oneOf':[{'const':'a','title':'A'},{'const':'b'},{'const':'c'}]"), "option-shape@/properties/f/oneOf/1"},
        {FIELD("'type':'array','items':{'oneOf':[{'const':'a','title':'A'}]}"), "option-shape"},
        {FIELD("'type':'string','format':'dates'"), "unknown-format@/properties/f/format"},
        {FIELD("'type':'string','enum':['a','b'],'enumNames':['A']"), "label-count@/properties/f/enumNames"},
        {FIELD("'type':'string','enum':['a','b','\\u0061','b']"), "duplicate-option@/properties/f/enum/2"},
        {FIELD("'type':'string','oneOf':[{'const':'\\n','title':'A'},{'const':'\\u000a','title':'B'}]"), "duplicate-option"},
        {FIELD("'anyOf':[{'const':3,'title':'A','type':'integer'},{'type':'null'}]"), "~extra-constraint nullable"},
        {FIELD("'anyOf':[{'const':'a','type':'string'},{'type':'null'}]"), "~extra-constraint nullable"},
        {FIELD("'enum':['a'],'odd':1"), "missing-type ~unknown-keyword"},
    };
    /* clang-format on */
    expect_near_misses(cases, LENGTH(cases), ELICIT_REVISION_DEFAULT);
}

static void a_default_must_pass_its_own_field(void **state) {
    (void)state;
    /* clang-format off */
    static const schema_case cases[] = {
        {FIELD("'type':'string','default':1"), "bad-default@/properties/f/default"},
        {FIELD("'type':'string','default':{}"), "bad-default"},
        {FIELD("'type':'string','default':[[]]"), "bad-default"},
        {FIELD("'type':'string','default':'\\u00e9\\u00e9','minLength':3"), "bad-default"},
        {FIELD("'type':'string','default':'','format':'email'"), "bad-default"},
        {FIELD("'type':'string','default':'b','pattern':'a'"), "bad-default ~extra-constraint"},
        {FIELD("'type':'integer','default':0.5"), "bad-default"},
        {FIELD("'type':'boolean','default':'true'"), "bad-default"},
        {CHOICES(",'default':'a'"), "bad-default"},
        {CHOICES(",'default':['d']"), "bad-default"},
        {CHOICES(",'default':['a',null]"), "bad-default"},
        {CHOICES(",'default':['a','b'],'maxItems':1"), "bad-default"},
        {CHOICES(",'default':['a','a'],'uniqueItems':true"), "bad-default ~extra-constraint"},
        {FIELD("'type':'string','enum':['a'],'default':['a']"), "bad-default"},
        {FIELD("'type':'array','items':{'type':'string','enum':['1']},'default':[1]"), "bad-default"},
    };
    /* clang-format on */
    expect_near_misses(cases, LENGTH(cases), ELICIT_REVISION_DEFAULT);
}

static void the_first_revision_lacks_titled_and_multiple_choices(void **state) {
    (void)state;
    /* clang-format off */
    static const schema_case cases[] = {
        {CHOICES(""), "newer-feature@/properties/f/type"},
        {FIELD("'type':'string','oneOf':[{'const':'a','title':'A'}]"), "newer-feature@/properties/f/oneOf"},
    };
    /* clang-format on */
    const schema_case labelled = {FIELD("'type':'string','enum':['a'],'enumNames':['A']"), "ok"};
    expect_near_misses(cases, LENGTH(cases), ELICIT_REVISION_2025_06_18);
    expect_schemas(&labelled, 1, &(elicit_options){.revision = ELICIT_REVISION_2025_06_18});
}

static void one_hop_to_a_definition_is_a_near_miss(void **state) {
    (void)state;
    /* clang-format off */
    static const schema_case cases[] = {
        {REFERRING("'$ref':'#/$defs/E','title':'Other','default':'a'"), "ref@/properties/f/$ref"},
        {REFERRING("'$ref':'#/$defs/E','type':'string','enum':[ 'a', '\\u0062' ]"), "ref"},
        {REFERRING("'$ref':'#/$defs/N','maximum':5.0,'minimum':1"), "ref"},
        {REFERRING("'anyOf':[{'$ref':'#/$defs/N'},{'type':'null'}]"), "ref nullable"},
        {REFERRING("'type':'array','items':{'$ref':'#/$defs/E'}"), "ref@/properties/f/items/$ref"},
        {DEFINED("'$ref':'#/%24defs/a~1b~0%20%\\u00e9'", "'a/b~ %\\u00e9':{'type':'boolean'}"), "ref"},
        {DEFINED("'$ref':'#/$defs/S','format':'d\\u0061te'", "'S':{'type':'string','format':'date'}"), "ref"},
        {FORM_AND("'f':{'$ref':'#/$defs/S'}", "'$id':'a:b','$defs':{'S':{'$id':'a:c','type':'string'}}"), "ref"},
        {DEFINED("'$ref':'#/$defs/S'", "'S':{'anyOf':[{'type':'string'},{'type':'null'}]}"), "ref nullable"},
        {DEFINED("'$ref':'#/$defs/L','uniqueItems':false", "'L':{'type':'array','uniqueItems':false,'items':{'$ref':'#/$defs/E'}},'E':{'type':'string','enum':['a']}"), "ref"},
        {"{'definitions':{'A':{'type':'boolean'}},'$defs':{'B':1},'type':'object','properties':{'f':{'$ref':'#/definitions/A'}}}", "ref"},
        {FORM_AND("'f':{'$ref':'#/$defs/A'},'g':{'$ref':'#/$defs/A'},'h':{'$ref':'#/$defs/A','title':''}", "'$defs':{'A':{'type':'boolean','title':'\\b'}}"), "ref ref ref ~hidden-text ~hidden-text"},
        {FORM_AND("'f':{'$ref':'#/$defs/A'},'g':{'$ref':'#/$defs/A'}", "'$defs':{'A':{'type':'boolean','odd':1}}"), "ref ref ~unknown-keyword"},
        {REFERRING("'$ref':'#/$defs/E','odd':1"), "ref ~unknown-keyword"},
        {DEFINED("'$ref':'#/$defs/a0'", "'a0':{'type':'boolean'}"), "ref"},
        {DEFINED("'$ref':'#/$defs/a%4'", "'a%4':{'type':'boolean'}"), "ref"},
        {DEFINED("'$ref':'#/$defs/E','default':'a'", "'E':{'type':'string','enum':['a'],'enumNames':['A'],'default':'z'}"), "ref ~legacy-enum-names"},
    };
    /* clang-format on */
    expect_near_misses(cases, LENGTH(cases), ELICIT_REVISION_DEFAULT);
}

static void any_other_reference_is_refused(void **state) {
    (void)state;
    /* clang-format off */
    static const schema_case cases[] = {
        {REFERRING("'$ref':'#/$defs/X'"), "bad-schema unsupported-keyword@/properties/f/$ref"},
        {REFERRING("'$id':'a:b','$ref':'#/$defs/E'"), "bad-schema unsupported-keyword"},
        {REFERRING("'anyOf':[{'$id':'a:b','$ref':'#/$defs/E'},{'type':'null'}]"), "bad-schema unsupported-keyword"},
        {REFERRING("'$id':'a:b','type':'array','items':{'$ref':'#/$defs/E'}"), "bad-schema unsupported-keyword"},
        {REFERRING("'$ref':''"), "bad-schema unsupported-keyword"},
        {REFERRING("'$ref':'#'"), "bad-schema unsupported-keyword"},
        {REFERRING("'$ref':5"), "bad-schema unsupported-keyword"},
        {REFERRING("'$ref':'other.json#/$defs/E'"), "bad-schema unsupported-keyword"},
        {REFERRING("'$ref':'#/definitions/E'"), "bad-schema unsupported-keyword"},
        {REFERRING("'$ref':'#/properties/f'"), "bad-schema unsupported-keyword"},
        {DEFINED("'$ref':'#/$defs/a/b'", "'a/b':{'type':'string'}"), "bad-schema unsupported-keyword"},
        {DEFINED("'$ref':'#/$defs/a~2'", "'a~2':{'type':'string'}"), "bad-schema unsupported-keyword"},
        {DEFINED("'$ref':'#/$defs/A'", "'A':{'$ref':'#/$defs/A'}"), "bad-schema unsupported-keyword"},
        {DEFINED("'$ref':'#/$defs/A'", "'A':true"), "bad-schema unknown-type"},
        {FORM_AND("'f':{'$ref':'#/$defs/A'}", "'$defs':[]"), "bad-schema unsupported-keyword"},
        {REFERRING("'$ref':'#/$defs/N','maximum':4"), "bad-schema unsupported-keyword@/properties/f/maximum"},
        {DEFINED("'$ref':'#/$defs/L','uniqueItems':false", "'L':{'type':'array','uniqueItems':true,'items':{'type':'string','enum':['a']}}"), "bad-schema unsupported-keyword@/properties/f/uniqueItems"},
        {REFERRING("'$ref':'#/$defs/N','type':'number'"), "bad-schema unsupported-keyword"},
        {REFERRING("'$ref':'#/$defs/E','enum':['b','c']"), "bad-schema unsupported-keyword"},
        {DEFINED("'$ref':'#/$defs/L','items':{'enum':['a']}", "'L':{'type':'array','items':{'enum':['b']}}"), "bad-schema unsupported-keyword"},
        {FORM_AND("'f':{'$ref':'#/$defs/L','items':{'enum':['a']}},'g':{'$ref':'#/$defs/L','items':{'enum':['b','a']}}", "'$defs':{'L':{'type':'array','default':['a']}}"), "bad-schema ~ref ~missing-type unsupported-keyword"},
        {REFERRING("'$ref':'#/other/E'"), "bad-schema unsupported-keyword"},
        {REFERRING("'$ref':'#/$defs/E','anyOf':[{'$ref':'#/$defs/N'},{'type':'null'}]"), "bad-schema unsupported-keyword"},
        {DEFINED("'$ref':'#/$defs/a~2'", "'a/':{'type':'string'}"), "bad-schema unsupported-keyword"},
        {DEFINED("'$ref':'#/$defs/S','maxLength':9", "'S':{'type':'string','maxLength':1}"), "bad-schema unsupported-keyword@/properties/f/maxLength"},
        {DEFINED("'$ref':'#/$defs/S'", "'S':{'type':'string','not':{}}"), "bad-schema unsupported-keyword@/$defs/S/not"},
        {FIELD("'anyOf':[{'type':'string','not':{}},{'type':'null'}]"), "bad-schema unsupported-keyword@/properties/f/anyOf/0/not"},
    };
    /* clang-format on */
    expect_schemas(cases, LENGTH(cases), &tolerant);
}

static void warnings_leave_the_status_ok(void **state) {
    (void)state;
    /* clang-format off */
    static const schema_case cases[] = {
        {FIELD("'type':'string','pattern':'a'"), "ok ~extra-constraint@/properties/f/pattern"},
        {FIELD("'type':'string','pattern':'?','default':'x'"), "ok ~extra-constraint ~pattern-dialect ~pattern-unchecked"},
        {FIELD("'type':'string','const':'a'"), "ok ~extra-constraint"},
        {FIELD("'type':'number','exclusiveMinimum':0,'exclusiveMaximum':1e-9,'multipleOf':1e-10"), "ok ~extra-constraint ~extra-constraint ~extra-constraint"},
        {FIELD("'type':'integer','enum':[1,2.0]"), "ok ~extra-constraint"},
        {FIELD("'type':'integer','enum':[10,1e1]"), "ok ~extra-constraint ~duplicate-option"},
        {FIELD("'type':'boolean','oneOf':[{'const':true,'title':'Yes','type':'boolean'}]"), "ok ~extra-constraint"},
        {FIELD("'type':'number','oneOf':[{'const':1,'title':'A','type':'integer'},{'const':1.5,'title':'B','type':'number'}]"), "ok ~extra-constraint"},
        {CHOICES(",'uniqueItems':true"), "ok ~extra-constraint"},
        {FIELD("'type':'string','maxlength':1,'hint':2"), "ok ~unknown-keyword@/properties/f/maxlength ~unknown-keyword@/properties/f/hint"},
        {FIELD("'type':'string','oneOf':[{'const':'a','title':'A','icon':1}]"), "ok ~unknown-keyword"},
        {FIELD("'type':'array','items':{'type':'string','enum':['a'],'odd':1}"), "ok ~unknown-keyword"},
        {FORM_AND("", "'requird':[]"), "ok ~unknown-keyword@/requird"},
        {FIELD("'type':'integer','format' : 'int32'"), "ok ~misplaced-keyword@/properties/f/format"},
        {FIELD("'type':'string','minimum':1,'items':{},'contains':{}"), "ok ~misplaced-keyword ~misplaced-keyword ~misplaced-keyword"},
        {FIELD("'type':'string','required':true"), "ok ~misplaced-keyword"},
        {FIELD("'type':'string','enumNames':['A']"), "ok ~misplaced-keyword"},
        {CHOICES(",'maxLength':1,'enumNames':[]"), "ok ~misplaced-keyword ~misplaced-keyword"},
        {FIELD("'type':'array','items':{'type':'string','enum':['a'],'minItems':1}"), "ok ~misplaced-keyword"},
        {FORM_AND("", "'maxLength':1"), "ok ~misplaced-keyword"},
        {FORM_AND("", "'title':'T','description':'D'"), "ok ~root-annotation@/title ~root-annotation@/description"},
        {FIELD("'type':'string','enum':['a'],'enumNames':['A']"), "ok ~legacy-enum-names@/properties/f/enumNames"},
        {FIELD("'type':'array','items':{'type':'string','enum':['a'],'enumNames':['A']}"), "ok ~legacy-enum-names"},
    };
    /* clang-format on */
    const schema_case no_engine = {FIELD("'type':'string','pattern':'a'"),
                                   "ok ~extra-constraint ~pattern-unchecked"};
    expect_schemas(cases, LENGTH(cases), &tolerant);
    expect_schemas(&no_engine, 1, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_near_miss_is_an_error_unless_tolerated),
        cmocka_unit_test(a_default_must_pass_its_own_field),
        cmocka_unit_test(the_first_revision_lacks_titled_and_multiple_choices),
        cmocka_unit_test(one_hop_to_a_definition_is_a_near_miss),
        cmocka_unit_test(any_other_reference_is_refused),
        cmocka_unit_test(warnings_leave_the_status_ok),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
