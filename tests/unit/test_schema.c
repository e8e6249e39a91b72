/* The subset: what is in it, and the error for what is not. */
#include "support/forms.h"

static const elicit_options tolerant = {.flags = ELICIT_TOLERANT, .match = match_prefix};

static void the_subset_draws_no_diagnostic(void **state) {
    (void)state;
    /* clang-format off */
    static const schema_case cases[] = {
        {FORM(""), "ok"},
        {FIELD("'type':'string','title':'T','description':'D','minLength':1,'maxLength':9,'default':'x'"), "ok"},
        {FIELD("'default':'x','maxLength':1.0,'minLength':0e5,'type':'string'"), "ok"},
        {FIELD("'type':'string','minLength':1e30,'maxLength':12345678901234567890123456789012"), "ok"},
        {FIELD("'type':'string','format':'date-time'"), "ok"},
        {FIELD("'type':'number','minimum':-1.5,'maximum':-1.5,'default':-15e-1"), "ok"},
        {FIELD("'type':'integer','minimum':0.5,'maximum':1.5"), "ok"},
        {FIELD("'type':'integer','minimum':-9007199254740991,'maximum':9007199254740991"), "ok"},
        {FIELD("'type':'boolean','default':false"), "ok"},
        {FIELD("'type':'string','enum':['a',''],'default':''"), "ok"},
        {FIELD("'type':'string','oneOf':[{'const':'a','title':'A'},{'title':'B','type':'string','const':'b'}]"), "ok"},
        {FIELD("'type':'string','oneOf':[{'const':'a','title':'A','description':'D','x-icon':[1]}],'enum':['a']"), "ok"},
        {FIELD("'items':{'anyOf':[{'const':'a','title':'A'}]},'type':'array','default':['a']"), "ok"},
        {CHOICES(",'minItems':3,'maxItems':9,'uniqueItems':false"), "ok"},
        {CHOICES(",'default':[]"), "ok"},
        {CHOICES(",'default':['a','\\u0061'],'minItems':2"), "ok"},
        {FIELD("'type':'string','examples':[{}],'$comment':'c','x-a':{'a':1,'a':2},'readOnly':true,'$defs':{}"), "ok"},
        {FORM_AND("", "'$schema':'http://json-schema.org/draft-07/schema#','$defs':{'A':1},'additionalProperties':true,'required':[],'default':{}"), "ok"},
        {"{'required':['\\u0061','a'],'properties':{'a':{'\\u0074ype':'str\\u0069ng'}},'type':'obj\\u0065ct'}", "ok"},
        {" {\r\n\t'type' : 'object' ,\n 'properties' : { 'f' : { 'type' : 'string' , 'enum' : [ 'a' , 'b' ] } } }\n", "ok"},
        {FIELD("'type':'string','minLength':1e30,'maxLength':1e30"), "ok"},
        {FIELD("'type':'number','minimum':1e-7,'maximum':1e-7"), "ok"},
    };
    /* clang-format on */
    expect_schemas(cases, LENGTH(cases), NULL);
}

static void the_root_is_an_object_schema(void **state) {
    (void)state;
    /* clang-format off */
    static const schema_case cases[] = {
        {"[]", "bad-schema root-not-object@"},
        {"1", "bad-schema root-not-object@"},
        {"{}", "bad-schema root-not-object@"},
        {"{'name':{'type':'string'}}", "bad-schema root-not-object@"},
        {"{'type':'string','minLength':1}", "bad-schema root-not-object@/type"},
        {"{'type':['object'],'properties':{}}", "bad-schema root-not-object@/type"},
        {"{'type':'object','properties':['a'],'required':['a']}", "bad-schema bad-keyword@/properties"},
        {FORM_AND("", "'required':'a'"), "bad-schema bad-keyword@/required"},
        {FORM_AND("", "'required':['a',1]"), "bad-schema bad-keyword@/required/1"},
        {FORM_AND("", "'required':[null]"), "bad-schema bad-keyword@/required/0"},
        {FORM_AND("", "'required':['a','b']"), "bad-schema unknown-required@/required/0 unknown-required@/required/1"},
        {FORM_AND("", "'additionalProperties':0"), "bad-schema bad-keyword@/additionalProperties"},
        {FORM_AND("", "'additionalProperties':{}"), "bad-schema unsupported-keyword@/additionalProperties"},
        {FORM_AND("", "'title':1"), "bad-schema ~root-annotation@/title bad-keyword@/title"},
        {FORM_AND("", "'allOf':[],'minProperties':1"), "bad-schema unsupported-keyword@/allOf unsupported-keyword@/minProperties"},
        {FORM_AND("", "'oneOf':[],'$ref':'#'"), "bad-schema unsupported-keyword@/oneOf unsupported-keyword@/$ref"},
    };
    /* clang-format on */
    expect_schemas(cases, LENGTH(cases), &tolerant);
}

static void a_field_is_flat(void **state) {
    (void)state;
    /* clang-format off */
    static const schema_case cases[] = {
        {FIELD("'type':'object','properties':{'a':{}},'required':['a']"), "bad-schema nested-field@/properties/f/type"},
        {FIELD("'properties':{}"), "bad-schema nested-field@/properties/f"},
        {FIELD("'type':['object','null']"), "bad-schema nested-field"},
        {FIELD("'type':'array','items':{'type':'object'}"), "bad-schema nested-field@/properties/f/items"},
        {FIELD("'type':'array','items':{'type':'array','items':{'items':{}}}"), "bad-schema nested-field"},
        {FORM_AND("'f':{'$ref':'#/$defs/A'}", "'$defs':{'A':{'type':'object'}}"), "bad-schema nested-field@/properties/f/$ref"},
        {FORM_AND("'f':{'$ref':'#/$defs/A'}", "'$defs':{'A':{'type':'array','items':{'$ref':'#/$defs/A'}}}"), "bad-schema nested-field"},
        {FIELD("'type':'array'"), "bad-schema free-array@/properties/f/type"},
        {FIELD("'type':'array','items':true"), "bad-schema free-array"},
        {FIELD("'type':'array','items':[{'type':'string'}]"), "bad-schema free-array"},
        {FIELD("'type':'array','items':{}"), "bad-schema free-array"},
        {FIELD("'type':'array','items':{'type':'string','format':'email'}"), "bad-schema free-array"},
        {FIELD("'type':'array','items':{'type':'integer','enum':[1]}"), "bad-schema free-array"},
        {FIELD("'type':'array','items':{'enum':['a',1]}"), "bad-schema free-array"},
        {FIELD("'type':'array','items':{'type':'integer','enum':['a']}"), "bad-schema free-array"},
    };
    /* clang-format on */
    expect_schemas(cases, LENGTH(cases), &tolerant);
}

static void a_constraint_that_is_not_enforced_is_refused(void **state) {
    (void)state;
    /* clang-format off */
    static const schema_case cases[] = {
        {FIELD("'type':'string','not':{}"), "bad-schema unsupported-keyword@/properties/f/not"},
        {FIELD("'allOf':[{'type':'string'}]"), "bad-schema unsupported-keyword"},
        {FIELD("'type':['string','number']"), "bad-schema unsupported-keyword@/properties/f/type"},
        {FIELD("'anyOf':[{'type':'string'}]"), "bad-schema unsupported-keyword"},
        {FIELD("'anyOf':[{'type':'string'},{'type':'number'},{'type':'null'}]"), "bad-schema unsupported-keyword"},
        {FIELD("'anyOf':[{'type':'string'},{'const':'a'},{'type':'null'}]"), "bad-schema unsupported-keyword"},
        {FIELD("'anyOf':[{'type':'string'},{'type':'null'}],'oneOf':[{'type':'number'},{'type':'null'}]"), "bad-schema unsupported-keyword"},
        {FIELD("'anyOf':[{'anyOf':[{'type':'string'},{'type':'null'}]},{'type':'null'}]"), "bad-schema unsupported-keyword"},
        {FIELD("'type':'string','oneOf':[{'const':'a','title':'A','maxLength':0}]"), "bad-schema unsupported-keyword@/properties/f/oneOf/0/maxLength"},
        {FIELD("'type':'string','oneOf':[{'const':'a','title':'A'}],'enum':['b']"), "bad-schema unsupported-keyword@/properties/f/enum"},
        {FIELD("'type':'string','oneOf':[{'const':'a','title':'A'}],'enum':['a','b']"), "bad-schema unsupported-keyword"},
        {FIELD("'type':'string','oneOf':[{'const':'1','title':'A'}],'enum':[1]"), "bad-schema unsupported-keyword"},
        {FIELD("'type':'array','enum':['a']"), "bad-schema unsupported-keyword@/properties/f/enum"},
        {CHOICES(",'contains':{}"), "bad-schema unsupported-keyword@/properties/f/contains"},
        {FIELD("'type':'array','items':{'enum':['a'],'pattern':'b'}"), "bad-schema unsupported-keyword@/properties/f/items/pattern"},
        {FIELD("'type':'array','items':{'enum':['a'],'not':{}}"), "bad-schema unsupported-keyword"},
        {FIELD("'type':'string','oneOf':[{'const':'a','title':'A','not':{}}]"), "bad-schema unsupported-keyword@/properties/f/oneOf/0/not"},
        {FIELD("'type':'string','oneOf':[{'const':'true','title':'A'}],'enum':[true]"), "bad-schema unsupported-keyword"},
        {FIELD("'type':'string','oneOf':[{'const':'a','title':'A'},{'const':1,'title':'B'}],'enum':['b',1]"), "bad-schema unsupported-keyword"},
    };
    /* clang-format on */
    expect_schemas(cases, LENGTH(cases), &tolerant);
}

static void a_field_has_a_type_of_the_subset(void **state) {
    (void)state;
    /* clang-format off */
    static const schema_case cases[] = {
        {FORM("'f':true,'g':['string']"), "bad-schema unknown-type@/properties/f unknown-type@/properties/g"},
        {FIELD(""), "bad-schema unknown-type@/properties/f"},
        {FIELD("'tpye':'string'"), "bad-schema unknown-type@/properties/f/tpye"},
        {FIELD("'type':'strings'"), "bad-schema unknown-type@/properties/f/type"},
        {FIELD("'type':'string\\''"), "bad-schema unknown-type"},
        {FIELD("'type':'null'"), "bad-schema unknown-type"},
        {FIELD("'type':5"), "bad-schema unknown-type"},
        {FIELD("'type':{}"), "bad-schema unknown-type"},
        {FIELD("'type':[]"), "bad-schema unknown-type"},
        {FIELD("'enum':[1,2]"), "bad-schema unknown-type"},
        {FIELD("'enum':['a',1]"), "bad-schema unknown-type"},
    };
    /* clang-format on */
    expect_schemas(cases, LENGTH(cases), &tolerant);
}

static void a_keyword_has_a_value_of_its_own_type_and_sign(void **state) {
    (void)state;
    /* clang-format off */
    static const schema_case cases[] = {
        {FIELD("'type':'string','title':[]"), "bad-schema bad-keyword@/properties/f/title"},
        {FIELD("'type':'string','minLength':'1'"), "bad-schema bad-keyword"},
        {FIELD("'type':'string','minLength':-1"), "bad-schema bad-keyword"},
        {FIELD("'type':'string','maxLength':1.5"), "bad-schema bad-keyword"},
        {FIELD("'type':'string','enum':'a'"), "bad-schema bad-keyword"},
        {FIELD("'type':'string','enum':['a',1,2]"), "bad-schema bad-keyword@/properties/f/enum/1"},
        {FIELD("'type':'string','enum':[['a']]"), "bad-schema bad-keyword@/properties/f/enum/0"},
        {FIELD("'type':'string','enum':['a',null]"), "bad-schema bad-keyword@/properties/f/enum/1"},
        {FIELD("'type':'string','const':{}"), "bad-schema bad-keyword"},
        {FIELD("'type':'string','const':1,'enum':['a']"), "bad-schema bad-keyword"},
        {FIELD("'type':'string','enum':['a'],'enumNames':[1]"), "bad-schema bad-keyword"},
        {FIELD("'type':'string','oneOf':[{'const':'a','x-b':1},[]]"), "bad-schema bad-keyword@/properties/f/oneOf/1"},
        {FIELD("'type':'string','oneOf':[{'const':'a','title':'A','description':5}]"), "bad-schema bad-keyword"},
        {FIELD("'type':'string','oneOf':['a']"), "bad-schema bad-keyword@/properties/f/oneOf/0"},
        {FIELD("'type':'string','oneOf':[{'const':'a','title':1}]"), "bad-schema bad-keyword"},
        {FIELD("'type':'string','oneOf':[{'const':'a','title':'A','type':'number'}]"), "bad-schema bad-keyword"},
        {FIELD("'type':'string','oneOf':[{'const':'a','title':'A','type':'array'}]"), "bad-schema bad-keyword"},
        {FIELD("'type':'number','oneOf':[{'const':1.5,'title':'A','type':'integer'}]"), "bad-schema bad-keyword"},
        {FIELD("'type':'integer','enum':[1,1.5,2.5]"), "bad-schema bad-keyword@/properties/f/enum/1"},
        {FIELD("'type':'number','exclusiveMinimum':true"), "bad-schema bad-keyword"},
        {FIELD("'type':'number','multipleOf':0"), "bad-schema bad-keyword"},
        {FIELD("'type':'number','multipleOf':-2"), "bad-schema bad-keyword"},
        {CHOICES(",'uniqueItems':1"), "bad-schema bad-keyword"},
        {FIELD("'type':'integer','enum':['a']"), "bad-schema bad-keyword@/properties/f/enum/0"},
        {FIELD("'type':'string','enum':['a', 1]"), "bad-schema bad-keyword@/properties/f/enum/1"},
        {FIELD("'type':'string','oneOf':[{'const':'a','title':'A','type':'integer'}]"), "bad-schema bad-keyword"},
        {FIELD("'type':'string','oneOf':[{'const':'a','title':'A'},{'const':'b','title':'B','type':'null'}]"), "bad-schema bad-keyword"},
    };
    /* clang-format on */
    expect_schemas(cases, LENGTH(cases), &tolerant);
}

static void a_field_that_nothing_satisfies_is_refused(void **state) {
    (void)state;
    /* clang-format off */
    static const schema_case cases[] = {
        {FIELD("'type':'string','minLength':2,'maxLength':1"), "bad-schema unsatisfiable@/properties/f/minLength"},
        {FIELD("'type':'string','minLength':1e31,'maxLength':1e30"), "bad-schema unsatisfiable"},
        {FIELD("'type':'number','minimum':1.0000001,'maximum':1"), "bad-schema unsatisfiable"},
        {FIELD("'type':'number','exclusiveMinimum':1,'maximum':1"), "bad-schema unsatisfiable"},
        {FIELD("'type':'number','minimum':1,'maximum':5,'exclusiveMaximum':1"), "bad-schema unsatisfiable"},
        {FIELD("'type':'number','minimum':9,'exclusiveMinimum':1,'maximum':5"), "bad-schema unsatisfiable"},
        {FIELD("'type':'integer','exclusiveMinimum':1,'exclusiveMaximum':2"), "bad-schema unsatisfiable"},
        {FIELD("'type':'integer','minimum':-0.9,'maximum':-0.1"), "bad-schema unsatisfiable"},
        {FIELD("'type':'string','enum':[]"), "bad-schema unsatisfiable"},
        {FIELD("'type':'string','oneOf':[]"), "bad-schema unsatisfiable"},
        {FIELD("'type':'string','const':'b','enum':['a']"), "bad-schema unsatisfiable"},
        {FIELD("'type':'array','items':{'enum':[]}"), "bad-schema unsatisfiable"},
        {CHOICES(",'minItems':4"), "bad-schema unsatisfiable"},
        {CHOICES(",'minItems':2,'maxItems':1"), "bad-schema unsatisfiable"},
        {FIELD("'type':'array','minItems':2,'items':{'enum':['a','a']}"), "bad-schema unsatisfiable"},
        {FIELD("'type':'number','minimum':2,'maximum':1"), "bad-schema unsatisfiable"},
        {FIELD("'type':'number','minimum':1,'maximum':1,'exclusiveMaximum':1"), "bad-schema unsatisfiable"},
    };
    /* clang-format on */
    expect_schemas(cases, LENGTH(cases), &tolerant);
}

static void a_field_gets_only_the_first_error_that_fits(void **state) {
    (void)state;
    /* clang-format off */
    static const schema_case cases[] = {
        {FIELD("'title':1,'not':{},'type':'object'"), "bad-schema nested-field"},
        {FIELD("'title':1,'type':'array','not':{}"), "bad-schema unsupported-keyword"},
        {FIELD("'title':1,'type':'array'"), "bad-schema free-array"},
        {FIELD("'title':1,'type':'text'"), "bad-schema unknown-type"},
        {FIELD("'enum':[],'type':'string','minLength':-1"), "bad-schema bad-keyword"},
        {FIELD("'type':['string','null'],'enum':[],'format':'uuid'"), "bad-schema unsatisfiable"},
        {FIELD("'const':'b','enum':['a'],'type':'string','minLength':-1"), "bad-schema bad-keyword"},
        {FIELD("'type':'string','title':1,'description':1"), "bad-schema bad-keyword@/properties/f/title"},
    };
    /* clang-format on */
    expect_schemas(cases, LENGTH(cases), NULL);
}

static void a_name_may_not_repeat_in_an_object_that_is_read(void **state) {
    (void)state;
    /* clang-format off */
    static const schema_case cases[] = {
        {"{'type':'object','type':'object'}", "bad-json duplicate-key"},
        {FORM_AND("", "'x-a':1,'x-\\u0061':1"), "bad-json duplicate-key"},
        {FORM("'a':{'type':'string'},'b':1,'\\u0061':{'type':'string'}"), "bad-json duplicate-key@/properties/a"},
        {FIELD("'type':'string','title':1,'title':'T'"), "bad-json duplicate-key"},
        {FIELD("'type':'string','examples':[],'$comment':'','examples':[]"), "bad-json duplicate-key"},
        {FIELD("'type':'array','items':{},'items':{}"), "bad-json duplicate-key"},
        {FIELD("'type':'array','items':{'x':1,'x':1}"), "bad-json duplicate-key"},
        {FIELD("'oneOf':[{'const':'a','const':'b'}]"), "bad-json duplicate-key"},
        {FIELD("'oneOf':[{'const':'a','x-b':1,'x-b':1}]"), "bad-json duplicate-key"},
        {FORM_AND("'f':{'$ref':'#/$defs/A'}", "'$defs':{'A':{},'A':{}}"), "bad-json duplicate-key"},
        {FORM_AND("", "'x-\\u0061':1,'x-a':1"), "bad-json duplicate-key"},
    };
    /* clang-format on */
    expect_schemas(cases, LENGTH(cases), NULL);
}

static void a_schema_is_json_to_its_last_byte(void **state) {
    (void)state;
    /* clang-format off */
    static const schema_case cases[] = {
        {FORM("") "{}", "bad-json json-syntax"},
        {FIELD("'type':'string','enum':['a' 'b']"), "bad-json json-syntax"},
        {FIELD("'type':'string','enum':['a':'b']"), "bad-json json-syntax"},
    };
    /* clang-format on */
    expect_schemas(cases, LENGTH(cases), NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_subset_draws_no_diagnostic),
        cmocka_unit_test(the_root_is_an_object_schema),
        cmocka_unit_test(a_field_is_flat),
        cmocka_unit_test(a_constraint_that_is_not_enforced_is_refused),
        cmocka_unit_test(a_field_has_a_type_of_the_subset),
        cmocka_unit_test(a_keyword_has_a_value_of_its_own_type_and_sign),
        cmocka_unit_test(a_field_that_nothing_satisfies_is_refused),
        cmocka_unit_test(a_field_gets_only_the_first_error_that_fits),
        cmocka_unit_test(a_name_may_not_repeat_in_an_object_that_is_read),
        cmocka_unit_test(a_schema_is_json_to_its_last_byte),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
