/* Reads "oneOf" and "anyOf". They hold titled options, a schema beside null, or a true union. */
#include "report/keys.h"
#include "schema/advice.h"
#include "schema/compiler.h"
#include "json/decimal.h"

/* One element of the array. A member that it lacks has the kind JSON_NONE. */
typedef struct alternative {
    span at;
    json_token value;
    json_token title;
    json_token type;
} alternative;

typedef struct union_tally {
    uint32_t branches; /* Elements that are neither an option nor null */
    span last;         /* The last element that is not null */
    bool escaped;
    bool titled;
} union_tally;

static void judge_description(compiler *state, node *self, json_token value) {
    if (value.kind == JSON_STRING) {
        elicit_advise_text(state->task, elicit_source_decode(state->from, state->task, value.at),
                           value.at);
    } else {
        elicit_node_refuse(self, CAUSE_NEEDS_STRING, ELICIT_KEYWORD_DESCRIPTION, value.at);
    }
}

/* An option's other members may annotate it, but not constrain it. Only the end of the array shows
 * whether its elements are options, so this reads them again. */
static COLD void judge_option_keys(compiler *state, node *self, const value_list *list) {
    const keyword_set allowed = NOTE_KEYWORDS | KEYWORD_BIT(CONST) | KEYWORD_BIT(TYPE);
    json_cursor *const json = &state->task->json;
    const json_place end = json_here(json);
    json_reenter(json, list->options.at.offset);
    while (elicit_json_element(json)) {
        json_token key = elicit_json_slow_value(json);
        if (key.kind != JSON_OBJECT) {
            json_skip(json, key);
            continue;
        }
        while (elicit_json_member(json, &key)) {
            const uint32_t id = keyword_of(json->text, key);
            const json_token value = elicit_json_whole_value(json);
            if (id == ELICIT_KEYWORD_DESCRIPTION) {
                judge_description(state, self, value);
            } else if (id == KEYWORD_UNKNOWN) {
                elicit_job_note(state->task, CAUSE_UNKNOWN_KEYWORD, key.at);
            } else if (id <= KEYWORD_APPLICATOR && (keyword_bit(id) & allowed) == 0) {
                elicit_node_refuse(self, CAUSE_UNSUPPORTED, keyword_public(id), key.at);
            }
        }
    }
    elicit_json_seek(json, end);
}

static json_token *alternative_member(alternative *entry, uint32_t id) {
    switch (id) {
    case ELICIT_KEYWORD_CONST: return &entry->value;
    case ELICIT_KEYWORD_TITLE: return &entry->title;
    case ELICIT_KEYWORD_TYPE: return &entry->type;
    default: return NULL;
    }
}

static void read_alternative(compiler *state, value_list *list, alternative *entry) {
    job *const task = state->task;
    const key_list others = keys_open(task);
    json_token key;
    while (json_member(&task->json, &key)) {
        json_token *const member = alternative_member(entry, keyword_of(task->json.text, key));
        json_token value = json_value(&task->json);
        value.at = json_skip(&task->json, value);
        if (UNLIKELY(member == NULL)) {
            elicit_keys_push(task, key.at);
        } else if (UNLIKELY(member->kind != JSON_NONE)) {
            keys_repeated(task, key.at);
        } else {
            *member = value;
        }
    }
    entry->at.length = task->json.at - entry->at.offset;
    list->annotated |= task->space.high != others.top;
    keys_close(task, others);
}

/* Whether an option's value is of the type that it repeats. */
static bool option_fits_type(const compiler *state, const alternative *entry) {
    switch (type_of(state->from->text, entry->type)) {
    case TYPE_STRING: return entry->value.kind == JSON_STRING;
    case TYPE_NUMBER: return entry->value.kind == JSON_NUMBER;
    case TYPE_INTEGER:
        return entry->value.kind == JSON_NUMBER &&
               elicit_decimal_is_whole(span_text(state->from->text, entry->value.at));
    case TYPE_BOOLEAN: return entry->value.kind == JSON_BOOLEAN;
    case TYPE_NULL: return entry->value.kind == JSON_NULL;
    default: return false;
    }
}

/* Values go to the bottom of the workspace, and their titles wait in scratch. */
static void add_option(compiler *state, node *self, value_list *list, const alternative *entry,
                       union_tally *tally) {
    span *const title = job_scratch(state->task, sizeof *title);
    if (title == NULL) {
        return;
    }
    *title = (span){0, 0};
    if (LIKELY(entry->title.kind == JSON_STRING)) {
        *title = json_inside(entry->title.at);
        tally->titled |= entry->value.kind != JSON_NULL;
    } else if (entry->title.kind != JSON_NONE) {
        elicit_node_refuse(self, CAUSE_NEEDS_STRING, ELICIT_KEYWORD_TITLE, entry->title.at);
    } else if (list->untitled.length == 0 && entry->value.kind != JSON_NULL) {
        list->untitled = entry->at;
    }
    if (entry->type.kind != JSON_NONE && !option_fits_type(state, entry)) {
        elicit_node_refuse(self, CAUSE_OPTION_TYPE, ELICIT_KEYWORD_TYPE, entry->value.at);
    }
    tally->escaped |= entry->value.escaped | entry->title.escaped;
    elicit_list_add(state, list, entry->value);
}

static NOINLINE void read_alternatives(compiler *state, node *self, value_list *list,
                                       union_tally *tally) {
    json_cursor *const json = &state->task->json;
    while (json_element(json)) {
        const json_token opening = json_value(json);
        if (UNLIKELY(opening.kind != JSON_OBJECT)) {
            elicit_node_refuse(self, CAUSE_NEEDS_OPTIONS, list->options.keyword,
                               json_skip(json, opening));
            continue;
        }
        alternative entry = {.at = opening.at};
        read_alternative(state, list, &entry);
        if (entry.value.kind == JSON_NONE && type_of(json->text, entry.type) == TYPE_NULL) {
            entry.value = (json_token){entry.at, 0, JSON_NULL, false};
        }
        if (entry.value.kind != JSON_NULL) {
            tally->last = entry.at;
        }
        if (LIKELY(entry.value.kind != JSON_NONE)) {
            add_option(state, self, list, &entry, tally);
        } else {
            tally->branches++;
        }
    }
}

static void keep_titles(compiler *state, value_list *list, const span *latest_first) {
    list->titles = job_keep(state->task, list->count * sizeof(span));
    for (uint32_t i = 0; list->titles != NULL && i < list->count; i++) {
        list->titles[i] = latest_first[list->count - 1 - i];
    }
}

/* Whether the array is one schema beside null. A string with a title and no more is an option. */
static bool is_nullable_branch(const value_list *list, const union_tally *tally) {
    return list->nulls != 0 && list->count - list->nulls + tally->branches == 1 &&
           (list->kind != JSON_STRING || !tally->titled || list->annotated);
}

/* Gives whether the elements are options. */
static bool judge_alternatives(compiler *state, node *self, const value_list *list,
                               const union_tally *tally) {
    if (self->nullable.length == 0) {
        self->nullable = list->null_at;
    }
    if (is_nullable_branch(list, tally) && self->branch.length == 0) {
        self->branch = tally->last;
        return false;
    }
    if (tally->branches != 0) {
        elicit_node_refuse(self, CAUSE_UNION, list->options.keyword, list->options.at);
        return false;
    }
    if (list->annotated) {
        judge_option_keys(state, self, list);
    }
    return true;
}

value_list *elicit_titled_read(compiler *state, node *self, elicit_keyword keyword,
                               json_token opening) {
    job *const task = state->task;
    unsigned char *const scratch = task->space.high;
    value_list *const list = elicit_list_open(state, keyword, opening);
    if (list == NULL) {
        return NULL;
    }
    union_tally tally = {0};
    read_alternatives(state, self, list, &tally);
    list->options.at.length = task->json.at - opening.at.offset;
    if (tally.titled && !job_halted(task)) {
        keep_titles(state, list, (const void *)task->space.high);
    }
    task->space.high = scratch;
    if (UNLIKELY(tally.escaped)) {
        elicit_list_decode(state, list->entries, list_holds(list, JSON_STRING) ? list->count : 0);
        elicit_list_decode(state, list->titles, list->titles != NULL ? list->count : 0);
    }
    const bool regular = list->nulls == 0 && tally.branches == 0 && !list->annotated;
    return (regular || judge_alternatives(state, self, list, &tally)) && !job_halted(task) ? list
                                                                                           : NULL;
}
