/* Finds the messages in an HTTP body as its bytes come: one for JSON, any number for an event
 * stream. It inflates gzip and deflate. */
#ifndef CLI_TRANSPORT_HTTP_BODY_H
#define CLI_TRANSPORT_HTTP_BODY_H

#include "base/table.h"

/* ---- events.c: server-sent events, as the HTML standard defines them, split anywhere ---- */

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

/* ---- body.c ---- */

typedef enum cli_body_kind {
    CLI_BODY_IGNORED,
    CLI_BODY_JSON,
    CLI_BODY_EVENTS,
    CLI_BODY_OTHER /* It should have messages, and has another type */
} cli_body_kind;

/* It lasts only for the call. */
typedef struct cli_body_part {
    /* Absent for an event with only an id, and never blank. One that is too long is cut at
     * ELICIT_MAX_BYTES + 1. */
    elicit_text message;
    elicit_text event_id; /* Absent if it has none */
    bool is_skipped;      /* The rest of the body cannot be read, and `message` is the reason */
} cli_body_part;

typedef void cli_body_part_fn(void *context, const cli_body_part *part);

/* All zero ignores what it is given. */
typedef struct cli_body_reader {
    cli_body_kind kind;
    cli_body_part_fn *on_part;
    void *context;
    const char *why_unreadable;  /* NULL, or the reason to give once a byte has come */
    struct z_stream_s *inflater; /* NULL unless the body is compressed */
    bool is_inside_block;        /* Of compressed data, so that some of it is not inflated yet */
    cli_buffer json;
    cli_event_parser events;
} cli_body_reader;

/* `content_type` may be NULL. */
cli_body_kind cli_body_kind_of(const char *content_type);

/* `encoding` is the Content-Encoding, or NULL. */
cli_body_reader cli_body_reader_init(cli_body_kind kind, const char *encoding,
                                     cli_body_part_fn *on_part, void *context);

/* Reads a whole body of JSON. */
void cli_body_read(elicit_text body, const char *encoding, cli_body_part_fn *on_part,
                   void *context);

void cli_body_add(cli_body_reader *reader, elicit_text bytes);

/* The bytes of the message that has not ended yet. */
size_t cli_body_buffered(const cli_body_reader *reader);

/* Each frees the reader, which then ignores what it is given. The first follows a body that came
 * whole, and the second one whose connection was dropped. The third gives a part that is skipped.
 */
void cli_body_end(cli_body_reader *reader);
void cli_body_drop(cli_body_reader *reader);
void cli_body_skip(cli_body_reader *reader, const char *reason);
void cli_body_free(cli_body_reader *reader);

#endif
