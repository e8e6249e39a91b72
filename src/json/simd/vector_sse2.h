/* What vector.h asks of an instruction set, in SSE2. */
#ifndef ELICIT_JSON_SIMD_VECTOR_SSE2_H
#define ELICIT_JSON_SIMD_VECTOR_SSE2_H

#include "json/string.h"

#ifdef ELICIT_SSE2
#include <emmintrin.h>

enum {
    VECTOR_BYTES = 16
};

typedef __m128i byte_vector;

static HOT_INLINE byte_vector vector_load(const char *at) {
    return _mm_loadu_si128((const void *)at);
}

static HOT_INLINE byte_vector vector_is(byte_vector bytes, char byte) {
    return _mm_cmpeq_epi8(bytes, _mm_set1_epi8(byte));
}

/* Only the top bit of each byte counts. Adding 1 makes DEL negative, as the bytes after it are, and
 * the subtraction does that for the other controls. */
static HOT_INLINE byte_vector vector_specials(byte_vector bytes) {
    const byte_vector next = _mm_add_epi8(bytes, _mm_set1_epi8(1));
    return _mm_or_si128(_mm_subs_epi8(next, _mm_set1_epi8(' ' + 1)),
                        _mm_cmpeq_epi8(bytes, _mm_set1_epi8('\\')));
}

static HOT_INLINE uint64_t vector_bits(byte_vector matches) {
    return (uint32_t)_mm_movemask_epi8(matches);
}

/* One bit for each byte of four vectors. */
static HOT_INLINE uint64_t vector_block_bits(byte_vector a, byte_vector b, byte_vector c,
                                             byte_vector d) {
    return vector_bits(a) | vector_bits(b) << 16 | vector_bits(c) << 32 | vector_bits(d) << 48;
}
#endif

#endif
