/* The inside of JSON strings: scanning, and decoding what a scan has accepted. */
#ifndef ELICIT_JSON_STRING_H
#define ELICIT_JSON_STRING_H

#include "json/json.h"

#if !defined(ELICIT_PORTABLE) && (defined(__SSE2__) || defined(_M_X64))
#define ELICIT_SSE2
#if defined(__GNUC__)
#define ELICIT_AVX2
#endif
#elif !defined(ELICIT_PORTABLE) && defined(__ARM_NEON) && defined(__AARCH64EL__)
#define ELICIT_NEON
#endif

#if defined(ELICIT_SSE2) || defined(ELICIT_NEON)
#define ELICIT_VECTORS
#endif

typedef struct string_facts {
    uint32_t end; /* The offset of the closing quote, or of the error */
    uint32_t points;
    bool escaped;
} string_facts;

/* Each scanner finds the end of the string whose content starts at `start`, checks its UTF-8 and
 * escapes and counts its code points. The bytes before `start` are valid JSON up to a quote. None
 * reads outside `text[0, length)`. */
json_error elicit_string_scan_portable(string_facts *out, const char *text, uint32_t length,
                                       uint32_t start);

/* A vector scanner accepts exactly what the portable one does, and leaves it to name the error. */
typedef bool string_scanner(string_facts *out, const char *text, uint32_t length, uint32_t start);

#ifdef ELICIT_SSE2
string_scanner elicit_string_scan_sse2;
#endif
#ifdef ELICIT_AVX2
string_scanner elicit_string_scan_avx2;

static inline bool cpu_has_avx2(void) {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("pclmul") &&
           __builtin_cpu_supports("popcnt");
}
#endif
#ifdef ELICIT_NEON
string_scanner elicit_string_scan_neon;
#endif

/* The best scanner that this processor has. */
json_error elicit_string_scan(string_facts *out, const char *text, uint32_t length, uint32_t start);

/* The code unit of the 4 hexadecimal digits of an escape. */
static HOT_INLINE uint32_t escape_unit(const char *digits) {
    const unsigned char *const bytes = (const unsigned char *)digits;
    const uint32_t word =
        (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
    /* A letter has bit 6, and its low bits are 9 less than its value. */
    const uint32_t nibbles = (word & 0x0F0F0F0F) + 9 * (word >> 6 & 0x01010101);
    const uint32_t pairs = nibbles | nibbles >> 4;
    return (pairs >> 8 & 0xFF00) | (pairs & 0xFF);
}

/* Decodes the inside of a valid string, and gives the length. `out` has room for `raw.len` bytes,
 * which is always enough, and all of which may be written. */
uint32_t elicit_string_decode(char *out, elicit_text raw);

/* Decodes the escape that `*at` points to, in a valid string, and steps past it. */
uint32_t elicit_string_unescape(const char **at);

/* The span, with quotes, of the string whose opening quote is at `offset`. It is empty if there is
 * none, so `text` need not be valid. */
span elicit_string_span(elicit_text text, uint32_t offset);

/* Every word that the library knows is shorter than this, with 5 bytes to spare. */
enum {
    WORD_ROOM = 48
};

/* The decoded text of a string token, to match against known words. An escaped string is decoded
 * into `room`, and cut where it is too long to be a word. Either way, a quote follows the text. */
elicit_text elicit_string_word(char room[WORD_ROOM], elicit_text raw);

static HOT_INLINE elicit_text json_word(char room[WORD_ROOM], const char *text, json_token string) {
    const elicit_text raw = span_text(text, json_inside(string.at));
    return UNLIKELY(string.escaped) ? elicit_string_word(room, raw) : raw;
}

#endif
