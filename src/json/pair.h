/* Reads the plainest members of an object without a call: a plain key, and a plain string or a
 * primitive, both already among the tokens. A reader looks at one, and takes it only if it suits;
 * any other member is left for json_member. */
#ifndef ELICIT_JSON_PAIR_H
#define ELICIT_JSON_PAIR_H

#include "json/cursor.h"

/* The part of a cursor that such members move, for a loop to keep in registers. */
typedef struct json_pairs {
    const char *text;
    const jsmntok_t *next;
    const jsmntok_t *stop;
    uint32_t at;
} json_pairs;

typedef struct json_pair {
    span key;       /* Without quotes */
    span value;     /* The same. A primitive may be malformed, and a delimiter follows it. */
    bool is_string; /* Or else a primitive */
} json_pair;

/* The cursor is in an object, before a member or the closing brace. */
static HOT_INLINE json_pairs json_pairs_open(const json_cursor *cursor) {
    return (json_pairs){cursor->text, cursor->next, cursor->stop, cursor->at};
}

static HOT_INLINE void json_pairs_close(json_cursor *cursor, const json_pairs *pairs) {
    cursor->next = pairs->next;
    cursor->at = pairs->at;
}

static HOT_INLINE bool json_pair_ahead(json_pair *out, const json_pairs *pairs) {
    const char *const text = pairs->text;
    const jsmntok_t *const key = pairs->next;
    if (key == pairs->stop || key + 1 == pairs->stop) {
        return false;
    }
    const jsmntok_t *const value = key + 1;
    const uint32_t quote = (uint32_t)key->start - 1;
    const uint32_t colon = (uint32_t)key->end + 1;
    out->is_string = value->type == JSMN_STRING;
    out->key = (span){quote + 1, colon - quote - 2};
    out->value = (span){(uint32_t)value->start, (uint32_t)(value->end - value->start)};
    const bool follows = text[pairs->at - 1] == '{'
                             ? quote == pairs->at
                             : text[pairs->at] == ',' && json_adjoins(text, pairs->at + 1, quote);
    return follows && key->type == JSMN_STRING && text[colon] == ':' &&
           (out->is_string || value->type == JSMN_PRIMITIVE) &&
           json_adjoins(text, colon + 1, out->value.offset - out->is_string);
}

static HOT_INLINE void json_pair_take(json_pairs *pairs, const json_pair *pair) {
    pairs->next += 2;
    pairs->at = pair->value.offset + pair->value.length + pair->is_string;
}

/* It has no branch on the value, which could not be predicted. */
static HOT_INLINE bool json_pair_is_boolean(const char *text, const json_pair *pair) {
    static const char *const endings[] = {"true", "alse"};
    const uint32_t is_false = pair->value.length - (uint32_t)TEXT_OF("true").len;
    const char *const value = text + pair->value.offset;
    return !pair->is_string && is_false <= 1 && value[0] == "tf"[is_false] &&
           load32(value + is_false) == load32(endings[is_false]);
}

static HOT_INLINE bool json_pair_is_number(const char *text, const json_pair *pair) {
    const char *const value = text + pair->value.offset;
    const char *stop = NULL;
    return !pair->is_string && lex_delimited_primitive(value, &stop) == JSON_NUMBER &&
           stop == value + pair->value.length;
}

#endif
