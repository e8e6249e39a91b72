/* The state of one run of a command that reads files: its flags, its memory, and the loop over the
 * files. */
#ifndef CLI_COMMANDS_CONTEXT_H
#define CLI_COMMANDS_CONTEXT_H

#include "command.h"
#include "flags.h"
#include "input/input.h"

#include <elicit/message.h>

typedef struct cli_context {
    elicit_options options;
    cli_printer printer;
    bool by_line;
    const char *client_file; /* NULL, or where `client` comes from */
    elicit_client client;
    bool is_elicitation_call; /* The document that was outlined last is that JSON-RPC call */
    elicit_report report;     /* Its array is on the heap */
    heap_arena memory;        /* For the current document */
    elicit_code ignored[CLI_MAX_CODES];
} cli_context;

/* Checks one document and prints the verdict. `state` is the command's own. */
typedef cli_exit cli_document_fn(void *state, const cli_document *document);

/* Verdicts go to `stream`. */
cli_context cli_context_init(FILE *stream);
void cli_context_free(cli_context *context);

/* Applies the current flag, which is a cli_shared_flag. */
void cli_context_apply_flag(cli_context *context, const cli_args *args);

/* Makes the report ignore the warnings that `printer.allowed` names, so that they displace no
 * other. */
void cli_ignore_allowed(cli_context *context);

cli_exit cli_print_verdict(const cli_context *context, const cli_verdict *verdict);

/* Says why a document gets no verdict at all, and gives CLI_EXIT_TROUBLE. */
cli_exit cli_no_verdict(const cli_document *document, const char *why);

/* Calls `handle` on each document of each file. `paths` ends in NULL. */
cli_exit cli_each_document(const cli_context *context, char *const *paths, cli_document_fn *handle,
                           void *state);

/* Calls `handle` on a whole file, as one document. */
cli_exit cli_whole_document(const char *path, cli_document_fn *handle, void *state);

/* The flags of lint and check, and their help. */
#define CLI_VERDICT_ROWS                                                                           \
    CLI_LIBRARY_ROWS, CLI_FORMAT_ROW, CLI_ALLOW_ROW, CLI_LINES_ROW,                                \
        CLI_FLAG_WITH_VALUE("client", CLI_FLAG_CLIENT),                                            \
        CLI_FLAG("deny-warnings", CLI_FLAG_DENY_WARNINGS), CLI_FLAG("stats", CLI_FLAG_STATS)

#define CLI_VERDICT_HELP                                                                           \
    "  --format text|json   Write text, or one line of JSON for each document\n"                   \
    "  --revision DATE      " REVISION_DATES ". The default is 2026-07-28,\n"                      \
    "                       and 2025-11-25 for a JSON-RPC elicitation/create call\n"               \
    "  --client FILE        Judge requests as sent to the client of this initialize request\n"     \
    "  --tolerant           Read a schema's near misses, with a warning, as a host would\n"        \
    "  --closed             Refuse fields that the form did not ask for\n"                         \
    "  --null-is-absent     Take null in an answer as a field left out\n"                          \
    "  --deny-warnings      Exit with 1 on a warning\n"                                            \
    "  --allow CODE         Drop the warnings that have this code; may be repeated\n"              \
    "  --lines              Read one document from each line, as for a .jsonl file\n"              \
    "  --stats              Show the bytes of arena that each document took\n"                     \
    "\n"                                                                                           \
    "'-' is standard input. The exit status is 0 if every document is ok, 1 if one is not,\n"      \
    "and 2 on wrong usage, an unreadable file, lines that hold no document, or a document of\n"    \
    "a kind that cannot be judged.\n"

#endif
