/* UTF-8 (RFC 3629), one code point at a time. */
#ifndef ELICIT_JSON_UTF8_H
#define ELICIT_JSON_UTF8_H

#include "base/base.h"

#define UTF8_INVALID UINT32_MAX

static inline bool utf8_is_tail(char byte) {
    return ((unsigned char)byte & 0xC0) == 0x80;
}

/* Writes 1 to 4 bytes, and gives how many. */
static inline uint32_t utf8_encode(char *out, uint32_t point) {
    if (point < 0x80) {
        out[0] = (char)point;
        return 1;
    }
    const uint32_t length = 2U + (point >= 0x800) + (point >= 0x10000);
    for (uint32_t i = length - 1; i > 0; i--) {
        out[i] = (char)(0x80 | (point & 0x3F));
        point >>= 6;
    }
    out[0] = (char)((0xF00U >> length & 0xFF) | point);
    return length;
}

/* The code point at `*at`, which is less than `text.len`, and steps past it. Where the bytes are
 * not UTF-8 it gives UTF8_INVALID and steps one byte. */
uint32_t elicit_utf8_next(elicit_text text, size_t *at);

/* A control other than a tab or a line end, or a character that changes the direction of the text
 * after it (UAX #9 sections 2.1 to 2.5). */
static inline bool point_is_hidden(uint32_t point) {
    if (point < 0x20) {
        return point != '\t' && point != '\n' && point != '\r';
    }
    return (point >= 0x7F && point <= 0x9F) || (point >= 0x202A && point <= 0x202E) ||
           (point >= 0x2066 && point <= 0x2069);
}

#endif
