/* Prints the verdict on a document, as text or as a line of JSON. */
#ifndef CLI_OUTPUT_PRINTER_H
#define CLI_OUTPUT_PRINTER_H

#include "base/message.h"
#include "finding_text.h"
#include "verdict/verdict.h"

typedef struct cli_printer {
    FILE *stream;
    const cli_palette *palette; /* NULL: ask cli_palette_for each time */
    bool json;
    bool deny_warnings;
    bool stats;
    bool lists_changes; /* In text, a warning is a change that was made, and needs no hint */
    bool allowed[CLI_MAX_CODES]; /* By code, the warnings that reports are to ignore */
} cli_printer;

typedef struct cli_verdict {
    elicit_status status;
    const elicit_report *report;
    cli_document document;
    cli_document schema; /* What the schema came from; all zero if that is the document itself */
    const elicit_options *options; /* With them, a near miss is shown with its corrected JSON */
    const char *remark;            /* NULL, or a few words to follow the status: "declined" */
    size_t arena_bytes;
} cli_verdict;

/* Gives whether the document passes: its status is ok, and no warning is denied. Rendering a
 * diagnostic costs a pass over the document, so the larger that is, the fewer are shown. */
bool cli_print(const cli_printer *printer, const cli_verdict *verdict);

/* In text, closes a file of lines with how many of its documents passed. */
void cli_print_tally(const cli_printer *printer, const char *file, size_t count, size_t failed);

/* Returns NULL, or a sentence for good JSON that was saved or passed in the wrong way. */
const char *cli_layout_note(const cli_document *document, const elicit_diagnostic *diagnostic);

#endif
