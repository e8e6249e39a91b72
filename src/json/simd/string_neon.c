#include "json/simd/string_blocks.h"
#include "json/simd/vector_neon.h"

#ifdef ELICIT_NEON
static HOT_INLINE uint8x16_t neon_lookup(block_table table, uint8x16_t index) {
    return vqtbl1q_u8(vld1q_u8(block_table_bytes(table)), index);
}

static HOT_INLINE uint64_t neon_mask(const uint8x16_t lanes[4]) {
    return vector_block_bits(lanes[0], lanes[1], lanes[2], lanes[3]);
}

/* All ones at each byte that is a control or breaks UTF-8. */
static HOT_INLINE uint8x16_t neon_errors(const char *at, uint8x16_t bytes) {
    const uint8x16_t before = vector_load(at - 1);
    const uint8x16_t pair =
        vandq_u8(vandq_u8(neon_lookup(TABLE_FIRST_HIGH, vshrq_n_u8(before, 4)),
                          neon_lookup(TABLE_FIRST_LOW, vandq_u8(before, vdupq_n_u8(0x0F)))),
                 neon_lookup(TABLE_SECOND_HIGH, vshrq_n_u8(bytes, 4)));
    const uint8x16_t asked = vorrq_u8(vcgeq_u8(vector_load(at - 2), vdupq_n_u8(0xE0)),
                                      vcgeq_u8(vector_load(at - 3), vdupq_n_u8(0xF0)));
    const uint8x16_t utf8 = veorq_u8(pair, vandq_u8(asked, vdupq_n_u8(PAIR_TWO_TAILS)));
    return vorrq_u8(vtstq_u8(utf8, utf8), vcltq_u8(bytes, vdupq_n_u8(' ')));
}

static HOT_INLINE block_masks neon_classify(const char *block) {
    uint8x16_t quote[4];
    uint8x16_t backslash[4];
    uint8x16_t letter[4];
    uint8x16_t tail[4];
    uint8x16_t bad[4];
    for (size_t i = 0; i < 4; i++) {
        const uint8x16_t bytes = vector_load(block + 16 * i);
        quote[i] = vceqq_u8(bytes, vdupq_n_u8('"'));
        backslash[i] = vceqq_u8(bytes, vdupq_n_u8('\\'));
        letter[i] = vceqq_u8(bytes, neon_lookup(TABLE_LETTERS, vandq_u8(bytes, vdupq_n_u8(0x0F))));
        tail[i] = vcltq_s8(vreinterpretq_s8_u8(bytes), vdupq_n_s8(-64));
        bad[i] = neon_errors(block + 16 * i, bytes);
    }
    return (block_masks){neon_mask(quote), neon_mask(backslash), neon_mask(letter), neon_mask(tail),
                         neon_mask(bad)};
}

bool elicit_string_scan_neon(string_facts *out, const char *text, uint32_t length, uint32_t start) {
    return scan_blocks(out, text, length, start, neon_classify);
}
#endif
