/* A document in the making: its choices, its text and its label.
 *
 * C leaves open the order in which arguments, operands and initializers are evaluated, so no
 * expression in this folder draws twice, unless `&&`, `||` or `?:` puts the draws in sequence. */
#ifndef ELICIT_GENERATE_DRAFT_H
#define ELICIT_GENERATE_DRAFT_H

#include <elicit/generate.h>

#include "base/settings.h"
#include "json/writer.h"

typedef struct json_draft {
    elicit_source source; /* A copy, so that a short buffer leaves the caller's where it was */
    writer out;
    elicit_label label;
    call_settings options;
    uint32_t flags;
} json_draft;

/* Starts a call. False on misuse, such as a flag that is not among `known`. */
bool elicit_draft_open(json_draft *d, const elicit_source *dice, uint32_t flags, uint32_t known,
                       char *buffer, size_t size, size_t *needed);

/* Ends a call whose outcome so far is `status`, and gives its own. */
elicit_status elicit_draft_close(json_draft *d, elicit_status status, elicit_source *dice,
                                 elicit_label *label);

/* Labels the bytes from `start` to the end of what has been written. */
void elicit_draft_blame(json_draft *d, size_t start, elicit_status status, elicit_code code);

/* A number below `count`, which is not 0. A source that has run dry gives 0, so callers make that
 * the simplest choice. */
uint32_t elicit_draw(json_draft *d, uint32_t count);

/* A number from `low` to `high` that favours both ends. */
uint32_t elicit_draw_between(json_draft *d, uint32_t low, uint32_t high);

#define DRAW_FROM(d, table) ((table)[elicit_draw(d, (uint32_t)COUNT_OF(table))])

static inline bool draw_one_in(json_draft *d, uint32_t count) {
    return elicit_draw(d, count) == count - 1;
}

/* Visits each number below `count` once, in a drawn order, with no memory for a shuffle. */
typedef struct tour {
    uint32_t count;
    uint32_t next;
    uint32_t stride;
} tour;

tour elicit_draw_tour(json_draft *d, uint32_t count);

static inline uint32_t tour_next(tour *order) {
    const uint32_t index = order->next;
    order->next = (index + order->stride) % order->count;
    return index;
}

static inline bool draft_has(const json_draft *d, elicit_generate_flag flag) {
    return (d->flags & (uint32_t)flag) != 0;
}

/* Writes the comma before a member or an element, and gives the offset at which that starts. */
static inline size_t draft_item(json_draft *d) {
    elicit_write_comma(&d->out);
    return d->out.length;
}

/* Writes `"name":json`, and gives the offset at which it starts. */
static inline size_t draft_member(json_draft *d, const char *name, const char *json) {
    const size_t start = draft_item(d);
    elicit_write_string(&d->out, elicit_string(name));
    elicit_write_byte(&d->out, ':');
    elicit_write_raw(&d->out, json);
    return start;
}

#endif
