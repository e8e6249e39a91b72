/* The properties of a report. */
#ifndef ELICIT_FUZZ_DIAGNOSTICS_H
#define ELICIT_FUZZ_DIAGNOSTICS_H

#include "support/tree.h"

bool report_has(const elicit_report *report, elicit_code code);

/* Whether the diagnostics of this severity have the same set of codes in both reports. */
bool same_codes(const elicit_report *a, const elicit_report *b, elicit_severity severity);

/* The counts fit the status; the spans lie in their documents, in order; and a diagnostic can be
 * located, described in words that are safe to show, and found by its pointer. */
void check_report(const elicit_report *report, elicit_status status, const tree *parsed,
                  elicit_text document, elicit_text schema);

/* A short report has the counts of the whole one, and a part of it in which errors come first. */
void check_short_report(const elicit_report *report, const elicit_report *whole);

#endif
