/* Writing for a terminal. Text from a document or the command line goes through these functions,
 * so that it never arrives as a control sequence. */
#ifndef CLI_BASE_TERMINAL_H
#define CLI_BASE_TERMINAL_H

#include "buffer.h"

#include <elicit/form.h>

#include <stdarg.h>
#include <stdio.h>

/* Escape sequences, or empty strings where there is no colour. */
typedef struct cli_palette {
    const char *error;
    const char *warning;
    const char *good;
    const char *frame;
    const char *bold;
    const char *plain;
} cli_palette;

/* Colour if the stream is a terminal, unless NO_COLOR is set or TERM is dumb. NULL has none. */
const cli_palette *cli_palette_for(FILE *stream);

/* One character, as it is shown. A byte that is not UTF-8 counts as a character. */
typedef struct cli_glyph {
    char text[16];
    size_t bytes; /* In the text that it was read from */
    size_t width; /* In columns */
    uint32_t point;
    bool is_hidden; /* `text` stands in for it, as <U+202E> */
} cli_glyph;

/* The first character of `text`, which is not empty. */
cli_glyph cli_glyph_of(elicit_text text);

void cli_put_text(FILE *stream, elicit_text text);

/* The same, but line ends stay, and `indent` follows each. */
void cli_put_lines(FILE *stream, elicit_text text, const char *indent);

/* Returns the whole characters that cover the first `bytes` of the text. */
elicit_text cli_text_start(elicit_text text, size_t bytes);

/* Appends a space, unless the command is empty, and a word that a POSIX shell reads as exactly
 * `word`. The result has no hidden character, so it can be shown as it is. */
void cli_add_shell_word(cli_buffer *command, elicit_text word);

/* "mcp-elicit: " and one line, on standard error. */
void cli_error(const char *format, ...) CLI_PRINTF(1, 2);
void cli_verror(const char *format, va_list values) CLI_PRINTF(1, 0);

/* The same for a process that must go on relaying: the line is dropped if it would block. */
void cli_note(const char *format, ...) CLI_PRINTF(1, 2);

/* "s" unless `count` is 1. */
const char *cli_plural(size_t count);

#endif
