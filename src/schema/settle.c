/* Makes the record of a field whose shape is known. */
#include "schema/compiler.h"

static keyword_set keywords_of_kind(elicit_field_kind kind) {
    switch (kind) {
    case ELICIT_FIELD_NUMBER:
    case ELICIT_FIELD_INTEGER: return NUMBER_KEYWORDS;
    case ELICIT_FIELD_BOOLEAN: return 0;
    case ELICIT_FIELD_MULTIPLE_CHOICE: return ARRAY_KEYWORDS;
    default: return STRING_KEYWORDS;
    }
}

/* A default is added once it has passed the rest. */
static keyword_set keywords_in_force(const compiler *state, const draft *made,
                                     elicit_format *format) {
    const node *const self = made->self;
    keyword_set keywords = self->present & (keywords_of_kind(made->kind) | KEYWORD_BIT(TYPE) |
                                            KEYWORD_BIT(TITLE) | KEYWORD_BIT(DESCRIPTION));
    if ((keywords & KEYWORD_BIT(FORMAT)) != 0) {
        *format = elicit_format_of(
            elicit_source_string(state->from, self->values[ELICIT_KEYWORD_FORMAT]));
        keywords &= *format != ELICIT_FORMAT_NONE ? keywords : ~KEYWORD_BIT(FORMAT);
    }
    if ((keywords & KEYWORD_BIT(UNIQUE_ITEMS)) != 0 &&
        state->from->text[self->values[ELICIT_KEYWORD_UNIQUE_ITEMS].offset] == 'f') {
        keywords &= ~KEYWORD_BIT(UNIQUE_ITEMS);
    }
    return keywords;
}

static bool keep_record(compiler *state, draft *made) {
    elicit_format format = ELICIT_FORMAT_NONE;
    const keyword_set keywords = keywords_in_force(state, made, &format);
    /* "default" is the last of them, so its value can stand there before it is in force. */
    keyword_set rest = keywords | (made->self->present & KEYWORD_BIT(DEFAULT));
    field_record *const record = made->record =
        job_keep(state->task, sizeof *record + count_bits(rest) * sizeof(span));
    if (record == NULL) {
        return false;
    }
    *record = (field_record){.kind = (uint8_t)made->kind,
                             .format = (uint8_t)format,
                             .keywords = keywords,
                             .most = ELICIT_UNBOUNDED,
                             .default_index = ELICIT_NO_INDEX};
    const span *const values = made->self->values;
    for (span *value = record->values; rest != 0; rest &= rest - 1) {
        *value++ = values[lowest_bit(rest)];
    }
    return true;
}

/* A "const" takes the label that it has in the list. */
static const span *option_labels(const draft *made) {
    const span *const labels = listed_labels(made);
    const option_list *const listed = &made->listed->options;
    const name_set *const only = &made->options->options.keys;
    if (labels == NULL || made->options == made->listed || made->self->error.why != CAUSE_NONE) {
        return labels;
    }
    return labels +
           option_position(listed,
                           elicit_names_find(&listed->keys, span_text(only->base, only->names[0])));
}

static shortcut string_shortcut(const field_record *record) {
    const keyword_set constraints = record->keywords & STRING_KEYWORDS;
    if (record->options != NULL) {
        return constraints == 0 ? SHORTCUT_OPTION : SHORTCUT_NONE;
    }
    if (field_has(record, ELICIT_KEYWORD_PATTERN)) {
        return SHORTCUT_NONE;
    }
    return record->format != ELICIT_FORMAT_NONE ? SHORTCUT_FORMAT : SHORTCUT_LENGTH;
}

static void settle_limits(compiler *state, draft *made) {
    field_record *const record = made->record;
    switch (made->kind) {
    case ELICIT_FIELD_NUMBER:
    case ELICIT_FIELD_INTEGER: elicit_settle_bounds(state, made); break;
    case ELICIT_FIELD_BOOLEAN:
        record->shortcut = record->options == NULL ? SHORTCUT_BOOLEAN : SHORTCUT_NONE;
        break;
    case ELICIT_FIELD_MULTIPLE_CHOICE:
        record->shortcut = SHORTCUT_CHOICES;
        elicit_settle_counts(state, made, ELICIT_KEYWORD_MIN_ITEMS, ELICIT_KEYWORD_MAX_ITEMS);
        if (record->least > record->options->keys.count) {
            elicit_node_refuse(made->self, CAUSE_FEW_OPTIONS, ELICIT_KEYWORD_MIN_ITEMS,
                               made->self->values[ELICIT_KEYWORD_MIN_ITEMS]);
        }
        break;
    default:
        record->shortcut = (uint8_t)string_shortcut(record);
        if ((record->keywords & (KEYWORD_BIT(MIN_LENGTH) | KEYWORD_BIT(MAX_LENGTH))) != 0) {
            elicit_settle_counts(state, made, ELICIT_KEYWORD_MIN_LENGTH, ELICIT_KEYWORD_MAX_LENGTH);
        }
    }
}

void elicit_draft_settle(compiler *state, draft *made) {
    const node *const self = made->self;
    made->misplaced = self->present & TYPED_KEYWORDS & ~keywords_of_kind(made->kind);
    if (!keep_record(state, made)) {
        return;
    }
    if (made->options != NULL) {
        made->record->options = &made->options->options;
        made->record->labels = made->listed != NULL ? option_labels(made) : NULL;
    }
    settle_limits(state, made);
    if (node_has(self, ELICIT_KEYWORD_DEFAULT) && self->error.why == CAUSE_NONE &&
        !job_halted(state->task)) {
        made->default_breaks = elicit_settle_default(state, made);
        if (made->default_breaks == ELICIT_KEYWORD_NONE) {
            made->record->keywords |= KEYWORD_BIT(DEFAULT);
        }
    }
}
