/* The readers of booleans and numbers. */
#include "emitted/state.h"
#include "form/check.h"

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
        elicit_emitted_wrong_kind(state, field, CAUSE_WANTS_BOOLEAN, json_unpacked(value));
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

/* Reports all that a number breaks, and gives its index among the options, or ELICIT_NO_INDEX. */
static uint32_t check_exactly(elicit_emitted_state *state, const elicit_emitted_field *field,
                              const decimal *number, span at) {
    uint32_t option = ELICIT_NO_INDEX;
    for (uint32_t i = 0; field->keywords[i].keyword != ELICIT_KEYWORD_TYPE; i++) {
        const elicit_emitted_keyword *const entry = &field->keywords[i];
        const keyword_set bound = keyword_bit(entry->keyword) & BOUND_KEYWORDS;
        const decimal listed = elicit_decimal_parse(entry->value);
        if (is_option_entry(entry) && elicit_decimal_compare(number, &listed) == 0) {
            option = i;
        } else if (bound != 0 && !elicit_meets_bound(number, entry->keyword, &listed)) {
            elicit_emitted_diagnose(state, field, CAUSE_NONE, bound, at);
        }
    }
    if (is_option_entry(field->keywords) && option == ELICIT_NO_INDEX) {
        elicit_emitted_diagnose(state, field, CAUSE_NONE, OPTION_KEYWORDS, at);
    }
    if (field->check != NULL) {
        field->check(state, field, span_text(state->context.cursor.text, at), at.offset);
    }
    return option;
}

/* False if the number cannot be compared as the field needs, which halts the call. */
static bool parse_comparable(decimal *number, elicit_emitted_state *state,
                             const elicit_emitted_field *field, span at) {
    *number = elicit_decimal_parse(span_text(state->context.cursor.text, at));
    if (number->long_exponent && field->keywords->keyword != ELICIT_KEYWORD_TYPE) {
        elicit_emitted_enter(state, field);
        elicit_context_halt(&state->context, CAUSE_LONG_EXPONENT, at, 0);
        return false;
    }
    return true;
}

static NOINLINE void read_exact_integer(elicit_emitted_state *state,
                                        const elicit_emitted_field *field, int64_t *member,
                                        span at) {
    decimal number;
    if (!parse_comparable(&number, state, field, at)) {
        return;
    }
    if (!decimal_is_integer(&number)) {
        elicit_emitted_diagnose(state, field, CAUSE_WANTS_WHOLE, KEYWORD_BIT(TYPE), at);
        return;
    }
    check_exactly(state, field, &number, at);
    if (!elicit_decimal_int64(member, &number) && state->long_field == NULL) {
        state->long_field = field;
        state->long_integer = at;
    }
}

/* False unless the number is digits alone, after any sign, and too few of them to overflow. */
static HOT_INLINE bool plain_integer(int64_t *out, elicit_text number) {
    const bool negative = number.ptr[0] == '-';
    int64_t magnitude = 0;
    if (UNLIKELY(number.len > DECIMAL_MAX_DIGITS)) {
        return false;
    }
    for (size_t i = negative; i < number.len; i++) {
        if (UNLIKELY(!ascii_is_digit(number.ptr[i]))) {
            return false;
        }
        magnitude = magnitude * 10 + (number.ptr[i] - '0');
    }
    *out = negative ? -magnitude : magnitude;
    return true;
}

void elicit_emitted_integer(elicit_emitted_state *state, const elicit_emitted_field *field,
                            void *member) {
    const json_token value = json_value(&state->context.cursor);
    int64_t integer = 0;
    if (UNLIKELY(value.kind != JSON_NUMBER)) {
        elicit_emitted_wrong_kind(state, field, CAUSE_WANTS_INTEGER, json_unpacked(value));
    } else if (TAKES_SHORTCUTS &&
               plain_integer(&integer, span_text(state->context.cursor.text, value.at)) &&
               integer >= field->least && integer <= field->most) {
        *(int64_t *)member = integer;
    } else {
        read_exact_integer(state, field, member, value.at);
    }
}

static NOINLINE void read_exact_number(elicit_emitted_state *state,
                                       const elicit_emitted_field *field, elicit_value *member,
                                       span at) {
    decimal number;
    if (parse_comparable(&number, state, field, at)) {
        member->option = check_exactly(state, field, &number, at);
        elicit_decimal_int64(&member->integer, &number);
    }
}

void elicit_emitted_number(elicit_emitted_state *state, const elicit_emitted_field *field,
                           void *member) {
    const int64_t million = 1000000;
    const json_token value = json_value(&state->context.cursor);
    if (UNLIKELY(value.kind != JSON_NUMBER)) {
        elicit_emitted_wrong_kind(state, field, CAUSE_WANTS_NUMBER, json_unpacked(value));
        return;
    }
    const elicit_text text = span_text(state->context.cursor.text, value.at);
    elicit_value *const kept = member;
    int64_t millionths = 0;
    bool whole = false;
    kept->kind = ELICIT_VALUE_NUMBER;
    kept->text = emitted_keep(&state->context, text, false);
    if (TAKES_SHORTCUTS && decimal_millionths(&millionths, &whole, text) &&
        millionths >= field->least && millionths <= field->most) {
        kept->option = ELICIT_NO_INDEX;
        kept->integer = millionths % million == 0 ? millionths / million : 0;
    } else {
        read_exact_number(state, field, kept, value.at);
    }
}
