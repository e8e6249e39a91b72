/* A document that asks for something, in any of the shapes that a server sends or holds. */
#ifndef CLI_ASKING_H
#define CLI_ASKING_H

#include "judge.h"

#include <elicit/message.h>

/* Its pointers lead into the document's text and the memory that it was read with. */
typedef struct cli_asking {
    const elicit_schema *schema;   /* A bare schema, or that of a request in form mode */
    const elicit_request *request; /* NULL for a bare schema */
    const elicit_inputs *inputs;   /* A reply that holds requests; the other two are then NULL */
    size_t kept_bytes;             /* Of the arena */
} cli_asking;

/* What a document looks like. False if it is not JSON, which has been printed as its verdict. The
 * outline's text lasts until the judge's memory is next used. */
bool cli_outline(elicit_outline *out, cli_judge *judge, const cli_document *document);

/* Reads a document as a request, as a reply that holds requests, or, for any other `kind`, as a
 * schema. The verdict is not printed. */
cli_verdict cli_read_asking(cli_asking *out, cli_judge *judge, const cli_document *document,
                            elicit_document_kind kind, cli_buffer *memory);

/* Reads the capabilities and the revision that a client declares. */
cli_verdict cli_read_client(elicit_client *out, cli_judge *judge, const cli_document *document);

/* Follows the options: reads the file of --client, if there is one. A failure is reported. */
cli_exit cli_load_client(cli_judge *judge);

#endif
