/* The inside of an exchange, which listener.c and exchange.c share. */
#ifndef CLI_TRANSPORT_HTTP_CONNECTION_H
#define CLI_TRANSPORT_HTTP_CONNECTION_H

#include "base/buffer.h"
#include "listener.h"

#include <microhttpd.h>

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

    bool is_suspended; /* libmicrohttpd ignores it until there is more to send */
    bool has_news;     /* There is more to send since then */
    bool is_pipelined; /* The next request has come, and hides whether the client has left */
    bool has_left;
} cli_http_connection;

/* Hands the response to libmicrohttpd, or suspends the connection until there is one. */
enum MHD_Result cli_http_queue_response(cli_http_connection *connection);

#endif
