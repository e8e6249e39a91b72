/* Reads the arrays of a schema, and indexes those that hold options. */
#include "schema/compiler.h"
#include "json/decimal.h"

value_list *elicit_list_open(compiler *state, elicit_keyword keyword, json_token opening) {
    value_list *const list = job_keep(state->task, sizeof *list);
    if (list != NULL) {
        memset(&list->matched_with, 0, sizeof *list - offsetof(value_list, matched_with));
        list->options.keys.count = 0;
        list->options.positions = NULL;
        list->options.at = opening.at;
        list->options.keyword = keyword;
        list->entries = (void *)state->task->space.low;
    }
    return list;
}

/* How many entries the list may have. Labels, defaults and required names are not options. */
static uint32_t list_room(const compiler *state, const value_list *list) {
    return (keyword_bit(list->options.keyword) & OPTION_KEYWORDS) != 0
               ? state->task->given->max_options
               : UINT32_MAX;
}

static void list_append(compiler *state, value_list *list, span entry) {
    span *const slot = job_keep(state->task, sizeof entry);
    if (slot != NULL) {
        *slot = entry;
        list->count++;
    }
}

void elicit_list_add(compiler *state, value_list *list, json_token entry) {
    if (entry.kind == JSON_NULL) {
        list->null_at = list->nulls++ == 0 ? entry.at : list->null_at;
        list_append(state, list, (span){0, 0});
        return;
    }
    if (list->kind == JSON_NONE) {
        list->kind = (json_kind)entry.kind;
        list->first = entry.at;
    } else if (entry.kind != list->kind && list->odd.length == 0) {
        list->odd = entry.at;
    }
    list_append(state, list, entry.kind == JSON_STRING ? json_inside(entry.at) : entry.at);
    if (UNLIKELY(list->count - list->nulls > list_room(state, list))) {
        elicit_job_halt(state->task, CAUSE_TOO_MANY_OPTIONS, entry.at,
                        state->task->given->max_options);
    }
}

void elicit_list_decode(compiler *state, span *strings, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (strings[i].offset != 0) {
            const span quoted = {strings[i].offset - 1, strings[i].length + 2};
            strings[i].length =
                (uint32_t)elicit_source_decode(state->from, state->task, quoted).len;
        }
    }
}

/* A run of strings is the case that must be fast. They are written before their room is claimed. */
static void read_more_strings(compiler *state, value_list *list) {
    job *const task = state->task;
    const size_t allowed = list_room(state, list) - (list->count - list->nulls);
    const size_t fitting = workspace_room(&task->space) / sizeof(span);
    const uint32_t count = json_more_strings(&task->json, list->entries + list->count,
                                             fitting < allowed ? fitting : allowed);
    workspace_keep(&task->space, count * sizeof(span));
    list->count += count;
}

/* Gives whether a string has an escape. */
static bool read_entries(compiler *state, value_list *list) {
    json_cursor *const json = &state->task->json;
    bool escaped = false;
    while (json_element(json)) {
        json_token entry = json_value(json);
        entry.at = json_skip(json, entry);
        escaped |= entry.escaped;
        elicit_list_add(state, list, entry);
        if (list->kind == JSON_STRING) {
            read_more_strings(state, list);
        }
    }
    return escaped;
}

value_list *elicit_list_read(compiler *state, elicit_keyword keyword, json_token value) {
    job *const task = state->task;
    value_list *const list = elicit_list_open(state, keyword, value);
    if (list == NULL) {
        return NULL;
    }
    bool escaped = value.escaped;
    if (keyword == ELICIT_KEYWORD_CONST) {
        value.at = json_skip(&task->json, value);
        elicit_list_add(state, list, value);
    } else {
        escaped = read_entries(state, list);
    }
    list->options.at.length = task->json.at - value.at.offset;
    if (UNLIKELY(escaped) && list_holds(list, JSON_STRING)) {
        elicit_list_decode(state, list->entries, list->count);
    }
    return job_halted(task) ? NULL : list;
}

/* ---- Indexing ---- */

/* Gives each number a key that its other spellings share. */
static bool key_numbers(compiler *state, value_list *list) {
    job *const task = state->task;
    size_t bytes = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        bytes += decimal_key_room(list->entries[i].length);
    }
    span *const names = job_keep(task, list->count * sizeof(span));
    char *const keys = job_keep(task, bytes);
    if (names == NULL || keys == NULL) {
        return false;
    }
    for (uint32_t i = 0, used = 0; i < list->count; i++) {
        const span entry = list->entries[i];
        names[i] = (span){used, 0};
        if (entry.offset == 0) {
            continue;
        }
        const decimal number = elicit_decimal_parse(span_text(state->from->text, entry));
        if (number.vast) {
            elicit_job_halt(task, CAUSE_VAST_EXPONENT, entry, 0);
        }
        if (!decimal_is_integer(&number) && list->fraction.length == 0) {
            list->fraction = entry;
        }
        names[i].length = elicit_decimal_key(keys + used, &number);
        used += names[i].length;
    }
    list->options.keys.base = keys;
    list->options.keys.names = names;
    return !job_halted(task);
}

/* The options that remain when nulls and repeats are taken out. */
typedef struct sieve {
    span *names;
    span *values;
    uint32_t *positions;
    uint32_t count;
} sieve;

static void sieve_keep(sieve *kept, span name, span value, uint32_t position) {
    kept->names[kept->count] = name;
    kept->values[kept->count] = value;
    kept->positions[kept->count++] = position;
}

static void sieve_index(option_list *options, const sieve *kept) {
    options->keys.names = kept->names;
    options->keys.count = kept->count;
    options->values = kept->values;
    options->positions = kept->positions;
    elicit_names_index(&options->keys);
}

static COLD void drop_nulls_and_repeats(compiler *state, value_list *list) {
    job *const task = state->task;
    name_set *const keys = &list->options.keys;
    sieve kept = {job_keep(task, list->count * sizeof(span)),
                  job_keep(task, list->count * sizeof(span)),
                  job_keep(task, list->count * sizeof(uint32_t)), 0};
    if (kept.names == NULL || kept.values == NULL || kept.positions == NULL) {
        return;
    }
    for (uint32_t i = 0; i < list->count; i++) {
        if (list->entries[i].offset != 0) {
            sieve_keep(&kept, keys->names[i], list->entries[i], i);
        }
    }
    sieve_index(&list->options, &kept);
    /* Repeats are marked first, since moving a name would spoil the index. */
    for (uint32_t i = 0; i < keys->count; i++) {
        if (elicit_names_find(keys, span_text(keys->base, kept.names[i])) == i) {
            continue;
        }
        if (list->repeat.length == 0) {
            list->repeat = list->kind == JSON_STRING
                               ? elicit_source_quoted(state->from, kept.values[i])
                               : kept.values[i];
        }
        kept.positions[i] = ELICIT_NO_INDEX;
    }
    kept.count = 0;
    for (uint32_t i = 0; i < keys->count; i++) {
        if (kept.positions[i] != ELICIT_NO_INDEX) {
            sieve_keep(&kept, kept.names[i], kept.values[i], kept.positions[i]);
        }
    }
    sieve_index(&list->options, &kept);
}

void elicit_list_index(compiler *state, value_list *list) {
    if (list->odd.length != 0 || list->kind >= JSON_ARRAY) {
        return;
    }
    name_set *const keys = &list->options.keys;
    list->options.values = list->entries;
    keys->base = state->from->decoded;
    keys->names = list->entries;
    keys->count = list->count;
    keys->slots = job_keep(state->task, names_slot_bytes(list->count));
    if (keys->slots == NULL || (list->kind == JSON_NUMBER && !key_numbers(state, list))) {
        return;
    }
    if (UNLIKELY(list->nulls != 0 || elicit_names_index(keys) != ELICIT_NO_INDEX)) {
        drop_nulls_and_repeats(state, list);
    }
}

bool elicit_lists_equal(const value_list *a, const value_list *b) {
    const name_set *const first = &a->options.keys;
    const name_set *const second = &b->options.keys;
    if (a->kind != b->kind || a->odd.length != 0 || b->odd.length != 0 ||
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
