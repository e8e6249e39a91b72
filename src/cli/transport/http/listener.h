/* An HTTP server on 127.0.0.1, in the caller's thread. It reads each request whole, and itself
 * refuses a foreign Host or Origin, another path, and a body past its limits.
 *
 *     cli_listener *listener = cli_listener_open(&(cli_listener_setup){
 *         .port = port, .on_request = respond, .on_close = forget, .context = state});
 *     while (cli_listener_step(listener, NULL)) {
 *     }
 *     cli_listener_close(listener); */
#ifndef CLI_TRANSPORT_HTTP_LISTENER_H
#define CLI_TRANSPORT_HTTP_LISTENER_H

#include "exchange.h"

#include <sys/select.h>

typedef struct cli_listener cli_listener;

typedef void cli_exchange_fn(void *context, cli_http_exchange *exchange);

typedef struct cli_listener_setup {
    uint16_t port;    /* 0 takes a free one */
    const char *path; /* NULL, or a path to serve besides /mcp and /. It is borrowed */

    /* A request has come. The response may be given now or at any later time. */
    cli_exchange_fn *on_request;

    /* NULL, or told once for each such request that its exchange is over: the response has been
     * sent, the client has left, or the listener is closing. */
    cli_exchange_fn *on_close;
    void *context;
} cli_listener_setup;

/* What else ends a step's wait. All zero, with `timeout_ms` -1, is nothing. */
typedef struct cli_wait {
    fd_set reads, writes, errors;
    int last_descriptor;
    long timeout_ms;
} cli_wait;

/* Prints its URL on standard error, and catches SIGINT, SIGTERM and SIGHUP, so a process has one.
 * NULL if it cannot listen, which has been reported. */
cli_listener *cli_listener_open(const cli_listener_setup *setup);

/* Waits until there is something to do, and does it; the callbacks are called from here. `also` may
 * be NULL. False once one of those signals has come. */
bool cli_listener_step(cli_listener *listener, const cli_wait *also);

/* Sends what the clients take at once, and drops their connections. */
void cli_listener_close(cli_listener *listener);

#endif
