/* Content and results against their form. */
#include "support/forms.h"

#define STRING(members) FIELD("'type':'string'" members)
#define NUMBER(members) FIELD("'type':'number'" members)
#define INTEGER(members) FIELD("'type':'integer'" members)
#define MUST_TICK FORM_AND("'f':{'type':'boolean','default':true}", "'required':['f']")

static const elicit_options engine = {.flags = ELICIT_TOLERANT, .match = match_prefix};

static void nothing_is_coerced(void **state) {
    (void)state;
    /* clang-format off */
    static const answer_case cases[] = {
        {STRING(""), "{'f':1}", "invalid type@/f"},
        {NUMBER(""), "{'f':'1'}", "invalid type"},
        {INTEGER(""), "{'f':true}", "invalid type"},
        {MUST_TICK, "{'f':'true'}", "invalid type"},
        {STRING(",'enum':['1']"), "{'f':1}", "invalid type"},
        {STRING(",'format':'date'"), "{'f':{'a':[]}}", "invalid type"},
        {CHOICES(""), "{'f':'a'}", "invalid type"},
        {CHOICES(""), "{'f':['a',1,[],null]}", "invalid type@/f/1 type@/f/2 type@/f/3"},
        {STRING(""), "{'f':null}", "invalid null-value@/f"},
        {STRING(""), "[]", "invalid type@"},
        {STRING(""), "null", "invalid type"},
        {STRING(",'format':'email'"), "{'f':['a@b.c']}", "invalid type"},
    };
    /* clang-format on */
    expect_answers(call_validate, cases, LENGTH(cases), NULL);
}

static void strings_count_and_compare_by_code_point(void **state) {
    (void)state;
    /* clang-format off */
    static const answer_case cases[] = {
        {STRING(",'minLength':2,'maxLength':2"), "{'f':'\xF0\x9F\x8D\x8B\\ud83c\\udf4b'}", "ok"},
        {STRING(",'minLength':2"), "{'f':'\xC3\xA9'}", "invalid min-length@/f"},
        {STRING(",'maxLength':1"), "{'f':'e\\u0301'}", "invalid max-length"},
        {STRING(",'maxLength':4294967297"), "{'f':'ab'}", "ok"},
        {STRING(",'format':'date'"), "{'f':'2028\\u002d02-29'}", "ok"},
        {STRING(",'format':'email','maxLength':3"), "{'f':'a@b.c'}", "invalid max-length"},
        {STRING(",'format':'email','minLength':9"), "{'f':'a'}", "invalid min-length format"},
        {STRING(",'enum':['\\u00e9/\\b\\f\\n\\r\\t']"), "{'f':'\xC3\xA9\\/\\u0008\\u000c\\u000A\\u000d\\u0009'}", "ok"},
        {STRING(",'enum':['a']"), "{'f':'a\\u0000'}", "invalid enum"},
        {STRING(",'enum':['a']"), "{'f':'A'}", "invalid enum"},
        {STRING(",'enum':['a','bb'],'minLength':2"), "{'f':'a'}", "invalid min-length"},
        {STRING(",'enum':['a','b'],'const':'b'"), "{'f':'a'}", "invalid enum"},
        {STRING(",'oneOf':[{'const':'a','title':'A'}]"), "{'f':'A'}", "invalid enum"},
        {FORM("'\\u00e9':{'type':'boolean'}"), "{'\xC3\xA9':true}", "ok"},
        {FORM("'\xC3\xA9':{'type':'boolean'}"), "{'\\u00e9':1}", "invalid type"},
        {STRING(",'format':'email','minLength':9"), "{'f':'a@b.c'}", "invalid min-length"},
        {STRING(",'const':'\xC2\x80\xE0\xA0\x80\xEE\x80\x80\xF0\x90\x80\x80\xF4\x8F\xBF\xBF'"), "{'f':'\\u0080\\u0800\\ue000\\ud800\\udc00\\udbff\\udfff'}", "ok"},
        {STRING(""), "{'f':'\\ud83cxudf4b'}", "bad-json json-encoding"},
        {STRING(""), "{'f':'\\u000g'}", "bad-json json-syntax"},
    };
    /* clang-format on */
    expect_answers(call_validate, cases, LENGTH(cases), NULL);
}

/* The option or name `\\n` is a backslash and a letter, which are also the bytes of the escape
 * `\n`. */
static void an_escape_is_never_matched_as_it_is_spelt(void **state) {
    (void)state;
    /* clang-format off */
    static const answer_case cases[] = {
        {STRING(",'enum':['\\\\n']"), "{'f':'\\\\n'}", "ok"},
        {STRING(",'enum':['\\\\n']"), "{'f':'\\n'}", "invalid enum@/f"},
        {FIELD("'type':'array','items':{'type':'string','enum':['\\\\n']}"), "{'f':['\\\\n']}", "ok"},
        {FIELD("'type':'array','items':{'type':'string','enum':['\\\\n']}"), "{'f':['\\n']}", "invalid enum@/f/0"},
        {FORM_AND("'\\\\n':{'type':'boolean'}", "'required':['\\\\n']"), "{'\\\\n':true}", "ok"},
        {FORM_AND("'\\\\n':{'type':'boolean'}", "'required':['\\\\n']"), "{'\\n':true}", "invalid required ~unknown-field"},
        {FORM_AND("'f':{'type':'boolean'},'\\\\n':{'type':'boolean'}", "'additionalProperties':false"), "{'\\n':true}", "invalid unknown-field"},
    };
    /* clang-format on */
    expect_answers(call_validate, cases, LENGTH(cases), NULL);
}

static void numbers_compare_exactly(void **state) {
    (void)state;
    /* clang-format off */
    static const answer_case cases[] = {
        {INTEGER(""), "{'f':5.0}", "ok"},
        {INTEGER(""), "{'f':1.5e1}", "ok"},
        {INTEGER(""), "{'f':1e99999999999999999999}", "ok"},
        {INTEGER(",'maximum':0"), "{'f':1.00000000000000000001}", "invalid type"},
        {INTEGER(",'minimum':1,'maximum':8"), "{'f':8}", "ok"},
        {INTEGER(",'minimum':1,'maximum':8"), "{'f':9}", "invalid maximum@/f"},
        {INTEGER(",'minimum':1,'maximum':8"), "{'f':0}", "invalid minimum"},
        {INTEGER(",'maximum':9007199254740992"), "{'f':9007199254740993}", "invalid maximum"},
        {INTEGER(",'minimum':9007199254740992"), "{'f':5}", "invalid minimum"},
        {INTEGER(",'maximum':-1e13"), "{'f':5}", "invalid maximum"},
        {INTEGER(",'maximum':1e11"), "{'f':100000000001}", "invalid maximum"},
        {NUMBER(",'minimum':0"), "{'f':-0.0}", "ok"},
        {NUMBER(",'minimum':0.0000001"), "{'f':0}", "invalid minimum"},
        {NUMBER(",'exclusiveMinimum':0"), "{'f':0}", "invalid minimum"},
        {NUMBER(",'exclusiveMinimum':0"), "{'f':1e-400}", "ok"},
        {NUMBER(",'exclusiveMaximum':1,'maximum':2"), "{'f':1.0}", "invalid maximum"},
        {NUMBER(",'exclusiveMaximum':2,'maximum':1"), "{'f':2}", "invalid maximum maximum"},
        {NUMBER(",'exclusiveMinimum':1,'minimum':2"), "{'f':1.5}", "invalid minimum"},
        {NUMBER(",'multipleOf':0.01"), "{'f':19.99}", "ok"},
        {NUMBER(",'multipleOf':0.01"), "{'f':19.991}", "invalid multiple-of"},
        {INTEGER(",'enum':[10,-0]"), "{'f':1e1}", "ok"},
        {INTEGER(",'enum':[10,-0]"), "{'f':0.0}", "ok"},
        {INTEGER(",'enum':[10,-0]"), "{'f':-10}", "invalid enum"},
        {FIELD("'type':'boolean','const':true"), "{'f':false}", "invalid enum"},
        {FIELD("'type':['integer','null'],'enum':[null,1]"), "{'f':1}", "ok"},
        {INTEGER(""), "{'f':1.5}", "invalid type"},
        {NUMBER(",'maximum':8"), "{'f':1e1}", "invalid maximum"},
        {INTEGER(",'maximum':8"), "{'f':18446744073709551616}", "invalid maximum"},
        {NUMBER(",'exclusiveMinimum':5"), "{'f':1}", "invalid minimum"},
        {NUMBER(",'exclusiveMaximum':5,'maximum':1"), "{'f':3}", "invalid maximum"},
        {NUMBER(",'exclusiveMaximum':1,'maximum':5"), "{'f':3}", "invalid maximum"},
    };
    /* clang-format on */
    expect_answers(call_validate, cases, LENGTH(cases), &engine);
}

static void choices_are_options_and_are_counted(void **state) {
    (void)state;
    /* clang-format off */
    static const answer_case cases[] = {
        {CHOICES(""), "{'f':[]}", "ok"},
        {CHOICES(""), "{'f':[ 'c' , '\\u0061' ]}", "ok"},
        {CHOICES(",'minItems':1"), "{'f':[]}", "invalid min-items@/f"},
        {CHOICES(",'maxItems':1"), "{'f':['a','d']}", "invalid max-items@/f enum@/f/1"},
        {CHOICES(""), "{'f':['a','b','\\u0061']}", "ok ~duplicate-choice@/f/2"},
        {CHOICES(",'uniqueItems':true"), "{'f':['a','a']}", "invalid duplicate-choice"},
    };
    /* clang-format on */
    expect_answers(call_validate, cases, LENGTH(cases), NULL);
}

static void a_pattern_that_was_not_evaluated_is_never_ok(void **state) {
    (void)state;
    /* clang-format off */
    static const answer_case cases[] = {
        {STRING(",'pattern':'\\u0061b'"), "{'f':'a\\u0062c'}", "ok"},
        {STRING(",'pattern':'a'"), "{'f':'b'}", "invalid pattern@/f"},
        {STRING(",'pattern':'?'"), "{'f':'b'}", "unchecked ~pattern-unchecked@/f"},
        {STRING(",'pattern':'?'"), "{}", "ok"},
        {STRING(",'pattern':'?','maxLength':0"), "{'f':'b'}", "invalid max-length ~pattern-unchecked"},
    };
    /* clang-format on */
    const answer_case no_engine = {STRING(",'pattern':''"), "{'f':''}",
                                   "unchecked ~pattern-unchecked"};
    expect_answers(call_validate, cases, LENGTH(cases), &engine);
    expect_answers(call_validate, &no_engine, 1, NULL);
}

static void one_count_of_work_covers_a_whole_validation(void **state) {
    (void)state;
    uint64_t work = 0;
    const elicit_schema *const schema =
        compiled(FORM("'a':{'type':'string','pattern':''},'b':{'type':'string','pattern':''}"),
                 &(elicit_options){.match = match_prefix, .match_context = &work});
    for (int i = 0; i < 2; i++) {
        assert_int_equal(elicit_validate(schema, quoted("{'a':'','b':''}"), spare_arena(), NULL),
                         ELICIT_OK);
        assert_int_equal(work, 2);
    }
}

static void fields_are_required_unknown_or_confusable(void **state) {
    (void)state;
    /* clang-format off */
    static const answer_case cases[] = {
        {MUST_TICK, "{}", "invalid required@"},
        {MUST_TICK, "{'f':null}", "invalid null-value"},
        {MUST_TICK, "{'g':1,'f':true,'h':['a'],'i':''}", "ok ~unknown-field@/g ~unknown-field@/h ~unknown-field@/i"},
        {FORM(""), "{'g':{}}", "invalid type ~unknown-field"},
        {FORM(""), "{'g':['a',[1]]}", "invalid type ~unknown-field"},
        {FORM(""), "{'g':null}", "invalid null-value ~unknown-field"},
        {FORM_AND("", "'additionalProperties':false"), "{'g':1}", "invalid unknown-field@/g"},
        {MUST_TICK, "{'F':1,'f':true}", "invalid confusable-field@/F"},
        {MUST_TICK, "{'f':true,'F\\u0000x':1}", "invalid confusable-field"},
        {FORM("'Ab':{'type':'boolean'},'aB':{'type':'boolean'}"), "{'aB':true,'Ab':true}", "ok"},
        {FORM("'\xC3\xA9':{'type':'boolean'}"), "{'\xC3\x89':1}", "ok ~unknown-field"},
        {MUST_TICK, "{'f':true,'\\u0066':true}", "bad-json duplicate-key"},
        {MUST_TICK, "{'g':1,'f':1,'\\u0067':1}", "bad-json duplicate-key"},
        {MUST_TICK, "{'f':1,}", "bad-json json-syntax"},
        {MUST_TICK, "{'f':true}{'f':1}", "bad-json json-syntax"},
        {MUST_TICK, "{'g':1:'f':true}", "bad-json json-syntax"},
        {MUST_TICK, "{'g':1,,'f':true}", "bad-json json-syntax"},
        {MUST_TICK, "{'g':1, 1:true}", "bad-json json-syntax"},
        {MUST_TICK, "{'f':\ftrue}", "bad-json json-syntax"},
        {MUST_TICK, "{'f':true}\f", "bad-json json-syntax"},
        {MUST_TICK, "{'g':'\\n','h':1, 1 :true,'f':true}", "bad-json json-syntax"},
        {MUST_TICK, "{'g':'\\n', 1 :true,'f':true}", "bad-json json-syntax"},
    };
    /* clang-format on */
    expect_answers(call_validate, cases, LENGTH(cases), NULL);
}

static void flags_close_a_form_and_let_null_stand_for_absent(void **state) {
    (void)state;
    /* clang-format off */
    static const answer_case cases[] = {
        {STRING(""), "{'f':null,'g':null}", "ok"},
        {STRING(""), "{'g':1}", "invalid unknown-field"},
        {STRING(""), "{'F':null}", "invalid confusable-field"},
        {STRING(""), "{'f':null,'f':'a'}", "bad-json duplicate-key"},
        {MUST_TICK, "{'f':null}", "invalid required"},
    };
    /* clang-format on */
    expect_answers(call_validate, cases, LENGTH(cases),
                   &(elicit_options){.flags = ELICIT_CLOSED | ELICIT_NULL_IS_ABSENT});
}

static void only_an_accept_has_its_content_checked(void **state) {
    (void)state;
    /* clang-format off */
    static const answer_case cases[] = {
        {MUST_TICK, "{'action':'accept','content':{'f':true},'_meta':{'a':[{}]}}", "ok"},
        {MUST_TICK, "{'content':{'f':1},'\\u0061ction':'\\u0061ccept'}", "invalid type@/content/f"},
        {MUST_TICK, "{'action':'accept','content':{}}", "invalid required@/content"},
        {MUST_TICK, "{'action':'accept','content':null}", "invalid required"},
        {MUST_TICK, "{'action':'accept'}", "invalid required@"},
        {MUST_TICK, "{'action':'accept','content':[]}", "invalid type@/content"},
        {STRING(""), "{'action':'accept'}", "ok"},
        {STRING(",'pattern':'a'"), "{'action':'accept','content':{'f':'\\n'}}", "unchecked ~pattern-unchecked"},
        {CHOICES(""), "{'action':'accept','content':{'g':1,'f':['c','b','a']}}", "ok ~unknown-field"},
        {STRING(""), "{'action':'accept','Content':{'f':1}}", "invalid confusable-field@/Content"},
        {STRING(""), "{'action\\u0000':'accept','action':'decline'}", "invalid confusable-field"},
        {MUST_TICK, "{'action':'decline'}", "ok"},
        {MUST_TICK, "{'action':'cancel','content':null}", "ok"},
        {MUST_TICK, "{'content':{ },'action':'cancel'}", "ok"},
        {MUST_TICK, "{'action':'decline','content':{'f':1}}", "ok ~unexpected-content@/content"},
        {MUST_TICK, "{'action':'decline','content':1}", "ok ~unexpected-content"},
        {MUST_TICK, "{'action':'Accept','content':{'f':1}}", "invalid bad-action@/action"},
        {MUST_TICK, "{'action':['accept']}", "invalid bad-action"},
        {MUST_TICK, "{'content':{'f':true}}", "invalid bad-action@"},
        {MUST_TICK, "'accept'", "invalid type"},
        {MUST_TICK, "{'action':'decline','action':'accept'}", "bad-json duplicate-key"},
        {MUST_TICK, "{'action':'decline','a':1,'a':1}", "bad-json duplicate-key"},
        {MUST_TICK, "{'action':'decline'} x", "bad-json json-syntax"},
        {MUST_TICK, "{'action':'decline','a name with an escape\\n, which is far longer than the room for any word of the protocol':1}", "ok"},
    };
    /* clang-format on */
    expect_answers(call_validate_result, cases, LENGTH(cases), NULL);
}

static void a_large_form_keeps_track_of_every_field_and_option(void **state) {
    (void)state;
    enum {
        COUNT = 300
    };
    growing schema = {0};
    growing answer = {0};
    grow(&schema, "{'type':'object','required':['f63','f64','f299'],'properties':{", 1);
    grow(&answer, "{", 1);
    for (size_t i = 0; i < COUNT; i++) {
        grow_number(&schema, "'f", i, "':{'type':'integer'},");
        grow_number(&answer, "'f", COUNT - 1 - i, "':1,");
    }
    grow(&schema, "'all':{'type':'array','items':{'type':'string','enum':['last'", 1);
    grow(&answer, "'all':['o299'", 1);
    for (size_t i = 0; i < COUNT; i++) {
        grow_number(&schema, ",'o", i, "'");
        grow_number(&answer, ",'o", i, "'");
    }
    grow(&schema, "]}}}}", 1);
    grow(&answer, "]}", 1);
    const answer_case cases[] = {
        {schema.bytes, answer.bytes, "ok ~duplicate-choice@/all/300"},
        {schema.bytes, "{'f64':1}", "invalid required required"},
    };
    expect_answers(call_validate, cases, LENGTH(cases), NULL);
    grow_free(&schema);
    grow_free(&answer);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_is_coerced),
        cmocka_unit_test(strings_count_and_compare_by_code_point),
        cmocka_unit_test(an_escape_is_never_matched_as_it_is_spelt),
        cmocka_unit_test(numbers_compare_exactly),
        cmocka_unit_test(choices_are_options_and_are_counted),
        cmocka_unit_test(a_pattern_that_was_not_evaluated_is_never_ok),
        cmocka_unit_test(one_count_of_work_covers_a_whole_validation),
        cmocka_unit_test(fields_are_required_unknown_or_confusable),
        cmocka_unit_test(flags_close_a_form_and_let_null_stand_for_absent),
        cmocka_unit_test(only_an_accept_has_its_content_checked),
        cmocka_unit_test(a_large_form_keeps_track_of_every_field_and_option),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
