/* What vector.h asks of an instruction set, in NEON. */
#ifndef ELICIT_JSON_SIMD_VECTOR_NEON_H
#define ELICIT_JSON_SIMD_VECTOR_NEON_H

#include "json/string.h"

#ifdef ELICIT_NEON
#include <arm_neon.h>

enum {
    VECTOR_BYTES = 16
};

typedef uint8x16_t byte_vector;

static HOT_INLINE byte_vector vector_load(const char *at) {
    return vld1q_u8((const uint8_t *)at);
}

static HOT_INLINE byte_vector vector_is(byte_vector bytes, char byte) {
    return vceqq_u8(bytes, vdupq_n_u8((uint8_t)byte));
}

static HOT_INLINE byte_vector vector_specials(byte_vector bytes) {
    return vorrq_u8(vcgtq_u8(vsubq_u8(bytes, vdupq_n_u8(' ')), vdupq_n_u8('~' - ' ')),
                    vceqq_u8(bytes, vdupq_n_u8('\\')));
}

/* NEON has no movemask: give each lane its bit, then add neighbours until 8 bytes are left. */
static HOT_INLINE uint64_t vector_block_bits(byte_vector a, byte_vector b, byte_vector c,
                                             byte_vector d) {
    const uint8x16_t bit = vreinterpretq_u8_u64(vdupq_n_u64(UINT64_C(0x8040201008040201)));
    const uint8x16_t sum = vpaddq_u8(vpaddq_u8(vandq_u8(a, bit), vandq_u8(b, bit)),
                                     vpaddq_u8(vandq_u8(c, bit), vandq_u8(d, bit)));
    return vgetq_lane_u64(vreinterpretq_u64_u8(vpaddq_u8(sum, sum)), 0);
}

static HOT_INLINE uint64_t vector_bits(byte_vector matches) {
    const byte_vector none = vdupq_n_u8(0);
    return vector_block_bits(matches, none, none, none);
}
#endif

#endif
