/* Output that never holds up its writer, for a process that must go on relaying. A regular file is
 * written at once. Anything else may have a reader that stops, so a thread writes it. */
#ifndef CLI_OUTPUT_SINK_H
#define CLI_OUTPUT_SINK_H

#include <stdio.h>

typedef struct cli_sink cli_sink;

/* The sink closes the descriptor, unless that is a standard one. */
cli_sink *cli_sink_open(int descriptor);

/* What is written here goes out at the next flush. */
FILE *cli_sink_stream(const cli_sink *sink);

/* Both give 0, or the errno of the first failure. That is EAGAIN if output was dropped because the
 * reader fell 16 MiB behind, or took nothing for a second while the sink was closing. */
int cli_sink_flush(cli_sink *sink);
int cli_sink_close(cli_sink *sink);

#endif
