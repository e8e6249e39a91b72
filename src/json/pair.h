/* Reads the plainest members of an object with no call: those whose key and value are both among
 * the tokens already, and whose value is no container. Any other member is left for json_member.
 *
 *     const json_pair end = json_pairs_end(cursor);
 *     json_pair pair = json_pairs_start(cursor);
 *     while (pair != end && suits(pair)) {
 *         pair = json_pair_next(pair);
 *     }
 *     json_pairs_take(cursor, pair);
 *
 * The strings of a pair are plain. A primitive may be malformed, and a delimiter follows it. */
#ifndef ELICIT_JSON_PAIR_H
#define ELICIT_JSON_PAIR_H

#include "json/cursor.h"

typedef const jsmntok_t *json_pair;

static HOT_INLINE json_pair json_pairs_start(const json_cursor *cursor) {
    return cursor->next;
}

static HOT_INLINE json_pair json_pair_next(json_pair pair) {
    return pair + 2;
}

static HOT_INLINE bool json_pair_has_string(json_pair pair) {
    return pair[1].type == JSMN_STRING;
}

/* Both are without quotes. */
static HOT_INLINE elicit_text json_pair_key(const char *text, json_pair pair) {
    return (elicit_text){text + (uint32_t)pair[0].start, (uint32_t)(pair[0].end - pair[0].start)};
}

static HOT_INLINE elicit_text json_pair_value(const char *text, json_pair pair) {
    return json_pair_key(text, pair + 1);
}

/* Whether the two tokens are a key at `at`, a colon and a scalar. */
static HOT_INLINE bool json_is_pair(const char *text, uint32_t at, json_pair pair) {
    const uint32_t colon = (uint32_t)pair[0].end + 1;
    return LIKELY(
        pair[0].type == JSMN_STRING && json_adjoins(text, at, (uint32_t)pair[0].start - 1) &&
        text[colon] == ':' && (pair[1].type == JSMN_STRING || pair[1].type == JSMN_PRIMITIVE) &&
        json_adjoins(text, colon + 1, (uint32_t)pair[1].start - json_pair_has_string(pair)));
}

/* The cursor is in an object, before a member or the closing brace. */
static HOT_INLINE json_pair json_pairs_end(const json_cursor *cursor) {
    const char *const text = cursor->text;
    json_pair pair = cursor->next;
    if (pair == cursor->stop) {
        return pair;
    }
    const json_pair last = cursor->stop - 1;
    uint32_t at = cursor->at;
    if (text[at - 1] != '{' && text[at++] != ',') {
        return pair;
    }
    while (pair < last && json_is_pair(text, at, pair)) {
        at = (uint32_t)pair[1].end + json_pair_has_string(pair);
        pair = json_pair_next(pair);
        if (pair >= last || text[at++] != ',') {
            break;
        }
    }
    return pair;
}

/* Moves the cursor past the members before `end`. */
static HOT_INLINE void json_pairs_take(json_cursor *cursor, json_pair end) {
    if (end != cursor->next) {
        cursor->next = end;
        cursor->at = (uint32_t)end[-1].end + (end[-1].type == JSMN_STRING);
    }
}

/* It has no branch on the value, which could not be predicted. */
static HOT_INLINE bool json_primitive_is_boolean(elicit_text primitive) {
    const size_t is_false = primitive.len - TEXT_OF("true").len;
    return is_false <= 1 && primitive.ptr[0] == "tf"[is_false] &&
           load32(primitive.ptr + is_false) == load32(&"truealse"[4 * is_false]);
}

static HOT_INLINE bool json_primitive_is_number(elicit_text primitive) {
    const char *stop = NULL;
    return lex_delimited_primitive(primitive.ptr, &stop) == JSON_NUMBER &&
           stop == primitive.ptr + primitive.len;
}

/* Steps past the start of a document, if that is exactly `start`: valid JSON of so many tokens,
 * the last of them an opening bracket, which leaves so many containers open. */
static HOT_INLINE bool json_take_start(json_cursor *cursor, elicit_text start, uint32_t tokens,
                                       uint32_t levels) {
    if (cursor->length < start.len || cursor->levels_left < levels ||
        !bytes_equal(cursor->text, start.ptr, start.len)) {
        return false;
    }
    elicit_json_refill(cursor);
    if (cursor->stop - cursor->next < (ptrdiff_t)tokens) {
        return false;
    }
    cursor->next += tokens;
    ASSERT((size_t)cursor->next[-1].start == start.len - 1);
    cursor->at = (uint32_t)start.len;
    cursor->levels_left -= levels;
    return true;
}

#endif
