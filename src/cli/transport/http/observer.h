/* Turns the requests and responses that pass through a proxy into the messages of conversations. It
 * sends nothing. */
#ifndef CLI_TRANSPORT_HTTP_OBSERVER_H
#define CLI_TRANSPORT_HTTP_OBSERVER_H

#include "body.h"
#include "outline.h"
#include "remote.h"
#include "sessions.h"

/* Set up `sessions`, and leave the rest zero. */
typedef struct cli_http_observer {
    cli_sessions sessions;
    cli_table events; /* The latest that had an id */
    uint64_t channels;
    size_t buffered; /* By all observations */
} cli_http_observer;

/* Of one exchange. It must not move. */
typedef struct cli_observation {
    cli_http_observer *observer;
    const cli_http_exchange *exchange;
    cli_session *session; /* NULL while `initialize` waits for the response that names it */
    uint64_t channel;
    cli_outline request;
    cli_buffer message; /* The client's, if it waits for its session or may be sent again */
    bool is_resumed;
    unsigned status;
    cli_body_reader response;
    size_t buffered;
} cli_observation;

void cli_observe_request(cli_observation *observation, cli_http_observer *observer,
                         const cli_http_exchange *exchange);

/* Follows the response's headers, or a transfer that failed without any. */
void cli_observe_response(cli_observation *observation, const cli_transfer *transfer);
void cli_observe_bytes(cli_observation *observation, elicit_text bytes);

/* The response has come whole. It may be said twice. */
void cli_observe_end(cli_observation *observation);

void cli_observation_close(cli_observation *observation);

/* Follows the last observation, and closes every conversation. */
void cli_http_observer_close(cli_http_observer *observer);

#endif
