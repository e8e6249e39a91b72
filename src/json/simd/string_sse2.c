#include "json/simd/string_blocks.h"
#include "json/simd/vector_sse2.h"

#ifdef ELICIT_SSE2
static HOT_INLINE __m128i sse2_equal(__m128i bytes, uint8_t byte) {
    return _mm_cmpeq_epi8(bytes, _mm_set1_epi8((char)byte));
}

/* Signed, so it orders the bytes from 0x80 up, and puts them all below ASCII. */
static HOT_INLINE __m128i sse2_below(__m128i bytes, uint8_t byte) {
    return _mm_cmplt_epi8(bytes, _mm_set1_epi8((char)byte));
}

static HOT_INLINE __m128i sse2_at_least(__m128i bytes, uint8_t byte) {
    return _mm_cmpeq_epi8(_mm_max_epu8(bytes, _mm_set1_epi8((char)byte)), bytes);
}

static HOT_INLINE uint64_t sse2_mask(__m128i bytes, uint32_t shift) {
    return (uint64_t)(uint32_t)_mm_movemask_epi8(bytes) << shift;
}

/* SSE2 has no table lookup, so this spells out RFC 3629 section 4. */
static HOT_INLINE __m128i sse2_utf8_errors(const char *at, __m128i bytes, __m128i tail) {
    const __m128i before = vector_load(at - 1);
    const __m128i asked = _mm_or_si128(sse2_at_least(before, 0xC0),
                                       _mm_or_si128(sse2_at_least(vector_load(at - 2), 0xE0),
                                                    sse2_at_least(vector_load(at - 3), 0xF0)));
    const __m128i below_a0 = sse2_below(bytes, 0xA0);
    const __m128i below_90 = sse2_below(bytes, 0x90);
    __m128i errors = _mm_xor_si128(asked, tail);
    errors = _mm_or_si128(errors, sse2_equal(_mm_or_si128(bytes, _mm_set1_epi8(1)), 0xC1));
    errors = _mm_or_si128(errors, sse2_at_least(bytes, 0xF5));
    errors = _mm_or_si128(errors, _mm_and_si128(below_a0, sse2_equal(before, 0xE0)));
    errors = _mm_or_si128(errors, _mm_andnot_si128(below_a0, sse2_equal(before, 0xED)));
    errors = _mm_or_si128(errors, _mm_and_si128(below_90, sse2_equal(before, 0xF0)));
    return _mm_or_si128(errors, _mm_andnot_si128(below_90, sse2_equal(before, 0xF4)));
}

static HOT_INLINE __m128i sse2_letters(__m128i bytes) {
    const __m128i f_or_n = sse2_equal(_mm_or_si128(bytes, _mm_set1_epi8('f' ^ 'n')), 'n');
    return _mm_or_si128(_mm_or_si128(f_or_n, sse2_equal(bytes, '/')),
                        _mm_or_si128(sse2_equal(bytes, 'r'), sse2_equal(bytes, 't')));
}

static HOT_INLINE block_masks sse2_classify(const char *block) {
    block_masks masks = {0};
    __m128i unusual = sse2_below(vector_load(block - BLOCK_LOOKBACK), ' ');
    for (uint32_t i = 0; i < BLOCK_BYTES; i += 16) {
        const __m128i bytes = vector_load(block + i);
        masks.quote |= sse2_mask(sse2_equal(bytes, '"'), i);
        masks.backslash |= sse2_mask(sse2_equal(bytes, '\\'), i);
        masks.letter |= sse2_mask(sse2_letters(bytes), i);
        unusual = _mm_or_si128(unusual, sse2_below(bytes, ' '));
    }
    if (_mm_movemask_epi8(unusual) == 0) {
        return masks;
    }
    for (uint32_t i = 0; i < BLOCK_BYTES; i += 16) {
        const __m128i bytes = vector_load(block + i);
        const __m128i tail = sse2_below(bytes, 0xC0);
        const __m128i control = _mm_cmpeq_epi8(_mm_min_epu8(bytes, _mm_set1_epi8(0x1F)), bytes);
        masks.tail |= sse2_mask(tail, i);
        masks.bad |= sse2_mask(_mm_or_si128(control, sse2_utf8_errors(block + i, bytes, tail)), i);
    }
    return masks;
}

bool elicit_string_scan_sse2(string_facts *out, const char *text, uint32_t length, uint32_t start) {
    return scan_blocks(out, text, length, start, sse2_classify);
}
#endif
