/* The operations that plain.h asks of 16 bytes, in NEON. */
#ifndef ELICIT_JSON_VECTOR_NEON_H
#define ELICIT_JSON_VECTOR_NEON_H

#include "json/string.h"

#ifdef ELICIT_NEON
#include <arm_neon.h>

enum {
    PLAIN_STEP = 16,
    PLAIN_BITS_PER_BYTE = 4
};

typedef uint8x16_t plain_vector;

static HOT_INLINE plain_vector vector_load(const char *at) {
    return vld1q_u8((const uint8_t *)at);
}

static HOT_INLINE plain_vector vector_or(plain_vector a, plain_vector b) {
    return vorrq_u8(a, b);
}

static HOT_INLINE plain_vector vector_quotes(plain_vector bytes) {
    return vceqq_u8(bytes, vdupq_n_u8('"'));
}

static HOT_INLINE plain_vector vector_specials(plain_vector bytes) {
    return vorrq_u8(vcltq_s8(vreinterpretq_s8_u8(bytes), vdupq_n_s8(' ')),
                    vceqq_u8(bytes, vdupq_n_u8('\\')));
}

static HOT_INLINE uint64_t vector_bits(plain_vector matches) {
    return vget_lane_u64(vreinterpret_u64_u8(vshrn_n_u16(vreinterpretq_u16_u8(matches), 4)), 0);
}

/* NEON has no movemask: give each lane its bit, then add neighbours until 8 bytes are left. */
static HOT_INLINE uint64_t vector_block_bits(plain_vector a, plain_vector b, plain_vector c,
                                             plain_vector d) {
    const uint8x16_t bit = vreinterpretq_u8_u64(vdupq_n_u64(UINT64_C(0x8040201008040201)));
    const uint8x16_t sum = vpaddq_u8(vpaddq_u8(vandq_u8(a, bit), vandq_u8(b, bit)),
                                     vpaddq_u8(vandq_u8(c, bit), vandq_u8(d, bit)));
    return vgetq_lane_u64(vreinterpretq_u64_u8(vpaddq_u8(sum, sum)), 0);
}
#endif

#endif
