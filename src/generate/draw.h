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

/* Whether to give the document a trait: with a chance of one in `count`, unless it is avoided. */
static inline bool draw_trait(generator *g, uint32_t count, elicit_trait trait) {
    return draw_one_in(g, count) && generator_take_traits(g, (uint32_t)trait);
}

/* The same, but it draws nothing if the trait is avoided. */
static inline bool draw_wanted_trait(generator *g, uint32_t count, elicit_trait trait) {
    return !generator_avoids(g, (uint32_t)trait) && draw_trait(g, count, trait);
}

/* A choice that a walk goes through. For the value that its case is about, the cases cover each
 * combination of these choices, while elicit_draw gives 0. Otherwise it is elicit_draw. */
uint32_t elicit_draw_variant(generator *g, uint32_t count);

#define DRAW_VARIANT(g, table) ((table)[elicit_draw_variant(g, (uint32_t)COUNT_OF(table))])

/* As elicit_draw_between, but a walk goes through both ends. */
uint32_t elicit_draw_end(generator *g, uint32_t low, uint32_t high);

/* A variant among the rows whose traits are not avoided. The first row has no trait. */
const marked_text *elicit_draw_row(generator *g, const marked_text *rows, size_t count);

/* The text of such a row, whose traits go into the label. */
const char *elicit_draw_marked(generator *g, const marked_text *rows, size_t count);

#define DRAW_MARKED(g, table) elicit_draw_marked(g, table, COUNT_OF(table))

/* Makes every choice the simplest, until the caller puts back the source that it gives. */
elicit_source elicit_draw_simplest(generator *g);

/* Visits each number below `count` once, in a drawn order, with no memory for a shuffle. */
typedef struct permutation {
    uint32_t count;
    uint32_t next;
    uint32_t stride;
} permutation;

permutation elicit_draw_permutation(generator *g, uint32_t count);

/* The same for a field's options, where a walk starts from each in turn: the first, and then
 * backwards from the last. */
permutation elicit_draw_options(generator *g, uint32_t count);

static inline uint32_t permutation_next(permutation *order) {
    const uint32_t index = order->next;
    order->next = (index + order->stride) % order->count;
    return index;
}

#endif
