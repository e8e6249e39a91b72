/* Turns the report on a document into findings, and writes the JSON form of its verdict. The
 * command and the packages for other languages share both. */
#ifndef VERDICT_VERDICT_H
#define VERDICT_VERDICT_H

#include "finding.h"

/* The most diagnostics that are written for one document, and so a report's useful capacity. */
enum {
    VERDICT_MAX_DIAGNOSTICS = 1000
};

/* What `offset` counts. `column` counts code points, but UTF-16 units under VERDICT_UTF16. */
typedef enum verdict_unit {
    VERDICT_BYTES,
    VERDICT_CODE_POINTS,
    VERDICT_UTF16
} verdict_unit;

typedef struct verdict_source {
    elicit_status status;
    const elicit_report *report;
    elicit_text document; /* The text that was checked */
    elicit_text schema;   /* The text that its schema came from */
    size_t lines_before;  /* In the document's file */
    verdict_unit unit;
} verdict_source;

/* Goes through the findings to show, in document order:
 *
 *     verdict_reader reader = verdict_read(&source, 100);
 *     while (verdict_next(&reader)) { ... reader.finding ... }
 *
 * The loop must run to its end, where the reader frees its memory. */
typedef struct verdict_reader {
    verdict_finding finding;             /* It lasts until the next one is read */
    const elicit_diagnostic *diagnostic; /* The one that the finding describes */
    size_t count;                        /* The findings so far, */
    size_t errors;                       /* and the errors among them */
    bool is_out_of_memory;

    const verdict_source *source;
    finding_quota quota;
    size_t next;
    heap_buffer texts[FINDING_HINT + 1];
} verdict_reader;

/* Describing a diagnostic costs a pass over the document, so a large one gets fewer than `most`. */
verdict_reader verdict_read(const verdict_source *source, size_t most);
bool verdict_next(verdict_reader *reader);

/* Writes the members `status`, `diagnostics` and, if some were left out, `omitted`, with no braces
 * around them. Returns false if there was no memory, and the JSON is then incomplete. */
bool verdict_put_members(json_builder *json, const verdict_source *source);

#endif
