/* Moves the cursor over text that needs no tokens: the parts of an envelope that a grammar knows,
 * and a form that a cache holds. Whoever does so has checked that text as the cursor would have. */
#ifndef ELICIT_JSON_DIRECT_H
#define ELICIT_JSON_DIRECT_H

#include "json/cursor.h"
#include "json/simd/vector.h"

/* Moves the cursor forward to `at`, past any tokens that it has for the text before that. */
static HOT_INLINE void json_pass(json_cursor *cursor, uint32_t at) {
    cursor->at = at;
    while (UNLIKELY(cursor->next != cursor->stop) && (uint32_t)cursor->next->start < at) {
        cursor->next++;
    }
}

/* The "}" that ends the document, or its one line. The grammars of envelopes stop at it by
 * themselves. It is NULL if the document ends otherwise, or if the cursor is past it. */
static HOT_INLINE const char *json_last_brace(const json_cursor *cursor) {
    uint32_t end = cursor->length;
    if (LIKELY(end > 2) && UNLIKELY(cursor->text[end - 1] == '\n')) {
        end -= cursor->text[end - 2] == '\r' ? 2 : 1;
    }
    return LIKELY(cursor->at < end && cursor->text[end - 1] == '}') ? cursor->text + end - 1 : NULL;
}

/* The closing quote of the string whose inside starts at `at`, if that string is plain and closes
 * before `end`. Otherwise NULL. */
static HOT_INLINE const char *json_plain_end(const char *at, const char *end) {
#ifdef ELICIT_VECTORS
    for (; end - at >= VECTOR_BYTES; at += VECTOR_BYTES) {
        const byte_vector bytes = vector_load(at);
        const uint64_t stops =
            vector_bits(vector_quotes(bytes)) | vector_bits(vector_specials(bytes));
        if (stops != 0) {
            at += lowest_bit(stops);
            return *at == '"' ? at : NULL;
        }
    }
#endif
    for (; at < end && ascii_is_printable(*at) && *at != '\\'; at++) {
        if (*at == '"') {
            return at;
        }
    }
    return NULL;
}

/* json_first_value, except that the brace of an object takes no token. */
static HOT_INLINE json_token json_open_directly(json_cursor *cursor) {
    const uint32_t at = json_ahead(cursor);
    if (!FOR_SPEED || at == cursor->length || cursor->text[at] != '{' || cursor->levels_left == 0) {
        return json_unpacked(elicit_json_slow_value(cursor));
    }
    cursor->levels_left--;
    json_pass(cursor, at + 1);
    return (json_token){{at, 1}, 0, JSON_OBJECT, false};
}

/* json_member, except that a plain key takes no token. */
static HOT_INLINE bool json_member_directly(json_cursor *cursor, json_token *key) {
    const char *const text = cursor->text;
    if (FOR_SPEED && LIKELY(cursor->length - cursor->at > 2)) {
        const bool is_first = text[cursor->at - 1] == '{';
        uint32_t quote = cursor->at + !is_first;
        quote += text[quote] == ' ';
        const char *const end = (is_first || text[cursor->at] == ',') && text[quote] == '"'
                                    ? json_plain_end(text + quote + 1, text + cursor->length - 1)
                                    : NULL;
        if (end != NULL && end[1] == ':') {
            const uint32_t length = (uint32_t)(end - text) + 1 - quote;
            *key = (json_token){{quote, length}, length - 2, JSON_STRING, false};
            json_pass(cursor, quote + length + 1);
            return true;
        }
    }
    return !json_closes(cursor, '}') && elicit_json_member(cursor, key);
}

#endif
