/* Spots good JSON that was saved or passed in the wrong way. */
#ifndef CLI_LAYOUT_H
#define CLI_LAYOUT_H

#include "input.h"

/* NULL, or a sentence to show with the diagnostic. */
const char *cli_layout_note(const cli_document *document, const elicit_diagnostic *diagnostic);

#endif
