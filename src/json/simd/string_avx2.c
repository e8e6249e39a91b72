#include "json/simd/string_blocks.h"
#include "json/simd/vector_avx2.h"

#ifdef ELICIT_AVX2
static HOT_INLINE AVX2 __m256i avx2_lookup(block_table table, __m256i index) {
    const __m128i entries = _mm_loadu_si128((const void *)block_table_bytes(table));
    return _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(entries), index);
}

static HOT_INLINE AVX2 __m256i avx2_letters(__m256i bytes) {
    return _mm256_cmpeq_epi8(avx2_lookup(TABLE_LETTERS, bytes), bytes);
}

/* Not zero at each byte that is a control or breaks UTF-8. */
static HOT_INLINE AVX2 __m256i avx2_errors(const char *at, __m256i bytes) {
    const __m256i nibble = _mm256_set1_epi8(0x0F);
    const __m256i before = avx2_load(at - 1);
    const __m256i pair = _mm256_and_si256(
        _mm256_and_si256(
            avx2_lookup(TABLE_FIRST_HIGH, _mm256_and_si256(_mm256_srli_epi16(before, 4), nibble)),
            avx2_lookup(TABLE_FIRST_LOW, _mm256_and_si256(before, nibble))),
        avx2_lookup(TABLE_SECOND_HIGH, _mm256_and_si256(_mm256_srli_epi16(bytes, 4), nibble)));
    /* The top bit is set two bytes after E0 or more, and three after F0 or more. */
    const __m256i asked =
        _mm256_or_si256(_mm256_subs_epu8(avx2_load(at - 2), _mm256_set1_epi8(0xE0 - 0x80)),
                        _mm256_subs_epu8(avx2_load(at - 3), _mm256_set1_epi8(0xF0 - 0x80)));
    const __m256i utf8 = _mm256_xor_si256(pair, _mm256_and_si256(asked, _mm256_set1_epi8(-128)));
    return _mm256_or_si256(utf8, _mm256_subs_epu8(_mm256_set1_epi8(' '), bytes));
}

static HOT_INLINE AVX2 block_masks avx2_classify(const char *block) {
    const __m256i low = avx2_load(block);
    const __m256i high = avx2_load(block + 32);
    block_masks masks = {.quote = avx2_equal(low, high, '"'),
                         .backslash = avx2_equal(low, high, '\\'),
                         .letter = avx2_mask(avx2_letters(low), avx2_letters(high))};
    /* The comparisons are signed, which puts the bytes beyond ASCII below the controls. */
    const __m256i least =
        _mm256_min_epi8(_mm256_min_epi8(low, high), avx2_load(block - BLOCK_LOOKBACK));
    if (avx2_bits(_mm256_subs_epi8(least, _mm256_set1_epi8(' '))) != 0) {
        const __m256i first_lead = _mm256_set1_epi8(-64);
        masks.tail =
            avx2_mask(_mm256_cmpgt_epi8(first_lead, low), _mm256_cmpgt_epi8(first_lead, high));
        masks.bad = ~avx2_equal(avx2_errors(block, low), avx2_errors(block + 32, high), 0);
    }
    return masks;
}

AVX2 bool elicit_string_scan_avx2(string_facts *out, const char *text, uint32_t length,
                                  uint32_t start) {
    return scan_blocks(out, text, length, start, avx2_classify);
}
#endif
