/* What the AVX2 prescan and string scanner share. */
#ifndef ELICIT_JSON_SIMD_VECTOR_AVX2_H
#define ELICIT_JSON_SIMD_VECTOR_AVX2_H

#include "json/string.h"

#ifdef ELICIT_AVX2
#include <immintrin.h>

/* cpu_has_avx2 tests for the same list. */
#define AVX2 __attribute__((target("avx2,bmi,bmi2,pclmul,popcnt")))

static HOT_INLINE AVX2 __m256i avx2_load(const char *bytes) {
    return _mm256_loadu_si256((const void *)bytes);
}

static HOT_INLINE AVX2 uint64_t avx2_bits(__m256i matches) {
    return (uint32_t)_mm256_movemask_epi8(matches);
}

static HOT_INLINE AVX2 uint64_t avx2_mask(__m256i low, __m256i high) {
    return avx2_bits(low) | avx2_bits(high) << 32;
}

static HOT_INLINE AVX2 __m256i avx2_is(__m256i bytes, char byte) {
    return _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(byte));
}

static HOT_INLINE AVX2 uint64_t avx2_equal(__m256i low, __m256i high, char byte) {
    return avx2_mask(avx2_is(low, byte), avx2_is(high, byte));
}
#endif

#endif
