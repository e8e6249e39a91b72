/* Spots good JSON that was saved or passed in the wrong way. */
#ifndef CLI_OUTPUT_NOTES_H
#define CLI_OUTPUT_NOTES_H

#include "base/document.h"

/* NULL, or a sentence to show with the diagnostic. */
const char *cli_layout_note(const cli_document *document, const elicit_diagnostic *diagnostic);

#endif
