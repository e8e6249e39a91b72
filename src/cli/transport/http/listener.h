/* An HTTP server on 127.0.0.1, in the caller's thread. It reads each request whole, and itself
 * refuses a foreign Host or Origin, another path, and a body past its limits.
 *
 *     cli_listener *listener = cli_listener_open(&(cli_listener_setup){
 *         .port = port, .on_request = respond, .on_close = forget, .context = state});
 *     while (cli_listener_step(listener, -1)) {
 *     }
 *     cli_listener_close(listener); */
#ifndef CLI_TRANSPORT_HTTP_LISTENER_H
#define CLI_TRANSPORT_HTTP_LISTENER_H

#include "base/buffer.h"

#include <poll.h>

/* ---- exchange.c: one request, and the response to it. Nothing here blocks or calls back: the
 * response goes out in the listener's next steps. ---- */

#define CLI_HTTP_UNKNOWN_LENGTH UINT64_MAX

typedef struct cli_http_header {
    const char *name;
    const char *value;
} cli_http_header;

/* It lasts until the listener's `on_close` returns. */
typedef struct cli_http_exchange {
    const char *method;
    const cli_http_header *headers;
    size_t header_count;
    elicit_text body;
    bool has_left; /* For `on_close`: the client closed its connection */

    /* These two are zero at first, and for the listener's user to set. */
    void *owner;
    bool is_kept; /* While it awaits its response, the exchange goes on even if the client leaves */
} cli_http_exchange;

/* The value of the request's first header with this name, in any letter case, or NULL. */
const char *cli_http_find_header(const cli_http_exchange *exchange, const char *name);

/* Joins the values of all such headers into one list, for the caller to free. The list's `bytes`
 * are NULL if there is none. */
cli_buffer cli_http_list_header(const cli_http_exchange *exchange, const char *name);

/* Whether a header's value, a list with commas, has this word in any letter case. Parameters after
 * a semicolon are ignored. The list may be NULL. */
bool cli_http_lists(const char *list, const char *word);

/* Adds a header to a response that has not started. Both strings are copied. */
void cli_http_add_header(cli_http_exchange *exchange, const char *name, const char *value);

/* A whole response. A body that is not empty is JSON, and is copied. */
void cli_http_respond(cli_http_exchange *exchange, unsigned status, elicit_text json);

/* The same with a JSON-RPC error that has no id. */
void cli_http_fail(cli_http_exchange *exchange, unsigned status, const char *message);

/* The same for a request that is at fault, of which a line on standard error tells too. */
void cli_http_refuse(cli_http_exchange *exchange, unsigned status, const char *cause);

/* A response in pieces: start it, write any number of times, and end it. What is written is copied.
 * Cutting it instead sends what was written, and then drops the connection. */
void cli_http_start(cli_http_exchange *exchange, unsigned status, uint64_t length);
void cli_http_write(cli_http_exchange *exchange, elicit_text bytes);
void cli_http_end(cli_http_exchange *exchange);
void cli_http_cut(cli_http_exchange *exchange);

/* The same for server-sent events, with one message in each. An empty message is left out. */
void cli_http_start_events(cli_http_exchange *exchange);
void cli_http_write_event(cli_http_exchange *exchange, elicit_text message);

/* The bytes that were written and that the client has not taken yet. */
size_t cli_http_unsent(const cli_http_exchange *exchange);

/* ---- listener.c ---- */

typedef struct cli_listener cli_listener;

typedef void cli_exchange_fn(void *context, cli_http_exchange *exchange);

/* Waits until one of the descriptors is ready or the time is over, or for less. -1 is no limit. */
typedef void cli_wait_fn(void *context, const struct pollfd *descriptors, size_t count,
                         int timeout_ms);

typedef struct cli_listener_setup {
    uint16_t port;    /* 0 takes a free one */
    const char *path; /* NULL, or a path to serve besides /mcp and /. It is borrowed */

    /* A request has come. The response may be given now or at any later time. */
    cli_exchange_fn *on_request;

    /* NULL, or told once for each such request that its exchange is over: the response has been
     * sent, the client has left, or the listener is closing. */
    cli_exchange_fn *on_close;

    cli_wait_fn *wait; /* NULL, or a wait that the user's own work can end too */
    void *context;
    bool answers_cors; /* A web page on a loopback origin may read every response */
} cli_listener_setup;

/* Prints its URL on standard error, and catches SIGINT, SIGTERM and SIGHUP, so a process has one.
 * NULL if it cannot listen, which has been reported. */
cli_listener *cli_listener_open(const cli_listener_setup *setup);

/* Waits until there is something to do, or for `timeout_ms` unless that is -1, and does it. The
 * callbacks are called from here. Returns false once one of those signals has come. */
bool cli_listener_step(cli_listener *listener, int timeout_ms);

/* Sends what the clients take at once, and drops their connections. */
void cli_listener_close(cli_listener *listener);

#endif
