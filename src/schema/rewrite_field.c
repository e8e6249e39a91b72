#include "schema/rewrite.h"

#include "report/keys.h"

static void copy_keywords(writer *out, const source *from, const node *holder,
                          keyword_set keywords) {
    for (keyword_set rest = holder->present & keywords; rest != 0; rest &= rest - 1) {
        const uint32_t keyword = lowest_bit(rest);
        elicit_write_key(out, elicit_keyword_name((elicit_keyword)keyword));
        elicit_write_compact(out, span_text(from->text, holder->values[keyword]));
    }
}

static void write_type(writer *out, elicit_field_kind kind) {
    static const char *const types[] = {
        [ELICIT_FIELD_STRING] = "string",   [ELICIT_FIELD_NUMBER] = "number",
        [ELICIT_FIELD_INTEGER] = "integer", [ELICIT_FIELD_BOOLEAN] = "boolean",
        [ELICIT_FIELD_CHOICE] = "string",   [ELICIT_FIELD_MULTIPLE_CHOICE] = "array",
    };
    elicit_write_key(out, "type");
    elicit_write_string(out, elicit_string(types[kind]));
}

/* ---- Annotations and members of the author's own ---- */

/* Pushes the key and then the value of each member that is carried over. */
static void collect_layer(compiler *state, const node *holder, uint32_t layer) {
    job *const task = state->task;
    json_token key;
    json_reenter(&task->json, layer);
    while (elicit_json_member(&task->json, &key)) {
        const uint32_t id = keyword_of(task->json.text, key);
        const span value = elicit_json_whole_value(&task->json).at;
        /* Lint has reported the first misplaced keyword of each class. */
        const bool reported = id < NODE_KEYWORDS && value.offset == holder->values[id].offset;
        if (keyword_is_carried(id)) {
            elicit_keys_push(task, key.at);
            elicit_keys_push(task, value);
        } else if (keyword_is_class(id) && !reported) {
            elicit_job_note(task, CAUSE_DROPPED, key.at);
        }
    }
}

/* Of members with one name, the outermost layer's is kept. */
static void carry_members(writer *out, compiler *state, const node *holder) {
    job *const task = state->task;
    const key_list list = keys_open(task);
    for (uint32_t i = 0; i < holder->layer_count; i++) {
        collect_layer(state, holder, holder->layers[i]);
    }
    uint32_t pushed = 0;
    span *const pairs = keys_pushed(task, list, &pushed);
    span *const names = job_scratch(task, pushed / 2 * sizeof(span));
    name_set set = {.names = names, .count = pushed / 2};
    set.slots = job_scratch(task, names_slot_bytes(set.count));
    elicit_spans_reverse(pairs, pushed);
    for (size_t i = 0; i < set.count && !job_halted(task); i++) {
        names[i] = source_admit(state->from, task, json_string_at(pairs[2 * i]));
    }
    if (!job_halted(task)) {
        set.base = state->from->decoded;
        elicit_names_index(&set);
        for (size_t i = 0; i < set.count; i++) {
            if (elicit_names_find(&set, span_text(set.base, names[i])) == i) {
                rewrite_member(out, state->from, pairs[2 * i], pairs[2 * i + 1]);
            }
        }
    }
    task->space.high = list.top;
}

/* ---- Options ---- */

static void write_option_value(writer *out, const source *from, const value_list *list,
                               uint32_t option) {
    const span value = list->options.values[option];
    elicit_write_text(out, span_text(from->text, list->kind == JSON_STRING
                                                     ? elicit_source_quoted(from, value)
                                                     : value));
}

/* An option with no label is labelled with its value. */
static void write_option_label(writer *out, const source *from, const value_list *list,
                               const span *labels, uint32_t option) {
    const span label = option_label(&list->options, labels, option);
    if (label.offset != 0) {
        elicit_write_text(out, span_text(from->text, elicit_source_quoted(from, label)));
    } else {
        elicit_write_string(out, span_text(from->decoded, list->options.values[option]));
    }
}

static void write_option_array(writer *out, const source *from, const value_list *list,
                               const span *labels) {
    elicit_write_key(out, labels != NULL ? "enumNames" : "enum");
    elicit_write_byte(out, '[');
    for (uint32_t i = 0; i < list->options.keys.count; i++) {
        elicit_write_comma(out);
        if (labels != NULL) {
            write_option_label(out, from, list, labels, i);
        } else {
            write_option_value(out, from, list, i);
        }
    }
    elicit_write_byte(out, ']');
}

/* Reads the next option of a "oneOf" or "anyOf", and writes its annotations. With no writer, they
 * have nowhere to go. */
static void carry_option_members(writer *out, compiler *state) {
    json_cursor *const json = &state->task->json;
    json_token key;
    elicit_json_element(json);
    elicit_json_slow_value(json);
    while (elicit_json_member(json, &key)) {
        const uint32_t id = keyword_of(json->text, key);
        const span value = elicit_json_whole_value(json).at;
        if (id == ELICIT_KEYWORD_CONST || id == ELICIT_KEYWORD_TITLE) {
            continue;
        }
        if (out != NULL) {
            rewrite_member(out, state->from, key.at, value);
        } else if (id != ELICIT_KEYWORD_TYPE) {
            elicit_job_note(state->task, CAUSE_DROPPED, key.at);
        }
    }
}

static void write_titled_options(writer *out, compiler *state, const draft *made) {
    const value_list *const list = made->listed;
    const bool from_objects = list->options.keyword != ELICIT_KEYWORD_ENUM;
    json_cursor *const json = &state->task->json;
    elicit_write_key(out, made->listing != made->self ? "anyOf" : "oneOf");
    elicit_write_byte(out, '[');
    json_reenter(json, list->options.at.offset);
    for (uint32_t i = 0, read = 0; i < list->options.keys.count; i++, read++) {
        elicit_write_comma(out);
        elicit_write_raw(out, "{\"const\":");
        write_option_value(out, state->from, list, i);
        elicit_write_key(out, "title");
        write_option_label(out, state->from, list, listed_labels(made), i);
        for (; read < option_position(&list->options, i); read++) {
            elicit_json_element(json);
            elicit_json_whole_value(json);
        }
        if (from_objects) {
            carry_option_members(out, state);
        } else {
            elicit_json_element(json);
            elicit_json_whole_value(json);
        }
        elicit_write_byte(out, '}');
    }
    elicit_write_byte(out, ']');
}

static void write_plain_options(writer *out, compiler *state, const draft *made) {
    const value_list *const list = made->listed;
    const span *const labels = listed_labels(made);
    write_option_array(out, state->from, list, NULL);
    if (labels != NULL) {
        write_option_array(out, state->from, list, labels);
    }
    if (list->options.keyword != ELICIT_KEYWORD_ENUM) {
        json_reenter(&state->task->json, list->options.at.offset);
        for (uint32_t i = 0; i < list->count; i++) {
            carry_option_members(NULL, state);
        }
    }
}

static bool wants_titles(const compiler *state, const draft *made) {
    return state->task->given->revision != ELICIT_REVISION_2025_06_18 &&
           (listed_labels(made) != NULL || made->listed->annotated);
}

/* Reports each list that says no more than the one that is written. */
static void drop_other_lists(compiler *state, const node *listing, keyword_set written) {
    for (keyword_set rest = listing->present & OPTION_KEYWORDS & ~written; rest != 0;
         rest &= rest - 1) {
        elicit_job_note(state->task, CAUSE_DROPPED,
                        elicit_key_before(state->from->text, listing->values[lowest_bit(rest)]));
    }
}

static void write_options(writer *out, compiler *state, const draft *made) {
    copy_keywords(out, state->from, made->listing, KEYWORD_BIT(CONST));
    if (made->listed == NULL) {
        return;
    }
    if (wants_titles(state, made)) {
        write_titled_options(out, state, made);
    } else {
        write_plain_options(out, state, made);
    }
    drop_other_lists(state, made->listing,
                     KEYWORD_BIT(CONST) | keyword_bit(made->listed->options.keyword));
}

static void write_items(writer *out, compiler *state, const draft *made) {
    const node *const items = made->listing;
    elicit_write_key(out, "items");
    elicit_write_byte(out, '{');
    if (made->listed == NULL || !wants_titles(state, made) ||
        node_has(items, ELICIT_KEYWORD_TYPE)) {
        write_type(out, ELICIT_FIELD_STRING);
    }
    copy_keywords(out, state->from, items, NOTE_KEYWORDS);
    write_options(out, state, made);
    /* Clients draw no items that have only a "const". */
    if (made->listed == NULL) {
        write_option_array(out, state->from, made->options, NULL);
        elicit_job_note(state->task, CAUSE_RESPELT, made->options->options.at);
    }
    carry_members(out, state, items);
    elicit_write_byte(out, '}');
}

void elicit_rewrite_field(writer *out, compiler *state, const draft *made) {
    job *const task = state->task;
    const node *const self = made->self;
    const bool multiple = made->kind == ELICIT_FIELD_MULTIPLE_CHOICE;
    const keyword_set in_force = made->record->keywords;
    if (multiple && task->given->revision == ELICIT_REVISION_2025_06_18) {
        elicit_job_note(task, CAUSE_INEXPRESSIBLE, self->values[ELICIT_KEYWORD_TYPE]);
        return;
    }
    const json_place place = json_here(&task->json);
    rewrite_name(out, state->from, made->key);
    elicit_write_byte(out, '{');
    write_type(out, made->kind);
    copy_keywords(out, state->from, self, KEYWORD_BIT(TITLE) | KEYWORD_BIT(DESCRIPTION));
    if (multiple) {
        write_items(out, state, made);
        copy_keywords(out, state->from, self, ARRAY_KEYWORDS & ~KEYWORD_BIT(ITEMS));
    } else {
        write_options(out, state, made);
        copy_keywords(out, state->from, self, in_force & (STRING_KEYWORDS | NUMBER_KEYWORDS));
    }
    copy_keywords(out, state->from, self, in_force & KEYWORD_BIT(DEFAULT));
    carry_members(out, state, self);
    elicit_write_byte(out, '}');
    elicit_json_seek(&task->json, place);
}
