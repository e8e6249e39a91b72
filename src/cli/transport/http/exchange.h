/* One request that a listener has received, and the response to it. Nothing here blocks or calls
 * back: the response goes out in the listener's next steps. */
#ifndef CLI_TRANSPORT_HTTP_EXCHANGE_H
#define CLI_TRANSPORT_HTTP_EXCHANGE_H

#include <elicit/elicit.h>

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
    void *owner; /* NULL at first, and for the listener's user to set */
} cli_http_exchange;

/* The value of the request's first header with this name, in any letter case, or NULL. */
const char *cli_http_find_header(const cli_http_exchange *exchange, const char *name);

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
void cli_http_note_refusal(unsigned status, const char *cause);

/* A response in pieces: start it, write any number of times, and end it. What is written is copied.
 * Cutting it instead sends what was written, and then drops the connection. */
void cli_http_start(cli_http_exchange *exchange, unsigned status, uint64_t length);
void cli_http_write(cli_http_exchange *exchange, elicit_text bytes);
void cli_http_end(cli_http_exchange *exchange);
void cli_http_cut(cli_http_exchange *exchange);

/* The same for server-sent events, with one message in each. */
void cli_http_start_events(cli_http_exchange *exchange);
void cli_http_write_event(cli_http_exchange *exchange, elicit_text message);

/* The bytes that were written and that the client has not taken yet. */
size_t cli_http_unsent(const cli_http_exchange *exchange);

#endif
