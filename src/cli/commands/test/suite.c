/* Reads a suite. Each member of an entry is applied as the flag that its key names, so a suite and
 * a command line cannot differ in meaning. */
#include "base/process.h"
#include "input/input.h"
#include "settings.h"

#include <stdlib.h>

enum {
    MOST_ENTRIES = 1000
};

typedef struct suite_reader {
    const cli_document *document;
    cli_args *args;
    heap_arena heap;
    cli_buffer place;
    cli_buffer value;
    size_t line; /* Of the byte at `counted` */
    const char *counted;
} suite_reader;

/* Makes the messages of wrong usage begin with the line of this part. Parts come in their order. */
static void move_to(suite_reader *reader, elicit_text part) {
    for (; reader->counted < part.ptr; reader->counted++) {
        reader->line += *reader->counted == '\n';
    }
    reader->place.length = 0;
    cli_buffer_printf(&reader->place, "%s:%zu", cli_file_name(reader->document->file),
                      reader->line);
    reader->args->place = reader->place.bytes;
}

static elicit_json_reader *open_object(suite_reader *reader, elicit_text json,
                                       const char *expected) {
    move_to(reader, json);
    if (!test_is_json(reader->document, json)) {
        exit(CLI_EXIT_TROUBLE);
    }
    elicit_json_reader *const members = cli_json_object(&reader->heap, json);
    if (members == NULL) {
        cli_usage_error(reader->args, "%s", expected);
    }
    return members;
}

static test_flag flag_of_key(suite_reader *reader, elicit_text key) {
    cli_buffer_set(&reader->value, key);
    cli_nearest nearest = {.word = reader->value.bytes};
    for (test_flag flag = 0; flag < TEST_FLAGS; flag++) {
        if (test_flag_rows[flag].key == NULL && cli_is_word(key, test_flags[flag].name)) {
            cli_usage_error(reader->args, "--%s belongs on the command line", nearest.word);
        }
        if (test_flag_rows[flag].key != NULL && cli_is_word(key, test_flag_rows[flag].key)) {
            return flag;
        }
        if (test_flag_rows[flag].key != NULL) {
            cli_nearest_offer(&nearest, test_flag_rows[flag].key);
        }
    }
    cli_unknown(reader->args, "key", &nearest);
}

/* A path in a suite is relative to the suite's folder. */
static void add_folder(cli_buffer *path, const char *suite, elicit_text name) {
    const char *const slash = strrchr(suite, '/');
    if (name.len > 0 && name.ptr[0] != '/') {
        cli_buffer_add(path, slash != NULL ? (elicit_text){suite, (size_t)(slash - suite) + 1}
                                           : elicit_string("./"));
    }
}

static bool fits(test_value_kind kind, const elicit_json_value *value) {
    const bool is_text = value->kind == ELICIT_JSON_STRING &&
                         memchr(value->string.ptr, '\0', value->string.len) == NULL;
    switch (kind) {
    case TEST_VALUE_SWITCH: return value->kind == ELICIT_JSON_BOOLEAN;
    case TEST_VALUE_NUMBER: return is_text || value->kind == ELICIT_JSON_NUMBER;
    case TEST_VALUE_JSON: return value->kind >= ELICIT_JSON_ARRAY;
    /* On the command line, this name prints the others and exits with 0. */
    case TEST_VALUE_NAMES: return is_text && !cli_is_word(value->string, "list");
    case TEST_VALUE_TEXT:
    case TEST_VALUE_ANSWERS: break;
    }
    return is_text;
}

static void apply_value(suite_reader *reader, test_settings *settings, test_flag flag,
                        const elicit_json_value *value) {
    static const char *const expected[] = {
        [TEST_VALUE_SWITCH] = "true or false",
        [TEST_VALUE_TEXT] = "a string",
        [TEST_VALUE_NUMBER] = "a number",
        [TEST_VALUE_JSON] = "JSON as it is, with no quotes around it",
        [TEST_VALUE_NAMES] = "a name, or an array of names",
        [TEST_VALUE_ANSWERS] = "responses, or the name of a file"};
    const test_flag_row *const row = &test_flag_rows[flag];
    json_builder json = cli_json_to_buffer(&reader->value);
    int64_t integer = 0;
    if (!fits(row->value, value)) {
        cli_usage_error(reader->args, "\"%s\" takes %s", row->key, expected[row->value]);
    }
    reader->value.length = 0;
    if (row->value == TEST_VALUE_ANSWERS) {
        add_folder(&reader->value, reader->document->file, value->string);
    }
    if (value->kind == ELICIT_JSON_STRING) {
        cli_buffer_add(&reader->value, value->string);
    } else if (cli_json_is_integer(&integer, value)) {
        json_add_integer(&json, NULL, integer); /* A program may write 5 as 5.0. */
    } else {
        cli_json_add_compact(&json, NULL, value->json);
    }
    reader->args->flag = &test_flags[flag];
    reader->args->value = reader->value.bytes;
    if (row->value != TEST_VALUE_SWITCH || value->boolean) {
        test_apply_flag(settings, reader->args);
    }
}

/* A null counts as absent, so that a suite to start from can show a key that has no value yet. */
static void apply_member(suite_reader *reader, test_settings *settings,
                         const elicit_json_value *member) {
    move_to(reader, member->name_json);
    const test_flag flag = flag_of_key(reader, member->name);
    const test_value_kind kind = test_flag_rows[flag].value;
    if (kind == TEST_VALUE_ANSWERS && member->kind >= ELICIT_JSON_ARRAY) {
        cli_buffer *const lines = flag == TEST_FLAG_BASE ? &settings->base : &settings->script;
        if (!test_add_script_line(lines, reader->document, member->json)) {
            exit(CLI_EXIT_TROUBLE);
        }
    } else if (kind == TEST_VALUE_NAMES && member->kind == ELICIT_JSON_ARRAY) {
        elicit_json_reader *const names = cli_json_array(&reader->heap, member->json);
        for (elicit_json_value name; elicit_json_next(&name, names);) {
            apply_value(reader, settings, flag, &name);
        }
    } else if (member->kind != ELICIT_JSON_NULL) {
        apply_value(reader, settings, flag, member);
    }
}

static void read_entries(suite_reader *reader, cli_buffer *entries, const test_settings *defaults) {
    static const char expected[] =
        "a suite is {\"tools\": [...]}; --list --format json writes one to start from";
    elicit_json_reader *const root = open_object(reader, reader->document->text, expected);
    for (elicit_json_value member; elicit_json_next(&member, root);) {
        cli_buffer_set(&reader->value, member.name);
        cli_nearest nearest = {.word = reader->value.bytes};
        cli_nearest_offer(&nearest, "tools");
        if (!cli_is_word(member.name, "tools")) {
            move_to(reader, member.name_json);
            cli_unknown(reader->args, "key", &nearest);
        }
    }
    elicit_json_reader *const list =
        cli_json_array(&reader->heap, cli_json_find(root, "tools").json);
    if (list == NULL) {
        cli_usage_error(reader->args, "%s", expected);
    }
    if (list->count == 0 || list->count > MOST_ENTRIES) {
        cli_usage_error(reader->args, "a suite has from 1 to %d entries", MOST_ENTRIES);
    }
    for (elicit_json_value entry; elicit_json_next(&entry, list);) {
        test_settings settings = test_inherit_settings(defaults);
        elicit_json_reader *const members = open_object(
            reader, entry.json, "an entry is an object, such as {\"tool\": \"deploy\"}");
        for (elicit_json_value member; elicit_json_next(&member, members);) {
            apply_member(reader, &settings, &member);
        }
        test_complete_settings(&settings, reader->args);
        CLI_PUSH(entries, settings);
    }
}

void test_read_suite(cli_buffer *entries, const char *path, const test_settings *defaults,
                     cli_args *args) {
    cli_input input;
    cli_input_open(&input, path, false);
    if (cli_input_next(&input)) {
        suite_reader reader = {.document = &input.document,
                               .args = args,
                               .line = 1,
                               .counted = input.document.text.ptr};
        read_entries(&reader, entries, defaults);
        args->place = NULL;
        heap_arena_free(&reader.heap);
        cli_buffer_free(&reader.place);
        cli_buffer_free(&reader.value);
    }
    if (!cli_input_close(&input)) {
        exit(CLI_EXIT_TROUBLE);
    }
}
