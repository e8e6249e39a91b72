/* Operations on 16 bytes, in SSE2 or NEON. They exist if ELICIT_VECTORS is defined. */
#ifndef ELICIT_JSON_SIMD_VECTOR_H
#define ELICIT_JSON_SIMD_VECTOR_H

#include "json/simd/vector_neon.h"
#include "json/simd/vector_sse2.h"

#ifdef ELICIT_VECTORS
enum {
    VECTOR_BLOCK = 4 * VECTOR_BYTES
};

typedef byte_vector vector_test(byte_vector bytes);

static HOT_INLINE byte_vector vector_quotes(byte_vector bytes) {
    return vector_is(bytes, '"');
}

static HOT_INLINE byte_vector vector_spaces(byte_vector bytes) {
    return vector_is(bytes, ' ');
}

static HOT_INLINE byte_vector vector_backslashes(byte_vector bytes) {
    return vector_is(bytes, '\\');
}

static HOT_INLINE byte_vector vector_closing_braces(byte_vector bytes) {
    return vector_is(bytes, '}');
}

/* A bit for each byte of a block. */
static HOT_INLINE uint64_t vector_test_block(const char *block, vector_test *test) {
    return vector_block_bits(test(vector_load(block)), test(vector_load(block + 16)),
                             test(vector_load(block + 32)), test(vector_load(block + 48)));
}
#endif

#endif
