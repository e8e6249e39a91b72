#include "compile/constraints.h"

#include "compile/bounds.h"
#include "compile/default.h"

static keyword_set keywords_of_kind(elicit_field_kind kind) {
    switch (kind) {
    case ELICIT_FIELD_NUMBER:
    case ELICIT_FIELD_INTEGER: return NUMBER_KEYWORDS;
    case ELICIT_FIELD_BOOLEAN: return 0;
    case ELICIT_FIELD_MULTIPLE_CHOICE: return ARRAY_KEYWORDS;
    case ELICIT_FIELD_STRING:
    case ELICIT_FIELD_CHOICE: break;
    }
    return STRING_KEYWORDS;
}

/* A default counts until it has been checked. */
static keyword_set keywords_in_force(const schema_compiler *compiler, const field_draft *draft,
                                     elicit_format *format) {
    const schema_node *const node = draft->node;
    keyword_set keywords =
        node->present & (keywords_of_kind(draft->kind) | KEYWORD_BIT(TYPE) | ANNOTATION_KEYWORDS);
    if ((keywords & KEYWORD_BIT(FORMAT)) != 0) {
        *format = elicit_format_of(
            elicit_source_string(compiler->source, node->values[ELICIT_KEYWORD_FORMAT]));
        keywords &= *format != ELICIT_FORMAT_NONE ? keywords : ~KEYWORD_BIT(FORMAT);
    }
    if ((keywords & KEYWORD_BIT(UNIQUE_ITEMS)) != 0 &&
        compiler->source->text[node->values[ELICIT_KEYWORD_UNIQUE_ITEMS].offset] == 'f') {
        keywords &= ~KEYWORD_BIT(UNIQUE_ITEMS);
    }
    return keywords;
}

static bool keep_field(schema_compiler *compiler, field_draft *draft) {
    elicit_format format = ELICIT_FORMAT_NONE;
    const keyword_set keywords = keywords_in_force(compiler, draft, &format);
    keyword_set rest = keywords;
    form_field *const field = draft->field =
        context_keep(compiler->context, sizeof *field + count_bits32(rest) * sizeof(span));
    if (field == NULL) {
        return false;
    }
    *field = (form_field){.kind = (uint8_t)draft->kind,
                          .format = (uint8_t)format,
                          .keywords = keywords,
                          .most = ELICIT_UNBOUNDED,
                          .default_index = ELICIT_NO_INDEX};
    const span *const values = draft->node->values;
    for (span *value = field->values; rest != 0; rest &= rest - 1) {
        *value++ = values[lowest_bit32(rest)];
    }
    return true;
}

/* A "const" takes the label that it has in the list. */
static const span *option_labels(const field_draft *draft) {
    const span *const labels = listed_labels(draft);
    const option_set *const listed = &draft->listed->options;
    const name_set *const only = &draft->options->options.keys;
    if (labels == NULL || draft->options == draft->listed ||
        draft->node->error.cause != CAUSE_NONE) {
        return labels;
    }
    return labels +
           option_position(listed,
                           elicit_names_find(&listed->keys, span_text(only->base, only->names[0])));
}

ASSERT_KNOWS_UP_TO(PATTERN, STRING_KEYWORDS,
                   "check its own value, and give a field that has it no shortcut");

static shortcut string_shortcut(const form_field *field) {
    const keyword_set constraints = field->keywords & STRING_KEYWORDS;
    if (field->options != NULL) {
        return constraints == 0 ? SHORTCUT_OPTION : SHORTCUT_NONE;
    }
    if (field_has(field, ELICIT_KEYWORD_PATTERN)) {
        return SHORTCUT_NONE;
    }
    return field->format != ELICIT_FORMAT_NONE ? SHORTCUT_FORMAT : SHORTCUT_LENGTH;
}

ASSERT_KNOWS_UP_TO(ITEMS, ARRAY_KEYWORDS, "check its own value");

static void read_limits(schema_compiler *compiler, field_draft *draft) {
    form_field *const field = draft->field;
    switch (draft->kind) {
    case ELICIT_FIELD_NUMBER:
    case ELICIT_FIELD_INTEGER: elicit_draft_read_bounds(compiler, draft); break;
    case ELICIT_FIELD_BOOLEAN:
        field->shortcut = field->options == NULL ? SHORTCUT_BOOLEAN : SHORTCUT_NONE;
        break;
    case ELICIT_FIELD_MULTIPLE_CHOICE:
        elicit_draft_read_counts(compiler, draft, ELICIT_KEYWORD_MIN_ITEMS,
                                 ELICIT_KEYWORD_MAX_ITEMS);
        if (field->least > field->options->keys.count) {
            elicit_node_refuse(draft->node, CAUSE_FEW_OPTIONS, ELICIT_KEYWORD_MIN_ITEMS,
                               draft->node->values[ELICIT_KEYWORD_MIN_ITEMS]);
        }
        break;
    case ELICIT_FIELD_STRING:
    case ELICIT_FIELD_CHOICE:
        field->shortcut = (uint8_t)(WITH_FAST_PATHS ? string_shortcut(field) : SHORTCUT_NONE);
        if ((field->keywords & (KEYWORD_BIT(MIN_LENGTH) | KEYWORD_BIT(MAX_LENGTH))) != 0) {
            elicit_draft_read_counts(compiler, draft, ELICIT_KEYWORD_MIN_LENGTH,
                                     ELICIT_KEYWORD_MAX_LENGTH);
        }
    }
}

void elicit_draft_build_field(schema_compiler *compiler, field_draft *draft) {
    const schema_node *const node = draft->node;
    draft->misplaced = node->present & TYPED_KEYWORDS & ~keywords_of_kind(draft->kind);
    if (!keep_field(compiler, draft)) {
        return;
    }
    if (draft->options != NULL) {
        draft->field->options = &draft->options->options;
        draft->field->labels = draft->listed != NULL ? option_labels(draft) : NULL;
    }
    if (draft->listed != NULL) {
        draft->field->listed = (uint8_t)draft->listed->options.keyword;
    }
    read_limits(compiler, draft);
    if (node_has(node, ELICIT_KEYWORD_DEFAULT) && node->error.cause == CAUSE_NONE &&
        !context_halted(compiler->context)) {
        draft->default_breaks = elicit_draft_check_default(compiler, draft);
        if (draft->default_breaks != ELICIT_KEYWORD_NONE) {
            elicit_field_drop_keyword(draft->field, ELICIT_KEYWORD_DEFAULT);
        }
    }
}
