/* The cache of forms. The fuzz target `fast_paths` compares far more calls with and without it. */
#include "support/forms.h"

#include <elicit/message.h>

#define REQUEST(schema) "{'message':'m','requestedSchema':" schema "}"
#define ASK(key, schema) "'" key "':{'method':'elicitation/create','params':" REQUEST(schema) "}"
#define ASK_TWICE(schema)                                                                          \
    "{'resultType':'input_required','inputRequests':{" ASK("a", schema) "," ASK("b", schema) "}}"

/* It has warnings, escapes, labels, options that are numbers, and a reference. */
#define RICH                                                                                       \
    FORM_AND("'p\\u00edn':{'type':'string','title':'Password','maxLength':3,'maxlength':1},"       \
             "'n':{'type':'number','enum':[1,2.50]},'r':{'$ref':'#/$defs/R'},"                     \
             "'m':{'type':'array','items':{'anyOf':[{'const':'a\\t','title':'A'},"                 \
             "{'const':'b','title':'B'}]},'default':['b']}",                                       \
             "'required':['n'],'$defs':{'R':{'type':'string','enum':['a','a','b'],"                \
             "'enumNames':['A','Again','B']}}")

enum {
    MOST_DIAGNOSTICS = 16
};

static unsigned char memory[256 * 1024];

static elicit_options with_new_cache(uint32_t flags) {
    return (elicit_options){.flags = flags, .cache = elicit_cache_init(memory, sizeof memory)};
}

/* What a call gave, and the bytes of the arena that it kept. */
typedef struct outcome {
    elicit_status status;
    elicit_diagnostic diagnostics[MOST_DIAGNOSTICS];
    size_t total;
    size_t kept;
} outcome;

static outcome outcome_of(document_call *call, const void *subject, elicit_text json) {
    outcome out = {0};
    elicit_arena *const arena = spare_arena();
    elicit_report report = elicit_report_init(out.diagnostics, MOST_DIAGNOSTICS);
    out.status = call(subject, json, arena, &report);
    out.total = report.total;
    out.kept = elicit_arena_mark(arena);
    return out;
}

/* Checks that the call gives the same with no cache, and returns whether the cache had a form. */
static bool hits(document_call *call, const elicit_options *options, elicit_text json) {
    elicit_options plain = *options;
    plain.cache = NULL;
    const outcome expected = outcome_of(call, &plain, json);
    const outcome found = outcome_of(call, options, json);
    assert_int_equal(found.status, expected.status);
    assert_int_equal(found.total, expected.total);
    assert_memory_equal(found.diagnostics, expected.diagnostics, sizeof found.diagnostics);
    assert_true(found.kept <= expected.kept);
    return found.kept < expected.kept;
}

static elicit_status call_read_request(const void *options, elicit_text json, elicit_arena *arena,
                                       elicit_report *report) {
    const elicit_request *request = NULL;
    return elicit_read_request(&request, json, NULL, options, arena, report);
}

static elicit_status call_read_inputs(const void *options, elicit_text json, elicit_arena *arena,
                                      elicit_report *report) {
    const elicit_inputs *inputs = NULL;
    return elicit_read_inputs(&inputs, json, elicit_string(NULL), NULL, options, arena, report);
}

static void memory_that_is_too_small_is_no_cache(void **state) {
    (void)state;
    assert_null(elicit_cache_init(NULL, 4096));
    assert_null(elicit_cache_init(memory, 0));
    assert_null(elicit_cache_init(memory + 1, 8));
    assert_non_null(elicit_cache_init(memory + 1, 64));
}

static void every_call_finds_a_form_that_another_has_kept(void **state) {
    const elicit_options options = with_new_cache(ELICIT_TOLERANT);
    (void)state;
    /* The second use in this message already finds the first. */
    assert_true(hits(call_read_inputs, &options, quoted(ASK_TWICE(RICH))));
    assert_true(hits(call_read_request, &options, quoted(REQUEST(RICH))));
    assert_true(outcome_of(call_compile, &options, quoted(RICH)).total >= 5);
    assert_true(hits(call_compile, &options, quoted(RICH)));
    assert_true(hits(call_compile, &options, quoted("\n" RICH " ")));
    assert_true(hits(call_read_request, &options,
                     quoted("{'x':1,'params':" REQUEST(RICH) ",'method':'elicitation/create'}")));
    assert_true(hits(
        call_read_inputs, &options,
        quoted("{'taskId':'t','status':'input_required','inputRequests':{" ASK("a", RICH) "}}")));
}

static void what_follows_a_kept_form_is_still_checked(void **state) {
    const elicit_options options = with_new_cache(ELICIT_TOLERANT);
    (void)state;
    assert_false(hits(call_compile, &options, quoted(RICH)));
    assert_false(hits(call_compile, &options, quoted(RICH "}")));
    assert_int_equal(outcome_of(call_compile, &options, quoted(RICH "}")).status, ELICIT_BAD_JSON);
    assert_false(hits(call_compile, &options, (elicit_text){quoted(RICH).ptr, sizeof RICH - 2}));
    assert_false(hits(call_read_request, &options, quoted("{'requestedSchema':" RICH "}")));
}

static void a_kept_form_needs_neither_its_first_text_nor_its_first_arena(void **state) {
    const elicit_options options = with_new_cache(ELICIT_TOLERANT);
    const elicit_text json = quoted("  " REQUEST(RICH));
    const elicit_text answer = quoted("{'p\\u00edn':'1234','r':'B','m':['c'],'N':1}");
    const elicit_request *request = NULL;
    char first[sizeof REQUEST(RICH) - 1];
    static char own[16384];
    elicit_arena arena = elicit_arena_init(own, sizeof own);
    (void)state;
    memcpy(first, quoted(REQUEST(RICH)).ptr, sizeof first);
    assert_int_equal(call_read_request(&options, (elicit_text){first, sizeof first}, &arena, NULL),
                     ELICIT_OK);
    elicit_arena_rewind(&arena, 0);
    memset(first, '?', sizeof first);
    memset(own, '?', sizeof own);

    outcome found[2];
    for (size_t i = 0; i < LENGTH(found); i++) {
        const elicit_options each = {.flags = options.flags,
                                     .cache = i == 0 ? NULL : options.cache};
        elicit_field field;
        elicit_option option;
        elicit_arena_rewind(&arena, 0);
        assert_int_equal(elicit_read_request(&request, json, NULL, &each, &arena, NULL), ELICIT_OK);
        assert_ptr_equal(elicit_schema_text(request->schema).ptr, json.ptr);
        assert_int_equal(elicit_schema_text(request->schema).len, json.len);
        assert_int_equal(elicit_field_get(&field, request->schema, 0), ELICIT_OK);
        assert_text(field.name, "p\xC3\xADn");
        assert_int_equal(elicit_option_get(&option, request->schema, 2, 1), ELICIT_OK);
        assert_text(option.label, "B");
        assert_int_equal(
            call_validate(request->schema, quoted("{'n':25e-1,'m':['a\\t']}"), spare_arena(), NULL),
            ELICIT_OK);
        found[i] = outcome_of(call_validate, request->schema, answer);
        found[i].kept = elicit_arena_mark(&arena);
    }
    assert_true(found[1].kept < found[0].kept);
    assert_int_equal(found[0].total, 5);
    assert_memory_equal(found[0].diagnostics, found[1].diagnostics, sizeof found[0].diagnostics);
}

static void a_form_is_kept_apart_for_each_set_of_options(void **state) {
    static int engine_state;
    elicit_options cases[] = {
        {0},
        {.flags = ELICIT_CLOSED},
        {.revision = ELICIT_REVISION_2025_11_25},
        {.max_bytes = 1000},
        {.max_depth = 9},
        {.max_fields = 9},
        {.max_options = 9},
        {.match = match_prefix},
        {.match = match_prefix, .match_context = &engine_state},
    };
    elicit_cache *const cache = with_new_cache(0).cache;
    (void)state;
    for (size_t i = 0; i < 2 * LENGTH(cases); i++) {
        cases[i % LENGTH(cases)].cache = cache;
        assert_int_equal(hits(call_compile, &cases[i % LENGTH(cases)], quoted(CHOICES(""))),
                         i >= LENGTH(cases));
    }
}

static void warnings_that_the_first_call_did_not_take_are_not_lost(void **state) {
    static const elicit_code ignored[] = {ELICIT_CODE_SECRET_FIELD};
    const elicit_options options = with_new_cache(ELICIT_TOLERANT);
    elicit_report report = elicit_report_init(NULL, 0);
    report.ignored = ignored;
    report.ignored_count = LENGTH(ignored);
    (void)state;
    assert_int_equal(call_compile(&options, quoted(RICH), spare_arena(), NULL), ELICIT_OK);
    assert_int_equal(call_compile(&options, quoted(RICH), spare_arena(), &report), ELICIT_OK);
    assert_int_equal(outcome_of(call_compile, &options, quoted(RICH)).total, report.total + 1);
    assert_true(hits(call_compile, &options, quoted(RICH)));
}

static void a_bad_form_is_not_kept(void **state) {
    const elicit_options options = with_new_cache(0);
    (void)state;
    assert_false(hits(call_compile, &options, quoted(RICH)));
    assert_false(hits(call_compile, &options, quoted(RICH)));
    assert_int_equal(outcome_of(call_compile, &options, quoted(RICH)).status, ELICIT_BAD_SCHEMA);
}

static void a_kept_form_counts_against_the_limits(void **state) {
#define DEFINITION "{'type':'string','enum':['a','b']}"
#define REFERRING FORM_AND("'f':{'$ref':'#/$defs/E'}", "'$defs':{'E':" DEFINITION "}")
    enum {
        EXPANDED = sizeof ASK_TWICE(REFERRING) - 1 + 2 * (sizeof DEFINITION - 1)
    };
    static const struct {
        elicit_options options;
        elicit_status status;
    } cases[] = {
        {{.max_fields = 2, .max_options = 4, .max_bytes = EXPANDED, .max_depth = 8}, ELICIT_OK},
        {{.max_fields = 1}, ELICIT_LIMIT},
        {{.max_options = 3}, ELICIT_LIMIT},
        {{.max_bytes = EXPANDED - 1}, ELICIT_LIMIT},
        {{.max_depth = 7}, ELICIT_LIMIT},
    };
    const elicit_text json = quoted(ASK_TWICE(REFERRING));
    (void)state;
    for (size_t i = 0; i < LENGTH(cases); i++) {
        elicit_options options = cases[i].options;
        options.flags = ELICIT_TOLERANT;
        options.cache = with_new_cache(0).cache;
        assert_false(hits(call_compile, &options, quoted(REFERRING)));
        assert_int_equal(hits(call_read_inputs, &options, json), cases[i].status == ELICIT_OK);
        assert_int_equal(outcome_of(call_read_inputs, &options, json).status, cases[i].status);
    }
}

/* An engine whose budget is one match. `context` counts its calls. */
static elicit_match match_once(void *context, elicit_text pattern, elicit_text subject,
                               uint64_t *work) {
    (void)pattern;
    (void)subject;
    ++*(uint32_t *)context;
    return (*work)++ == 0 ? ELICIT_MATCH_YES : ELICIT_MATCH_UNKNOWN;
}

static void a_kept_form_spends_the_budget_of_the_pattern_engine_with_no_call(void **state) {
#define PATTERNED FIELD("'type':'string','pattern':'a','default':'a'")
    uint32_t calls = 0;
    elicit_options options = with_new_cache(0);
    options.match = match_once;
    options.match_context = &calls;
    (void)state;
    assert_false(hits(call_compile, &options, quoted(PATTERNED)));
    calls = 0;
    assert_int_equal(outcome_of(call_compile, &options, quoted(PATTERNED)).total, 1);
    assert_int_equal(calls, 0);
    (void)hits(call_read_inputs, &options, quoted(ASK_TWICE(PATTERNED))); /* It lies deeper */
    assert_true(hits(call_read_inputs, &options, quoted(ASK_TWICE(PATTERNED))));
    assert_int_equal(outcome_of(call_read_inputs, &options, quoted(ASK_TWICE(PATTERNED))).total, 3);
}

static void a_cache_of_any_size_stays_within_its_memory(void **state) {
    bool has_room = false;
    size_t size = 0;
    (void)state;
    for (; !has_room; size += 7) {
        unsigned char *const block = malloc(size + 1);
        const elicit_options options = {.flags = ELICIT_TOLERANT,
                                        .cache = elicit_cache_init(block + 1, size)};
        assert_false(hits(call_compile, &options, quoted(RICH)));
        has_room = hits(call_compile, &options, quoted(RICH));
        free(block);
    }
    assert_in_range(size, sizeof RICH, 8 * sizeof RICH);
}

/* The form numbered `number` has a field whose name is that many times "a", or is the number. */
static bool numbered_form_hits(const elicit_options *options, size_t number, bool as_run) {
    growing json = {0};
    grow(&json, "{\"type\":\"object\",\"properties\":{\"", 1);
    if (as_run) {
        grow(&json, "a", number);
    } else {
        grow_number(&json, "", number * 7919 % 1000, "");
    }
    grow(&json, "\":{\"type\":\"boolean\"}}}", 1);
    const bool is_hit = hits(call_compile, options, before_guard_page(grown(&json)));
    grow_free(&json);
    return is_hit;
}

static void each_of_many_similar_forms_is_found(void **state) {
    const elicit_options options = with_new_cache(0);
    (void)state;
    for (size_t i = 0; i < 600; i++) {
        assert_int_equal(numbered_form_hits(&options, i % 300, false), i >= 300);
    }
}

static void forms_that_make_the_search_long_are_compiled_each_time(void **state) {
    const elicit_options options = with_new_cache(0);
    (void)state;
    for (size_t i = 0; i < 100; i++) {
        assert_false(numbered_form_hits(&options, i, true));
    }
    assert_true(numbered_form_hits(&options, 50, true));
    assert_false(numbered_form_hits(&options, 99, true));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(memory_that_is_too_small_is_no_cache),
        cmocka_unit_test(every_call_finds_a_form_that_another_has_kept),
        cmocka_unit_test(what_follows_a_kept_form_is_still_checked),
        cmocka_unit_test(a_kept_form_needs_neither_its_first_text_nor_its_first_arena),
        cmocka_unit_test(a_form_is_kept_apart_for_each_set_of_options),
        cmocka_unit_test(warnings_that_the_first_call_did_not_take_are_not_lost),
        cmocka_unit_test(a_bad_form_is_not_kept),
        cmocka_unit_test(a_kept_form_counts_against_the_limits),
        cmocka_unit_test(a_kept_form_spends_the_budget_of_the_pattern_engine_with_no_call),
        cmocka_unit_test(a_cache_of_any_size_stays_within_its_memory),
        cmocka_unit_test(each_of_many_similar_forms_is_found),
        cmocka_unit_test(forms_that_make_the_search_long_are_compiled_each_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
