/* What conversations report, and the tally that counts it and knows which findings are equal. No
 * finding of a conversation holds an answer's value. It may hold other text from a message, so show
 * it through cli_put_text. */
#ifndef CLI_CONVERSATION_TALLY_H
#define CLI_CONVERSATION_TALLY_H

#include "base/codes.h"
#include "base/message.h"
#include "base/table.h"
#include "verdict/finding.h"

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
    size_t line; /* 0 if they are about no message */
    cli_subject subject;
    elicit_status status;
    const verdict_finding *list; /* Their offsets and columns count from the start of the message */
    size_t count;
    size_t omitted; /* Further ones, which the tally has counted */
} cli_findings;

/* The findings and all their text last only for the call. */
typedef void cli_findings_fn(void *context, const cli_findings *findings);

/* What the conversations that test a host have had. */
typedef struct cli_host_counts {
    size_t requests;
    size_t responses;
    size_t forms; /* The valid ones */
    size_t accepted_forms;
} cli_host_counts;

/* Set the first two members, and leave the others zero. */
typedef struct cli_tally {
    bool is_gate;        /* What should have been checked and was not is an error */
    const bool *allowed; /* NULL, or for each code whether to drop its warnings */

    size_t errors;
    size_t warnings;
    size_t elicitations;
    cli_host_counts host;
    cli_table distinct;
    size_t distinct_bytes;
} cli_tally;

bool cli_tally_allows(const cli_tally *tally, cli_code code, elicit_severity severity);

/* Counts one of the findings, and gives how many equal ones there have been. Findings are equal if
 * they differ only in their conversation and their position. No two generated requests are alike,
 * so findings about those are equal if they have the same code. */
size_t cli_tally_add(cli_tally *tally, const cli_findings *findings,
                     const verdict_finding *finding);

/* Reports each finding that came more than once: the first of them, with their count. */
void cli_tally_each_repeated(const cli_tally *tally, cli_findings_fn *on_findings, void *context);

/* Follows the last conversation. For a gate that had nothing to check, it reports that. Then it
 * frees the tally's memory; the counts stay. */
void cli_tally_close(cli_tally *tally, cli_findings_fn *on_findings, void *context);

#endif
