/* Judges the value of a field in an answer, reports all that it breaks, and keeps it if asked to.
 */
#include "answer/content.h"
#include "form/check.h"
#include "json/string.h"

elicit_text elicit_content_string(call_context *context, json_token string) {
    const elicit_text raw = span_text(context->cursor.text, json_inside(string.at));
    if (!string.escaped) {
        return raw;
    }
    char *const decoded = context_scratch(context, raw.len);
    return decoded != NULL ? (elicit_text){decoded, elicit_string_decode(decoded, raw)}
                           : TEXT_OF("");
}

static cause_id broken_cause(const form_field *field, elicit_keyword keyword) {
    static const uint8_t by_format[] = {[ELICIT_FORMAT_EMAIL] = CAUSE_NOT_EMAIL,
                                        [ELICIT_FORMAT_URI] = CAUSE_NOT_URI,
                                        [ELICIT_FORMAT_DATE] = CAUSE_NOT_DATE,
                                        [ELICIT_FORMAT_DATE_TIME] = CAUSE_NOT_DATE_TIME};
    static const uint8_t by_keyword[] = {[ELICIT_KEYWORD_TYPE] = CAUSE_WANTS_WHOLE,
                                         [ELICIT_KEYWORD_ENUM] = CAUSE_NOT_OPTION,
                                         [ELICIT_KEYWORD_CONST] = CAUSE_NOT_CONST,
                                         [ELICIT_KEYWORD_ONE_OF] = CAUSE_NOT_OPTION,
                                         [ELICIT_KEYWORD_ANY_OF] = CAUSE_NOT_OPTION,
                                         [ELICIT_KEYWORD_MIN_LENGTH] = CAUSE_TOO_SHORT,
                                         [ELICIT_KEYWORD_MAX_LENGTH] = CAUSE_TOO_LONG,
                                         [ELICIT_KEYWORD_PATTERN] = CAUSE_NO_MATCH,
                                         [ELICIT_KEYWORD_MINIMUM] = CAUSE_BELOW_MINIMUM,
                                         [ELICIT_KEYWORD_EXCLUSIVE_MINIMUM] = CAUSE_NOT_ABOVE,
                                         [ELICIT_KEYWORD_MAXIMUM] = CAUSE_ABOVE_MAXIMUM,
                                         [ELICIT_KEYWORD_EXCLUSIVE_MAXIMUM] = CAUSE_NOT_BELOW,
                                         [ELICIT_KEYWORD_MULTIPLE_OF] = CAUSE_NOT_MULTIPLE,
                                         [ELICIT_KEYWORD_MIN_ITEMS] = CAUSE_TOO_FEW,
                                         [ELICIT_KEYWORD_MAX_ITEMS] = CAUSE_TOO_MANY};
    return (cause_id)(keyword == ELICIT_KEYWORD_FORMAT ? by_format[field->format]
                                                       : by_keyword[keyword]);
}

static void diagnose_against(call_context *context, const form_field *field, cause_id cause,
                             elicit_keyword keyword, span at) {
    elicit_diagnose_pending(
        context, &(pending_diagnostic){cause, keyword, at, broken_limit(field, keyword), 0});
}

static void diagnose_broken(call_context *context, const form_field *field, keyword_set broken,
                            span at) {
    for (; broken != 0; broken &= broken - 1) {
        const elicit_keyword keyword = (elicit_keyword)lowest_bit(broken);
        diagnose_against(context, field, broken_cause(field, keyword), keyword, at);
    }
}

static void check_wrong_kind(content_walk *walk, uint32_t index, json_token value) {
    static const uint8_t wants[] = {[ELICIT_FIELD_STRING] = CAUSE_WANTS_STRING,
                                    [ELICIT_FIELD_NUMBER] = CAUSE_WANTS_NUMBER,
                                    [ELICIT_FIELD_INTEGER] = CAUSE_WANTS_INTEGER,
                                    [ELICIT_FIELD_BOOLEAN] = CAUSE_WANTS_BOOLEAN,
                                    [ELICIT_FIELD_CHOICE] = CAUSE_WANTS_STRING,
                                    [ELICIT_FIELD_MULTIPLE_CHOICE] = CAUSE_WANTS_ARRAY};
    call_context *const context = walk->context;
    const form_field *const field = walk->schema->fields[index];
    const span at = json_skip(&context->cursor, value);
    if (value.kind != JSON_NULL) {
        diagnose_against(context, field, (cause_id)wants[field->kind], ELICIT_KEYWORD_TYPE, at);
    } else if ((walk->schema->settings.flags & ELICIT_NULL_IS_ABSENT) != 0) {
        bitset_add(walk->nulls, index);
    } else {
        diagnose_against(context, field, CAUSE_NULL_VALUE, ELICIT_KEYWORD_TYPE, at);
    }
}

/* ---- Single values ---- */

static void keep_scalar(call_context *context, elicit_value *kept, const scalar *value,
                        uint32_t option) {
    char *const copy = context_keep(context, value->text.len);
    if (copy != NULL) {
        memcpy(copy, value->text.ptr, value->text.len);
        *kept = elicit_scalar_value(value->kind, (elicit_text){copy, value->text.len}, option);
    }
}

static void check_scalar(content_walk *walk, uint32_t index, json_token token) {
    call_context *const context = walk->context;
    const form_field *const field = walk->schema->fields[index];
    const scalar value = {(json_kind)token.kind, token.points,
                          token.kind == JSON_STRING ? elicit_content_string(context, token)
                                                    : span_text(context->cursor.text, token.at)};
    if (context_halted(context)) {
        return;
    }
    const value_check result = elicit_check_scalar(context, &walk->schema->source, field, &value);
    if (result.long_exponent) {
        elicit_context_halt(context, CAUSE_LONG_EXPONENT, token.at, 0);
    }
    diagnose_broken(context, field, result.broken, token.at);
    if (result.unchecked) {
        diagnose_against(context, field, CAUSE_NOT_MATCHED, ELICIT_KEYWORD_PATTERN, token.at);
    }
    if (walk->values != NULL) {
        keep_scalar(context, &walk->values[index], &value, result.option);
    }
}

/* ---- Multiple choices ---- */

/* The option that an element names; ELICIT_NO_INDEX, with a diagnostic, if it names none. */
static NOINLINE uint32_t check_odd_choice(call_context *context, const form_field *field,
                                          json_token choice) {
    const option_set *const options = field->options;
    if (choice.kind != JSON_STRING) {
        diagnose_against(context, field, CAUSE_CHOICE_KIND, options->keyword,
                         json_skip(&context->cursor, choice));
        return ELICIT_NO_INDEX;
    }
    unsigned char *const scratch = context->workspace.high;
    const uint32_t option =
        elicit_names_find(&options->keys, elicit_content_string(context, choice));
    context->workspace.high = scratch;
    if (option == ELICIT_NO_INDEX) {
        diagnose_broken(context, field, keyword_bit(options->keyword), choice.at);
    }
    return option;
}

static COLD void diagnose_repeated_choice(call_context *context, const form_field *field, span at) {
    if (field_has(field, ELICIT_KEYWORD_UNIQUE_ITEMS)) {
        diagnose_against(context, field, CAUSE_NOT_UNIQUE, ELICIT_KEYWORD_UNIQUE_ITEMS, at);
    } else {
        elicit_diagnose(context, CAUSE_CHOSEN_TWICE, at);
    }
}

/* The choices grow at the bottom of the workspace, two to a block. */
static void keep_choice(call_context *context, elicit_value *kept, uint32_t *choices,
                        uint32_t option) {
    if (kept->choice_count % 2 != 0 || context_keep(context, 2 * sizeof option) != NULL) {
        choices[kept->choice_count++] = option;
    }
}

static void check_choices(call_context *context, const form_field *field, json_token opening,
                          elicit_value *kept) {
    const name_set *const keys = &field->options->keys;
    const size_t bytes = bitset_words(keys->count) * sizeof(uint64_t);
    uint64_t few[4] = {0};
    uint64_t *const chosen = bytes <= sizeof few ? few : context_scratch(context, bytes);
    uint32_t *const choices = (void *)context->workspace.low;
    uint32_t count = 0;
    if (chosen == NULL) {
        return;
    }
    if (chosen != few) {
        memset(chosen, 0, bytes);
    }
    if (kept != NULL) {
        *kept = choices_value(choices, 0);
    }
    for (; json_element(&context->cursor); count++) {
        const json_token choice = json_value(&context->cursor);
        uint32_t option = ELICIT_NO_INDEX;
        if (LIKELY(choice.kind == JSON_STRING && !choice.escaped)) {
            option = names_find(keys, span_text(context->cursor.text, json_inside(choice.at)));
        }
        option =
            LIKELY(option != ELICIT_NO_INDEX) ? option : check_odd_choice(context, field, choice);
        if (UNLIKELY(option == ELICIT_NO_INDEX)) {
            continue;
        }
        if (UNLIKELY(bitset_has(chosen, option))) {
            diagnose_repeated_choice(context, field, choice.at);
        } else if (kept != NULL) {
            keep_choice(context, kept, choices, option);
        }
        bitset_add(chosen, option);
    }
    diagnose_broken(context, field, check_choice_count(field, count),
                    (span){opening.at.offset, context->cursor.at - opening.at.offset});
}

void elicit_content_value(content_walk *walk, uint32_t index, json_token value) {
    call_context *const context = walk->context;
    const form_field *const field = walk->schema->fields[index];
    unsigned char *const scratch = context->workspace.high;
    content_enter_field(walk, index);
    if (value.kind != field_json_kind(field)) {
        check_wrong_kind(walk, index, value);
    } else if (value.kind == JSON_ARRAY) {
        check_choices(context, field, value, walk->values != NULL ? &walk->values[index] : NULL);
    } else {
        check_scalar(walk, index, value);
    }
    context_leave_field(context);
    context->workspace.high = scratch;
}
