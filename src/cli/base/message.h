/* The texts that the command checks: a document from a file, or a message from a transport. */
#ifndef CLI_BASE_MESSAGE_H
#define CLI_BASE_MESSAGE_H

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

typedef enum cli_side {
    CLI_CLIENT,
    CLI_SERVER
} cli_side;

typedef struct cli_message {
    cli_side sender;
    size_t line; /* Its number among all that the sender sent, from 1 */

    /* A message or a batch. One that is too long is cut at ELICIT_MAX_BYTES + 1. */
    elicit_text text;
    struct cli_rpc *rpc; /* NULL, or the text as the caller has parsed it already */

    /* A call pairs only with a reply that has the same channel. Leave it 0 where each side numbers
     * all its calls together. Where clients with ids of their own share one conversation, as in
     * HTTP with no session, give each call and its reply a number that no other has. */
    uint64_t channel;

    /* What HTTP shows of a server's message. `call_line` is the `line` of the call on whose stream
     * it came, or 0 if that is not known. The GET stream belongs to no call. */
    size_t call_line;
    bool is_on_get_stream;

    /* No such text was sent. It stands for what the transport means, as a cancellation does for a
     * stream that the client closed. */
    bool is_implied;

    /* The transport could not get at the message, and `text` is the reason, such as "the body is
     * compressed". That gives `not-checked`. */
    bool is_skipped;
} cli_message;

static inline const char *cli_side_name(cli_side side) {
    return side == CLI_CLIENT ? "client" : "server";
}

#endif
