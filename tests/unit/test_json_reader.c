#include "support/messages.h"

#include <elicit/json.h>

#include <stdio.h>
#include <string.h>

static elicit_json_reader *reader_of(const char *json) {
    elicit_json_reader *reader = NULL;
    assert_int_equal(elicit_json_open(&reader, elicit_string(json), NULL, message_arena(), NULL),
                     ELICIT_OK);
    return reader;
}

static elicit_status read_to_the_end(const void *subject, elicit_text json,
                                     const elicit_options *options, elicit_arena *arena,
                                     elicit_report *report) {
    (void)subject;
    elicit_json_reader *reader = NULL;
    const elicit_status status = elicit_json_open(&reader, json, options, arena, report);
    assert_int_equal(reader != NULL, status == ELICIT_OK);
    size_t count = 0;
    for (elicit_json_value value; elicit_json_next(&value, reader);) {
        count++;
    }
    assert_int_equal(count, reader != NULL ? reader->count : 0);
    return status;
}

static void opening_checks_the_whole_text(void **state) {
    (void)state;
    /* clang-format off */
    static const message_case cases[] = {
        {IN_26, " { \"\\u0061\" : \"\\n\" , \"b\" : [ ] } ", ""},
        {IN_26, "[ 1 , \"\\t\" , { } ]",                     ""},
        {IN_26, "\"\\n\"",                                   ""},
        {IN_26, "7",                                         ""},
        {IN_26, "[{\"a\":1,\"a\":2}]",                       ""},
        {IN_26, "{\"a\":1,\"\\u0061\":2}",                   "duplicate-key@/a"},
        {IN_26, "",                                          "json-syntax@"},
        {IN_26, "[1] 2",                                     "json-syntax@"},
        {IN_26, "[1,[tru]]",                                 "json-syntax@/1/0"},
        {IN_26, "[1,[\"\\ud800\"]]",                         "json-encoding@"},
    };
    /* clang-format on */
    CHECK_MESSAGES(read_to_the_end, NULL, cases);
}

static void each_element_has_its_kind_and_text(void **state) {
    (void)state;
    static const struct {
        const char *json;
        const char *string;
        elicit_json_kind kind;
        bool boolean;
    } cases[] = {
        {"null", NULL, ELICIT_JSON_NULL, false},
        {"true", NULL, ELICIT_JSON_BOOLEAN, true},
        {"false", NULL, ELICIT_JSON_BOOLEAN, false},
        {"-1.50e3", NULL, ELICIT_JSON_NUMBER, false},
        {"\"\"", "", ELICIT_JSON_STRING, false},
        {"\"true\"", "true", ELICIT_JSON_STRING, false},
        {"\"\\u00e9\\\"\"", "\xC3\xA9\"", ELICIT_JSON_STRING, false},
        {"[ 1, [2] ]", NULL, ELICIT_JSON_ARRAY, false},
        {"{\"a\": \"]\"}", NULL, ELICIT_JSON_OBJECT, false},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char array[64];
        elicit_json_value value;
        (void)snprintf(array, sizeof array, " [ %s ] ", cases[i].json);
        elicit_json_reader *const reader = reader_of(array);
        assert_true(elicit_json_next(&value, reader));
        assert_int_equal(value.kind, cases[i].kind);
        assert_int_equal(value.boolean, cases[i].boolean);
        assert_message_text(value.json, cases[i].json);
        assert_message_text(value.string, cases[i].string);
        assert_message_text(value.name, NULL);
        assert_false(elicit_json_next(&value, reader));
        assert_false(elicit_json_next(&value, reader));
        assert_int_equal(value.kind, ELICIT_JSON_ABSENT);
        assert_int_equal(reader_of(cases[i].json)->kind, cases[i].kind);
    }
}

static void finding_disturbs_neither_the_steps_nor_earlier_values(void **state) {
    (void)state;
    elicit_json_reader *const reader =
        reader_of("{\"\\u0061\":\"1\\n\",\"b\":{\"c\":0},\"\":\"3\\t\",\"d\\u0000\":4}");
    elicit_json_value first;
    elicit_json_value found;
    elicit_json_value next;
    assert_true(elicit_json_next(&first, reader));
    assert_true(elicit_json_find(&found, reader, elicit_string(NULL)));
    assert_true(elicit_json_next(&next, reader));
    assert_message_text(next.name, "b");
    assert_false(elicit_json_find(&next, reader, elicit_string("c")));
    assert_false(elicit_json_find(&next, reader, elicit_string("A")));
    assert_false(elicit_json_find(&next, reader, elicit_string("d")));
    assert_int_equal(next.kind, ELICIT_JSON_ABSENT);
    assert_true(elicit_json_find(&next, reader, (elicit_text){"d\0", 2}));
    assert_true(elicit_json_find(&next, reader, elicit_string("a")));
    assert_true(elicit_json_next(&next, reader));
    assert_message_text(next.json, "\"3\\t\"");
    assert_message_text(first.name, "a");
    assert_message_text(first.name_json, "\"\\u0061\"");
    assert_message_text(first.string, "1\n");
    assert_message_text(found.string, "3\t");
    assert_false(elicit_json_find(&found, reader_of("[1]"), elicit_string("")));
}

static void a_long_object_fits_the_stated_arena_and_outlives_its_text_under_copy(void **state) {
    (void)state;
    enum {
        COUNT = 5000
    };
    static char text[16 * COUNT];
    static char memory[ELICIT_ARENA_SIZE(0, sizeof text)];
    size_t length = 0;
    for (int i = 0; i < COUNT; i++) {
        length += (size_t)snprintf(text + length, sizeof text - length, "%c\"\\/%d\":%d",
                                   i == 0 ? '{' : ',', i, i % 10);
    }
    text[length++] = '}';
    elicit_arena arena = elicit_arena_init(memory, elicit_arena_size(0, length));
    elicit_json_reader *reader = NULL;
    assert_int_equal(elicit_json_open(&reader, (elicit_text){text, length},
                                      &(elicit_options){.flags = ELICIT_COPY}, &arena, NULL),
                     ELICIT_OK);
    memset(text, 0, sizeof text);
    for (int i = 0; i < COUNT; i++) {
        char name[16];
        elicit_json_value value;
        (void)snprintf(name, sizeof name, "/%d", i);
        assert_true(i % 97 != 0 || elicit_json_find(&value, reader, elicit_string("/777")));
        assert_true(elicit_json_next(&value, reader));
        assert_message_text(value.name, name);
        assert_int_equal(value.json.ptr[0], '0' + i % 10);
    }
}

static void limits_and_misuse_are_refused(void **state) {
    (void)state;
    const elicit_text json = elicit_string("[[1]]");
    elicit_json_reader *reader = NULL;
    elicit_json_value value = {.kind = ELICIT_JSON_NULL};
    assert_int_equal(
        elicit_json_open(&reader, json, &(elicit_options){.max_depth = 1}, message_arena(), NULL),
        ELICIT_LIMIT);
    assert_int_equal(elicit_json_open(NULL, json, NULL, message_arena(), NULL),
                     ELICIT_BAD_ARGUMENT);
    assert_int_equal(elicit_json_open(&reader, json, NULL, NULL, NULL), ELICIT_BAD_ARGUMENT);
    assert_false(elicit_json_find(&value, NULL, json));
    assert_int_equal(value.kind, ELICIT_JSON_ABSENT);
    assert_false(elicit_json_next(NULL, reader_of("[1]")));
    assert_false(elicit_json_find(NULL, reader_of("{\"\":1}"), elicit_string("")));
    assert_false(elicit_json_find(&value, reader_of("{\"a\":1}"), (elicit_text){NULL, 1}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(opening_checks_the_whole_text),
        cmocka_unit_test(each_element_has_its_kind_and_text),
        cmocka_unit_test(finding_disturbs_neither_the_steps_nor_earlier_values),
        cmocka_unit_test(a_long_object_fits_the_stated_arena_and_outlives_its_text_under_copy),
        cmocka_unit_test(limits_and_misuse_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
