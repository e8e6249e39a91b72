/* One call's work on an answer to an emitted form, and what the readers of its fields share. */
#ifndef ELICIT_EMITTED_STATE_H
#define ELICIT_EMITTED_STATE_H

#include <elicit/emitted.h>

#include "emitted/guess.h"
#include "report/context.h"
#include "report/keyword.h"
#include "json/string.h"

enum {
    GIVEN_PER_BYTE = FOR_SPEED ? 1 : 8
};

struct elicit_emitted_state {
    call_context context;
    const elicit_emitted_form *form;
    unsigned char *out;
    span opening; /* Of the content, where a missing field is reported */
    /* The first valid integer that is past 64 bits, if `long_field` is not NULL. */
    const elicit_emitted_field *long_field;
    span long_integer;

    uint32_t next;    /* The field after the last one that was given */
    uint32_t missing; /* How many required fields have not been given */
    uint8_t given[ELICIT_EMITTED_MAX_FIELDS / GIVEN_PER_BYTE];
};

static HOT_INLINE bool emitted_was_given(const elicit_emitted_state *state, uint32_t index) {
    return (state->given[index / GIVEN_PER_BYTE] >> index % GIVEN_PER_BYTE & 1) != 0;
}

static HOT_INLINE void emitted_note_given(elicit_emitted_state *state,
                                          const elicit_emitted_field *field, uint32_t index) {
    state->given[index / GIVEN_PER_BYTE] |= (uint8_t)(1U << index % GIVEN_PER_BYTE);
    if (field->presence == ELICIT_NO_INDEX) {
        state->missing--;
    } else {
        *(bool *)(state->out + field->presence) = true;
    }
}

/* Makes `field` the subject of the diagnostics that follow. */
void elicit_emitted_enter(elicit_emitted_state *state, const elicit_emitted_field *field);

/* The first entry for one of `keywords`, or else one for ELICIT_KEYWORD_NONE. */
const elicit_emitted_keyword *elicit_emitted_find(const elicit_emitted_field *field,
                                                  keyword_set keywords);

/* Reports a value of `field`, against the first of `keywords` that the field has, if any. With
 * CAUSE_NONE the cause is that of the keyword. */
COLD void elicit_emitted_diagnose(elicit_emitted_state *state, const elicit_emitted_field *field,
                                  cause_id cause, keyword_set keywords, span at);

COLD void elicit_emitted_missing(elicit_emitted_state *state, const elicit_emitted_field *field);

/* Reads the rest of a value that is of the wrong kind, and reports it as `cause` unless it is null.
 */
COLD void elicit_emitted_wrong_kind(elicit_emitted_state *state, const elicit_emitted_field *field,
                                    cause_id cause, const json_token *value);

/* What an automaton makes of a string that has escapes. */
uint32_t elicit_emitted_match_escaped(call_context *context, elicit_emitted_automaton *automaton,
                                      span string);

static HOT_INLINE uint32_t emitted_match(call_context *context, const elicit_emitted_words *words,
                                         json_token string) {
    return UNLIKELY(string.escaped)
               ? elicit_emitted_match_escaped(context, words->automaton, string.at)
               : emitted_recognise(words, span_text(context->cursor.text, json_inside(string.at)));
}

/* Keeps a number or the inside of a string, decoded and terminated. Its `ptr` is NULL if the call
 * has halted for lack of memory. */
static HOT_INLINE elicit_text emitted_keep(call_context *context, elicit_text raw, bool escaped) {
    char *const copy = context_keep(context, raw.len + 1);
    size_t length = raw.len;
    if (LIKELY(copy != NULL)) {
        if (FOR_SPEED && LIKELY(!escaped)) {
            memcpy(copy, raw.ptr, length);
        } else {
            length = elicit_string_decode(copy, raw);
        }
        copy[length] = '\0';
    }
    return (elicit_text){copy, length};
}

/* The size of an enum is the compiler's choice. */
static HOT_INLINE void emitted_store_enumerator(void *member, uint32_t size, uint32_t enumerator) {
    if (LIKELY(size == sizeof(uint32_t))) {
        COPY_WORD(member, &enumerator, sizeof enumerator);
    } else if (size == sizeof(uint16_t)) {
        COPY_WORD(member, &(uint16_t){(uint16_t)enumerator}, sizeof(uint16_t));
    } else {
        *(uint8_t *)member = (uint8_t)enumerator;
    }
}

/* The span of the value that was just read. */
static inline span emitted_value_from(const elicit_emitted_state *state, uint32_t offset) {
    return (span){offset, state->context.cursor.at - offset};
}

#endif
