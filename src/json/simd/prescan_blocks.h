/* The part of a vector prescan that no instruction set changes. Each one sorts a block of 64 bytes
 * into bit masks; this walks the masks. It is inlined into each, and so is compiled for that one's
 * instructions. */
#ifndef ELICIT_JSON_SIMD_PRESCAN_BLOCKS_H
#define ELICIT_JSON_SIMD_PRESCAN_BLOCKS_H

#include "json/prescan.h"

/* Bit i is about byte i. */
typedef struct prescan_masks {
    uint64_t odd_quotes; /* The block has an odd number of quotes up to and with this byte */
    uint64_t specials;   /* What a plain string cannot hold */
} prescan_masks;

/* For the block at `at`, which may be cut short by `length`. */
typedef prescan_masks prescan_classifier(const char *text, uint32_t at, uint32_t length);

/* The spaces of a whole block. */
typedef uint64_t space_finder(const char *block);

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

/* The second and the last space of each long run. jsmn gets the first, which may end a primitive.
 */
static HOT_INLINE uint64_t long_indent_ends(uint64_t spaces) {
    _Static_assert(LONG_INDENT == 4, "two doublings cover the length");
    const uint64_t pairs = spaces & spaces >> 1;
    const uint64_t firsts = pairs & pairs >> 2 & ~(spaces << 1);
    const uint64_t runs = spaces & ~(spaces + firsts);
    return firsts << 1 | (runs & ~(runs >> 1));
}

static HOT_INLINE void prescan_blocks(prescan *out, const char *text, uint32_t start,
                                      uint32_t length, prescan_classifier *classify,
                                      space_finder *find_spaces) {
    _Static_assert(JSON_WINDOW % PRESCAN_BLOCK == 0, "no block passes the end of the window");
    const uint32_t end = prescan_window_end(start, length);
    uint32_t *stop = out->stops;
    uint64_t open = 0;
    uint64_t trouble = 0;
    for (uint32_t at = start; at < end && trouble == 0; at += PRESCAN_BLOCK) {
        const prescan_masks masks = classify(text, at, length);
        uint64_t inside = masks.odd_quotes ^ (0 - open);
        uint64_t ends = 0;
        if (UNLIKELY(masks.specials != 0)) {
            trouble = inside & masks.specials;
            inside |= trouble | (0 - trouble); /* As if that string never closed */
            if (length - at >= PRESCAN_BLOCK) {
                ends = long_indent_ends(find_spaces(text + at) & ~inside);
            }
        }
        for (ends |= long_string_quotes(inside, open); ends != 0; ends &= ends - 1) {
            *stop++ = at + lowest_bit(ends);
        }
        open = inside >> (PRESCAN_BLOCK - 1);
    }
    *stop = end;
    stop -= open; /* The quote of a string that is still open is the end */
    stop[1] = 0;
    out->needs_scan = trouble != 0 ? stop[0] + 1 : 0;
}

#endif
