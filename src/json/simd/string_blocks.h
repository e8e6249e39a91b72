/* The part of a vector string scanner that no instruction set changes. Each one sorts a block of 64
 * bytes into bit masks; this walks the masks. It is inlined into each scanner, and so is compiled
 * for that scanner's instructions. */
#ifndef ELICIT_JSON_SIMD_STRING_BLOCKS_H
#define ELICIT_JSON_SIMD_STRING_BLOCKS_H

#include "json/string.h"

enum {
    BLOCK_BYTES = 64,
    /* A mispredicted escape stops the processor from reading ahead by itself. */
    BLOCK_PREFETCH = 1024,
    BLOCK_LOOKBACK = 3 /* A classifier also reads this many bytes before its block */
};

/* Bit i is about byte i. */
typedef struct block_masks {
    uint64_t quote;
    uint64_t backslash;
    uint64_t letter; /* One of / f n r t. Any other escape takes the slow way. */
    uint64_t tail;   /* Continues a UTF-8 sequence */
    uint64_t bad;    /* A control, or not what the bytes before it allow */
} block_masks;

typedef block_masks block_classifier(const char *block);

typedef struct block_walk {
    const char *text;
    uint32_t length;
    uint32_t spare;      /* Bytes so far that start no code point */
    uint32_t checked_to; /* The end of the last \u escape, or pair of them */
} block_walk;

/* For the tables that check UTF-8 from the nibbles of a byte and the one before it, after Keiser
 * and Lemire, "Validating UTF-8 In Less Than One Instruction Per Byte". A pair is at fault if some
 * bit is in all three of its entries. Two tails in a row are right only where a lead asked for it.
 */
enum {
    PAIR_NO_TAIL = 1, /* A lead, then no tail */
    PAIR_NO_LEAD = 2, /* ASCII, then a tail */
    PAIR_C0 = 4,      /* C0 or C1: overlong */
    PAIR_E0 = 8,      /* E0 80..9F: overlong */
    PAIR_ED = 16,     /* ED A0..BF: a surrogate */
    PAIR_F_LOW = 32,  /* F0 80..8F: overlong; F5..FF 80..8F: too large */
    PAIR_F_HIGH = 64, /* F4..FF 90..BF: too large */
    PAIR_TWO_TAILS = 128,
    PAIR_ANY = PAIR_NO_TAIL | PAIR_NO_LEAD | PAIR_TWO_TAILS,
    PAIR_F5 = PAIR_ANY | PAIR_F_LOW | PAIR_F_HIGH,
    PAIR_TAIL = PAIR_NO_LEAD | PAIR_TWO_TAILS | PAIR_C0
};

typedef enum block_table {
    TABLE_FIRST_HIGH,
    TABLE_FIRST_LOW,
    TABLE_SECOND_HIGH,
    TABLE_LETTERS /* Each escape letter, at its low nibble */
} block_table;

static inline const uint8_t *block_table_bytes(block_table table) {
    /* clang-format off */
    static const uint8_t tables[][16] = {
        {PAIR_NO_LEAD, PAIR_NO_LEAD, PAIR_NO_LEAD, PAIR_NO_LEAD,
         PAIR_NO_LEAD, PAIR_NO_LEAD, PAIR_NO_LEAD, PAIR_NO_LEAD,
         PAIR_TWO_TAILS, PAIR_TWO_TAILS, PAIR_TWO_TAILS, PAIR_TWO_TAILS,
         PAIR_NO_TAIL | PAIR_C0, PAIR_NO_TAIL, PAIR_NO_TAIL | PAIR_E0 | PAIR_ED,
         PAIR_NO_TAIL | PAIR_F_LOW | PAIR_F_HIGH},
        {PAIR_ANY | PAIR_C0 | PAIR_E0 | PAIR_F_LOW, PAIR_ANY | PAIR_C0, PAIR_ANY, PAIR_ANY,
         PAIR_ANY | PAIR_F_HIGH, PAIR_F5, PAIR_F5, PAIR_F5,
         PAIR_F5, PAIR_F5, PAIR_F5, PAIR_F5,
         PAIR_F5, PAIR_F5 | PAIR_ED, PAIR_F5, PAIR_F5},
        {PAIR_NO_TAIL, PAIR_NO_TAIL, PAIR_NO_TAIL, PAIR_NO_TAIL,
         PAIR_NO_TAIL, PAIR_NO_TAIL, PAIR_NO_TAIL, PAIR_NO_TAIL,
         PAIR_TAIL | PAIR_E0 | PAIR_F_LOW, PAIR_TAIL | PAIR_E0 | PAIR_F_HIGH,
         PAIR_TAIL | PAIR_ED | PAIR_F_HIGH, PAIR_TAIL | PAIR_ED | PAIR_F_HIGH,
         PAIR_NO_TAIL, PAIR_NO_TAIL, PAIR_NO_TAIL, PAIR_NO_TAIL},
        {1, 0, 'r', 0, 't', 0, 'f', 0, 0, 0, 0, 0, 0, 0, 'n', '/'},
    };
    /* clang-format on */
    return tables[table];
}

/* The backslashes that start an escape: in a run of them, the first, the third and so on. Adding
 * a run's first bit carries through the run, which picks out the runs that start on odd bits. */
static HOT_INLINE uint64_t escape_starts(uint64_t backslash) {
    const uint64_t odd = UINT64_C(0xAAAAAAAAAAAAAAAA);
    const uint64_t run_starts = backslash & ~(backslash << 1);
    const uint64_t odd_runs = backslash & ~(backslash + (run_starts & odd));
    return backslash & (odd_runs ^ ~odd);
}

/* The code unit of the \u escape whose letter is at `at`; above 0xFFFF if there is none. */
static HOT_INLINE uint32_t walk_unit(const block_walk *walk, uint32_t at) {
    if (at + 5 > walk->length || walk->text[at] != 'u' || walk->text[at - 1] != '\\') {
        return UINT32_MAX;
    }
    const uint64_t word = load32(walk->text + at + 1);
    const uint64_t digits =
        bytes_between(word, '0', '9') | bytes_between(word | EACH_BYTE(0x20U), 'a', 'f');
    return digits == 0x80808080 ? escape_unit(walk->text + at + 1) : UINT32_MAX;
}

/* Checks the escapes that the masks do not cover, and gives false at a bad one. */
static inline bool walk_rare_escapes(block_walk *walk, uint32_t block, uint64_t letters) {
    for (; letters != 0; letters &= letters - 1) {
        const uint32_t at = block + lowest_bit(letters);
        if (at < walk->checked_to || (at < walk->length && walk->text[at] == 'b')) {
            continue;
        }
        const uint32_t unit = walk_unit(walk, at);
        const bool high = unit >> 10 == 0xD800 >> 10;
        if (unit > 0xFFFF || unit >> 10 == 0xDC00 >> 10 ||
            (high && walk_unit(walk, at + 6) >> 10 != 0xDC00 >> 10)) {
            return false;
        }
        /* The digits, and of a pair the second letter too. Backslashes are counted by mask. */
        walk->spare += high ? 9 : 4;
        walk->checked_to = at + (high ? 11 : 5);
    }
    return true;
}

/* A block at an edge of the input is copied. The zeros after the end are controls, which ends the
 * scan of an open string. */
static inline const char *walk_copy(char *room, const block_walk *walk, uint32_t block) {
    const uint32_t before = block < BLOCK_LOOKBACK ? block : BLOCK_LOOKBACK;
    const uint32_t after = walk->length - block < BLOCK_BYTES ? walk->length - block : BLOCK_BYTES;
    memset(room, 0, BLOCK_LOOKBACK + BLOCK_BYTES);
    memcpy(room + BLOCK_LOOKBACK - before, walk->text + block - before, before + after);
    return room + BLOCK_LOOKBACK;
}

static HOT_INLINE bool scan_blocks(string_facts *out, const char *text, uint32_t length,
                                   uint32_t start, block_classifier *classify) {
    char room[BLOCK_LOOKBACK + BLOCK_BYTES];
    block_walk walk = {text, length, 0, 0};
    uint64_t carry = 0; /* The last block ended in the start of an escape */
    uint64_t any_escape = 0;
    uint32_t spare = 0;
    for (uint32_t block = start;; block += BLOCK_BYTES) {
        const bool inside = block >= BLOCK_LOOKBACK && length - block >= BLOCK_BYTES;
        PREFETCH(text + (length - block > BLOCK_PREFETCH ? block + BLOCK_PREFETCH : block));
        const block_masks masks =
            classify(LIKELY(inside) ? text + block : walk_copy(room, &walk, block));
        const uint64_t starts = escape_starts(masks.backslash & ~carry);
        const uint64_t escaped = starts << 1 | carry;
        const uint64_t closing = masks.quote & ~escaped;
        const uint64_t rare = escaped & ~(masks.letter | masks.quote | masks.backslash);
        carry = starts >> 63;
        if (LIKELY((closing | rare | masks.bad) == 0)) {
            spare += count_bits(starts | masks.tail);
            any_escape |= starts;
            continue;
        }
        const uint64_t string = closing ^ (closing - 1); /* Up to the quote, or else all bits */
        if ((masks.bad & string) != 0 || !walk_rare_escapes(&walk, block, rare & string)) {
            return false;
        }
        spare += count_bits((starts | masks.tail) & string);
        any_escape |= starts & string;
        if (closing != 0) {
            const uint32_t end = block + lowest_bit(closing);
            *out = (string_facts){end, end - start - spare - walk.spare, any_escape != 0};
            return true;
        }
    }
}

#endif
