/* A message, or a part of one, while a conversation follows it. */
#ifndef CLI_CONVERSATION_FOLLOWED_H
#define CLI_CONVERSATION_FOLLOWED_H

#include "rpc/rpc.h"
#include "tally.h"

/* Where a message stands in the conversation. */
typedef struct cli_origin {
    cli_side sender;
    size_t line;
    cli_subject subject;

    /* For a part of a message: the pointer to it, and the bytes and code points before it. */
    elicit_text pointer;
    size_t offset;
    size_t columns;
} cli_origin;

typedef struct cli_followed {
    cli_rpc *rpc;
    cli_origin origin;
    uint64_t channel;
    bool is_in_task;          /* It is a request or a response inside the message of a task */
    bool is_envelope_checked; /* By the library, or as a part of a batch that was refused */
} cli_followed;

/* The parts of a message that are checked as messages of their own: the elements of a batch, and
 * the requests and responses of a task. The loop must run to its end, which frees the last part.
 *
 *     for (cli_parts parts = {.whole = batch, .reader = elements, .pointer = ""};
 *          cli_next_part(&parts);) {
 *         ... parts.value ... parts.part ...
 *     } */
typedef struct cli_parts {
    const cli_followed *whole;
    elicit_json_reader *reader; /* Of an object or an array in the whole, or NULL */
    const char *pointer;        /* From the whole to that object or array */

    elicit_json_value value;
    cli_followed part;
    size_t count;
    cli_rpc rpc;
    cli_buffer part_pointer;
} cli_parts;

bool cli_next_part(cli_parts *parts);

/* Counts the code points in text that may not be UTF-8. */
size_t cli_count_columns(elicit_text text);

#endif
