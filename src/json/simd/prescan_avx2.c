#include "json/simd/prescan_blocks.h"
#include "json/simd/vector_avx2.h"

#ifdef ELICIT_AVX2
/* As vector_specials in vector_sse2.h. */
static HOT_INLINE AVX2 __m256i avx2_specials(__m256i bytes) {
    const __m256i next = _mm256_add_epi8(bytes, _mm256_set1_epi8(1));
    return _mm256_or_si256(_mm256_subs_epi8(next, _mm256_set1_epi8(' ' + 1)), avx2_is(bytes, '\\'));
}

/* A product with all ones, without carries, is the running parity. */
static HOT_INLINE AVX2 uint64_t avx2_running_parity(uint64_t bits) {
    uint64_t parity = 0;
    _mm_storel_epi64((void *)&parity,
                     _mm_clmulepi64_si128(_mm_set_epi64x(0, (int64_t)bits), _mm_set1_epi8(-1), 0));
    return parity;
}

static HOT_INLINE AVX2 prescan_masks classify_avx2(const char *text, uint32_t at, uint32_t length) {
    const uint32_t left = length - at;
    if (left >= PRESCAN_BLOCK) {
        const __m256i low = avx2_load(text + at);
        const __m256i high = avx2_load(text + at + 32);
        return (prescan_masks){avx2_running_parity(avx2_equal(low, high, '"')),
                               avx2_mask(avx2_specials(low), avx2_specials(high))};
    }
    /* The second vector ends with the text, so it overlaps the first, or starts before `at`. */
    const __m256i end = avx2_load(text + length - 32);
    uint64_t quotes = avx2_bits(avx2_is(end, '"')) << 32 >> (PRESCAN_BLOCK - left);
    uint64_t specials = avx2_bits(avx2_specials(end)) << 32 >> (PRESCAN_BLOCK - left);
    if (left > 32) {
        quotes |= avx2_bits(avx2_is(avx2_load(text + at), '"'));
        specials |= avx2_bits(avx2_specials(avx2_load(text + at)));
    }
    return (prescan_masks){avx2_running_parity(quotes), specials};
}

static HOT_INLINE AVX2 uint64_t find_spaces_avx2(const char *block) {
    return avx2_equal(avx2_load(block), avx2_load(block + 32), ' ');
}

AVX2 void elicit_prescan_avx2(prescan *out, const char *text, uint32_t start, uint32_t length) {
    prescan_blocks(out, text, start, length, classify_avx2, find_spaces_avx2);
}
#endif
