/* The rewrite into the strict subset, and the correction of one member. */
#include "support/forms.h"

typedef struct rewrite_case {
    const char *schema;
    const char *rewritten;
    const char *outcome;
} rewrite_case;

static char output[1024];

static elicit_status call_rewrite(const void *subject, elicit_text json, elicit_arena *arena,
                                  elicit_report *report) {
    const elicit_status status =
        elicit_rewrite(json, subject, arena, report, output, sizeof output, NULL);
    assert_int_equal(output[0] != '\0', status == ELICIT_OK);
    assert_int_equal(elicit_arena_mark(arena), 0);
    return status;
}

/* What comes out has no error, and a second rewrite leaves it as it is. */
static void expect_rewrites(const rewrite_case *cases, size_t count, elicit_revision revision) {
    const elicit_options options = {.revision = revision};
    for (size_t i = 0; i < count; i++) {
        const elicit_text json = quoted(cases[i].schema);
        const elicit_text expected = quoted(cases[i].rewritten);
        expect_outcome(call_rewrite, &options, json, json, cases[i].outcome);
        assert_string_equal(output, expected.ptr);
        if (expected.len != 0) {
            assert_int_equal(call_compile(&options, expected, spare_arena(), NULL), ELICIT_OK);
            expect_outcome(call_rewrite, &options, expected, expected, "ok");
            assert_string_equal(output, expected.ptr);
        }
    }
}

static void near_misses_are_mended_and_reported(void **state) {
    (void)state;
    /* clang-format off */
    static const rewrite_case cases[] = {
        {FIELD("'anyOf':[{'type':'string','maxLength':5},{'type':'null'}],'default':null,'title':'T'"), FIELD("'type':'string','title':'T','maxLength':5"), "ok ~nullable"},
        {FIELD("'enum':['a',null,'\\u0061','b']"), FIELD("'type':'string','enum':['a','b']"), "ok ~missing-type ~nullable ~duplicate-option"},
        {FIELD("'type':'string','format':'password'"), FIELD("'type':'string'"), "ok ~unknown-format ~secret-field"},
        {"{'type':'object','title':'T'}", FORM(""), "ok ~missing-properties ~root-annotation"},
        {FIELD("'type':'string','format':'uuid','minimum':1,'default':1"), FIELD("'type':'string'"), "ok ~unknown-format ~misplaced-keyword ~bad-default"},
        {FIELD("'type':'string','anyOf':[{'type':'string','const':'a'}]"), FIELD("'type':'string','enum':['a']"), "ok ~option-shape"},
        {FIELD("'type':'string','enum':['a','b'],'enumNames':['A']"), FIELD("'type':'string','enum':['a','b']"), "ok ~label-count"},
        {FIELD("'type':'array','items':{'oneOf':[{'type':'null'},{'const':'a','x-i':1},{'const':'a'},{'const':'b'}]}"), FIELD("'type':'array','items':{'anyOf':[{'const':'a','title':'a','x-i':1},{'const':'b','title':'b'}]}"), "ok ~option-shape ~nullable ~duplicate-option"},
        {FORM_AND("'f':{'type':'array','items':{'$ref':'#/$defs/E','x-a':1}}", "'$defs':{'E':{'type':'string','title':'E','enum':['a'],'x-\\u0061':2,'x-b':[ 3 ]}}"), FIELD("'type':'array','items':{'type':'string','title':'E','enum':['a'],'x-a':1,'x-b':[3]}"), "ok ~ref ~rewritten"},
        {FIELD("'type':'array','items':{'type':'string','const':'a'}"), FIELD("'type':'array','items':{'type':'string','const':'a','enum':['a']}"), "ok ~rewritten"},
        {FORM_AND("'f':{'type':'string','title':null,'not':null,'contains':null,'x-a':null}", "'required':null,'additionalProperties':null"), FIELD("'type':'string','x-a':null"), "ok ~bad-keyword ~misplaced-keyword ~bad-keyword ~bad-keyword"},
        {FIELD("'type':'string','oneOf':[{'const':'a','title':'A','description':null}]"), FIELD("'type':'string','oneOf':[{'const':'a','title':'A'}]"), "ok ~bad-keyword"},
        {"{'type':'object','properties':[]}", FORM(""), "ok ~bad-keyword"},
        {FIELD("'type':'string','minProperties':1,'maxProperties':1,'$defs':{}"), FIELD("'type':'string'"), "ok ~misplaced-keyword ~rewritten ~rewritten"},
        {FORM_AND("'f':{'type':'boolean'}", "'required':['f','\\u0066'],'definitions':{}"), FORM_AND("'f':{'type':'boolean'}", "'required':['f']"), "ok ~rewritten ~rewritten"},
    };
    /* clang-format on */
    expect_rewrites(cases, LENGTH(cases), ELICIT_REVISION_DEFAULT);
}

static void constraints_and_annotations_stay(void **state) {
    (void)state;
#define UNCHANGED(schema)                                                                          \
    { schema, schema, "ok" }
    /* clang-format off */
    static const rewrite_case cases[] = {
        UNCHANGED(FORM("'password':{'type':'string','description':'www.example.com\\u202e','format':'uri','pattern':'\\\\d','odd':1}")),
        UNCHANGED(FIELD("'type':'integer','const':1e0,'enum':[1,2],'exclusiveMinimum':0,'multipleOf':1,'default':1,'examples':[1]")),
        UNCHANGED(CHOICES(",'minItems':1,'uniqueItems':true,'default':['a']")),
        UNCHANGED(FORM_AND("", "'$schema':'s','additionalProperties':false,'x-a':{'b':' '},'default':{}")),
        UNCHANGED(FIELD("'type':'string','$id':'a:b'")),
    };
    /* clang-format on */
    expect_rewrites(cases, LENGTH(cases), ELICIT_REVISION_DEFAULT);
}

static void labels_become_titled_options_after_the_first_revision(void **state) {
    (void)state;
    /* clang-format off */
    static const rewrite_case cases[] = {
        {FIELD("'type':'string','enum':['a','b'],'enumNames':['A','\\'']"), FIELD("'type':'string','oneOf':[{'const':'a','title':'A'},{'const':'b','title':'\\''}]"), "ok ~legacy-enum-names"},
        {FIELD("'type':'array','items':{'type':'string','enum':['a'],'enumNames':['A']}"), FIELD("'type':'array','items':{'type':'string','anyOf':[{'const':'a','title':'A'}]}"), "ok ~legacy-enum-names"},
        {FIELD("'type':'integer','oneOf':[{'const':1,'title':'One'},{'const':2}],'enum':[1,2]"), FIELD("'type':'integer','oneOf':[{'const':1,'title':'One'},{'const':2,'title':'2'}]"), "ok ~option-shape ~rewritten"},
    };
    /* clang-format on */
    expect_rewrites(cases, LENGTH(cases), ELICIT_REVISION_2025_11_25);
}

static void the_first_revision_gets_labels_and_no_multiple_choice(void **state) {
    (void)state;
    /* clang-format off */
    static const rewrite_case cases[] = {
        {FIELD("'type':'string','oneOf':[{'const':'a','title':'A','x-i':1}]"), FIELD("'type':'string','enum':['a'],'enumNames':['A']"), "ok ~newer-feature ~rewritten"},
        {CHOICES(""), "", "bad-schema ~newer-feature newer-feature"},
        {FIELD("'type':'object'"), "", "bad-schema nested-field"},
        {FORM("") "]", "", "bad-json json-syntax"},
    };
    /* clang-format on */
    expect_rewrites(cases, LENGTH(cases), ELICIT_REVISION_2025_06_18);
}

static void a_short_buffer_is_left_empty_and_told_the_size(void **state) {
    (void)state;
    size_t needed = 0;
    assert_int_equal(
        elicit_rewrite(quoted(FORM("")), NULL, spare_arena(), NULL, output, 9, &needed),
        ELICIT_NO_MEMORY);
    assert_string_equal(output, "");
    assert_int_equal(needed, sizeof FORM(""));
}

static void a_near_miss_comes_with_its_corrected_member(void **state) {
    (void)state;
    /* clang-format off */
    static const struct { const char *schema; size_t diagnostic; const char *member; } cases[] = {
        {FORM("'a':{},'b':{'type':'boolean'},'c':{'type':['string','null']},'d':{}"), 1, "'c':{'type':'string'}"},
        {FORM_AND("'f':{'$ref':'#/$defs/N'}", "'$defs':{'N':{'type':'number'}}"), 0, "'f':{'type':'number'}"},
        {"{'type':'object'}", 0, "'properties':{}"},
        {"{'type':'object','properties':[]}", 0, "'properties':{}"},
        {FIELD("'type':'string','title':null"), 0, "'f':{'type':'string'}"},
        {FORM_AND("", "'required':null"), 0, ""},
        {FIELD(""), 0, ""},
        {CHOICES(""), 0, ""},
        {FORM_AND("", "'title':''"), 0, ""},
    };
    /* clang-format on */
    const elicit_options options = {.revision = ELICIT_REVISION_2025_06_18};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        const elicit_text json = quoted(cases[i].schema);
        elicit_diagnostic found[4];
        elicit_report report = elicit_report_init(found, LENGTH(found));
        call_compile(&options, json, spare_arena(), &report);
        assert_int_equal(elicit_suggest(&found[cases[i].diagnostic], json, &options, spare_arena(),
                                        output, sizeof output, NULL),
                         cases[i].member[0] != '\0' ? ELICIT_OK : ELICIT_BAD_SCHEMA);
        assert_string_equal(output, quoted(cases[i].member).ptr);
    }
}

static void output_that_would_be_past_a_limit_is_refused(void **state) {
    (void)state;
#define UNTITLED FIELD("'type':'string','oneOf':[{'const':'a'},{'const':'b','title':'B'}]")
#define LABELLED FIELD("'type':'string','enum':['a'],'enumNames':['A']")
#define OPTION_MOVED_DOWN                                                                          \
    FORM_AND("'f':{'type':'array','items':{'$ref':'#/$defs/E'}}",                                  \
             "'$defs':{'E':{'anyOf':[{'const':'a','title':'A','x-a':['[[']}]}}")
#define MOVED_DOWN                                                                                 \
    FORM_AND("'f':{'type':'array','items':{'$ref':'#/$defs/E'}}",                                  \
             "'$defs':{'E':{'type':'string','enum':['a'],'x-a':[[]]}}")
    /* clang-format off */
    static const struct { const char *schema; elicit_options options; elicit_status status; } cases[] = {
        {UNTITLED, {.max_bytes = sizeof UNTITLED - 1 + sizeof ",'title':'a'" - 1}, ELICIT_OK},
        {UNTITLED, {.max_bytes = sizeof UNTITLED - 1 + sizeof ",'title':'a'" - 2}, ELICIT_LIMIT},
        {"{'type':'object'}", {.max_depth = 2}, ELICIT_OK},
        {"{'type':'object'}", {.max_depth = 1}, ELICIT_LIMIT},
        {LABELLED, {.max_depth = 5}, ELICIT_OK},
        {LABELLED, {.max_depth = 4}, ELICIT_LIMIT},
        {OPTION_MOVED_DOWN, {.max_depth = 7}, ELICIT_OK},
        {OPTION_MOVED_DOWN, {.max_depth = 6}, ELICIT_LIMIT},
        {MOVED_DOWN, {.max_depth = 6}, ELICIT_OK},
        {MOVED_DOWN, {.max_depth = 5}, ELICIT_LIMIT},
    };
    /* clang-format on */
    for (size_t i = 0; i < LENGTH(cases); i++) {
        const elicit_text json = quoted(cases[i].schema);
        elicit_options options = cases[i].options;
        options.flags = ELICIT_TOLERANT;
        assert_int_equal(call_compile(&options, json, spare_arena(), NULL), ELICIT_OK);
        assert_int_equal(
            elicit_rewrite(json, &options, spare_arena(), NULL, output, sizeof output, NULL),
            cases[i].status);
        assert_int_equal(output[0] != '\0', cases[i].status == ELICIT_OK);
        assert_int_equal(elicit_rewrite(json, &options, spare_arena(), NULL, NULL, 0, NULL),
                         cases[i].status == ELICIT_OK ? ELICIT_NO_MEMORY : ELICIT_LIMIT);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(near_misses_are_mended_and_reported),
        cmocka_unit_test(output_that_would_be_past_a_limit_is_refused),
        cmocka_unit_test(constraints_and_annotations_stay),
        cmocka_unit_test(labels_become_titled_options_after_the_first_revision),
        cmocka_unit_test(the_first_revision_gets_labels_and_no_multiple_choice),
        cmocka_unit_test(a_short_buffer_is_left_empty_and_told_the_size),
        cmocka_unit_test(a_near_miss_comes_with_its_corrected_member),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
