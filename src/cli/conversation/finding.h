/* What a conversation reports. No text here holds an answer's value. It may hold other text from a
 * message, so show it through cli_put_text. */
#ifndef CLI_CONVERSATION_FINDING_H
#define CLI_CONVERSATION_FINDING_H

#include "base/message.h"

/* What a call is about. */
typedef struct cli_subject {
    const char *kind;  /* A constant: "tool", "prompt" or "resource"; NULL if it is not known */
    char name[128];    /* Cut if it is longer */
    bool is_generated; /* It is a "request" that tests a host, and `name` is its index */
} cli_subject;

typedef struct cli_finding {
    elicit_code code;
    elicit_severity severity;
    size_t offset; /* In the text of the cli_message */
    size_t column; /* The same in code points, from 1 */
    elicit_text pointer;
    elicit_text cause;
    elicit_text hint;
    elicit_text suggestion; /* Empty, or a near miss's member as it should be written */
    size_t count;           /* The equal findings that the tally has had, this one included */
} cli_finding;

/* The findings in one message. A finding about what never came is in the message that asked. */
typedef struct cli_findings {
    const char *conversation; /* Its name, or NULL */
    cli_side sender;
    size_t line; /* 0 if they are about no message */
    cli_subject subject;
    elicit_status status;
    const cli_finding *list;
    size_t count;
    size_t omitted; /* Further ones, which the tally has counted */
} cli_findings;

/* The findings and all their text last only for the call. */
typedef void cli_findings_fn(void *context, const cli_findings *findings);

#endif
