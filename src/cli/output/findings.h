/* Prints a conversation's findings, as text or as a line of JSON for each message. */
#ifndef CLI_OUTPUT_FINDINGS_H
#define CLI_OUTPUT_FINDINGS_H

#include "conversation/finding.h"
#include "printer.h"

/* Both use the printer's `stream`, `palette` and `json`. The first leaves out each finding that
 * equals an earlier one. The second is for cli_tally_each_repeated, and gives their counts. */
void cli_print_findings(const cli_printer *printer, const cli_findings *findings);
void cli_print_repeated(const cli_printer *printer, const cli_findings *findings);

#endif
