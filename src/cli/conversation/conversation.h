/* Follows a conversation between a client and a server, and checks each request for input and its
 * response. It knows no transport, terminal or file: it takes messages in the order in which they
 * were sent, and reports findings through a callback.
 *
 *     cli_tally tally = {.is_gate = true};
 *     cli_conversation *conversation = cli_conversation_open(&(cli_conversation_setup){
 *         .options = options, .tally = &tally, .on_findings = print, .context = stream});
 *     cli_conversation_add(conversation, &(cli_message){CLI_CLIENT, .line = 1, .text = text});
 *     cli_conversation_close(conversation);
 *     cli_tally_close(&tally, print, stream);
 *
 * Any number of conversations may be open on one tally, as long as one thread at a time uses them.
 */
#ifndef CLI_CONVERSATION_CONVERSATION_H
#define CLI_CONVERSATION_CONVERSATION_H

#include "tally.h"

typedef struct cli_conversation cli_conversation;

typedef struct cli_conversation_setup {
    elicit_options options; /* Their revision holds until the conversation names one */
    const char *name;       /* NULL, or what its findings call it, such as "session 3" */
    cli_tally *tally;       /* It must outlive the conversation */
    cli_findings_fn *on_findings;
    void *context;
    bool tests_host; /* The server is `mcp-elicit serve`, and only the client is judged: host.c */
} cli_conversation_setup;

/* The setup is copied, and so is its name. */
cli_conversation *cli_conversation_open(const cli_conversation_setup *setup);

/* Checks the next message, which is borrowed only for the call. All its findings have been reported
 * when this returns. The callback must not use the conversation. */
void cli_conversation_add(cli_conversation *conversation, const cli_message *message);

/* Reports what is still unanswered, and frees the conversation. */
void cli_conversation_close(cli_conversation *conversation);

/* Only frees it: for a conversation that its owner cut short on purpose. */
void cli_conversation_free(cli_conversation *conversation);

#endif
