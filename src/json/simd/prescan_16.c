/* The prescan on vectors of 16 bytes: SSE2 or NEON. */
#include "json/simd/prescan_blocks.h"
#include "json/simd/vector.h"

#ifdef ELICIT_VECTORS
/* Each bit that has an odd number of bits at or below it. */
static HOT_INLINE uint64_t running_parity(uint64_t bits) {
    bits ^= bits << 1;
    bits ^= bits << 2;
    bits ^= bits << 4;
    bits ^= bits << 8;
    bits ^= bits << 16;
    return bits ^ bits << 32;
}

static HOT_INLINE prescan_masks classify_16(const char *text, uint32_t at, uint32_t length) {
    const uint32_t left = length - at;
    if (left >= PRESCAN_BLOCK) {
        return (prescan_masks){running_parity(vector_test_block(text + at, vector_quotes)),
                               vector_test_block(text + at, vector_specials)};
    }
    /* The last vector ends with the text, so it may overlap the one before it, or start before
     * `at`. */
    const uint32_t last = length - VECTOR_BYTES;
    const uint32_t to_top = PRESCAN_BLOCK - VECTOR_BYTES;
    const byte_vector end = vector_load(text + last);
    uint64_t quotes = vector_bits(vector_quotes(end)) << to_top >> (PRESCAN_BLOCK - left);
    uint64_t specials = vector_bits(vector_specials(end)) << to_top >> (PRESCAN_BLOCK - left);
    for (uint32_t i = 0; at + i < last; i += VECTOR_BYTES) {
        const byte_vector bytes = vector_load(text + at + i);
        quotes |= vector_bits(vector_quotes(bytes)) << i;
        specials |= vector_bits(vector_specials(bytes)) << i;
    }
    return (prescan_masks){running_parity(quotes), specials};
}

static HOT_INLINE uint64_t find_spaces_16(const char *block) {
    return vector_test_block(block, vector_spaces);
}

void elicit_prescan_16(prescan *out, const char *text, uint32_t start, uint32_t length) {
    prescan_blocks(out, text, start, length, classify_16, find_spaces_16);
}
#endif
