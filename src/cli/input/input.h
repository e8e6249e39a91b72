/* Reads the documents of a file, whole or one to a line, as UTF-8 with no byte order mark. */
#ifndef CLI_INPUT_INPUT_H
#define CLI_INPUT_INPUT_H

#include "base/buffer.h"
#include "base/message.h"

/* UTF-8, UTF-16 or UTF-32. It is all zero until the first bytes have shown which. */
typedef struct cli_encoding {
    unsigned unit_bytes;
    bool big_endian;
} cli_encoding;

typedef struct cli_input {
    cli_document document; /* The current one; its text lasts until the next */
    bool by_line;
    size_t count; /* Documents so far */

    int descriptor;
    bool failed;
    bool ended;
    bool after_cr;
    cli_encoding encoding;
    cli_buffer raw;     /* Read, and not yet decoded */
    cli_buffer decoded; /* Decoded, and from `taken` on not yet in a document */
    size_t taken;
    cli_buffer text;
} cli_input;

/* Whether the name says JSON Lines: it ends in .jsonl or .ndjson. */
bool cli_names_lines(const char *path);

/* Every input that is opened must be closed; cli_input_close tells of any failure. */
void cli_input_open(cli_input *input, const char *path, bool by_line);

/* Moves to the next document. Blank lines are skipped, and a line is given as soon as it ends. */
bool cli_input_next(cli_input *input);

/* Moves to the next line, even a blank one. */
bool cli_input_line(cli_input *input);

/* False if the file could not be read or its lines held no document; that has been reported. */
bool cli_input_close(cli_input *input);

#endif
