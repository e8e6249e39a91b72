/* The JSON form of a verdict, which the command and the packages for other languages share. */
#ifndef VERDICT_VERDICT_H
#define VERDICT_VERDICT_H

#include "json_builder.h"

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
    elicit_text document; /* These two are as for elicit_describe */
    elicit_text schema;
    size_t lines_before; /* In the document's file */
    verdict_unit unit;
} verdict_source;

/* The diagnostics to show, in document order. Where not all can be, errors displace warnings. */
typedef struct verdict_selection {
    const elicit_report *report;
    size_t most;
    size_t warnings_left;
    size_t next;
    size_t count; /* Given so far */
} verdict_selection;

/* Rendering a diagnostic costs a pass over the document, so a large one gets fewer than `most`. */
verdict_selection verdict_select(const verdict_source *source, size_t most);

/* NULL after the last. */
const elicit_diagnostic *verdict_next(verdict_selection *selection);

/* Adds the members `status`, `diagnostics` and, if some were left out, `omitted` to an open
 * object. False if there was no memory for a long message: the JSON is then cut short. */
bool verdict_put_members(json_builder *json, const verdict_source *source);

#endif
