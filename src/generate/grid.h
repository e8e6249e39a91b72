/* Exact numbers next to a given one: the multiples of a step that lie just above or below it. */
#ifndef ELICIT_GENERATE_GRID_H
#define ELICIT_GENERATE_GRID_H

#include "json/decimal.h"
#include "json/writer.h"

enum {
    GRID_DIGITS = 400, /* Enough for any integer that a double can hold */
    GRID_TEXT_ROOM = GRID_DIGITS + 64
};

/* `units`, of at most 18 digits, times ten to the power of `exponent`. */
typedef struct grid_step {
    uint64_t units;
    int64_t exponent;
} grid_step;

typedef struct grid_move {
    bool upward;
    uint32_t count; /* To the first, second... multiple beyond; with 0 a multiple stays put */
} grid_move;

typedef enum grid_spelling {
    GRID_PLAIN,
    GRID_TRAILING_ZERO, /* 5.0 */
    GRID_EXPONENT,      /* 5e0 */
    GRID_SIGNED_ZERO    /* As plain, but 0 is -0 */
} grid_spelling;

/* The step whose multiples are those of `divisor`, or those of them that are integers. */
grid_step elicit_grid_step(const decimal *divisor, bool integers);

/* Writes the multiple that the move reaches from `anchor`. If that has over GRID_DIGITS digits, it
 * writes one further on that has fewer, and gives false. */
bool elicit_grid_write(writer *out, const decimal *anchor, grid_step step, grid_move move,
                       grid_spelling spelling);

#endif
