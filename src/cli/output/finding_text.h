/* Writes a finding for a person, with the line of the document that it is about. */
#ifndef CLI_OUTPUT_FINDING_TEXT_H
#define CLI_OUTPUT_FINDING_TEXT_H

#include "base/codes.h"
#include "base/terminal.h"
#include "verdict/finding.h"

enum {
    CLI_MOST_IN_TEXT = 100 /* Findings that are shown for one document or message */
};

/* Where a finding is written, and what surrounds it. Only the first two members are required. */
typedef struct cli_finding_style {
    FILE *stream;
    const cli_palette *palette;
    elicit_text place;    /* Starts the first line, such as "a.json:1:2: " */
    elicit_text subject;  /* Comes before the cause, such as `tool "deploy": ` */
    elicit_text document; /* The finding's line in this text is shown, */
    size_t length;        /* with so many bytes marked */
    int gutter;           /* The columns that the numbers of lines take */
    bool is_change;       /* The finding is a change that was made, and no fault */
} cli_finding_style;

void cli_put_finding(const cli_finding_style *style, const verdict_finding *finding);

/* Begins a further line of a finding, such as "= note: ". */
void cli_put_finding_label(const cli_finding_style *style, const char *label);

/* Shows a line of the style's document, or a part of a long line, with marks below the place. */
void cli_put_snippet(const cli_finding_style *style, size_t offset, size_t line, char mark,
                     const char *colour);

/* Writes a line such as "3 more findings are not shown", unless `count` is 0. */
void cli_put_omitted(FILE *stream, size_t count, const char *noun);

#endif
