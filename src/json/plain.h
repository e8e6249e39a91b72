/* Quick searches, 16 bytes at a time, that decide which strings need a real scan. A byte is special
 * if a string cannot hold it as it is: a control, a backslash or one beyond ASCII. */
#ifndef ELICIT_JSON_PLAIN_H
#define ELICIT_JSON_PLAIN_H

#include "json/vector_neon.h"
#include "json/vector_sse2.h"

#if defined(ELICIT_SSE2) || defined(ELICIT_NEON)
#define PLAIN_VECTORS
#endif

#ifdef PLAIN_VECTORS
static HOT_INLINE bool block_is_plain(const char *at) {
    return vector_bits(vector_or(
               vector_or(vector_specials(vector_load(at)), vector_specials(vector_load(at + 16))),
               vector_or(vector_specials(vector_load(at + 32)),
                         vector_specials(vector_load(at + 48))))) == 0;
}
#endif

/* The offset of the first special byte in `text[from, to)`, or `to`. One search vouches for every
 * short string before that byte, which is most of them. It may read before `from`. */
static HOT_INLINE uint32_t plain_run_end(const char *text, uint32_t from, uint32_t to) {
#ifdef PLAIN_VECTORS
    if (LIKELY(to >= PLAIN_STEP)) {
        const uint32_t last = to - PLAIN_STEP;
        while (to - from > 4 * PLAIN_STEP && block_is_plain(text + from)) {
            from += 4 * PLAIN_STEP;
        }
        for (; from < last; from += PLAIN_STEP) {
            const uint64_t bits = vector_bits(vector_specials(vector_load(text + from)));
            if (bits != 0) {
                return from + lowest_bit(bits) / PLAIN_BITS_PER_BYTE;
            }
        }
        const uint64_t bits = from < to ? vector_bits(vector_specials(vector_load(text + last))) >>
                                              (from - last) * PLAIN_BITS_PER_BYTE
                                        : 0;
        return bits != 0 ? from + lowest_bit(bits) / PLAIN_BITS_PER_BYTE : to;
    }
#endif
    while (from < to && (unsigned char)(text[from] - ' ') < 0x60 && text[from] != '\\') {
        from++;
    }
    return from;
}

/* The closing quote of the string whose content starts at `from`; 0 if that takes a real scan. */
static HOT_INLINE uint32_t plain_string_end(const char *text, uint32_t from, uint32_t length) {
#ifdef PLAIN_VECTORS
    for (; length - from >= PLAIN_STEP; from += PLAIN_STEP) {
        const plain_vector bytes = vector_load(text + from);
        const uint64_t bits = vector_bits(vector_or(vector_specials(bytes), vector_quotes(bytes)));
        if (bits != 0) {
            from += lowest_bit(bits) / PLAIN_BITS_PER_BYTE;
            return text[from] == '"' ? from : 0;
        }
    }
#else
    (void)text, (void)from, (void)length;
#endif
    return 0;
}

#ifdef PLAIN_VECTORS
enum {
    LONG_STRING = 12, /* From this many bytes, a string bypasses jsmn's byte loop */
    SURVEY_READS = 64,
    SURVEY_STEP = SURVEY_READS - LONG_STRING
};

/* A bit for each quote in the SURVEY_STEP bytes at `at` that has no other in the LONG_STRING bytes
 * after it. Most of those open a long string, and jsmn finds out which. */
static HOT_INLINE uint64_t long_string_quotes(const char *at) {
    const uint64_t quotes =
        vector_block_bits(vector_quotes(vector_load(at)), vector_quotes(vector_load(at + 16)),
                          vector_quotes(vector_load(at + 32)), vector_quotes(vector_load(at + 48)));
    uint64_t near = quotes >> 1;
    near |= near >> 1;
    near |= near >> 2;
    near |= near >> 4;
    near |= near >> (LONG_STRING - 8);
    return quotes & ~near & ((UINT64_C(1) << SURVEY_STEP) - 1);
}
#endif

#endif
