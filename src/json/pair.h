/* Reads the plainest members of an object with no call: those whose key and value are both among
 * the tokens already, and whose value is no container. Any other member is left for json_member.
 *
 *     while (json_at_pair(cursor) && suits(json_pair_key(cursor), json_pair_value(cursor))) {
 *         json_take_pair(cursor);
 *     }
 *
 * The strings of a pair are plain. A primitive may be malformed, and a delimiter follows it. */
#ifndef ELICIT_JSON_PAIR_H
#define ELICIT_JSON_PAIR_H

#include "json/cursor.h"

static HOT_INLINE bool json_pair_has_string(const json_cursor *cursor) {
    return cursor->next[1].type == JSMN_STRING;
}

static HOT_INLINE elicit_text json_token_text(const json_cursor *cursor, const jsmntok_t *token) {
    return (elicit_text){cursor->text + (uint32_t)token->start,
                         (uint32_t)(token->end - token->start)};
}

/* Both are without quotes. */
static HOT_INLINE elicit_text json_pair_key(const json_cursor *cursor) {
    return json_token_text(cursor, cursor->next);
}

static HOT_INLINE elicit_text json_pair_value(const json_cursor *cursor) {
    return json_token_text(cursor, cursor->next + 1);
}

/* The cursor is in an object, before a member or the closing brace. */
static HOT_INLINE bool json_at_pair(const json_cursor *cursor) {
    const jsmntok_t *const key = cursor->next;
    if (key == cursor->stop || key + 1 == cursor->stop) {
        return false;
    }
    const char *const text = cursor->text;
    const uint32_t at = cursor->at;
    const uint32_t quote = (uint32_t)key->start - 1;
    const uint32_t colon = (uint32_t)key->end + 1;
    const bool follows =
        text[at - 1] == '{' ? quote == at : text[at] == ',' && json_adjoins(text, at + 1, quote);
    return LIKELY(
        follows && key->type == JSMN_STRING && text[colon] == ':' &&
        (key[1].type == JSMN_STRING || key[1].type == JSMN_PRIMITIVE) &&
        json_adjoins(text, colon + 1, (uint32_t)key[1].start - json_pair_has_string(cursor)));
}

static HOT_INLINE void json_take_pair(json_cursor *cursor) {
    cursor->at = (uint32_t)cursor->next[1].end + json_pair_has_string(cursor);
    cursor->next += 2;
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

#endif
