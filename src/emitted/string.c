/* The readers of strings and choices. */
#include "emitted/state.h"
#include "form/check.h"
#include "form/format.h"

static HOT_INLINE void read_option(elicit_emitted_state *state, const elicit_emitted_field *field,
                                   void *member, json_token value) {
    const uint32_t enumerator = emitted_match(&state->context, field->options, value);
    if (LIKELY(enumerator != ELICIT_NO_INDEX)) {
        emitted_store_enumerator(member, field->size, enumerator);
    } else {
        elicit_emitted_diagnose(state, field, CAUSE_NONE, OPTION_KEYWORDS, value.at);
    }
}

void elicit_emitted_choice(elicit_emitted_state *state, const elicit_emitted_field *field,
                           void *member) {
    const json_token value = json_value(&state->context.cursor);
    if (LIKELY(value.kind == JSON_STRING)) {
        read_option(state, field, member, value);
    } else {
        elicit_emitted_wrong_kind(state, field, CAUSE_WANTS_STRING, &value);
    }
}

/* ---- Multiple choices ---- */

static COLD void diagnose_repeat(elicit_emitted_state *state, const elicit_emitted_field *field,
                                 span choice) {
    const keyword_set unique = KEYWORD_BIT(UNIQUE_ITEMS);
    const bool is_error = elicit_emitted_find(field, unique)->keyword != ELICIT_KEYWORD_NONE;
    elicit_emitted_diagnose(state, field, is_error ? CAUSE_NONE : CAUSE_CHOSEN_TWICE, unique,
                            choice);
}

static HOT_INLINE void read_element(elicit_emitted_state *state, const elicit_emitted_field *field,
                                    bool *chosen) {
    json_cursor *const cursor = &state->context.cursor;
    const json_token choice = json_value(cursor);
    if (UNLIKELY(choice.kind != JSON_STRING)) {
        elicit_emitted_diagnose(state, field, CAUSE_CHOICE_KIND, OPTION_KEYWORDS,
                                json_skip(cursor, choice));
        return;
    }
    const uint32_t option = emitted_match(&state->context, field->options, choice);
    if (UNLIKELY(option == ELICIT_NO_INDEX)) {
        elicit_emitted_diagnose(state, field, CAUSE_NONE, OPTION_KEYWORDS, choice.at);
    } else if (UNLIKELY(chosen[option])) {
        diagnose_repeat(state, field, choice.at);
    } else {
        chosen[option] = true;
    }
}

ASSERT_KNOWS_UP_TO(ITEMS, ARRAY_KEYWORDS, "check it here");

void elicit_emitted_multiple_choice(elicit_emitted_state *state, const elicit_emitted_field *field,
                                    void *member) {
    json_cursor *const cursor = &state->context.cursor;
    const json_token opening = json_value(cursor);
    if (UNLIKELY(opening.kind != JSON_ARRAY)) {
        elicit_emitted_wrong_kind(state, field, CAUSE_WANTS_ARRAY, &opening);
        return;
    }
    uint32_t count = 0;
    for (; json_element(cursor); count++) {
        read_element(state, field, member);
    }
    if (UNLIKELY(count < field->least || count > field->most)) {
        elicit_emitted_diagnose(state, field, CAUSE_NONE,
                                count < field->least ? KEYWORD_BIT(MIN_ITEMS)
                                                     : KEYWORD_BIT(MAX_ITEMS),
                                emitted_value_from(state, opening.at.offset));
    }
}

/* ---- Strings ---- */

void elicit_emitted_pattern(elicit_emitted_state *state, const elicit_emitted_field *field,
                            elicit_text text, uint32_t offset) {
    const span at = emitted_value_from(state, offset);
    value_check result = {0};
    elicit_check_pattern(&result, &state->context,
                         elicit_emitted_find(field, KEYWORD_BIT(PATTERN))->value, text);
    if (result.broken != 0) {
        elicit_emitted_diagnose(state, field, CAUSE_NONE, KEYWORD_BIT(PATTERN), at);
    } else if (result.unchecked) {
        const bool has_engine = state->context.settings->match != NULL;
        elicit_emitted_diagnose(state, field,
                                has_engine ? CAUSE_NOT_MATCHED : CAUSE_NO_ENGINE_TO_MATCH,
                                KEYWORD_BIT(PATTERN), at);
    }
}

ASSERT_KNOWS_UP_TO(PATTERN, STRING_KEYWORDS,
                   "check it here, and keep shortcut.c from accepting what breaks it");

void elicit_emitted_string(elicit_emitted_state *state, const elicit_emitted_field *field,
                           void *member) {
    call_context *const context = &state->context;
    const json_token value = json_value(&context->cursor);
    if (UNLIKELY(value.kind != JSON_STRING)) {
        elicit_emitted_wrong_kind(state, field, CAUSE_WANTS_STRING, &value);
        return;
    }
    if (UNLIKELY(value.points < field->least || value.points > field->most)) {
        elicit_emitted_diagnose(state, field, CAUSE_NONE,
                                value.points < field->least ? KEYWORD_BIT(MIN_LENGTH)
                                                            : KEYWORD_BIT(MAX_LENGTH),
                                value.at);
    }
    if (UNLIKELY(field->options != NULL)) {
        read_option(state, field, member, value);
    }
    const elicit_text raw = span_text(context->cursor.text, json_inside(value.at));
    const elicit_text text = emitted_keep(context, raw, value.escaped);
    if (UNLIKELY(text.ptr == NULL)) {
        return;
    }
    if (LIKELY(field->options == NULL)) {
        *(elicit_text *)member = text;
    }
    if (field->has_format != NULL && !field->has_format(text)) {
        elicit_emitted_diagnose(state, field, CAUSE_NONE, KEYWORD_BIT(FORMAT), value.at);
    }
    if (UNLIKELY(field->check != NULL)) {
        field->check(state, field, text, value.at.offset);
    }
}

/* ---- Formats ---- */

_Static_assert(FORMAT_COUNT - 1 == ELICIT_FORMAT_DATE_TIME,
               "a new format: give it a function that is named after it, here and in emitted.h");

bool elicit_emitted_email(elicit_text text) {
    return elicit_is_mailbox(text);
}

bool elicit_emitted_uri(elicit_text text) {
    return elicit_is_uri(text);
}

bool elicit_emitted_date(elicit_text text) {
    return elicit_is_date(text);
}

bool elicit_emitted_date_time(elicit_text text) {
    return elicit_is_date_time(text);
}
