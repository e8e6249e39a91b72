/* Copies bytes both ways between the client and the server, and shows each line to an observer. */
#ifndef CLI_TRANSPORT_RELAY_H
#define CLI_TRANSPORT_RELAY_H

#include "base/message.h"
#include "server.h"

/* It is called once the line is on its way, and before any reply to it is read. If it gives
 * false, the server is ended. */
typedef bool cli_observer(void *context, const cli_message *message);

/* Returns when the server has exited and its output is delivered. A write to the client that fails,
 * and not because the client has gone, ends the server; this then gives its errno, and otherwise 0.
 */
int cli_relay(cli_server *server, cli_observer *observe, void *context);

#endif
