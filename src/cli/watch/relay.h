/* Copies bytes both ways between the client and the server, and shows each line to an observer. */
#ifndef CLI_WATCH_RELAY_H
#define CLI_WATCH_RELAY_H

#include "input.h"
#include "server.h"

typedef enum watch_side {
    WATCH_CLIENT,
    WATCH_SERVER
} watch_side;

/* It is called once the line is on its way, and before any reply to it is read. The line's `file`
 * is "client" or "server". */
typedef void watch_observer(void *context, watch_side sender, const cli_document *line);

/* Returns when the server has exited and its output is delivered. */
void watch_relay(watch_server *server, watch_observer *observe, void *context);

#endif
