/* Finds what "#/$defs/NAME" and "#/definitions/NAME" refer to. They may come after the fields, so
 * the first reference reads the root again and indexes them all. */
#include "report/keys.h"
#include "schema/compiler.h"

struct definition_table {
    name_set names;
    definition *entries;
};

enum {
    TABLE_COUNT = KEYWORD_DEFINITIONS - KEYWORD_DEFS + 1
};

typedef struct named_definition {
    span name;
    span at;
} named_definition;

static void keep_table(job *task, definition_table *table, const named_definition *latest_first,
                       uint32_t count) {
    span *const names = job_keep(task, count * sizeof(span));
    table->entries = job_keep(task, count * sizeof(definition));
    table->names.slots = job_keep(task, names_slot_bytes(count));
    table->names.names = names;
    table->names.count = count;
    for (uint32_t i = 0; i < count && !job_halted(task); i++) {
        names[i] = latest_first[count - 1 - i].name;
        table->entries[i] = (definition){latest_first[count - 1 - i].at, NULL};
    }
}

static void read_table(compiler *state, definition_table *table) {
    job *const task = state->task;
    unsigned char *const scratch = task->space.high;
    uint32_t count = 0;
    json_token key;
    while (elicit_json_member(&task->json, &key)) {
        const span name = source_admit(state->from, task, key);
        const span at = elicit_json_whole_value(&task->json).at;
        named_definition *const entry = job_scratch(task, sizeof *entry);
        if (entry != NULL) {
            *entry = (named_definition){name, at};
            count++;
        }
    }
    keep_table(task, table, (const void *)task->space.high, count);
    task->space.high = scratch;
    elicit_index_keys(state, &table->names);
}

static void index_definitions(compiler *state) {
    json_cursor *const json = &state->task->json;
    const json_place place = json_here(json);
    json_token key;
    state->definitions = job_keep(state->task, TABLE_COUNT * sizeof(definition_table));
    if (state->definitions == NULL) {
        return;
    }
    memset(state->definitions, 0, TABLE_COUNT * sizeof(definition_table));
    elicit_json_seek(json, state->start);
    elicit_json_slow_value(json);
    while (elicit_json_member(json, &key)) {
        const uint32_t table = keyword_of(json->text, key) - KEYWORD_DEFS;
        const json_token value = elicit_json_slow_value(json);
        if (table < TABLE_COUNT && value.kind == JSON_OBJECT) {
            read_table(state, &state->definitions[table]);
        } else {
            json_skip(json, value);
        }
    }
    elicit_json_seek(json, place);
}

/* A fragment is percent-encoded (RFC 6901 section 6). `out` has room for all of it. */
static elicit_text percent_decode(char *out, elicit_text text) {
    size_t length = 0;
    for (size_t i = 0; i < text.len; i++) {
        if (text.ptr[i] == '%' && i + 2 < text.len &&
            (ascii_hex(text.ptr[i + 1]) | ascii_hex(text.ptr[i + 2])) < 16) {
            out[length++] = (char)(ascii_hex(text.ptr[i + 1]) << 4 | ascii_hex(text.ptr[i + 2]));
            i += 2;
        } else {
            out[length++] = text.ptr[i];
        }
    }
    return (elicit_text){out, length};
}

/* The name that the last token of a pointer stands for; its `ptr` is NULL if it is not one token.
 */
static elicit_text pointer_token(char *out, elicit_text token) {
    size_t length = 0;
    for (size_t i = 0; i < token.len; i++) {
        char byte = token.ptr[i];
        if (byte == '~' && i + 1 < token.len &&
            (token.ptr[i + 1] == '0' || token.ptr[i + 1] == '1')) {
            byte = token.ptr[++i] == '0' ? '~' : '/';
        } else if (byte == '~' || byte == '/') {
            return (elicit_text){NULL, 0};
        }
        out[length++] = byte;
    }
    return (elicit_text){out, length};
}

static definition *find_in_table(const definition_table *table, char *pointer, size_t length,
                                 elicit_text prefix) {
    if (table->names.count == 0 || length < prefix.len ||
        memcmp(pointer, prefix.ptr, prefix.len) != 0) {
        return NULL;
    }
    char *const token = pointer + prefix.len;
    const elicit_text name = pointer_token(token, (elicit_text){token, length - prefix.len});
    const uint32_t index =
        name.ptr != NULL ? elicit_names_find(&table->names, name) : ELICIT_NO_INDEX;
    return index != ELICIT_NO_INDEX ? &table->entries[index] : NULL;
}

definition *elicit_definition_find(compiler *state, elicit_text reference) {
    job *const task = state->task;
    if (reference.len == 0 || reference.ptr[0] != '#') {
        return NULL;
    }
    if (state->definitions == NULL) {
        index_definitions(state);
    }
    unsigned char *const scratch = task->space.high;
    char *const pointer = job_scratch(task, reference.len);
    definition *found = NULL;
    if (!job_halted(task)) {
        const size_t length = percent_decode(pointer, reference).len;
        found = find_in_table(&state->definitions[0], pointer, length, TEXT_OF("#/$defs/"));
        if (found == NULL) {
            found =
                find_in_table(&state->definitions[1], pointer, length, TEXT_OF("#/definitions/"));
        }
    }
    task->space.high = scratch;
    return found;
}
