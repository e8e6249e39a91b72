#include "compile/value_list.h"

#include "compile/keyword.h"

value_list *elicit_list_open(schema_compiler *compiler, elicit_keyword keyword,
                             json_token opening) {
    value_list *const list = context_keep(compiler->context, sizeof *list);
    span *const entries = context_keep(compiler->context, 0);
    if (list == NULL || entries == NULL) {
        return NULL;
    }
    memset(&list->matched_with, 0, sizeof *list - offsetof(value_list, matched_with));
    list->options.keys.count = 0;
    list->options.positions = NULL;
    list->options.at = opening.at;
    list->options.keyword = keyword;
    list->entries = entries;
    return list;
}

/* How many entries the list may have. Labels, defaults and required names are not options. */
static uint32_t list_room(const schema_compiler *compiler, const value_list *list) {
    return (keyword_bit(list->options.keyword) & OPTION_KEYWORDS) != 0
               ? compiler->context->settings->max_options
               : UINT32_MAX;
}

static void list_append(schema_compiler *compiler, value_list *list, span entry) {
    span *const slot = context_extend(compiler->context, list->entries + list->count, sizeof entry);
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

/* A run of plain strings is the case that must be fast. */
static void read_more_strings(schema_compiler *compiler, value_list *list) {
    call_context *const context = compiler->context;
    span *const end = list->entries + list->count;
    const size_t allowed = list_room(compiler, list) - (list->count - list->nulls);
    const size_t reserved = workspace_reserve(
        &context->workspace, end, (allowed < JSON_BATCH ? allowed : JSON_BATCH) * sizeof(span));
    const uint32_t count = json_more_strings(&context->cursor, end, reserved / sizeof(span));
    workspace_commit(&context->workspace, end, reserved, count * sizeof(span));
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
        if (WITH_FAST_PATHS && list->kind == JSON_STRING) {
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
