/* Walks through a form, and the bases and traits in labels. */
#include "labels.h"

static generated answer;

enum {
    RESULT = ELICIT_GENERATE_RESULT,
    INVALID = ELICIT_GENERATE_INVALID
};

/* Leaves the case that is spelt so, with single quotes for double ones, in `answer`. */
static bool walk_reaches(const elicit_schema *schema, uint32_t flags, uint32_t avoided,
                         const char *document) {
    char wanted[256];
    (void)snprintf(wanted, sizeof wanted, "%s", document);
    for (char *quote = wanted; (quote = strchr(quote, '\'')) != NULL;) {
        *quote = '"';
    }
    elicit_source walk = elicit_source_walk();
    elicit_source_avoid(&walk, avoided);
    do {
        assert_int_equal(checked_answer(&answer, &walk, flags, schema), ELICIT_OK);
    } while (answer.text[0] != '\0' && strcmp(answer.text, wanted) != 0);
    return answer.text[0] != '\0';
}

static void a_walk_has_each_case_with_its_traits_unless_they_are_avoided(void **state) {
#define TRAIT(name) ELICIT_TRAIT_##name
    static const struct {
        const char *field;
        const char *document;
        uint32_t flags;
        uint32_t traits;
    } rows[] = {
        {"'type':'integer','minimum':1,'maximum':8", "{'f':1}", 0, 0},
        {"'type':'integer','minimum':1,'maximum':8", "{'f':8}", 0, 0},
        {"'type':'integer','minimum':1,'maximum':8", "{'f':0}", INVALID, 0},
        {"'type':'integer','minimum':1,'maximum':8", "{'f':9}", INVALID, 0},
        {"'type':'number','maximum':8", "{'f':8.01}", INVALID, 0},
        {"'type':'integer'", "{'f':0.5}", INVALID, 0},
        {"'type':'integer'", "{'f':'1'}", INVALID, TRAIT(COERCIBLE)},
        {"'type':'integer'", "{'f':null}", INVALID, 0},
        {"'type':'integer'", "{'f':-0}", 0, TRAIT(NUMBER_NOTATION)},
        {"'type':'integer','maximum':9007199254740991", "{'f':9007199254740991}", 0, 0},
        {"'type':'integer'", "{'f':9007199254740993}", 0, TRAIT(BEYOND_DOUBLE)},
        {"'type':'number','multipleOf':0.25,'maximum':0.75", "{'f':0.75}", 0, 0},
        {"'type':'number','multipleOf':0.1,'maximum':0.3", "{'f':0.3}", 0, TRAIT(INEXACT_MULTIPLE)},
        {"'type':'boolean'", "{'f':false}", 0, 0},
        {"'type':'boolean'", "{}", INVALID, 0},
        {"'type':'boolean','default':true", "{}", INVALID, TRAIT(MISSING_DEFAULT)},
        {"'type':'boolean'", "{'f':true,'F':'unchecked'}", INVALID, TRAIT(EXTRA_FIELD)},
        {"'type':'string','maxLength':2", "{'f':''}", 0, 0},
        {"'type':'string','maxLength':2", "{'f':'abe'}", INVALID, 0},
        {"'type':'string','maxLength':1", "{'f':' '}", 0, TRAIT(AWKWARD_TEXT)},
        {"'type':'string','maxLength':1", "{'f':'\xF0\x9F\x98\x80'}", 0, TRAIT(ASTRAL)},
        {"'type':'string','format':'email'", "{'f':'a+a@example.com'}", 0, 0},
        {"'type':'string','format':'email'", "{'f':'a@[192.0.2.1]'}", 0, TRAIT(UNUSUAL_MAILBOX)},
        {"'type':'string','format':'uri'", "{'f':'urn:example:a'}", 0, TRAIT(UNUSUAL_URI)},
        {"'type':'string','format':'date'", "{'f':'2024-02-29'}", 0, 0},
        {"'type':'string','format':'date'", "{'f':'0000-01-01'}", 0, TRAIT(UNUSUAL_DATE)},
        {"'type':'string','format':'date'", "{'f':'2026-1-1'}", INVALID, TRAIT(LOOSE_FORMAT)},
        {"'type':'string','format':'date-time'", "{'f':'2016-12-31T23:59:60Z'}", 0,
         TRAIT(LEAP_SECOND)},
        {"'type':'string','format':'date-time'", "{'f':'2026-01-01T00:00:00+05:45'}", 0,
         TRAIT(UTC_OFFSET)},
        {"'type':'string','enum':['a',' ','c']", "{'f':' '}", 0, 0},
        {"'type':'string','oneOf':[{'const':'a','title':'Apple'}]", "{'f':'Apple'}", INVALID, 0},
        {"'type':'array','items':{'type':'string','enum':['a','b']}", "{'f':['a','b']}", 0, 0},
        {"'type':'array','items':{'type':'string','enum':['a','b']}", "{'f':['A']}", INVALID, 0},
        {"'type':'array','items':{'type':'string','enum':['a']},'uniqueItems':true",
         "{'f':['a','a']}", INVALID, TRAIT(REPEATED_CHOICE)},
        {"'type':'boolean'", "{'action':'decline','content':{'f':true}}", RESULT, 0},
        {"'type':'boolean'", "{'action':'accept'}", RESULT | INVALID, 0},
        {"'type':'boolean'", "{'action':'accept','content':null}", RESULT | INVALID, 0},
        {"'type':'boolean'", "{'content':{'f':true}}", RESULT | INVALID, 0},
    };
#undef TRAIT
    (void)state;
    for (size_t i = 0; i < LENGTH_OF(rows); i++) {
        const elicit_schema *schema = compile_field(rows[i].field, NULL);
        const uint32_t traits = rows[i].traits;
        if (!walk_reaches(schema, rows[i].flags, ~traits, rows[i].document) ||
            answer.label.traits != traits ||
            (traits != 0 && walk_reaches(schema, rows[i].flags, traits, rows[i].document))) {
            fail_msg("%s with %s", rows[i].document, rows[i].field);
        }
    }
}

static void a_label_says_who_makes_the_rule(void **state) {
    static const struct {
        const char *field;
        const char *document;
        uint32_t options;
        elicit_basis basis;
    } rows[] = {
        {"'type':'boolean'", "{'f':null}", 0, ELICIT_BASIS_JSON_SCHEMA},
        {"'type':['boolean','null']", "{'f':null}", ELICIT_TOLERANT, ELICIT_BASIS_PROTOCOL},
        {"'type':'boolean'", "{'f':true,'+extra':{}}", 0, ELICIT_BASIS_PROTOCOL},
        {"'type':'boolean'", "{'f':true,'+extra':true}", ELICIT_CLOSED, ELICIT_BASIS_HARDENING},
        {"'type':'boolean'", "{'f':true,'F':'unchecked'}", 0, ELICIT_BASIS_HARDENING},
    };
    (void)state;
    for (size_t i = 0; i < LENGTH_OF(rows); i++) {
        const elicit_options options = {.flags = rows[i].options};
        assert_true(
            walk_reaches(compile_field(rows[i].field, &options), INVALID, 0, rows[i].document));
        assert_int_equal(answer.label.basis, rows[i].basis);
    }
}

static void a_case_holds_the_required_fields_and_the_one_that_it_is_about(void **state) {
    const elicit_schema *schema = compile_form(
        "{\"type\":\"object\",\"required\":[\"b\"],\"properties\":{\"a\":{\"type\":\"boolean\"},"
        "\"b\":{\"type\":\"integer\",\"minimum\":5},\"c\":{\"type\":\"boolean\"}}}",
        NULL);
    (void)state;
    assert_true(walk_reaches(schema, 0, 0, "{'b':6}"));
    assert_true(walk_reaches(schema, 0, 0, "{'a':true,'b':6,'c':true}"));
    assert_true(walk_reaches(schema, 0, 0, "{'b':6,'c':false}"));
    assert_int_equal(answer.label.field, 2);
}

static void a_trait_that_a_required_field_needs_is_given_and_labelled(void **state) {
    static const struct {
        const char *field;
        uint32_t traits;
    } rows[] = {
        {"'type':'string','format':'email','maxLength':5", ELICIT_TRAIT_UNUSUAL_MAILBOX},
        {"'type':'string','minLength':300", ELICIT_TRAIT_LONG_TEXT},
        {"'type':'integer','minimum':10000000000000000,'maximum':10000000000000009",
         ELICIT_TRAIT_BEYOND_DOUBLE},
    };
    (void)state;
    for (size_t i = 0; i < LENGTH_OF(rows); i++) {
        const elicit_schema *schema = compile_field(rows[i].field, NULL);
        for (uint32_t index = 0; index < 30; index++) {
            elicit_source source = index == 0 ? elicit_source_walk() : elicit_source_seed(1, index);
            elicit_source_avoid(&source, ELICIT_ALL_TRAITS);
            assert_int_equal(checked_answer(&answer, &source, 0, schema), ELICIT_OK);
            assert_int_equal(answer.label.traits, rows[i].traits);
        }
    }
}

/* The codes, as bits, that a whole walk breaks. */
static uint64_t codes_of_walk(const elicit_schema *schema, uint32_t flags) {
    elicit_source walk = elicit_source_walk();
    uint64_t codes = 0;
    for (;;) {
        assert_int_equal(checked_answer(&answer, &walk, flags, schema), ELICIT_OK);
        if (answer.text[0] == '\0') {
            return codes;
        }
        codes |= UINT64_C(1) << answer.label.code;
    }
}

static void a_walk_breaks_every_rule_that_chance_does(void **state) {
    static generated form;
    (void)state;
    for (uint32_t index = 0; index < 150; index++) {
        elicit_source source = elicit_source_seed(17, index);
        assert_int_equal(
            elicit_generate_schema(&source, 0, NULL, NULL, form.text, sizeof form.text, NULL),
            ELICIT_OK);
        if (strstr(form.text, "\"pattern\"") == NULL) {
            const elicit_schema *schema = compile_form(form.text, NULL);
            assert_int_equal(codes_of_walk(schema, RESULT), CODE_BIT(NONE));
            if ((codes_of_answers(schema, INVALID | RESULT, 60) &
                 ~codes_of_walk(schema, INVALID | RESULT)) != 0) {
                fail_msg("%s", form.text);
            }
        }
    }
}

static void a_walk_stays_put_on_a_short_buffer_and_is_only_for_answers(void **state) {
    const elicit_schema *schema = compile_field("'type':'boolean'", NULL);
    elicit_source walk = elicit_source_walk();
    char *const text = answer.text;
    (void)state;
    assert_int_equal(elicit_generate_schema(&walk, 0, NULL, NULL, text, 100, NULL),
                     ELICIT_BAD_ARGUMENT);
    assert_int_equal(elicit_generate_request(&walk, 0, 1, NULL, NULL, text, 100, NULL),
                     ELICIT_BAD_ARGUMENT);
    assert_int_equal(elicit_generate_response(&walk, INVALID, 7, schema, NULL, text, 9, NULL),
                     ELICIT_NO_MEMORY);
    assert_int_equal(elicit_generate_response(&walk, INVALID, 7, schema, NULL, text, 100, NULL),
                     ELICIT_OK);
    assert_string_equal(text, "{\"jsonrpc\":\"2.0\",\"id\":7,\"result\":{\"action\":\"accept\","
                              "\"content\":{\"f\":\"text\"}}}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walk_has_each_case_with_its_traits_unless_they_are_avoided),
        cmocka_unit_test(a_label_says_who_makes_the_rule),
        cmocka_unit_test(a_case_holds_the_required_fields_and_the_one_that_it_is_about),
        cmocka_unit_test(a_trait_that_a_required_field_needs_is_given_and_labelled),
        cmocka_unit_test(a_walk_breaks_every_rule_that_chance_does),
        cmocka_unit_test(a_walk_stays_put_on_a_short_buffer_and_is_only_for_answers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
