/* The stdio transport, on which a server is a process and each line is a message. */
#ifndef CLI_TRANSPORT_STDIO_TRANSPORT_H
#define CLI_TRANSPORT_STDIO_TRANSPORT_H

#include "base/message.h"
#include "base/table.h"

#include <sys/types.h>

/* ---- server.c: starts the server, passes signals on, and leaves nothing of it behind ---- */

typedef struct cli_server {
    int input; /* Its standard input and output, which never block; the caller closes them */
    int output;
    int signals; /* Readable when cli_server_update has work */
    bool exited;
    bool signalled; /* A signal to end has been passed on */
    int signal;     /* The last such signal that came from outside, or 0 */
    int status;     /* Once it has exited: as a shell gives it */

    pid_t process;
    pid_t guard; /* The leader of its process group, or 0 once that is gone */
    int lifeline;
} cli_server;

/* Runs `words`, which ends in NULL, with `log` as its standard error. False if that failed, which
 * has been reported. One server runs at a time. */
bool cli_server_start(cli_server *server, char *const *words, int log);

/* Passes on the signals that have come, and sees whether the server has exited. If it has, what it
 * left running is asked to end. */
void cli_server_update(cli_server *server);

/* Asks the server to end, as SIGTERM from outside would. */
void cli_server_stop(cli_server *server);

/* Kills what is left of the server's process group. */
void cli_server_kill(cli_server *server);

/* Kills the server too, waits for it, and stops catching signals, so that another can start. */
void cli_server_finish(cli_server *server);

/* ---- relay.c: splits bytes into lines, and copies them both ways past an observer ---- */

/* Moves the front of `bytes`, up to its first line end, to the end of `line`, and gives whether
 * there was one. A line that is too long is cut one byte past the limit, so that the library
 * refuses it. */
bool cli_take_line(cli_buffer *line, elicit_text *bytes);

/* Empties `line` for the next. The memory of a long one is given back. */
void cli_clear_line(cli_buffer *line);

/* An observer is called once a line is on its way, and before any reply to it is read. If it gives
 * false, the server is ended. */
typedef bool cli_observer(void *context, const cli_message *message);

/* Returns when the server has exited and its output is delivered. A write to the client that fails,
 * and not because the client has gone, ends the server; this then gives its errno, and otherwise 0.
 */
int cli_relay(cli_server *server, cli_observer *observe, void *context);

#endif
