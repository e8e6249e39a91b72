/* Output for a process that must go on relaying. A regular file is written at once. Anything else
 * may have a slow reader, so a thread writes it, and up to 16 MiB wait for that thread. */
#ifndef CLI_OUTPUT_SINK_H
#define CLI_OUTPUT_SINK_H

#include <stdio.h>

typedef struct cli_sink cli_sink;

/* What a flush does when the reader is 16 MiB behind, and what closing does with the rest. */
typedef enum cli_sink_policy {
    /* Both wait for the reader. Once a signal has asked the process to stop, they give up on one
     * that takes nothing for 5 seconds. */
    CLI_SINK_WAITS,
    /* A flush drops its text, and closing gives up on a reader that takes nothing for a second. */
    CLI_SINK_DROPS
} cli_sink_policy;

/* The sink closes the descriptor, unless that is a standard one. */
cli_sink *cli_sink_open(int descriptor, cli_sink_policy policy);

/* What is written here goes out at the next flush. */
FILE *cli_sink_stream(const cli_sink *sink);

/* Each returns 0, or the errno of the first failure, which is EAGAIN if the sink gave up. Any
 * thread may call the first. */
int cli_sink_error(cli_sink *sink);
int cli_sink_flush(cli_sink *sink);
int cli_sink_close(cli_sink *sink);

#endif
