/* Checks a field's default against the field. */
#include "schema/compiler.h"
#include "value/check.h"

static elicit_keyword settle_scalar(compiler *state, draft *made, json_kind kind) {
    const span at = made->self->values[ELICIT_KEYWORD_DEFAULT];
    scalar value = {kind, 0, span_text(state->from->text, at)};
    if (kind == JSON_STRING) {
        value.points = made->self->default_points;
        value.text = elicit_source_string(state->from, at);
    }
    const verdict result = elicit_check_scalar(state->task, state->from, made->record, &value);
    if (result.vast) {
        elicit_job_halt(state->task, CAUSE_VAST_EXPONENT, at, 0);
    }
    made->record->default_index = result.option;
    return first_keyword(result.broken);
}

/* A definition's default is matched once, and the fields that refer to it share the result. */
static void match_choices(compiler *state, value_list *list, const option_list *options) {
    uint32_t *const choices = job_keep(state->task, list->count * sizeof(uint32_t));
    list->matched_with = options;
    list->choices = choices;
    for (uint32_t i = 0; choices != NULL && i < list->count; i++) {
        choices[i] =
            elicit_names_find(&options->keys, span_text(state->from->decoded, list->entries[i]));
        if (choices[i] == ELICIT_NO_INDEX) {
            list->choices = NULL;
        }
    }
}

static elicit_keyword settle_choices(compiler *state, draft *made) {
    field_record *const record = made->record;
    value_list *const list = made->self->default_list;
    if (list_first_other(list, JSON_STRING).length != 0) {
        return ELICIT_KEYWORD_ITEMS;
    }
    if (list->matched_with == NULL) {
        match_choices(state, list, record->options);
    } else if (list->matched_with != record->options) {
        elicit_node_refuse(made->self, CAUSE_SHARED_DEFAULT, ELICIT_KEYWORD_DEFAULT,
                           list->options.at);
    }
    if (list->choices == NULL) {
        return record->options->keyword;
    }
    record->default_choices = list->choices;
    record->default_index = list->count;
    const keyword_set repeats = list->repeat.length != 0 ? KEYWORD_BIT(UNIQUE_ITEMS) : 0;
    return first_keyword(check_choice_count(record, list->count) | (record->keywords & repeats));
}

elicit_keyword elicit_settle_default(compiler *state, draft *made) {
    const span at = made->self->values[ELICIT_KEYWORD_DEFAULT];
    const json_kind kind = json_kind_of(state->from->text[at.offset]);
    if (kind != field_json_kind(made->record)) {
        return ELICIT_KEYWORD_TYPE;
    }
    return kind == JSON_ARRAY ? settle_choices(state, made) : settle_scalar(state, made, kind);
}
