/* Random choices, from a seed or from a fuzzer's bytes.
 *
 * C leaves open the order in which arguments, operands and initializers are evaluated, so no
 * expression in this folder draws twice, unless `&&`, `||` or `?:` puts the draws in sequence. */
#ifndef ELICIT_GENERATE_DRAW_H
#define ELICIT_GENERATE_DRAW_H

#include "generate/generator.h"

/* A number below `count`, which is not 0. A source with no bytes left gives 0, so callers make 0
 * the simplest choice. */
uint32_t elicit_draw(generator *g, uint32_t count);

/* A number from `low` to `high` that favours both ends. */
uint32_t elicit_draw_between(generator *g, uint32_t low, uint32_t high);

#define DRAW_FROM(g, table) ((table)[elicit_draw(g, (uint32_t)COUNT_OF(table))])

static inline bool draw_one_in(generator *g, uint32_t count) {
    return elicit_draw(g, count) == count - 1;
}

/* Visits each number below `count` once, in a drawn order, with no memory for a shuffle. */
typedef struct permutation {
    uint32_t count;
    uint32_t next;
    uint32_t stride;
} permutation;

permutation elicit_draw_permutation(generator *g, uint32_t count);

static inline uint32_t permutation_next(permutation *order) {
    const uint32_t index = order->next;
    order->next = (index + order->stride) % order->count;
    return index;
}

#endif
