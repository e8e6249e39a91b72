/* The prescan: a look over a window of text, which tells jsmn where to stop.
 *
 * A string is plain if it has no control, no backslash and no byte beyond ASCII. It then needs no
 * check at all, and its quotes can be paired by counting. The prescan ends before the first string
 * that is not plain. With vectors, it also finds the plain strings that bypass jsmn's byte loop. */
#ifndef ELICIT_JSON_PRESCAN_H
#define ELICIT_JSON_PRESCAN_H

#include "json/simd/vector_neon.h"
#include "json/simd/vector_sse2.h"
#include "json/tokens.h"

#if defined(ELICIT_SSE2) || defined(ELICIT_NEON)
#define PRESCAN_VECTORS
#endif

enum {
    LONG_STRING = 8, /* From this many bytes, a string bypasses jsmn's byte loop */
    PRESCAN_BLOCK = 64,
#ifdef PRESCAN_VECTORS
    /* A block holds so many long strings, the end of one more and the start of another. */
    PRESCAN_STOPS = JSON_WINDOW / PRESCAN_BLOCK * (PRESCAN_BLOCK / (LONG_STRING + 2) * 2 + 2) + 1
#else
    PRESCAN_STOPS = 1
#endif
};

typedef struct prescan {
    /* The two quotes of each string that bypasses jsmn, and then the end of the prescan. That end
     * is never inside a string. */
    uint32_t stops[PRESCAN_STOPS];
    uint32_t last;    /* The index of the end */
    bool before_scan; /* A string that is not plain starts there */
} prescan;

static inline uint32_t prescan_window_end(uint32_t start, uint32_t length) {
    return length - start > JSON_WINDOW ? start + JSON_WINDOW : length;
}

static inline void prescan_bytes(prescan *out, const char *text, uint32_t start, uint32_t length) {
    const uint32_t end = prescan_window_end(start, length);
    uint32_t opening = end; /* Of the open string, if there is one */
    uint32_t at = start;
    for (; at < end; at++) {
        if (text[at] == '"') {
            opening = opening == end ? at : end;
        } else if (opening != end &&
                   ((unsigned char)(text[at] - ' ') >= 0x60 || text[at] == '\\')) {
            break;
        }
    }
    out->stops[0] = opening;
    out->last = 0;
    out->before_scan = at < end;
}

#ifdef PRESCAN_VECTORS
/* Bit i is about byte i. */
typedef struct prescan_masks {
    uint64_t quotes;
    uint64_t specials; /* What a plain string cannot hold */
} prescan_masks;

static HOT_INLINE prescan_masks prescan_whole_block(const char *block) {
    const byte_vector a = vector_load(block);
    const byte_vector b = vector_load(block + 16);
    const byte_vector c = vector_load(block + 32);
    const byte_vector d = vector_load(block + 48);
    return (prescan_masks){
        vector_block_bits(vector_quotes(a), vector_quotes(b), vector_quotes(c), vector_quotes(d)),
        vector_block_bits(vector_specials(a), vector_specials(b), vector_specials(c),
                          vector_specials(d))};
}

/* The last vector ends with the text, so it may overlap the one before it, or start before `at`. */
static HOT_INLINE prescan_masks prescan_last_block(const char *text, uint32_t at, uint32_t length) {
    const uint32_t last = length - VECTOR_BYTES;
    const uint32_t left = length - at;
    const byte_vector end = vector_load(text + last);
    const uint32_t to_top = PRESCAN_BLOCK - VECTOR_BYTES;
    prescan_masks masks = {vector_bits(vector_quotes(end)) << to_top >> (PRESCAN_BLOCK - left),
                           vector_bits(vector_specials(end)) << to_top >> (PRESCAN_BLOCK - left)};
    for (uint32_t i = 0; at + i < last; i += VECTOR_BYTES) {
        const byte_vector bytes = vector_load(text + at + i);
        masks.quotes |= vector_bits(vector_quotes(bytes)) << i;
        masks.specials |= vector_bits(vector_specials(bytes)) << i;
    }
    return masks;
}

/* Each bit that has an odd number of bits at or below it. */
static HOT_INLINE uint64_t running_parity(uint64_t bits) {
    bits ^= bits << 1;
    bits ^= bits << 2;
    bits ^= bits << 4;
    bits ^= bits << 8;
    bits ^= bits << 16;
    return bits ^ bits << 32;
}

/* Both quotes of each string that is long or crosses an edge of the block. `inside` covers each
 * string but for its closing quote, and `open` is 1 if the block starts in one. */
static HOT_INLINE uint64_t long_string_quotes(uint64_t inside, uint64_t open) {
    _Static_assert(LONG_STRING >= 4 && LONG_STRING <= 8, "three doublings cover the length");
    uint64_t ends_soon = ~inside >> 1;
    ends_soon |= ends_soon >> 1;
    ends_soon |= ends_soon >> 2;
    ends_soon |= ends_soon >> (LONG_STRING - 4);
    const uint64_t openings = inside & ~(inside << 1 | open) & ~ends_soon;
    /* Adding a string's first bit carries through the string, to its closing quote. */
    return openings | ((inside + openings + open) & ~inside);
}

static HOT_INLINE void prescan_blocks(prescan *out, const char *text, uint32_t start,
                                      uint32_t length) {
    _Static_assert(JSON_WINDOW % PRESCAN_BLOCK == 0, "no block passes the end of the window");
    const uint32_t end = prescan_window_end(start, length);
    uint32_t *stop = out->stops;
    uint64_t open = 0;
    uint64_t trouble = 0;
    for (uint32_t at = start; at < end && trouble == 0; at += PRESCAN_BLOCK) {
        const prescan_masks masks = length - at >= PRESCAN_BLOCK
                                        ? prescan_whole_block(text + at)
                                        : prescan_last_block(text, at, length);
        uint64_t inside = running_parity(masks.quotes) ^ (0 - open);
        trouble = inside & masks.specials;
        inside |= trouble | (0 - trouble); /* As if that string never closed */
        for (uint64_t quotes = long_string_quotes(inside, open); quotes != 0;
             quotes &= quotes - 1) {
            *stop++ = at + lowest_bit(quotes);
        }
        open = inside >> (PRESCAN_BLOCK - 1);
    }
    *stop = end; /* Unless a string is open: then its quote is the end */
    out->last = (uint32_t)(stop - out->stops) - (uint32_t)open;
    out->before_scan = trouble != 0;
}
#endif

/* Surveys the window at `start`, which is outside any string. It may read before `start`. */
static HOT_INLINE void prescan_window(prescan *out, const char *text, uint32_t start,
                                      uint32_t length) {
#ifdef PRESCAN_VECTORS
    if (LIKELY(length >= VECTOR_BYTES)) {
        prescan_blocks(out, text, start, length);
        return;
    }
#endif
    prescan_bytes(out, text, start, length);
}

#endif
