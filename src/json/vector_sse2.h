/* The operations that plain.h asks of 16 bytes, in SSE2. */
#ifndef ELICIT_JSON_VECTOR_SSE2_H
#define ELICIT_JSON_VECTOR_SSE2_H

#include "json/string.h"

#ifdef ELICIT_SSE2
#include <emmintrin.h>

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

/* One bit for each byte of four vectors. */
static HOT_INLINE uint64_t vector_block_bits(plain_vector a, plain_vector b, plain_vector c,
                                             plain_vector d) {
    return vector_bits(a) | vector_bits(b) << 16 | vector_bits(c) << 32 | vector_bits(d) << 48;
}
#endif

#endif
