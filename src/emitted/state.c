#include "emitted/state.h"

#include "json/utf8.h"

void elicit_emitted_enter(elicit_emitted_state *state, const elicit_emitted_field *field) {
    state->context.field_index = (uint32_t)(field - state->form->fields);
    state->context.field_name = field->name_offset;
}

const elicit_emitted_keyword *elicit_emitted_find(const elicit_emitted_field *field,
                                                  keyword_set keywords) {
    static const elicit_emitted_keyword none = {.keyword = ELICIT_KEYWORD_NONE};
    const elicit_emitted_keyword *entry = field->keywords;
    for (; (keyword_bit(entry->keyword) & keywords) == 0; entry++) {
        if (entry->keyword == ELICIT_KEYWORD_TYPE) {
            return &none;
        }
    }
    return entry;
}

static void diagnose_field(elicit_emitted_state *state, const elicit_emitted_field *field,
                           const pending_diagnostic *pending) {
    elicit_emitted_enter(state, field);
    elicit_diagnose_pending(&state->context, pending);
    context_leave_field(&state->context);
}

void elicit_emitted_diagnose(elicit_emitted_state *state, const elicit_emitted_field *field,
                             cause_id cause, keyword_set keywords, span at) {
    const elicit_emitted_keyword *const entry = elicit_emitted_find(field, keywords);
    if (cause == CAUSE_NONE) {
        cause = elicit_broken_keyword(entry->keyword, (elicit_format)field->format).cause;
    }
    diagnose_field(
        state, field,
        &(pending_diagnostic){cause, entry->keyword, at, {entry->offset, entry->length}, 0});
}

void elicit_emitted_missing(elicit_emitted_state *state, const elicit_emitted_field *field) {
    const span required = {state->form->required_offset, state->form->required_length};
    diagnose_field(state, field,
                   &(pending_diagnostic){CAUSE_REQUIRED, ELICIT_KEYWORD_REQUIRED, state->opening,
                                         required, 0});
}

void elicit_emitted_wrong_kind(elicit_emitted_state *state, const elicit_emitted_field *field,
                               cause_id cause, const json_token *value) {
    const bool is_null = value->kind == JSON_NULL;
    const span at = json_skip(&state->context.cursor, *value);
    if (!is_null || (state->context.settings->flags & ELICIT_NULL_IS_ABSENT) == 0) {
        elicit_emitted_diagnose(state, field, is_null ? CAUSE_NULL_VALUE : cause, KEYWORD_BIT(TYPE),
                                at);
    } else if (field->presence == ELICIT_NO_INDEX) {
        elicit_emitted_missing(state, field);
    } else {
        *(bool *)(state->out + field->presence) = false;
    }
}

uint32_t elicit_emitted_match_escaped(call_context *context, elicit_emitted_automaton *automaton,
                                      span string) {
    const scratch_mark mark = context_mark(context);
    char *const respelt = context_scratch(context, string.length - 1);
    if (respelt == NULL) {
        return ELICIT_NO_INDEX;
    }
    char *end = respelt;
    for (const char *at = context->cursor.text + string.offset + 1; *at != '"';) {
        if (*at != '\\') {
            *end++ = *at++;
            continue;
        }
        const uint32_t point = elicit_string_unescape(&at);
        if (point == '"' || point == '\\') {
            *end++ = '\\';
        }
        end += utf8_encode(end, point);
    }
    *end = '"';
    const uint32_t index = automaton((const unsigned char *)respelt);
    context_release(context, mark);
    return index;
}
