#include "answer/value.h"

#include "form/check.h"
#include "form/choices.h"
#include "form/hint.h"

/* Telling a label from another wrong choice reads every label, so only the first choices are tried.
 */
enum {
    HINTED_CHOICES = 16
};

static void diagnose_against(const content_walk *walk, const form_field *field, cause_id cause,
                             elicit_keyword keyword, span at) {
    elicit_diagnose_pending(
        walk->context,
        &(pending_diagnostic){cause, keyword, at,
                              schema_span(walk->schema, broken_limit(field, keyword)), 0});
}

/* The same for the current field, and with `hinted` a string may get a closer hint. */
static NOINLINE void diagnose_value(const content_walk *walk, cause_id cause,
                                    elicit_keyword keyword, json_token value, bool hinted) {
    call_context *const context = walk->context;
    const uint32_t index = context->field_index;
    pending_diagnostic pending = {
        cause, keyword, value.at,
        schema_span(walk->schema, broken_limit(walk->schema->fields[index], keyword)), HINT_NONE};
    if (hinted && wants_advice(context) && value.kind == JSON_STRING) {
        pending.number = elicit_answer_hint(context, walk->schema, keyword, value);
    }
    elicit_diagnose_pending(context, &pending);
}

static void diagnose_broken(const content_walk *walk, const form_field *field, keyword_set broken,
                            json_token value, bool hinted) {
    for (; broken != 0; broken &= broken - 1) {
        const elicit_keyword keyword = (elicit_keyword)lowest_bit32(broken);
        diagnose_value(walk, elicit_broken_keyword(keyword, (elicit_format)field->format).cause,
                       keyword, value, hinted);
    }
}

static OWN_FRAME void check_wrong_kind(content_walk *walk, uint32_t index, json_token value) {
    static const cause_id wants[] = {
#define KIND(enumerator, name, type, cause) [ELICIT_FIELD_##enumerator] = CAUSE_##cause,
#include "report/kinds.def"
#undef KIND
    };
    call_context *const context = walk->context;
    const form_field *const field = walk->schema->fields[index];
    value.at = json_skip(&context->cursor, value);
    if (value.kind != JSON_NULL) {
        diagnose_value(walk, wants[field->kind], ELICIT_KEYWORD_TYPE, value, true);
    } else if ((walk->schema->settings.flags & ELICIT_NULL_IS_ABSENT) != 0) {
        bitset_add(walk->nulls, index);
    } else {
        diagnose_against(walk, field, CAUSE_NULL_VALUE, ELICIT_KEYWORD_TYPE, value.at);
    }
}

/* ---- Single values ---- */

static OWN_FRAME void check_scalar(content_walk *walk, uint32_t index, json_token token) {
    call_context *const context = walk->context;
    const form_field *const field = walk->schema->fields[index];
    const scalar value = {(json_kind)token.kind, token.points,
                          token.kind == JSON_STRING ? elicit_context_string(context, token)
                                                    : span_text(context->cursor.text, token.at)};
    if (context_halted(context)) {
        return;
    }
    const value_check result = elicit_check_scalar(context, &walk->schema->source, field, &value);
    if (result.long_exponent) {
        elicit_context_halt(context, CAUSE_LONG_EXPONENT, token.at, 0);
    }
    diagnose_broken(walk, field, result.broken, token, true);
    if (result.unchecked) {
        diagnose_against(walk, field,
                         context->settings->match != NULL ? CAUSE_NOT_MATCHED
                                                          : CAUSE_NO_ENGINE_TO_MATCH,
                         ELICIT_KEYWORD_PATTERN, token.at);
    }
    if (walk->values != NULL) {
        const elicit_text copy = context_keep_text(context, value.text, false);
        if (!context_halted(context)) {
            walk->values[index] = elicit_scalar_value(value.kind, copy, result.option);
        }
    }
}

/* ---- Multiple choices ---- */

static NOINLINE uint32_t find_escaped_option(call_context *context, const name_set *keys,
                                             json_token choice) {
    const scratch_mark mark = context_mark(context);
    const uint32_t option = elicit_names_find(keys, elicit_context_string(context, choice));
    context_release(context, mark);
    return option;
}

/* The option that an element names, or ELICIT_NO_INDEX. */
static HOT_INLINE uint32_t find_option(call_context *context, const name_set *keys,
                                       json_token choice) {
    if (UNLIKELY(choice.kind != JSON_STRING)) {
        return ELICIT_NO_INDEX;
    }
    return UNLIKELY(choice.escaped)
               ? find_escaped_option(context, keys, json_unpacked(choice))
               : names_find(keys, span_text(context->cursor.text, json_inside(choice.at)));
}

/* Reads the rest of an element that is not a new option, and reports it. */
static NOINLINE void diagnose_choice(const content_walk *walk, const form_field *field,
                                     json_token choice, choice_result result, uint32_t position) {
    call_context *const context = walk->context;
    const keyword_set broken = choice_breaks(field, result);
    if (choice.kind != JSON_STRING) {
        diagnose_against(walk, field, CAUSE_CHOICE_KIND, field->options->keyword,
                         json_skip(&context->cursor, choice));
    } else if (broken != 0) {
        const bool empty = json_inside(choice.at).length == 0; /* Not the whole field's value */
        diagnose_broken(walk, field, broken, choice, position <= HINTED_CHOICES && !empty);
    } else {
        elicit_diagnose(context, CAUSE_CHOSEN_TWICE, choice.at);
    }
}

static OWN_FRAME void check_choices(const content_walk *walk, const form_field *field,
                                    json_token opening, elicit_value *kept) {
    call_context *const context = walk->context;
    uint32_t *const choices = kept != NULL ? context_keep(context, 0) : NULL;
    uint32_t kept_count = 0;
    choice_check check;
    if (!choices_open(&check, context, field)) {
        return;
    }
    while (json_element(&context->cursor)) {
        const json_token choice = json_value(&context->cursor);
        const uint32_t option = find_option(context, &field->options->keys, choice);
        const choice_result result = choices_add(&check, option);
        if (UNLIKELY(result != CHOICE_NEW)) {
            diagnose_choice(walk, field, json_unpacked(choice), result, check.count);
        } else if (choices != NULL &&
                   context_extend(context, choices + kept_count, sizeof option) != NULL) {
            choices[kept_count++] = option;
        }
    }
    if (kept != NULL) {
        *kept = choices_value(choices, kept_count);
    }
    opening.at.length = context->cursor.at - opening.at.offset;
    diagnose_broken(walk, field, choices_count_breaks(&check), opening, false);
}

void elicit_content_value(content_walk *walk, uint32_t index, json_token value) {
    call_context *const context = walk->context;
    const form_field *const field = walk->schema->fields[index];
    const scratch_mark mark = context_mark(context);
    content_enter_field(walk, index);
    if (value.kind != field_json_kind(field)) {
        check_wrong_kind(walk, index, value);
    } else if (value.kind == JSON_ARRAY) {
        check_choices(walk, field, value, walk->values != NULL ? &walk->values[index] : NULL);
    } else {
        check_scalar(walk, index, value);
    }
    context_leave_field(context);
    context_release(context, mark);
}
