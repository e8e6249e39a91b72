#include "compile/default.h"

#include "form/check.h"
#include "form/choices.h"

static elicit_keyword check_scalar_default(schema_compiler *compiler, field_draft *draft,
                                           json_kind kind) {
    const span at = draft->node->values[ELICIT_KEYWORD_DEFAULT];
    scalar value = {kind, 0, span_text(compiler->source->text, at)};
    if (kind == JSON_STRING) {
        value.points = draft->node->default_points;
        value.text = elicit_source_string(compiler->source, at);
    }
    const value_check result =
        elicit_check_scalar(compiler->context, compiler->source, draft->field, &value);
    if (result.long_exponent) {
        elicit_context_halt(compiler->context, CAUSE_LONG_EXPONENT, at, 0);
    }
    draft->field->default_index = result.option;
    draft->default_unchecked = result.unchecked && result.broken == 0;
    return first_keyword(result.broken);
}

/* A definition's default is matched once, and the fields that refer to it share the result. */
static void match_choices(schema_compiler *compiler, value_list *list, const option_set *options) {
    uint32_t *const choices = context_keep(compiler->context, list->count * sizeof(uint32_t));
    list->matched_with = options;
    list->choices = choices;
    for (uint32_t i = 0; choices != NULL && i < list->count; i++) {
        choices[i] = elicit_names_find(&options->keys,
                                       span_text(compiler->source->decoded, list->entries[i]));
    }
}

static elicit_keyword check_choices_default(schema_compiler *compiler, field_draft *draft) {
    form_field *const field = draft->field;
    value_list *const list = draft->node->default_list;
    if (list_first_other(list, JSON_STRING).length != 0) {
        return ELICIT_KEYWORD_ITEMS;
    }
    if (list->matched_with == NULL) {
        match_choices(compiler, list, field->options);
    } else if (list->matched_with != field->options) {
        elicit_node_refuse(draft->node, CAUSE_SHARED_DEFAULT, ELICIT_KEYWORD_DEFAULT,
                           list->options.at);
        return ELICIT_KEYWORD_NONE;
    }
    if (list->choices == NULL) {
        return ELICIT_KEYWORD_NONE; /* The call has halted */
    }
    field->default_choices = list->choices;
    field->default_index = list->count;
    return first_keyword(
        elicit_check_choices(compiler->context, field, list->choices, list->count));
}

elicit_keyword elicit_draft_check_default(schema_compiler *compiler, field_draft *draft) {
    const span at = draft->node->values[ELICIT_KEYWORD_DEFAULT];
    const json_kind kind = json_kind_of(compiler->source->text[at.offset]);
    if (kind != field_json_kind(draft->field)) {
        return ELICIT_KEYWORD_TYPE;
    }
    return kind == JSON_ARRAY ? check_choices_default(compiler, draft)
                              : check_scalar_default(compiler, draft, kind);
}
