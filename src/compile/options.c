#include "compile/options.h"

#include "json/decimal.h"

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
