/* One JSON text, and where it was read. */
#ifndef CLI_BASE_DOCUMENT_H
#define CLI_BASE_DOCUMENT_H

#include <elicit/elicit.h>

#include <string.h>

typedef struct cli_document {
    const char *file; /* As the user named it; "-" is standard input */
    size_t line;      /* Its line in the file, or 0 if it is the whole file */
    elicit_text text; /* One that is too long is cut at ELICIT_MAX_BYTES + 1 */
} cli_document;

/* What to call a file in a message for a person. */
static inline const char *cli_file_name(const char *path) {
    return strcmp(path, "-") == 0 ? "<stdin>" : path;
}

#endif
