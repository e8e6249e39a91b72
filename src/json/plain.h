/* Quick searches, 16 bytes at a time, that decide which strings need a real scan. A byte is special
 * if a string cannot hold it as it is: a control, a backslash or one beyond ASCII. */
#ifndef ELICIT_JSON_PLAIN_H
#define ELICIT_JSON_PLAIN_H

#include "json/string.h"
#include "json/tokens.h"

#if defined(ELICIT_SSE2)
#include <emmintrin.h>
#define PLAIN_VECTORS

enum {
    PLAIN_STEP = 16,
    PLAIN_BITS_PER_BYTE = 1
};

typedef __m128i plain_vector;

static HOT_INLINE plain_vector vector_load(const char *at) {
    return _mm_loadu_si128((const void *)at);
}

static HOT_INLINE plain_vector vector_or(plain_vector a, plain_vector b) {
    return _mm_or_si128(a, b);
}

static HOT_INLINE plain_vector vector_quotes(plain_vector bytes) {
    return _mm_cmpeq_epi8(bytes, _mm_set1_epi8('"'));
}

/* Only the top bit of each byte counts, and subtracting a space sets it below one. */
static HOT_INLINE plain_vector vector_specials(plain_vector bytes) {
    return _mm_or_si128(_mm_subs_epi8(bytes, _mm_set1_epi8(' ')),
                        _mm_cmpeq_epi8(bytes, _mm_set1_epi8('\\')));
}

static HOT_INLINE uint64_t vector_bits(plain_vector matches) {
    return (uint32_t)_mm_movemask_epi8(matches);
}
#elif defined(ELICIT_NEON)
#include <arm_neon.h>
#define PLAIN_VECTORS

enum {
    PLAIN_STEP = 16,
    PLAIN_BITS_PER_BYTE = 4
};

typedef uint8x16_t plain_vector;

static HOT_INLINE plain_vector vector_load(const char *at) {
    return vld1q_u8((const uint8_t *)at);
}

static HOT_INLINE plain_vector vector_or(plain_vector a, plain_vector b) {
    return vorrq_u8(a, b);
}

static HOT_INLINE plain_vector vector_quotes(plain_vector bytes) {
    return vceqq_u8(bytes, vdupq_n_u8('"'));
}

static HOT_INLINE plain_vector vector_specials(plain_vector bytes) {
    return vorrq_u8(vcltq_s8(vreinterpretq_s8_u8(bytes), vdupq_n_s8(' ')),
                    vceqq_u8(bytes, vdupq_n_u8('\\')));
}

static HOT_INLINE uint64_t vector_bits(plain_vector matches) {
    return vget_lane_u64(vreinterpret_u64_u8(vshrn_n_u16(vreinterpretq_u16_u8(matches), 4)), 0);
}
#endif

/* The offset of the first special byte in `text[from, to)`, or `to`. One search vouches for every
 * short string before that byte, which is most of them. It may read before `from`. */
static HOT_INLINE uint32_t plain_run_end(const char *text, uint32_t from, uint32_t to) {
#ifdef PLAIN_VECTORS
    if (LIKELY(to >= PLAIN_STEP)) {
        const uint32_t last = to - PLAIN_STEP;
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

typedef struct window {
    uint32_t end;
    uint32_t plain_until; /* The first special byte, or else the end */
} window;

/* How far jsmn should read from `start`: to where a long string seems to have begun, so that the
 * string bypasses its byte loop. Any end would be right; a good one only saves time. */
static HOT_INLINE window survey_window(const char *text, uint32_t start, uint32_t length) {
    uint32_t end = length - start > JSON_WINDOW ? start + JSON_WINDOW : length;
    uint32_t plain = start;
#ifdef PLAIN_VECTORS
    plain_vector specials = vector_specials(vector_load("                "));
    for (; end - plain >= 2 * PLAIN_STEP; plain += 2 * PLAIN_STEP) {
        const plain_vector low = vector_load(text + plain);
        const plain_vector high = vector_load(text + plain + PLAIN_STEP);
        if (UNLIKELY(vector_bits(vector_or(vector_quotes(low), vector_quotes(high))) == 0) &&
            plain != start) {
            end = plain;
            break;
        }
        specials = vector_or(specials, vector_or(vector_specials(low), vector_specials(high)));
    }
    plain = vector_bits(specials) == 0 ? plain : start;
#endif
    return (window){end, plain_run_end(text, plain, end)};
}

#endif
