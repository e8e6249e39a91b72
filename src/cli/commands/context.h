/* The state of one run of a command that reads files: its flags, its memory, and the loop over the
 * files. */
#ifndef CLI_COMMANDS_CONTEXT_H
#define CLI_COMMANDS_CONTEXT_H

#include "command.h"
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

/* ---- server_document.c: a schema, a request, or a reply that holds requests ---- */

/* Its pointers lead into the document's text and the memory that it was read with. */
typedef struct cli_server_document {
    const elicit_schema *schema;   /* A bare schema, or that of a request in form mode */
    const elicit_request *request; /* NULL for a bare schema */
    const elicit_inputs *inputs;   /* A reply that holds requests; the other two are then NULL */
    size_t kept_bytes;             /* Of the arena */
    elicit_options options;        /* That it was read under */
} cli_server_document;

/* What a document looks like. False if it is not JSON, which has been printed as its verdict. The
 * outline's text lasts until the context's memory is next used. */
bool cli_outline(elicit_outline *out, cli_context *context, const cli_document *document);

/* Reads a document as a request, as a reply that holds requests, or, for any other `kind`, as a
 * schema. The verdict is not printed, and borrows `*out`. */
cli_verdict cli_read_server_document(cli_server_document *out, cli_context *context,
                                     const cli_document *document, elicit_document_kind kind,
                                     heap_arena *memory);

/* Reads the one document of a command that works on a form, into the context's memory. A reply that
 * holds exactly one request gives that request and its schema. False if the document is refused,
 * which has been printed as its verdict. */
bool cli_read_form(cli_server_document *out, cli_context *context, const cli_document *document);

/* Reads the capabilities and the revision that a client declares. */
cli_verdict cli_read_client(elicit_client *out, cli_context *context, const cli_document *document);

/* Reads the file of --client, if there is one, once all flags are applied. A failure is reported.
 */
cli_exit cli_load_client(cli_context *context);

#endif
