/* Reads what a server sends or holds: a schema, a request, or a reply that holds requests. */
#ifndef CLI_COMMANDS_SERVER_DOCUMENT_H
#define CLI_COMMANDS_SERVER_DOCUMENT_H

#include "context.h"

#include <elicit/message.h>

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
