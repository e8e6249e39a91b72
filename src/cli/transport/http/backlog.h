/* Follows a proxy's traffic in a thread of its own, in the order in which it passed. A check may
 * take seconds, and the proxy does not wait for it. While the backlog is open, only its thread uses
 * the tally, and writes findings and the transcript. */
#ifndef CLI_TRANSPORT_HTTP_BACKLOG_H
#define CLI_TRANSPORT_HTTP_BACKLOG_H

#include "observer.h"
#include "remote.h"

typedef struct cli_backlog cli_backlog;

/* `transcript` may be NULL. The remote is woken when there is room again. */
cli_backlog *cli_backlog_open(const cli_conversation_setup *setup, cli_sink *transcript,
                              cli_remote *remote);

/* A source is a number that all the traffic of one session has. It has no room while the thread has
 * fallen behind on its traffic, so a session that is slow to check holds back only itself. No
 * source has room while 128 MiB wait. */
bool cli_backlog_has_room(cli_backlog *backlog, uint64_t source);

/* Adds a copy of the traffic, whether there is room or not. */
void cli_backlog_add(cli_backlog *backlog, uint64_t source, const cli_traffic *traffic);

/* Waits until all the traffic has been followed, and closes every conversation. If that takes long,
 * it says so and stops catching signals. */
void cli_backlog_close(cli_backlog *backlog);

#endif
