#include "compile/definitions.h"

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

static void keep_table(call_context *context, definition_table *table,
                       const scratch_stack *entries) {
    const uint32_t count = entries->count;
    span *const names = context_keep(context, count * sizeof(span));
    table->entries = context_keep(context, count * sizeof(definition));
    table->names.slots = context_keep(context, names_slot_bytes(count));
    table->names.names = names;
    table->names.count = count;
    for (uint32_t i = 0; i < count && !context_halted(context); i++) {
        const named_definition *const entry = stack_item(entries, i, sizeof *entry);
        names[i] = entry->name;
        table->entries[i] = (definition){entry->at, NULL};
    }
}

static void read_table(schema_compiler *compiler, definition_table *table) {
    call_context *const context = compiler->context;
    scratch_stack entries = context_stack(context);
    json_token key;
    while (elicit_json_member(&context->cursor, &key)) {
        const span name = source_decode_token(compiler->source, context, key);
        const span at = elicit_json_whole_value(&context->cursor).at;
        named_definition *const entry = context_push(context, &entries, sizeof *entry);
        if (entry != NULL) {
            *entry = (named_definition){name, at};
        }
    }
    keep_table(context, table, &entries);
    context_release(context, entries.start);
    elicit_source_index_keys(compiler->source, context, &table->names);
}

static void index_definitions(schema_compiler *compiler) {
    json_cursor *const cursor = &compiler->context->cursor;
    const json_place place = json_here(cursor);
    json_token key;
    compiler->definitions = context_keep(compiler->context, TABLE_COUNT * sizeof(definition_table));
    if (compiler->definitions == NULL) {
        return;
    }
    memset(compiler->definitions, 0, TABLE_COUNT * sizeof(definition_table));
    elicit_json_seek(cursor, compiler->start);
    elicit_json_slow_value(cursor);
    while (elicit_json_member(cursor, &key)) {
        const uint32_t table = keyword_of(cursor->text, key) - KEYWORD_DEFS;
        const json_token value = elicit_json_slow_value(cursor);
        if (table < TABLE_COUNT && value.kind == JSON_OBJECT) {
            read_table(compiler, &compiler->definitions[table]);
        } else {
            json_skip(cursor, value);
        }
    }
    elicit_json_seek(cursor, place);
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

definition *elicit_definition_find(schema_compiler *compiler, elicit_text reference) {
    call_context *const context = compiler->context;
    if (reference.len == 0 || reference.ptr[0] != '#') {
        return NULL;
    }
    if (compiler->definitions == NULL) {
        index_definitions(compiler);
    }
    const scratch_mark mark = context_mark(context);
    char *const pointer = context_scratch(context, reference.len);
    definition *found = NULL;
    if (!context_halted(context)) {
        const size_t length = percent_decode(pointer, reference).len;
        found = find_in_table(&compiler->definitions[0], pointer, length, TEXT_OF("#/$defs/"));
        if (found == NULL) {
            found = find_in_table(&compiler->definitions[1], pointer, length,
                                  TEXT_OF("#/definitions/"));
        }
    }
    context_release(context, mark);
    return found;
}
