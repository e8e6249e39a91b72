/* The strict cursor over jsmn: RFC 8259 and nothing else, wherever a batch or a window ends. */
#include "support/forms.h"

#include "json/tokens.h"

/* Where any value may stand. The same text is also tried as a whole document. */
#define VALUE_BEFORE "{'type':'object','properties':{},'x-a':"

static void expect_cause(elicit_text json, elicit_code code, size_t offset, const char *words) {
    elicit_diagnostic found;
    elicit_report report = elicit_report_init(&found, 1);
    char text[256];
    assert_int_equal(call_compile(NULL, before_guard_page(json), spare_arena(), &report),
                     ELICIT_BAD_JSON);
    elicit_describe(&found, ELICIT_PART_MESSAGE, json, json, text, sizeof text, NULL);
    if (report.total != 1 || found.code != code || found.offset != offset ||
        strstr(text, words) == NULL) {
        fail_msg("%.*s gave at %u: %s", (int)json.len, json.ptr, found.offset, text);
    }
}

static void a_syntax_error_is_placed_and_named(void **state) {
    (void)state;
    /* clang-format off */
    static const struct { const char *json; size_t offset; const char *words; } cases[] = {
        {"", 0, "empty"},
        {" \n", 0, "empty"},
        {"{'a':1", 6, "too early"},
        {"{'a':", 5, "too early"},
        {"{'a':1,}", 6, "trailing comma"},
        {"[1, ]", 2, "trailing comma"},
        {"{'a' 'b'}", 5, "colon"},
        {"{'a':1 'b':2}", 7, "comma"},
        {"{'a':'b''c':2}", 8, "comma"},
        {"['a' 'b']", 5, "comma"},
        {"{,'a':1}", 1, "name"},
        {"{'a':1,,'b':1}", 7, "name"},
        {"[,'a']", 1, "value"},
        {"{'a'::1}", 5, "value"},
        {"{'a':}", 5, "value"},
        {"{a:1}", 1, "name"},
        {"{1:1}", 1, "name"},
        {"{{}}", 1, "name"},
        {"['a':1]", 4, "comma"},
        {"[1}", 2, "']'"},
        {"{'a':1]", 6, "'}'"},
        {"}", 0, "value"},
        {"{}{}", 2, "follows"},
        {"{} ,", 3, "follows"},
        {"[tru]", 1, "value"},
        {"[nullx]", 1, "value"},
        {"[01]", 1, "number"},
        {"[1.]", 1, "number"},
        {"[.5]", 1, "number"},
        {"[+1]", 1, "number"},
        {"[-]", 1, "number"},
        {"[1e]", 1, "number"},
        {"[1'a']", 2, "comma"},
        {"['a", 1, "never ends"},
        {"['a\nb']", 3, "line end"},
        {"['\\x']", 2, "escape"},
        {"['\\u12']", 2, "escape"},
        {"[1] // a", 4, "comments"},
        {"[/* a */]", 1, "comments"},
        {"[True]", 1, "Python"},
        {"[None]", 1, "Python"},
        {"[NaN]", 1, "NaN"},
        {"[-Infinity]", 1, "NaN"},
        {"[\xE2\x80\x9C\xE2\x80\x9D]", 1, "curly"},
        {"[\xC2\xA0]", 1, "no-break"},
        {"\xEF\xBB\xBF{}", 0, "byte order mark"},
        {"\xFF\xFE{", 0, "UTF-16"},
    };
    /* clang-format on */
    for (size_t i = 0; i < LENGTH(cases); i++) {
        expect_cause(quoted(cases[i].json), ELICIT_CODE_JSON_SYNTAX, cases[i].offset,
                     cases[i].words);
    }
    expect_cause(elicit_string("{'a':1}"), ELICIT_CODE_JSON_SYNTAX, 1, "single quotes");
    expect_cause((elicit_text){"[1,2]\0", 6}, ELICIT_CODE_JSON_SYNTAX, 5, "NUL");
    expect_cause((elicit_text){"{\0}\0", 4}, ELICIT_CODE_JSON_SYNTAX, 1, "UTF-16");
}

static void a_string_is_valid_unicode(void **state) {
    (void)state;
    /* clang-format off */
    static const struct { const char *json; const char *words; } cases[] = {
        {"['\x80']", "UTF-8"},
        {"['\xC0\xAF']", "UTF-8"},
        {"['\xE0\x9F\xBF']", "UTF-8"},
        {"['\xED\xA0\x80']", "UTF-8"},
        {"['\xF4\x90\x80\x80']", "UTF-8"},
        {"['\xE9']", "UTF-8"},
        {"{'\xFF':1}", "UTF-8"},
        {"['\\ud83c']", "surrogate"},
        {"['\\udf4b\\ud83c']", "surrogate"},
        {"['\\ud83c\\u0041']", "surrogate"},
    };
    /* clang-format on */
    for (size_t i = 0; i < LENGTH(cases); i++) {
        expect_cause(quoted(cases[i].json), ELICIT_CODE_JSON_ENCODING, 2, cases[i].words);
    }
}

static void any_value_is_a_document(void **state) {
    (void)state;
    static const char *const values[] = {"1", "-0.0e-0", " true ", "null", "''", "[[],{}]"};
    for (size_t i = 0; i < LENGTH(values); i++) {
        expect_schemas(&(schema_case){values[i], "bad-schema root-not-object"}, 1, NULL);
    }
}

static void expect_prefixes_fail(document_call *call, const void *subject, const char *json) {
    const elicit_text whole = quoted(json);
    for (size_t length = 0; length <= whole.len; length++) {
        const elicit_text prefix = {whole.ptr, length};
        const elicit_status expected = length == whole.len ? ELICIT_OK : ELICIT_BAD_JSON;
        elicit_report report = elicit_report_init(NULL, 0);
        assert_int_equal(call(subject, before_guard_page(prefix), spare_arena(), NULL), expected);
        assert_int_equal(call(subject, after_guard_page(prefix), spare_arena(), &report), expected);
    }
}

static void no_prefix_of_a_document_is_read_past_its_end(void **state) {
    (void)state;
#define LONG_TEXT                                                                                  \
    "A sentence that is long enough for the vector scanner, \\'quoted\\', caf\xC3\xA9 "            \
    "\\ud83c\\udf4b, and then some more."
#define CONTENT "{'s':'" LONG_TEXT "','n':-12.5e+3, 'b' : true,'m':['a','\\u0062'],'r':'x','u':[]}"
    static const char schema[] = FORM_AND(
        "'s':{'type':'string','title':'" LONG_TEXT "','maxLength':500},'n':{'type':['number']},"
        "'b':{'anyOf':[{'type':'boolean'},{'type':'null'}],'description':"
        "'A plain sentence with nothing special in it, which runs on for well over sixty-four "
        "bytes'},"
        "'m':{'type':'array','items':{'anyOf':[{'const':'a','title':'A'},{'const':'b'}]},'default':"
        "['a']},"
        "'r':{'$ref':'#/$defs/R'}",
        "'$defs':{'R':{'enum':['x','y'],'enumNames':['X','Y']}},'required':['s']");
    const elicit_options options = {.flags = ELICIT_TOLERANT};
    expect_prefixes_fail(call_compile, &options, schema);
    expect_prefixes_fail(call_validate, compiled(schema, &options), CONTENT);
    expect_prefixes_fail(call_validate_result, compiled(schema, &options),
                         "{'content':" CONTENT ",'action':'accept'}");
}

/* Puts a piece after `count` fillers, which moves it across the end of a batch or a window. */
static void expect_at_each_place(const char *filler, size_t first, size_t last, const char *piece,
                                 elicit_status expected) {
    for (size_t count = first; count <= last; count++) {
        growing json = {0};
        grow(&json, VALUE_BEFORE "[", 1);
        grow(&json, filler, count);
        grow(&json, piece, 1);
        grow(&json, "]}", 1);
        if (call_compile(NULL, grown(&json), spare_arena(), NULL) != expected) {
            fail_msg("%s after %zu of %s", piece, count, filler);
        }
        grow_free(&json);
    }
}

static void the_verdict_is_the_same_wherever_jsmn_stops(void **state) {
    (void)state;
    /* clang-format off */
    static const struct { const char *piece; elicit_status status; } cases[] = {
        {"{'a':[1,{'b':[]}],'c':'\\u00e9\xC3\xA9'},[[true]],-1.5e3", ELICIT_OK},
        {"1234567890123456789012345678901234567890123456789012345678901234567890", ELICIT_OK},
        {"{'a long plain key':'a long plain value','b':                 'and \\' then a long tail'}", ELICIT_OK},
        {"{'a long plain key' 'a long plain value'}", ELICIT_BAD_JSON},
        {"{'a':1,}", ELICIT_BAD_JSON},
        {"{'a' 1}", ELICIT_BAD_JSON},
        {"{'a':1'b':2}", ELICIT_BAD_JSON},
        {"{[]:1}", ELICIT_BAD_JSON},
        {"{'a':[1}]", ELICIT_BAD_JSON},
        {"'a':1", ELICIT_BAD_JSON},
        {"{'a': 1,\n\t'a long plain key':  'b'\r\n}", ELICIT_OK},
        {"1'a long plain value'", ELICIT_BAD_JSON},
        {"1',2,'a long plain value'", ELICIT_BAD_JSON},
        {"'a long plain value''and another one'", ELICIT_BAD_JSON},
        {"'a long value with a\nline end'", ELICIT_BAD_JSON},
        {"\\'a'", ELICIT_BAD_JSON},
        {"\xC3\xA9,'a'", ELICIT_BAD_JSON},
        {"'a\tb'", ELICIT_BAD_JSON},
        {"'\xC3'", ELICIT_BAD_JSON},
        {"01", ELICIT_BAD_JSON},
        {"truefalse", ELICIT_BAD_JSON},
    };
    /* clang-format on */
    for (size_t i = 0; i < LENGTH(cases); i++) {
        expect_at_each_place("0,", 0, (size_t)2 * JSON_BATCH, cases[i].piece, cases[i].status);
        expect_at_each_place("'a long string',", 0, (size_t)2 * JSON_BATCH, cases[i].piece,
                             cases[i].status);
        expect_at_each_place(" ", JSON_WINDOW - 120, JSON_WINDOW, cases[i].piece, cases[i].status);
        expect_at_each_place("'abcde',", JSON_WINDOW / 8 - 16, JSON_WINDOW / 8, cases[i].piece,
                             cases[i].status);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_syntax_error_is_placed_and_named),
        cmocka_unit_test(a_string_is_valid_unicode),
        cmocka_unit_test(any_value_is_a_document),
        cmocka_unit_test(no_prefix_of_a_document_is_read_past_its_end),
        cmocka_unit_test(the_verdict_is_the_same_wherever_jsmn_stops),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
