/* Reads documents as editors and shells save them: UTF-8, UTF-16 or UTF-32, with or without a byte
 * order mark, whole or one to a line. What comes out is UTF-8; text that was broken stays broken,
 * for the library to name. */
#ifndef CLI_INPUT_H
#define CLI_INPUT_H

#include "buffer.h"

typedef struct cli_document {
    const char *file; /* As the user named it; "-" is standard input */
    size_t line;      /* Its line in the file, or 0 if it is the whole file */
    elicit_text text; /* One that is too long is cut at ELICIT_MAX_BYTES + 1 */
} cli_document;

typedef struct cli_input {
    cli_document document; /* The current one; its text lasts until the next */
    bool by_line;
    size_t count; /* Documents so far */

    int descriptor;
    bool failed;
    bool ended;
    bool after_cr;
    unsigned unit; /* Bytes in a code unit; 0 until the encoding is known */
    bool big_endian;
    cli_buffer raw;     /* Read, and not yet decoded */
    cli_buffer decoded; /* Decoded, and from `taken` on not yet in a document */
    size_t taken;
    cli_buffer text;
} cli_input;

/* What to call a file in a message for a person. */
const char *cli_file_name(const char *path);

/* Whether the name says JSON Lines: it ends in .jsonl or .ndjson. */
bool cli_names_lines(const char *path);

/* Every input that is opened must be closed, which is where a failure shows. */
void cli_input_open(cli_input *input, const char *path, bool by_line);

/* Moves to the next document. Blank lines are skipped, and a line is given as soon as it ends. */
bool cli_input_next(cli_input *input);

/* Moves to the next line, even a blank one. */
bool cli_input_line(cli_input *input);

/* False if the file could not be read or its lines held no document; that has been reported. */
bool cli_input_close(cli_input *input);

/* Opens a file and reads it as one document. It must be closed even if this gives false. */
bool cli_input_whole(cli_input *input, const char *path);

#endif
