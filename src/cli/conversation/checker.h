/* Checks messages with the library, and keeps each request compiled for its response. */
#ifndef CLI_CONVERSATION_CHECKER_H
#define CLI_CONVERSATION_CHECKER_H

#include "reporter.h"

/* What the conversation has shown of the client. */
typedef struct cli_peer {
    elicit_client client;
    bool is_known;
    bool has_unknown_revision; /* Its revision is one that the library does not know, */
    bool has_old_revision;     /* and which has no elicitation */
    bool has_batches;
    bool has_other_extensions;
} cli_peer;

static inline bool cli_has_tasks(const cli_peer *peer) {
    return (peer->client.capabilities & ELICIT_CAN_TASKS) != 0;
}

/* A message that asks for input. It is read as a tolerant host would read it, whatever was found in
 * it. If even that fails, it has neither `request` nor `inputs`. */
typedef struct cli_compiled {
    const elicit_request *request;
    const elicit_inputs *inputs;
    bool is_valid;           /* It had no error */
    elicit_diagnostic fault; /* Its first error, or else its `unsafe-url`, or else all zero */
    elicit_text text;
    cli_memory memory;
    size_t bytes;
    size_t references;
} cli_compiled;

/* Each checks a message, reports on it, and gives it with one reference. `method` is that of the
 * call that the message replies to. */
cli_compiled *cli_check_request(cli_reporter *reporter, cli_rpc *rpc, const cli_peer *peer);
cli_compiled *cli_check_inputs(cli_reporter *reporter, cli_rpc *rpc, const cli_peer *peer,
                               elicit_text method);

/* Drops a reference. `compiled` may be NULL. */
void cli_compiled_release(cli_compiled *compiled);

/* Checks a reply against its request, reports on it, and gives its kind if it passed. */
elicit_response_kind cli_check_response(cli_reporter *reporter, cli_rpc *rpc,
                                        const cli_compiled *compiled);

/* These leave their diagnostics in the reporter's report, for the caller to report or not. */
elicit_status cli_check_client(cli_reporter *reporter, cli_rpc *rpc, elicit_client *client);
elicit_status cli_check_retry(cli_reporter *reporter, cli_rpc *rpc, const cli_compiled *compiled);
elicit_status cli_check_state(cli_reporter *reporter, cli_rpc *rpc, elicit_text issued);

#endif
