/* Copies bytes both ways between the client and the server, and shows each line to an observer. */
#ifndef CLI_TRANSPORT_RELAY_H
#define CLI_TRANSPORT_RELAY_H

#include "base/document.h"
#include "base/side.h"
#include "server.h"

/* It is called once the line is on its way, and before any reply to it is read. The line's `file`
 * is "client" or "server". */
typedef void cli_observer(void *context, cli_side sender, const cli_document *line);

/* Returns when the server has exited and its output is delivered. */
void cli_relay(cli_server *server, cli_observer *observe, void *context);

#endif
