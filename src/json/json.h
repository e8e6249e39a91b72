/* The kinds of JSON values, and the ways in which a document fails to be JSON. */
#ifndef ELICIT_JSON_JSON_H
#define ELICIT_JSON_JSON_H

#include "base/base.h"

typedef enum json_kind {
    JSON_NONE, /* No value: the cursor has stopped */
    JSON_STRING,
    JSON_NUMBER,
    JSON_BOOLEAN,
    JSON_NULL,
    JSON_ARRAY,
    JSON_OBJECT
} json_kind;

typedef enum json_error {
    JSON_OK,
    JSON_STOPPED, /* By the reader, for a reason of its own */
    JSON_TOO_DEEP,
    JSON_EMPTY,
    JSON_CUT_SHORT,
    JSON_NO_VALUE,
    JSON_NO_KEY,
    JSON_NO_COLON,
    JSON_NO_COMMA_OR_BRACE,
    JSON_NO_COMMA_OR_BRACKET,
    JSON_TRAILING_COMMA,
    JSON_TRAILING_TEXT,
    JSON_BAD_NUMBER,
    JSON_OPEN_STRING,
    JSON_RAW_CONTROL,
    JSON_BAD_ESCAPE,
    JSON_BAD_UTF8,
    JSON_LONE_SURROGATE
} json_error;

/* A value or a key. It fits two registers. */
typedef struct json_token {
    span at;         /* With a string's quotes. A container has only its bracket until skipped. */
    uint32_t points; /* The code points of a string, once decoded */
    uint8_t kind;    /* A json_kind */
    bool escaped;    /* The string differs from its decoding */
} json_token;

static inline bool json_is_space(char byte) {
    return (unsigned char)byte <= ' ' &&
           (byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t');
}

/* The kind of a valid value, from its first byte. */
static inline json_kind json_kind_of(char first) {
    switch (first) {
    case '"': return JSON_STRING;
    case 't':
    case 'f': return JSON_BOOLEAN;
    case 'n': return JSON_NULL;
    case '[': return JSON_ARRAY;
    case '{': return JSON_OBJECT;
    default: return JSON_NUMBER;
    }
}

/* A token for a string that is known only by its span, and so may have escapes. */
static inline json_token json_string_at(span string) {
    return (json_token){string, 0, JSON_STRING, true};
}

/* What lies between the quotes of a string. */
static inline span json_inside(span string) {
    return (span){string.offset + 1, string.length - 2};
}

#endif
