/* The parts of a message that are checked as messages of their own: the elements of a batch, and
 * the requests and responses of a task.
 *
 *     for (cli_parts parts = {.whole = rpc, .reader = reader, .pointer = "/result/inputRequests"};
 *          cli_next_part(&parts);) {
 *         ... parts.value ... parts.part ...
 *     }
 *
 * The loop must run to its end, which frees the last part. */
#ifndef CLI_CONVERSATION_PARTS_H
#define CLI_CONVERSATION_PARTS_H

#include "rpc.h"

typedef struct cli_parts {
    const cli_rpc *whole;
    elicit_json_reader *reader; /* Of an object or an array in it, or NULL */
    const char *pointer;        /* From the whole to that */

    elicit_json_value value;
    cli_rpc part; /* It has its text and its origin, and has not been read */
    size_t count;
    cli_buffer part_pointer;
} cli_parts;

bool cli_next_part(cli_parts *parts);

#endif
