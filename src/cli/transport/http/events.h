/* Reads server-sent events, as the HTML standard defines them, from bytes split anywhere. */
#ifndef CLI_TRANSPORT_HTTP_EVENTS_H
#define CLI_TRANSPORT_HTTP_EVENTS_H

#include "base/buffer.h"

enum {
    CLI_MOST_EVENT_ID_BYTES = 8 * 1024 /* A longer value of any field but `data` is cut */
};

/* Its text lasts until the next call of the parser. */
typedef struct cli_event {
    elicit_text data; /* Absent if there is none, or if the event's type is not "message" */
    elicit_text id;   /* Absent unless this very event has one */
} cli_event;

/* Set the first member, and leave the others zero. */
typedef struct cli_event_parser {
    size_t most_data; /* Longer data is cut to this many bytes */
    bool has_retry;
    uint32_t retry_ms; /* How long the server last asked a client to wait before it reconnects */

    bool is_past_first_line;
    bool is_after_return;
    cli_buffer line; /* The line that has not ended yet */
    bool has_data;
    bool has_id;
    bool has_other_type;
    cli_buffer data;
    cli_buffer id;
} cli_event_parser;

/* Takes from `*bytes` up to the end of the next event that has data or an id. False if it took them
 * all and no such event ended. */
bool cli_next_event(cli_event_parser *parser, elicit_text *bytes, cli_event *event);

/* Takes the last line of a stream as ended, so that `data` has all of an unfinished event. */
void cli_end_events(cli_event_parser *parser);

void cli_event_parser_free(cli_event_parser *parser);

#endif
