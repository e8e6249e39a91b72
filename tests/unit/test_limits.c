/* Each limit, at its edge and one past it; the arena; and misuse. */
#include "support/forms.h"

static elicit_status compile_large(const growing *json, const elicit_options *options) {
    const size_t size = (size_t)48 << 20;
    void *const memory = malloc(size);
    elicit_arena arena = elicit_arena_init(memory, size);
    const elicit_status status = call_compile(options, grown(json), &arena, NULL);
    free(memory);
    return status;
}

/* `before`, `count` numbered items and `after` are within the limit; one more item is past it. */
static void expect_edge(const char *before, const char *item_end, size_t count, const char *after) {
    growing json = {0};
    grow(&json, before, 1);
    for (size_t i = 0; i < count; i++) {
        grow_number(&json, i == 0 ? "'" : ",'", i, item_end);
    }
    const size_t length = json.length;
    grow(&json, after, 1);
    assert_int_equal(compile_large(&json, NULL), ELICIT_OK);
    json.length = length;
    grow_number(&json, ",'", count, item_end);
    grow(&json, after, 1);
    assert_int_equal(compile_large(&json, NULL), ELICIT_LIMIT);
    grow_free(&json);
}

static void a_form_has_at_most_10000_fields(void **state) {
    (void)state;
    expect_edge("{'type':'object','properties':{", "':{'type':'boolean'}", ELICIT_MAX_FIELDS, "}}");
}

static void a_form_has_at_most_a_million_options(void **state) {
    (void)state;
    expect_edge("{'type':'object','properties':{'f':{'type':'string','enum':[", "'",
                ELICIT_MAX_OPTIONS, "]}}}");
}

static void a_document_has_at_most_64_mib(void **state) {
    (void)state;
    growing json = {0};
    grow(&json, "{'type':'object','properties':{},'$comment':'", 1);
    grow(&json, "................", (ELICIT_MAX_BYTES - 64) / 16);
    grow(&json, ".", ELICIT_MAX_BYTES - json.length - 2);
    grow(&json, "'}", 1);
    assert_int_equal(compile_large(&json, NULL), ELICIT_OK);
    grow(&json, " ", 1);
    assert_int_equal(compile_large(&json, NULL), ELICIT_LIMIT);
    grow_free(&json);
}

static void a_document_has_at_most_128_levels(void **state) {
    (void)state;
    for (size_t depth = ELICIT_MAX_DEPTH; depth <= ELICIT_MAX_DEPTH + 1; depth++) {
        growing json = {0};
        grow(&json, "{'type':'object','properties':{},'x-a':", 1);
        grow(&json, "[{'a':", (depth - 1) / 2);
        grow(&json, depth % 2 == 0 ? "[]" : "0", 1);
        grow(&json, "}]", (depth - 1) / 2);
        grow(&json, "}", 1);
        expect_outcome(call_compile, NULL, grown(&json), grown(&json),
                       depth == ELICIT_MAX_DEPTH ? "ok" : "limit limit");
        grow_free(&json);
    }
}

static void endless_brackets_are_refused_where_they_go_wrong(void **state) {
    (void)state;
    /* clang-format off */
    static const struct { const char *bracket; elicit_status status; uint32_t offset; } cases[] = {
        {"[", ELICIT_LIMIT, ELICIT_MAX_DEPTH},
        {"}", ELICIT_BAD_JSON, 0},
        {"{", ELICIT_BAD_JSON, 1},
    };
    /* clang-format on */
    for (size_t i = 0; i < LENGTH(cases); i++) {
        growing json = {0};
        elicit_diagnostic found;
        elicit_report report = elicit_report_init(&found, 1);
        grow(&json, cases[i].bracket, 1000000);
        assert_int_equal(call_compile(NULL, grown(&json), spare_arena(), &report), cases[i].status);
        assert_int_equal(found.offset, cases[i].offset);
        grow_free(&json);
    }
}

static void options_lower_the_limits_and_references_count_each_time(void **state) {
    (void)state;
#define TWICE                                                                                      \
    FORM_AND("'f':{'$ref':'#/$defs/E'},'g':{'$ref':'#/$defs/E'}",                                  \
             "'$defs':{'E':{'enum':['a','b']}}")
#define PLAIN FIELD("'type':'string','enum':['a','b','c']")
    enum {
        EXPANDED = sizeof TWICE - 1 + 2 * (sizeof "{'enum':['a','b']}" - 1)
    };
    /* clang-format off */
    static const struct { const char *schema; elicit_options options; elicit_status status; } cases[] = {
        {TWICE, {.max_fields = 2, .max_options = 4, .max_depth = 4, .max_bytes = EXPANDED}, ELICIT_OK},
        {TWICE, {.max_fields = 1}, ELICIT_LIMIT},
        {TWICE, {.max_options = 3}, ELICIT_LIMIT},
        {TWICE, {.max_depth = 3}, ELICIT_LIMIT},
        {TWICE, {.max_bytes = EXPANDED - 1}, ELICIT_LIMIT},
        {PLAIN, {.max_bytes = sizeof PLAIN - 2}, ELICIT_LIMIT},
        {PLAIN, {.max_options = 2}, ELICIT_LIMIT},
        {CHOICES(",'default':['a','a','a','a']"), {.max_options = 3}, ELICIT_OK},
    };
    /* clang-format on */
    for (size_t i = 0; i < LENGTH(cases); i++) {
        elicit_options options = cases[i].options;
        options.flags = ELICIT_TOLERANT;
        assert_int_equal(call_compile(&options, quoted(cases[i].schema), spare_arena(), NULL),
                         cases[i].status);
    }
}

static void a_divisor_and_a_compared_exponent_have_at_most_18_digits(void **state) {
    (void)state;
    /* clang-format off */
    static const schema_case cases[] = {
        {FIELD("'type':'number','multipleOf':0.001234567890123456780"), "ok ~extra-constraint"},
        {FIELD("'type':'number','multipleOf':1234567890123456789"), "limit limit@/properties/f/multipleOf"},
        {FIELD("'type':'number','maximum':1e000999999999999999999"), "ok"},
        {FIELD("'type':'number','maximum':1e1000000000000000000"), "limit limit"},
        {FIELD("'type':'number','enum':[1e-1000000000000000000]"), "limit limit"},
        {FIELD("'type':'string','maxLength':1e1000000000000000000"), "limit limit"},
        {FIELD("'type':'number','maximum':1,'default':1e1000000000000000000"), "limit limit"},
    };
    /* clang-format on */
    const answer_case answers[] = {
        {FIELD("'type':'number','minimum':0"), "{'f':1e999999999999999999}", "ok"},
        {FIELD("'type':'number','minimum':0"), "{'f':1e1000000000000000000}", "limit limit@/f"},
        {FIELD("'type':'number','enum':[1]"), "{'f':1e1000000000000000000}", "limit limit"},
    };
    expect_schemas(cases, LENGTH(cases), NULL);
    expect_answers(call_validate, answers, LENGTH(answers), NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_form_has_at_most_10000_fields),
        cmocka_unit_test(a_form_has_at_most_a_million_options),
        cmocka_unit_test(a_document_has_at_most_64_mib),
        cmocka_unit_test(a_document_has_at_most_128_levels),
        cmocka_unit_test(endless_brackets_are_refused_where_they_go_wrong),
        cmocka_unit_test(options_lower_the_limits_and_references_count_each_time),
        cmocka_unit_test(a_divisor_and_a_compared_exponent_have_at_most_18_digits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
