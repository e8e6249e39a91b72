/* Shows a place in a document: its line, or a window on a long one, with carets below. */
#ifndef CLI_OUTPUT_SNIPPET_H
#define CLI_OUTPUT_SNIPPET_H

#include "base/terminal.h"

typedef struct cli_snippet {
    elicit_text text;
    size_t offset;
    size_t length; /* What runs past the end of the line is not marked */
    size_t line;   /* The number to show, */
    int gutter;    /* in so many columns */
    char mark;
    const char *colour;
} cli_snippet;

void cli_put_snippet(FILE *stream, const cli_palette *palette, const cli_snippet *snippet);

#endif
