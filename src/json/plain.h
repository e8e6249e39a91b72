/* Finds the next byte that a string cannot hold as it is: a control, a backslash or one beyond
 * ASCII. One search vouches for every short string before that byte, which is most of them. */
#ifndef ELICIT_JSON_PLAIN_H
#define ELICIT_JSON_PLAIN_H

#include "json/string.h"

#if defined(ELICIT_SSE2)
#include <emmintrin.h>

enum {
    PLAIN_STEP = 16,
    PLAIN_BITS_PER_BYTE = 1
};

static HOT_INLINE uint64_t special_bits(const char *at) {
    const __m128i bytes = _mm_loadu_si128((const void *)at);
    return (uint32_t)_mm_movemask_epi8(_mm_or_si128(_mm_cmplt_epi8(bytes, _mm_set1_epi8(' ')),
                                                    _mm_cmpeq_epi8(bytes, _mm_set1_epi8('\\'))));
}
#elif defined(ELICIT_NEON)
#include <arm_neon.h>

enum {
    PLAIN_STEP = 16,
    PLAIN_BITS_PER_BYTE = 4
};

static HOT_INLINE uint64_t special_bits(const char *at) {
    const int8x16_t bytes = vld1q_s8((const int8_t *)at);
    const uint8x16_t special =
        vorrq_u8(vcltq_s8(bytes, vdupq_n_s8(' ')), vceqq_s8(bytes, vdupq_n_s8('\\')));
    return vget_lane_u64(vreinterpret_u64_u8(vshrn_n_u16(vreinterpretq_u16_u8(special), 4)), 0);
}
#endif

/* The offset of the first such byte in `text[from, to)`, or `to`. It may read before `from`. */
static HOT_INLINE uint32_t plain_run_end(const char *text, uint32_t from, uint32_t to) {
#if defined(ELICIT_SSE2) || defined(ELICIT_NEON)
    if (LIKELY(to >= PLAIN_STEP)) {
        const uint32_t last = to - PLAIN_STEP;
        for (; from < last; from += PLAIN_STEP) {
            const uint64_t bits = special_bits(text + from);
            if (bits != 0) {
                return from + lowest_bit(bits) / PLAIN_BITS_PER_BYTE;
            }
        }
        const uint64_t bits =
            from < to ? special_bits(text + last) >> (from - last) * PLAIN_BITS_PER_BYTE : 0;
        return bits != 0 ? from + lowest_bit(bits) / PLAIN_BITS_PER_BYTE : to;
    }
#endif
    while (from < to && (unsigned char)(text[from] - ' ') < 0x60 && text[from] != '\\') {
        from++;
    }
    return from;
}

#endif
