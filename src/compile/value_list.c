/* Reads the arrays of a schema, and indexes those that hold options. */
#include "compile/compiler.h"
#include "json/decimal.h"

value_list *elicit_list_open(schema_compiler *compiler, elicit_keyword keyword,
                             json_token opening) {
    value_list *const list = context_keep(compiler->context, sizeof *list);
    if (list != NULL) {
        memset(&list->matched_with, 0, sizeof *list - offsetof(value_list, matched_with));
        list->options.keys.count = 0;
        list->options.positions = NULL;
        list->options.at = opening.at;
        list->options.keyword = keyword;
        list->entries = (void *)compiler->context->workspace.low;
    }
    return list;
}

/* How many entries the list may have. Labels, defaults and required names are not options. */
static uint32_t list_room(const schema_compiler *compiler, const value_list *list) {
    return (keyword_bit(list->options.keyword) & OPTION_KEYWORDS) != 0
               ? compiler->context->settings->max_options
               : UINT32_MAX;
}

static void list_append(schema_compiler *compiler, value_list *list, span entry) {
    span *const slot = context_keep(compiler->context, sizeof entry);
    if (slot != NULL) {
        *slot = entry;
        list->count++;
    }
}

void elicit_list_add(schema_compiler *compiler, value_list *list, json_token entry) {
    if (entry.kind == JSON_NULL) {
        list->null_at = list->nulls++ == 0 ? entry.at : list->null_at;
        list_append(compiler, list, (span){0, 0});
        return;
    }
    if (list->kind == JSON_NONE) {
        list->kind = (json_kind)entry.kind;
        list->first = entry.at;
    } else if (entry.kind != list->kind && list->other_kind.length == 0) {
        list->other_kind = entry.at;
    }
    list_append(compiler, list, entry.kind == JSON_STRING ? json_inside(entry.at) : entry.at);
    if (UNLIKELY(list->count - list->nulls > list_room(compiler, list))) {
        elicit_context_halt(compiler->context, CAUSE_TOO_MANY_OPTIONS, entry.at,
                            compiler->context->settings->max_options);
    }
}

void elicit_list_decode(schema_compiler *compiler, span *strings, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (strings[i].offset != 0) {
            const span quoted = {strings[i].offset - 1, strings[i].length + 2};
            strings[i].length =
                (uint32_t)elicit_source_decode(compiler->source, compiler->context, quoted).len;
        }
    }
}

/* A run of strings is the case that must be fast. They are written before their room is claimed. */
static void read_more_strings(schema_compiler *compiler, value_list *list) {
    call_context *const context = compiler->context;
    const size_t allowed = list_room(compiler, list) - (list->count - list->nulls);
    const size_t fitting = workspace_room(&context->workspace) / sizeof(span);
    const uint32_t count = json_more_strings(&context->cursor, list->entries + list->count,
                                             fitting < allowed ? fitting : allowed);
    workspace_keep(&context->workspace, count * sizeof(span));
    list->count += count;
}

/* Gives whether a string has an escape. */
static bool read_entries(schema_compiler *compiler, value_list *list) {
    json_cursor *const cursor = &compiler->context->cursor;
    bool escaped = false;
    while (json_element(cursor)) {
        json_token entry = json_value(cursor);
        entry.at = json_skip(cursor, entry);
        escaped |= entry.escaped;
        elicit_list_add(compiler, list, entry);
        if (list->kind == JSON_STRING) {
            read_more_strings(compiler, list);
        }
    }
    return escaped;
}

value_list *elicit_list_read(schema_compiler *compiler, elicit_keyword keyword, json_token value) {
    call_context *const context = compiler->context;
    value_list *const list = elicit_list_open(compiler, keyword, value);
    if (list == NULL) {
        return NULL;
    }
    bool escaped = value.escaped;
    if (keyword == ELICIT_KEYWORD_CONST) {
        value.at = json_skip(&context->cursor, value);
        elicit_list_add(compiler, list, value);
    } else {
        escaped = read_entries(compiler, list);
    }
    list->options.at.length = context->cursor.at - value.at.offset;
    if (UNLIKELY(escaped) && list_holds(list, JSON_STRING)) {
        elicit_list_decode(compiler, list->entries, list->count);
    }
    return context_halted(context) ? NULL : list;
}

/* ---- Indexing ---- */

/* Gives each number a key that its other spellings share. */
static bool key_numbers(schema_compiler *compiler, value_list *list) {
    call_context *const context = compiler->context;
    size_t bytes = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        bytes += decimal_key_room(list->entries[i].length);
    }
    span *const names = context_keep(context, list->count * sizeof(span));
    char *const keys = context_keep(context, bytes);
    if (names == NULL || keys == NULL) {
        return false;
    }
    for (uint32_t i = 0, used = 0; i < list->count; i++) {
        const span entry = list->entries[i];
        names[i] = (span){used, 0};
        if (entry.offset == 0) {
            continue;
        }
        const decimal number = elicit_decimal_parse(span_text(compiler->source->text, entry));
        if (number.long_exponent) {
            elicit_context_halt(context, CAUSE_LONG_EXPONENT, entry, 0);
        }
        if (!decimal_is_integer(&number) && list->fraction.length == 0) {
            list->fraction = entry;
        }
        names[i].length = elicit_decimal_key(keys + used, &number);
        used += names[i].length;
    }
    list->options.keys.base = keys;
    list->options.keys.names = names;
    return !context_halted(context);
}

/* The options that remain when nulls and repeats are taken out. */
typedef struct distinct_options {
    span *names;
    span *values;
    uint32_t *positions;
    uint32_t count;
} distinct_options;

static void distinct_add(distinct_options *kept, span name, span value, uint32_t position) {
    kept->names[kept->count] = name;
    kept->values[kept->count] = value;
    kept->positions[kept->count++] = position;
}

static void distinct_index(option_set *options, const distinct_options *kept) {
    options->keys.names = kept->names;
    options->keys.count = kept->count;
    options->values = kept->values;
    options->positions = kept->positions;
    elicit_names_index(&options->keys);
}

static COLD void drop_nulls_and_repeats(schema_compiler *compiler, value_list *list) {
    call_context *const context = compiler->context;
    name_set *const keys = &list->options.keys;
    distinct_options kept = {context_keep(context, list->count * sizeof(span)),
                             context_keep(context, list->count * sizeof(span)),
                             context_keep(context, list->count * sizeof(uint32_t)), 0};
    if (kept.names == NULL || kept.values == NULL || kept.positions == NULL) {
        return;
    }
    for (uint32_t i = 0; i < list->count; i++) {
        if (list->entries[i].offset != 0) {
            distinct_add(&kept, keys->names[i], list->entries[i], i);
        }
    }
    distinct_index(&list->options, &kept);
    /* Repeats are marked first, since moving a name would spoil the index. */
    for (uint32_t i = 0; i < keys->count; i++) {
        if (elicit_names_find(keys, span_text(keys->base, kept.names[i])) == i) {
            continue;
        }
        if (list->repeat.length == 0) {
            list->repeat = list->kind == JSON_STRING
                               ? elicit_source_quoted(compiler->source, kept.values[i])
                               : kept.values[i];
        }
        kept.positions[i] = ELICIT_NO_INDEX;
    }
    kept.count = 0;
    for (uint32_t i = 0; i < keys->count; i++) {
        if (kept.positions[i] != ELICIT_NO_INDEX) {
            distinct_add(&kept, kept.names[i], kept.values[i], kept.positions[i]);
        }
    }
    distinct_index(&list->options, &kept);
}

void elicit_list_index(schema_compiler *compiler, value_list *list) {
    if (list->other_kind.length != 0 || list->kind >= JSON_ARRAY) {
        return;
    }
    name_set *const keys = &list->options.keys;
    list->options.values = list->entries;
    keys->base = compiler->source->decoded;
    keys->names = list->entries;
    keys->count = list->count;
    keys->slots = context_keep(compiler->context, names_slot_bytes(list->count));
    if (keys->slots == NULL || (list->kind == JSON_NUMBER && !key_numbers(compiler, list))) {
        return;
    }
    if (UNLIKELY(list->nulls != 0 || elicit_names_index(keys) != ELICIT_NO_INDEX)) {
        drop_nulls_and_repeats(compiler, list);
    }
}

bool elicit_lists_equal(const value_list *a, const value_list *b) {
    const name_set *const first = &a->options.keys;
    const name_set *const second = &b->options.keys;
    if (a->kind != b->kind || a->other_kind.length != 0 || b->other_kind.length != 0 ||
        first->count != second->count) {
        return false;
    }
    for (uint32_t i = 0; i < first->count; i++) {
        if (elicit_names_find(first, span_text(second->base, second->names[i])) ==
            ELICIT_NO_INDEX) {
            return false;
        }
    }
    return true;
}
