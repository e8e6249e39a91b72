/* The readers of booleans and numbers. */
#include "emitted/state.h"
#include "form/check.h"

_Static_assert(KIND_COUNT - 1 == ELICIT_FIELD_MULTIPLE_CHOICE,
               "a new kind: give it a reader that is named after it, here and in emitted.h");

static bool is_option_entry(const elicit_emitted_keyword *entry) {
    return (keyword_bit(entry->keyword) & OPTION_KEYWORDS) != 0;
}

/* ---- Booleans ---- */

static NOINLINE void check_boolean_options(elicit_emitted_state *state,
                                           const elicit_emitted_field *field, span at) {
    for (const elicit_emitted_keyword *entry = field->keywords; is_option_entry(entry); entry++) {
        if (entry->value.ptr[0] == state->context.cursor.text[at.offset]) {
            return;
        }
    }
    elicit_emitted_diagnose(state, field, CAUSE_NONE, OPTION_KEYWORDS, at);
}

void elicit_emitted_boolean(elicit_emitted_state *state, const elicit_emitted_field *field,
                            void *member) {
    const json_token value = json_value(&state->context.cursor);
    if (UNLIKELY(value.kind != JSON_BOOLEAN)) {
        elicit_emitted_wrong_kind(state, field, CAUSE_WANTS_BOOLEAN, &value);
        return;
    }
    *(bool *)member = value.at.length == TEXT_OF("true").len;
    if (UNLIKELY(is_option_entry(field->keywords))) {
        check_boolean_options(state, field, value.at);
    }
}

/* ---- Numbers ---- */

void elicit_emitted_multiple_of(elicit_emitted_state *state, const elicit_emitted_field *field,
                                elicit_text text, uint32_t offset) {
    const keyword_set keyword = KEYWORD_BIT(MULTIPLE_OF);
    const decimal number = elicit_decimal_parse(text);
    const decimal divisor = elicit_decimal_parse(elicit_emitted_find(field, keyword)->value);
    if (!elicit_decimal_is_multiple(&number, &divisor)) {
        elicit_emitted_diagnose(state, field, CAUSE_NONE, keyword,
                                emitted_value_from(state, offset));
    }
}

ASSERT_KNOWS_UP_TO(MULTIPLE_OF, NUMBER_KEYWORDS, "check it here");

/* The bounds and options that a number breaks. `*option` is set if it is one of the options. */
static NOINLINE keyword_set compare_exactly(uint32_t *option, const elicit_emitted_field *field,
                                            const decimal *number) {
    keyword_set broken = keyword_bit(field->keywords->keyword) & OPTION_KEYWORDS;
    for (uint32_t i = 0; field->keywords[i].keyword != ELICIT_KEYWORD_TYPE; i++) {
        const elicit_emitted_keyword *const entry = &field->keywords[i];
        const keyword_set bound = keyword_bit(entry->keyword) & BOUND_KEYWORDS;
        const decimal listed = elicit_decimal_parse(entry->value);
        if (is_option_entry(entry) && elicit_decimal_compare(number, &listed) == 0) {
            broken &= ~OPTION_KEYWORDS;
            *option = i;
        } else if (bound != 0 && !elicit_meets_bound(number, entry->keyword, &listed)) {
            broken |= bound;
        }
    }
    return broken;
}

/* Reports all that a number breaks, and gives its index among the options, or ELICIT_NO_INDEX. */
static ALWAYS_INLINE uint32_t check_exactly(elicit_emitted_state *state,
                                            const elicit_emitted_field *field,
                                            const decimal *number, span at) {
    uint32_t option = ELICIT_NO_INDEX;
    for (keyword_set rest = compare_exactly(&option, field, number); rest != 0; rest &= rest - 1) {
        elicit_emitted_diagnose(state, field, CAUSE_NONE, rest & (0 - rest), at);
    }
    if (field->check != NULL) {
        field->check(state, field, span_text(state->context.cursor.text, at), at.offset);
    }
    return option;
}

/* False if the field's keywords cannot be compared with the number, which halts the call. */
static NOINLINE bool parse_comparable(decimal *number, elicit_emitted_state *state,
                                      const elicit_emitted_field *field, const json_token *value) {
    *number = elicit_decimal_parse(span_text(state->context.cursor.text, value->at));
    if (number->long_exponent && field->keywords->keyword != ELICIT_KEYWORD_TYPE) {
        elicit_emitted_enter(state, field);
        elicit_context_halt(&state->context, CAUSE_LONG_EXPONENT, value->at, 0);
        return false;
    }
    return true;
}

static NOINLINE void store_integer(elicit_emitted_state *state, const elicit_emitted_field *field,
                                   int64_t *member, const json_token *value) {
    decimal number;
    if (!parse_comparable(&number, state, field, value)) {
        return;
    }
    if (!decimal_is_integer(&number)) {
        elicit_emitted_diagnose(state, field, CAUSE_WANTS_WHOLE, KEYWORD_BIT(TYPE), value->at);
        return;
    }
    check_exactly(state, field, &number, value->at);
    if (!elicit_decimal_int64(member, &number) && state->long_field == NULL) {
        state->long_field = field;
        state->long_integer = value->at;
    }
}

void elicit_emitted_integer(elicit_emitted_state *state, const elicit_emitted_field *field,
                            void *member) {
    const json_token value = json_value(&state->context.cursor);
    if (value.kind == JSON_NUMBER) {
        store_integer(state, field, member, &value);
    } else {
        elicit_emitted_wrong_kind(state, field, CAUSE_WANTS_INTEGER, &value);
    }
}

void elicit_emitted_number(elicit_emitted_state *state, const elicit_emitted_field *field,
                           void *member) {
    call_context *const context = &state->context;
    const json_token value = json_value(&context->cursor);
    elicit_value *const kept = member;
    decimal number;
    if (value.kind != JSON_NUMBER) {
        elicit_emitted_wrong_kind(state, field, CAUSE_WANTS_NUMBER, &value);
    } else if (parse_comparable(&number, state, field, &value)) {
        kept->kind = ELICIT_VALUE_NUMBER;
        kept->text = emitted_keep(context, span_text(context->cursor.text, value.at), false);
        kept->option = check_exactly(state, field, &number, value.at);
        elicit_decimal_int64(&kept->integer, &number);
    }
}
