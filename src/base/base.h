/* What every part of the library shares: compiler hints, spans and unaligned loads. */
#ifndef ELICIT_BASE_BASE_H
#define ELICIT_BASE_BASE_H

#include <elicit/elicit.h>

#include "base/assert.h"
#include "base/build.h"

#include <string.h>

#if defined(__GNUC__)
#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define ASSUME(condition) ((condition) ? (void)0 : __builtin_unreachable())
#define PREFETCH(address) __builtin_prefetch(address)
#else
#define LIKELY(condition) (condition)
#define UNLIKELY(condition) (condition)
#define ASSUME(condition) ((void)0)
#define PREFETCH(address) ((void)0)
#endif

/* These spend flash on calls, to keep hot code lean and frames short. */
#if defined(__GNUC__) && WITH_FAST_PATHS
#define COLD __attribute__((cold, noinline))
#define NOINLINE __attribute__((noinline))
#else
#define COLD
#define NOINLINE
#endif

/* The first statement of a scanner's default rule. gcc otherwise expects each comparison of a byte
 * to fail, and scatters the states of one word so that it jumps from each to the next. */
#if defined(__GNUC__) && !defined(__clang__)
#define RARE_PATH                                                                                  \
    rare_path:                                                                                     \
    __attribute__((cold, unused));                                                                 \
    __asm__ volatile("")
#else
#define RARE_PATH (void)0
#endif

/* For a function whose own frame would lengthen the deepest path of the stack. */
#if defined(__GNUC__) && defined(__OPTIMIZE__)
#define ALWAYS_INLINE inline __attribute__((always_inline))
#else
#define ALWAYS_INLINE inline
#endif

/* For the few functions that run once a token. A build for size makes its own choice. */
#if defined(__GNUC__) && defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#define HOT_INLINE inline __attribute__((always_inline))
#define FLATTEN __attribute__((flatten))
#define OWN_FRAME HOT_INLINE
#define OWN_REGISTERS NOINLINE /* It shares none with its caller, at the cost of a frame */
#else
#define HOT_INLINE inline
#define FLATTEN
#define OWN_FRAME NOINLINE /* Its buffers stay out of the frame of a caller that goes deep */
#define OWN_REGISTERS
#endif

/* A freestanding build calls the real memcpy, even for four bytes, unless it is asked like this. */
#if defined(__GNUC__)
#define COPY_WORD __builtin_memcpy
#else
#define COPY_WORD memcpy
#endif

/* For tables of long texts. gcc pools the string literals of all the tables in a file, and a linker
 * then keeps or drops them together; in the amalgamation that is every table of the library. */
#define OWN_STRING(literal) ((const char[]){literal})

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define TEXT_OF(literal) ((elicit_text){"" literal, sizeof(literal) - 1})

/* Bytes of a document. 32 bits suffice, since documents end at ELICIT_MAX_BYTES. */
typedef struct span {
    uint32_t offset;
    uint32_t length;
} span;

static inline elicit_text span_text(const char *base, span place) {
    return (elicit_text){base + place.offset, place.length};
}

static inline bool text_is_usable(elicit_text text) {
    return text.ptr != NULL || text.len == 0;
}

static inline bool ascii_is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

static inline bool ascii_is_upper(char byte) {
    return byte >= 'A' && byte <= 'Z';
}

static inline bool ascii_is_lower(char byte) {
    return byte >= 'a' && byte <= 'z';
}

static inline bool ascii_is_printable(char byte) {
    return byte >= ' ' && byte <= '~';
}

static inline char ascii_fold(char byte) {
    return (char)(ascii_is_upper(byte) ? byte - 'A' + 'a' : byte);
}

/* The value of a hexadecimal digit; 16 for any other byte. */
static inline uint32_t ascii_hex(char byte) {
    const char letter = ascii_fold(byte);
    if (ascii_is_digit(byte)) {
        return (uint32_t)(byte - '0');
    }
    return letter >= 'a' && letter <= 'f' ? (uint32_t)(letter - 'a' + 10) : 16;
}

/* memset to 0, for a struct of 64 to 128 bytes. gcc clears one with `rep stos`, which is slow to
 * start, but each half with a few stores. */
static HOT_INLINE void clear_struct(void *object, size_t size) {
    const size_t half = FOR_SPEED ? size / 32 * 16 : 0;
    memset(object, 0, half);
    memset((char *)object + half, 0, size - half);
}

static inline uint32_t load32(const char *bytes) {
    uint32_t word = 0;
    COPY_WORD(&word, bytes, sizeof word);
    return word;
}

static inline uint64_t load64(const char *bytes) {
    uint64_t word = 0;
    COPY_WORD(&word, bytes, sizeof word);
    return word;
}

/* The same with the first byte lowest, whatever the processor's order. */
static inline uint64_t load64_in_order(const char *bytes) {
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    return __builtin_bswap64(load64(bytes));
#else
    return load64(bytes);
#endif
}

#define EACH_BYTE(byte) (UINT64_C(0x0101010101010101) * (byte))

/* The top bit of each byte of `word` that is in a range of ASCII. */
static HOT_INLINE uint64_t bytes_between(uint64_t word, uint8_t first, uint8_t last) {
    const uint64_t low = word & EACH_BYTE(0x7FU);
    return (low + EACH_BYTE(0x80U - first)) & ~((low + EACH_BYTE(0x7FU - last)) | word) &
           EACH_BYTE(0x80U);
}

static HOT_INLINE uint32_t count_bits(uint64_t bits) {
    /* Compilers know this idiom, and use the instruction where the target has one. */
    bits -= bits >> 1 & UINT64_C(0x5555555555555555);
    bits = (bits & UINT64_C(0x3333333333333333)) + (bits >> 2 & UINT64_C(0x3333333333333333));
    bits = (bits + (bits >> 4)) & UINT64_C(0x0F0F0F0F0F0F0F0F);
    return (uint32_t)(bits * UINT64_C(0x0101010101010101) >> 56);
}

/* The same for 32 bits, in half the code on a 32-bit processor. */
static HOT_INLINE uint32_t count_bits32(uint32_t bits) {
    bits -= bits >> 1 & 0x55555555;
    bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333);
    return ((bits + (bits >> 4)) & 0x0F0F0F0F) * 0x01010101 >> 24;
}

/* The index of the lowest bit that is set; `bits` is not 0. */
static inline uint32_t lowest_bit(uint64_t bits) {
#if defined(__GNUC__)
    return (uint32_t)__builtin_ctzll(bits);
#else
    uint32_t index = 0;
    while ((bits >> index & 1) == 0) {
        index++;
    }
    return index;
#endif
}

/* The same for 32 bits, which spares a 32-bit processor a library call. */
static inline uint32_t lowest_bit32(uint32_t bits) {
#if defined(__GNUC__)
    return (uint32_t)__builtin_ctz(bits);
#else
    return lowest_bit(bits);
#endif
}

/* The same for the highest. */
static inline uint32_t highest_bit(uint32_t bits) {
#if defined(__GNUC__)
    return 31 - (uint32_t)__builtin_clz(bits);
#else
    uint32_t index = 0;
    while (bits >> index > 1) {
        index++;
    }
    return index;
#endif
}

/* Four loads cover 4 to 16 bytes. Most names are that long, and a branch on which of those lengths
 * a name has would often be mispredicted. */
static inline bool bytes_are_short(size_t length) {
    return length - 4 <= 12;
}

static HOT_INLINE bool bytes_equal(const char *a, const char *b, size_t length) {
    if (!WITH_FAST_PATHS) {
        return length == 0 || memcmp(a, b, length) == 0;
    }
    if (LIKELY(bytes_are_short(length))) {
        const size_t step = length / 8 * 4;
        const size_t last = length - 4;
        return ((load32(a) ^ load32(b)) | (load32(a + step) ^ load32(b + step)) |
                (load32(a + last - step) ^ load32(b + last - step)) |
                (load32(a + last) ^ load32(b + last))) == 0;
    }
    if (length > 16) {
        return length <= 32
                   ? memcmp(a, b, 16) == 0 && memcmp(a + length - 16, b + length - 16, 16) == 0
                   : memcmp(a, b, length) == 0;
    }
    return length == 0 ||
           (a[0] == b[0] && a[length / 2] == b[length / 2] && a[length - 1] == b[length - 1]);
}

/* The first such byte of a text, or NULL. */
static inline const char *text_find(elicit_text text, char byte) {
    if (WITH_FAST_PATHS) {
        return memchr(text.ptr, byte, text.len);
    }
    for (size_t i = 0; i < text.len; i++) {
        if (text.ptr[i] == byte) {
            return text.ptr + i;
        }
    }
    return NULL;
}

static inline bool text_equal(elicit_text a, elicit_text b) {
    return a.len == b.len && bytes_equal(a.ptr, b.ptr, a.len);
}

#endif
