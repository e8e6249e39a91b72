/* The caller's memory, lifetimes, and misuse of the interface. */
#include "support/forms.h"

#define SMALL FIELD("'type':'string','enum':['\\u00e9']")

static void compiling_keeps_memory_until_a_rewind(void **state) {
    (void)state;
    elicit_arena *const arena = spare_arena();
    assert_int_equal(call_compile(NULL, quoted(SMALL), arena, NULL), ELICIT_OK);
    const size_t mark = elicit_arena_mark(arena);
    assert_in_range(mark, 1, elicit_arena_peak(arena));
    assert_int_equal(call_compile(NULL, quoted(FIELD("")), arena, NULL), ELICIT_BAD_SCHEMA);
    assert_int_equal(elicit_arena_mark(arena), mark);
    assert_int_equal(call_compile(NULL, quoted(SMALL), arena, NULL), ELICIT_OK);
    assert_true(elicit_arena_mark(arena) > mark);
    elicit_arena_rewind(arena, mark);
    elicit_arena_rewind(arena, mark + 1);
    assert_int_equal(elicit_arena_mark(arena), mark);
}

static void an_arena_with_no_memory_decides_nothing(void **state) {
    (void)state;
    elicit_arena arena = elicit_arena_init(NULL, 100000);
    elicit_diagnostic found;
    elicit_report report = elicit_report_init(&found, 1);
    assert_int_equal(call_compile(NULL, quoted("}"), &arena, &report), ELICIT_NO_MEMORY);
    assert_int_equal(found.code, ELICIT_CODE_NO_MEMORY);
    assert_int_equal(elicit_arena_peak(&arena), 0);
}

static void a_copied_schema_outlives_its_text_and_its_options(void **state) {
    (void)state;
    char json[sizeof SMALL];
    elicit_options options = {.flags = ELICIT_COPY | ELICIT_CLOSED};
    elicit_arena *const arena = spare_arena();
    const elicit_schema *schema = NULL;
    memcpy(json, quoted(SMALL).ptr, sizeof json);
    expect_outcome(call_compile, &options, elicit_string(json), elicit_string(json), "ok");
    assert_int_equal(elicit_compile(&schema, elicit_string(json), &options, arena, NULL),
                     ELICIT_OK);
    memset(json, 0, sizeof json);
    memset(&options, 0, sizeof options);
    assert_text(elicit_schema_text(schema), quoted(SMALL).ptr);
    assert_int_equal(elicit_validate(schema, quoted("{'f':'\xC3\xA9'}"), arena, NULL), ELICIT_OK);
    assert_int_equal(elicit_validate(schema, quoted("{'g':1}"), arena, NULL), ELICIT_INVALID);
}

static void expect_size_suffices(const char *before, const char *item_start, const char *item_end,
                                 const char *after) {
    growing json = {0};
    grow(&json, before, 1);
    for (size_t i = 0; i < 513; i++) {
        grow_number(&json, item_start, i, item_end);
    }
    grow(&json, after, 1);
    elicit_arena *const arena = spare_arena();
    const elicit_options options = {.flags = ELICIT_TOLERANT | ELICIT_COPY};
    assert_in_range(call_compile(&options, grown(&json), arena, NULL), ELICIT_OK,
                    ELICIT_BAD_SCHEMA);
    assert_true(elicit_arena_peak(arena) <= elicit_arena_size(json.length, 0));
    grow_free(&json);
}

static void the_stated_size_suffices_for_the_densest_schemas(void **state) {
    (void)state;
    static const char fields[] = "{'type':'object','$defs':{'\\n':{'enum':['']}},'properties':{";
    expect_size_suffices(fields, "'", "':{'items':{}},", "'':0}}");
    expect_size_suffices(fields, "'", "':{'const':0},", "'':0}}");
    expect_size_suffices(fields, "'", "':{'$ref':'#/$defs/\\n'},", "'':0}}");
    expect_size_suffices(fields, "'", "':{'anyOf':[{'items':{}},{'type':'null'}]},", "'':0}}");
    expect_size_suffices("{'properties':{'':{'enum':[", "0,0,0,", ",", "0]}}}");
}

/* The unknown field makes the library index the form's names again. */
static void the_stated_size_suffices_beside_a_shared_schema(void **state) {
    (void)state;
    const elicit_text content = elicit_string("{\"?\":0}");
    const elicit_options options = {.flags = ELICIT_TOLERANT};
    const elicit_schema *schema = NULL;
    const elicit_answer *answer = NULL;
    growing json = {0};
    grow(&json, "{'type':'object','properties':{", 1);
    for (size_t i = 0; i < 1024; i++) {
        grow_number(&json, "'", i, "':{'enum':['']},");
    }
    grow(&json, "'':{'enum':['']}}}", 1);
    assert_int_equal(elicit_compile(&schema, grown(&json), &options, spare_arena(), NULL),
                     ELICIT_OK);
    const size_t size = elicit_arena_size(0, json.length + content.len);
    void *const memory = malloc(size);
    elicit_arena arena = elicit_arena_init(memory, size);
    assert_int_equal(elicit_read_content(&answer, schema, content, &arena, NULL), ELICIT_OK);
    assert_true(elicit_arena_peak(&arena) > elicit_arena_size(0, content.len));
    free(memory);
    grow_free(&json);
}

static void a_size_that_overflows_is_the_greatest(void **state) {
    (void)state;
    assert_int_equal(elicit_arena_size(10, 20), ELICIT_ARENA_SIZE(10, 20));
    assert_int_equal(elicit_arena_size(SIZE_MAX / 2, 0), SIZE_MAX);
    assert_int_equal(elicit_arena_size(0, SIZE_MAX / 2), SIZE_MAX);
}

static void unknown_options_are_misuse(void **state) {
    (void)state;
    /* clang-format off */
    static const elicit_options cases[] = {
        {.flags = 1U << 31},
        {.revision = (elicit_revision)20241105},
        {.max_bytes = ELICIT_MAX_BYTES + 1},
        {.max_depth = ELICIT_MAX_DEPTH + 1},
        {.max_fields = ELICIT_MAX_FIELDS + 1},
        {.max_options = ELICIT_MAX_OPTIONS + 1},
        {.reserved = {[4] = 1}},
    };
    /* clang-format on */
    for (size_t i = 0; i < LENGTH(cases); i++) {
        assert_int_equal(call_compile(&cases[i], quoted(SMALL), spare_arena(), NULL),
                         ELICIT_BAD_ARGUMENT);
        assert_int_equal(
            elicit_rewrite(quoted(SMALL), &cases[i], spare_arena(), NULL, NULL, 0, NULL),
            ELICIT_BAD_ARGUMENT);
    }
}

static void a_null_pointer_is_misuse(void **state) {
    (void)state;
    const elicit_schema *const schema = compiled(SMALL, NULL);
    const elicit_text json = quoted("{}");
    const elicit_text no_text = {NULL, 1};
    const elicit_value value = {0};
    const elicit_diagnostic nothing = {0};
    elicit_arena *const arena = spare_arena();
    elicit_report no_array = elicit_report_init(NULL, 1);
    elicit_action action = ELICIT_ACTION_ACCEPT;
    const elicit_answer *answer = NULL;
    elicit_revision revision = ELICIT_REVISION_DEFAULT;
    elicit_field field;
    elicit_option option;
    elicit_value read;
    size_t size = 0;
    int64_t integer = 0;
    double real = 0;
    const elicit_status statuses[] = {
        elicit_compile(NULL, json, NULL, arena, NULL),
        call_compile(NULL, no_text, arena, NULL),
        call_compile(NULL, json, NULL, NULL),
        call_compile(NULL, json, arena, &no_array),
        elicit_validate(NULL, json, arena, NULL),
        elicit_validate(schema, no_text, arena, NULL),
        elicit_validate_result(NULL, schema, json, arena, NULL),
        elicit_validate_result(&action, NULL, json, arena, NULL),
        elicit_validate_result(&action, schema, json, NULL, NULL),
        elicit_read_result(&action, NULL, schema, json, arena, NULL),
        elicit_read_result(NULL, &answer, schema, json, arena, NULL),
        elicit_answer_get(NULL, NULL, 0),
        elicit_answer_get_or_default(&read, NULL, 0),
        elicit_value_int64(NULL, &value),
        elicit_value_int64(&integer, NULL),
        elicit_value_double(NULL, &value),
        elicit_value_double(&real, &(elicit_value){.kind = ELICIT_VALUE_NUMBER, .text = no_text}),
        elicit_field_get(NULL, schema, 0),
        elicit_field_get(&field, NULL, 0),
        elicit_option_get(NULL, schema, 0, 0),
        elicit_option_get(&option, NULL, 0, 0),
        elicit_field_check(NULL, 0, &value, arena, NULL),
        elicit_field_check(schema, 0, NULL, arena, NULL),
        elicit_field_check(schema, 0, &value, NULL, NULL),
        elicit_problem_describe(NULL, NULL, 0, NULL),
        elicit_problem_describe(&(elicit_problem){0}, NULL, 1, NULL),
        elicit_problem_describe(&(elicit_problem){.limit = no_text}, NULL, 0, NULL),
        elicit_build_answer(NULL, &value, 1, arena, NULL, NULL, 0, NULL),
        elicit_build_answer(schema, NULL, 1, arena, NULL, NULL, 0, NULL),
        elicit_build_answer(schema, &value, 1, NULL, NULL, NULL, 0, NULL),
        elicit_build_answer(schema, &value, 1, arena, NULL, NULL, 1, NULL),
        elicit_build_action(ELICIT_ACTION_CANCEL, NULL, 1, NULL),
        elicit_rewrite(no_text, NULL, arena, NULL, NULL, 0, NULL),
        elicit_rewrite(json, NULL, arena, NULL, NULL, 1, NULL),
        elicit_suggest(NULL, json, NULL, arena, NULL, 0, NULL),
        elicit_suggest(&nothing, json, NULL, NULL, NULL, 0, NULL),
        elicit_suggest(&nothing, json, NULL, arena, NULL, 1, NULL),
        elicit_describe(NULL, ELICIT_PART_HINT, json, json, NULL, 0, NULL),
        elicit_describe(&nothing, ELICIT_PART_HINT, json, json, NULL, 0, NULL),
        elicit_describe(&nothing, ELICIT_PART_HINT, no_text, json, NULL, 0, NULL),
        elicit_describe(&nothing, ELICIT_PART_HINT, json, no_text, NULL, 0, NULL),
        elicit_describe(&nothing, ELICIT_PART_HINT, json, json, NULL, 1, NULL),
        elicit_describe(&nothing, (elicit_part)4, json, json, NULL, 0, NULL),
        elicit_display(no_text, ELICIT_ONE_LINE, NULL, 0, NULL),
        elicit_display(json, ELICIT_ONE_LINE, NULL, 1, NULL),
        elicit_display(json, (elicit_lines)3, NULL, 0, NULL),
        elicit_locate(NULL, &size, json, 0),
        elicit_locate(&size, NULL, json, 0),
        elicit_locate(&size, &size, no_text, 0),
        elicit_locate(&size, &size, json, 3),
        elicit_revision_parse(NULL, json),
        elicit_revision_parse(&revision, no_text),
    };
    for (size_t i = 0; i < LENGTH(statuses); i++) {
        if (statuses[i] != ELICIT_BAD_ARGUMENT) {
            fail_msg("call %zu gave %s", i, elicit_status_name(statuses[i]));
        }
    }
    assert_int_equal(action, ELICIT_ACTION_NONE);
}

static void a_function_with_no_status_takes_null_as_nothing(void **state) {
    (void)state;
    elicit_arena_rewind(NULL, 0);
    assert_int_equal(elicit_arena_mark(NULL) + elicit_arena_peak(NULL), 0);
    assert_int_equal(elicit_string(NULL).len + elicit_schema_text(NULL).len, 0);
    assert_int_equal(elicit_field_count(NULL), 0);
    assert_int_equal(elicit_field_find(NULL, elicit_string("f")), ELICIT_NO_INDEX);
    assert_int_equal(elicit_field_find(compiled(SMALL, NULL), (elicit_text){NULL, 1}),
                     ELICIT_NO_INDEX);
    assert_false(elicit_schema_is_closed(NULL));
}

static void a_schema_borrows_its_text_by_default(void **state) {
    (void)state;
    const elicit_text json = quoted(SMALL);
    const elicit_schema *schema = NULL;
    assert_int_equal(elicit_compile(&schema, json, NULL, spare_arena(), NULL), ELICIT_OK);
    assert_ptr_equal(elicit_schema_text(schema).ptr, json.ptr);
    assert_false(elicit_schema_is_closed(schema));
}

static void an_unchecked_answer_is_kept(void **state) {
    (void)state;
    const elicit_schema *const schema = compiled(FIELD("'type':'string','pattern':'a'"), NULL);
    const elicit_text result = quoted("{'action':'accept','content':{'f':'a'}}");
    elicit_arena *const arena = spare_arena();
    elicit_action action = ELICIT_ACTION_NONE;
    const elicit_answer *answer = NULL;
    assert_int_equal(elicit_read_result(&action, &answer, schema, result, arena, NULL),
                     ELICIT_UNCHECKED);
    assert_int_not_equal(elicit_arena_mark(arena), 0);
    assert_int_equal(elicit_read_result(&action, &answer, schema, quoted("1"), arena, NULL),
                     ELICIT_INVALID);
    assert_null(answer);
}

static void one_wrong_argument_is_enough_to_be_misuse(void **state) {
    (void)state;
    const elicit_text json = quoted("[]");
    const elicit_text no_text = {NULL, 1};
    const elicit_options unknown = {.flags = 1U << 31};
    const elicit_schema *schema = compiled(SMALL, NULL);
    elicit_diagnostic found;
    elicit_report report = elicit_report_init(&found, 1);
    elicit_arena overdrawn = *spare_arena();
    char text[256];
    overdrawn.used = overdrawn.size + 1;
    assert_int_equal(call_compile(NULL, json, spare_arena(), &report), ELICIT_BAD_SCHEMA);
    const elicit_status statuses[] = {
        elicit_describe(&found, ELICIT_PART_HINT, no_text, json, text, sizeof text, NULL),
        elicit_describe(&found, ELICIT_PART_HINT, json, no_text, text, sizeof text, NULL),
        elicit_describe(&found, ELICIT_PART_HINT, json, json, NULL, 1, NULL),
        elicit_describe(&found, (elicit_part)100, json, json, text, sizeof text, NULL),
        elicit_suggest(&found, json, &unknown, spare_arena(), text, sizeof text, NULL),
        elicit_compile(&schema, json, NULL, &overdrawn, NULL),
    };
    for (size_t i = 0; i < LENGTH(statuses); i++) {
        assert_int_equal(statuses[i], ELICIT_BAD_ARGUMENT);
    }
    assert_null(schema);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(compiling_keeps_memory_until_a_rewind),
        cmocka_unit_test(an_arena_with_no_memory_decides_nothing),
        cmocka_unit_test(a_copied_schema_outlives_its_text_and_its_options),
        cmocka_unit_test(the_stated_size_suffices_for_the_densest_schemas),
        cmocka_unit_test(the_stated_size_suffices_beside_a_shared_schema),
        cmocka_unit_test(a_size_that_overflows_is_the_greatest),
        cmocka_unit_test(unknown_options_are_misuse),
        cmocka_unit_test(a_null_pointer_is_misuse),
        cmocka_unit_test(a_function_with_no_status_takes_null_as_nothing),
        cmocka_unit_test(a_schema_borrows_its_text_by_default),
        cmocka_unit_test(an_unchecked_answer_is_kept),
        cmocka_unit_test(one_wrong_argument_is_enough_to_be_misuse),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
