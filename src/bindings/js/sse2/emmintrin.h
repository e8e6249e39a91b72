/* The SSE2 intrinsics that the core's vector scanners use, each as the one instruction that
 * WebAssembly has for it. The module so runs the scanners that x86-64 does. */
#ifndef BINDINGS_JS_SSE2_EMMINTRIN_H
#define BINDINGS_JS_SSE2_EMMINTRIN_H

#include <wasm_simd128.h>

typedef v128_t __m128i;

#define _mm_loadu_si128(address) wasm_v128_load(address)
#define _mm_set1_epi8(byte) wasm_i8x16_splat(byte)
#define _mm_movemask_epi8(a) ((int)wasm_i8x16_bitmask(a))

#define _mm_add_epi8(a, b) wasm_i8x16_add(a, b)
#define _mm_and_si128(a, b) wasm_v128_and(a, b)
#define _mm_andnot_si128(a, b) wasm_v128_andnot(b, a)
#define _mm_cmpeq_epi8(a, b) wasm_i8x16_eq(a, b)
#define _mm_cmplt_epi8(a, b) wasm_i8x16_lt(a, b)
#define _mm_max_epu8(a, b) wasm_u8x16_max(a, b)
#define _mm_min_epu8(a, b) wasm_u8x16_min(a, b)
#define _mm_or_si128(a, b) wasm_v128_or(a, b)
#define _mm_subs_epi8(a, b) wasm_i8x16_sub_sat(a, b)
#define _mm_xor_si128(a, b) wasm_v128_xor(a, b)

#endif
