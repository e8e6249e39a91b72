/* Exact numbers next to a given one: the multiples of a step that lie just above or below it. */
#ifndef ELICIT_GENERATE_MULTIPLE_H
#define ELICIT_GENERATE_MULTIPLE_H

#include "json/decimal.h"
#include "json/writer.h"

enum {
    MULTIPLE_DIGITS = 400, /* Enough for any integer that a double can hold */
    MULTIPLE_TEXT_BYTES = MULTIPLE_DIGITS + 64
};

/* `units`, of at most 18 digits, times ten to the power of `exponent`. */
typedef struct multiple_step {
    uint64_t units;
    int64_t exponent;
} multiple_step;

typedef struct multiple_move {
    bool upward;
    uint32_t
        count; /* How many multiples to move by. With 0, an anchor that is a multiple is kept */
} multiple_move;

typedef enum number_notation {
    NOTATION_PLAIN,
    NOTATION_TRAILING_ZERO, /* 5.0 */
    NOTATION_EXPONENT,      /* 5e0 */
    NOTATION_SIGNED_ZERO    /* As plain, but 0 is -0 */
} number_notation;

/* The step whose multiples are those of `divisor`, or those of them that are integers. */
multiple_step elicit_multiple_step(const decimal *divisor, bool integers);

/* Writes the multiple that the move reaches from `anchor`. If that has over MULTIPLE_DIGITS digits,
 * it writes one further on that has fewer, and gives false. */
bool elicit_multiple_write(writer *out, const decimal *anchor, multiple_step step,
                           multiple_move move, number_notation notation);

#endif
