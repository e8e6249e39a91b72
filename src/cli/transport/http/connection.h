/* The inside of an exchange, which the files of the listener share. */
#ifndef CLI_TRANSPORT_HTTP_CONNECTION_H
#define CLI_TRANSPORT_HTTP_CONNECTION_H

#include "base/buffer.h"
#include "listener.h"

#include <microhttpd.h>

enum {
    /* A proxy has one more descriptor for each request, and libmicrohttpd takes none past 1,023. */
    CLI_MOST_CONNECTIONS = 500
};

typedef enum cli_response_stage {
    CLI_RESPONSE_AWAITED,
    CLI_RESPONSE_STARTED,
    CLI_RESPONSE_ENDED,
    CLI_RESPONSE_CUT
} cli_response_stage;

typedef struct cli_http_connection {
    cli_http_exchange exchange;
    struct MHD_Connection *handle;
    int socket;
    cli_buffer request_headers; /* cli_http_header values */
    cli_buffer request_body;
    bool is_delivered; /* To `on_request` */

    cli_response_stage stage;
    unsigned status;
    uint64_t length;
    cli_buffer response_headers; /* Names and values in turn, each with its terminator */
    cli_buffer output;
    size_t sent; /* Of `output` */

    bool is_queued;    /* libmicrohttpd has the response */
    bool is_suspended; /* libmicrohttpd ignores the connection until there is more to send */
    bool has_news;     /* There is more to send since then */
    bool is_dropped;   /* Nothing more is sent */

    /* For departures.c. The times are those of cli_now_ms. */
    int64_t delivered_at;
    int64_t drops_at; /* 0 until the client has ended its input */
    bool was_looked_at;
    bool is_readable;
} cli_http_connection;

/* Hands the response to libmicrohttpd, or suspends the connection until there is one. */
enum MHD_Result cli_http_queue_response(cli_http_connection *connection);

/* ---- origins.c ---- */

/* Returns NULL, or why the request must be refused, in words that repeat no header's value. */
const char *cli_http_why_foreign(const cli_http_exchange *exchange);

/* Lets the page that sent a request, which is not foreign, read the response. */
void cli_http_allow_origin(cli_http_exchange *exchange);

/* Responds to the request if it is a browser's preflight, and returns whether it was one. */
bool cli_http_answer_preflight(cli_http_exchange *exchange);

/* ---- departures.c ---- */

/* Returns how long a wait may last for this connection's sake, or -1 for no limit. Adds its socket
 * to `descriptors`, an array of struct pollfd, if that shows when the client leaves. */
int cli_http_await_departure(const cli_http_connection *connection, cli_buffer *descriptors);

/* Sets `is_dropped` on each suspended connection whose client has left. */
void cli_http_drop_departed(cli_http_connection *const *connections, size_t count);

#endif
