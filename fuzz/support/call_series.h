/* Tests the promises that all the functions which check a document share, by a series of calls:
 *
 *     call_series series = {.original = answer, .schema = form, .options = &options};
 *     while (call_series_next(&series)) {
 *         series.status = elicit_validate(schema, series.document, series.arena, series.report);
 *     }
 *
 *   - The arena size that always suffices does, and a shorter one gives the same status or
 *     ELICIT_NO_MEMORY.
 *   - A failed call gives back all that it took, and so does any call that keeps nothing.
 *   - The status is the same with a whole report, a short one and none.
 *   - The report is consistent (see diagnostics.h), and agrees with the oracle on what is JSON.
 *   - White space, escapes and the order of members change neither the status nor the codes.
 *
 * The last call is on the original document, and what it keeps stays until free_allocations. */
#ifndef ELICIT_FUZZ_CALL_SERIES_H
#define ELICIT_FUZZ_CALL_SERIES_H

#include "support/tree.h"

typedef struct call_series {
    elicit_text original;
    elicit_text schema; /* What the document answers; empty if it stands alone */
    const elicit_options *options;
    bool keeps; /* A call that succeeds may keep something in the arena */

    elicit_text document; /* For the next call */
    elicit_arena *arena;
    elicit_report *report;
    elicit_status status; /* For the caller to set */

    tree parsed;
    elicit_report whole; /* Of the first call, with every diagnostic */
    elicit_status first_status;
    size_t peak;
    unsigned calls;
} call_series;

bool call_series_next(call_series *self);

/* An arena of exactly this size, at any alignment and full of junk. */
elicit_arena *arena_of(size_t size);

/* A report that is long enough for every diagnostic of documents of this many bytes. */
elicit_report *report_for(size_t bytes);

#endif
