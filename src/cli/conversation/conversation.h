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

#include "base/codes.h"
#include "base/message.h"
#include "base/table.h"
#include "verdict/finding.h"

/* ---- tally.c: counts findings, and knows which are equal. No finding holds an answer's value. It
 * may hold other text from a message, so show it through cli_put_text. ---- */

/* What a call is about. */
typedef struct cli_subject {
    const char *kind;  /* A constant: "tool", "prompt" or "resource"; NULL if it is not known */
    char name[128];    /* Cut if it is longer */
    bool is_generated; /* It is a "request" that tests a host, and `name` is its index */
} cli_subject;

/* The findings in one message. A finding about what never came is in the message that asked. */
typedef struct cli_findings {
    const char *conversation; /* Its name, or NULL */
    cli_side sender;
    cli_side blamed; /* Often the sender, but the client for a request that it never answered */
    size_t line;     /* 0 if they are about no message */
    cli_subject subject;
    elicit_status status;
    const verdict_finding *list; /* Their offsets and columns count from the start of the message */
    size_t count;
    size_t omitted; /* Further ones, which the tally has counted */
} cli_findings;

/* The findings and all their text last only for the call. */
typedef void cli_findings_fn(void *context, const cli_findings *findings);

/* How an elicitation ended. One that has none of these was left open. */
typedef enum cli_outcome {
    CLI_ACCEPTED,
    CLI_DECLINED,
    CLI_CANCELLED,
    CLI_WITHDRAWN, /* The server stopped waiting before the response came, if it came at all */
    CLI_FAILED,    /* The client sent an error, or a result with no known action */
    CLI_IN_ERROR,  /* It was a URL in the error -32042, to which there is no response */
    CLI_OUTCOMES
} cli_outcome;

/* What the conversations that test a host have had. */
typedef struct cli_host_counts {
    size_t requests;
    size_t responses;
    size_t forms; /* The valid ones */
    size_t accepted_forms;
} cli_host_counts;

/* What the conversations of a tally share in order to read forms. The cache keeps a form for one
 * `match_context`, so they all reach the pattern engine through this struct. */
typedef struct cli_forms {
    elicit_match_fn match; /* Those of the setups, which must agree */
    void *match_context;
    /* While this is set, calls of the library count their work on patterns together. A message that
     * is checked in parts then has one budget. */
    bool shares_budget;
    uint64_t match_work;
    void *cache_memory;
    elicit_cache *cache;
} cli_forms;

/* Set the first two members, and leave the others zero. */
typedef struct cli_tally {
    bool is_gate;        /* What should have been checked and was not is an error */
    const bool *allowed; /* NULL, or for each code whether to drop its warnings */

    size_t errors;
    size_t warnings;
    size_t elicitations;
    size_t outcomes[CLI_OUTCOMES];
    cli_host_counts host;
    cli_table distinct;
    size_t distinct_bytes;
    size_t pending_bytes; /* What all its conversations remember */
    cli_forms forms;
} cli_tally;

size_t cli_tally_left_open(const cli_tally *tally);

bool cli_tally_allows(const cli_tally *tally, cli_code code, elicit_severity severity);

/* Counts one of the findings, and gives how many equal ones there have been. Findings are equal if
 * they differ only in their conversation and their position. No two generated requests are alike,
 * so findings about those are equal if they have the same code. */
size_t cli_tally_add(cli_tally *tally, const cli_findings *findings,
                     const verdict_finding *finding);

/* Reports the first of each finding that came more than once, with the count. */
void cli_tally_each_repeated(const cli_tally *tally, cli_findings_fn *on_findings, void *context);

/* Follows the last conversation. For a gate that had nothing to check, it reports that. Then it
 * frees the tally's memory; the counts stay. */
void cli_tally_close(cli_tally *tally, cli_findings_fn *on_findings, void *context);

/* ---- conversation.c ---- */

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
