#include "body.h"

#include "listener.h"

#include <stdlib.h>
#include <string.h>

#define ZLIB_CONST
#include <zlib.h>

enum {
    MOST_MESSAGE_BYTES = ELICIT_MAX_BYTES + 1, /* So that the library refuses it */
    INFLATED_BYTES = 16 * 1024,
    ZLIB_OR_GZIP = MAX_WBITS + 32,
    BETWEEN_BLOCKS = 128 /* In the `data_type` that inflate leaves */
};

/* Whether the word is all that a header lists. A parameter may have a comma in it. */
static bool is_only(const char *value, const char *word) {
    return value != NULL && value[strcspn(value, ",;")] != ',' && cli_http_lists(value, word);
}

cli_body_kind cli_body_kind_of(const char *content_type) {
    if (is_only(content_type, "text/event-stream")) {
        return CLI_BODY_EVENTS;
    }
    return is_only(content_type, "application/json") ? CLI_BODY_JSON : CLI_BODY_OTHER;
}

cli_body_reader cli_body_reader_init(cli_body_kind kind, const char *encoding,
                                     cli_body_part_fn *on_part, void *context) {
    cli_body_reader reader = {.kind = kind,
                              .on_part = on_part,
                              .context = context,
                              .events = {.most_data = MOST_MESSAGE_BYTES}};
    if (kind == CLI_BODY_OTHER) {
        reader.why_unreadable = "the body's type is not application/json or text/event-stream";
    } else if (is_only(encoding, "gzip") || is_only(encoding, "deflate")) {
        reader.inflater = cli_allocate(1, sizeof *reader.inflater);
        (void)cli_or_exit(inflateInit2(reader.inflater, ZLIB_OR_GZIP) == Z_OK ? &reader : NULL);
    } else if (encoding != NULL && encoding[0] != '\0' && !is_only(encoding, "identity")) {
        reader.why_unreadable = "the body is compressed, and not with gzip or deflate";
    }
    return reader;
}

static void give(const cli_body_reader *reader, elicit_text message, elicit_text event_id) {
    const cli_body_part part = {.message = cli_is_blank(message) ? (elicit_text){0} : message,
                                .event_id = event_id};
    if (part.message.ptr != NULL || event_id.ptr != NULL) {
        reader->on_part(reader->context, &part);
    }
}

static void add_plain(cli_body_reader *reader, elicit_text bytes) {
    if (reader->kind == CLI_BODY_EVENTS) {
        for (cli_event event; cli_next_event(&reader->events, &bytes, &event);) {
            give(reader, event.data, event.id);
        }
        return;
    }
    const size_t room = MOST_MESSAGE_BYTES - reader->json.length;
    cli_buffer_add(&reader->json, (elicit_text){bytes.ptr, bytes.len < room ? bytes.len : room});
    if (bytes.len >= room) {
        give(reader, cli_buffer_text(&reader->json), (elicit_text){0});
        cli_body_free(reader);
    }
}

static void add_compressed(cli_body_reader *reader, elicit_text bytes) {
    z_stream *const inflater = reader->inflater;
    unsigned char plain[INFLATED_BYTES];
    inflater->next_in = (const unsigned char *)bytes.ptr;
    inflater->avail_in = (uInt)bytes.len;
    do {
        inflater->next_out = plain;
        inflater->avail_out = sizeof plain;
        const int status = inflate(inflater, Z_BLOCK);
        if (status != Z_BUF_ERROR) {
            reader->is_inside_block = status == Z_OK && (inflater->data_type & BETWEEN_BLOCKS) == 0;
        }
        if (status == Z_STREAM_END) {
            (void)inflateReset(inflater); /* gzip may have several members. */
        } else if (status != Z_OK && status != Z_BUF_ERROR) {
            cli_body_skip(reader, "the body is compressed, and cannot be inflated");
            return;
        }
        add_plain(reader, (elicit_text){(const char *)plain, sizeof plain - inflater->avail_out});
    } while (reader->inflater != NULL && (inflater->avail_in > 0 || inflater->avail_out == 0));
}

void cli_body_add(cli_body_reader *reader, elicit_text bytes) {
    if (reader->kind == CLI_BODY_IGNORED || bytes.len == 0) {
        return;
    }
    if (reader->why_unreadable != NULL) {
        cli_body_skip(reader, reader->why_unreadable);
    } else {
        (reader->inflater != NULL ? add_compressed : add_plain)(reader, bytes);
    }
}

void cli_body_read(elicit_text body, const char *encoding, cli_body_part_fn *on_part,
                   void *context) {
    cli_body_reader reader = cli_body_reader_init(CLI_BODY_JSON, encoding, on_part, context);
    if (encoding == NULL) {
        give(&reader, body, (elicit_text){0});
    } else {
        cli_body_add(&reader, body);
    }
    cli_body_end(&reader);
}

size_t cli_body_buffered(const cli_body_reader *reader) {
    return reader->json.length + reader->events.data.length + reader->events.line.length;
}

/* The standard discards an event that the stream ends in, but not every client does. */
static void finish(cli_body_reader *reader, bool is_cut_compressed) {
    cli_end_events(&reader->events);
    if (is_cut_compressed) {
        cli_body_skip(reader, "the body is compressed, and is cut short");
    } else if (!cli_is_blank(cli_buffer_text(&reader->events.data))) {
        cli_body_skip(reader, "the stream ends inside an event");
    }
    give(reader, cli_buffer_text(&reader->json), (elicit_text){0});
    cli_body_free(reader);
}

void cli_body_end(cli_body_reader *reader) {
    finish(reader, reader->inflater != NULL && reader->inflater->total_in > 0);
}

/* A stream that is dropped between two events leaves nothing unread, compressed or not. */
void cli_body_drop(cli_body_reader *reader) {
    if (!cli_is_blank(cli_buffer_text(&reader->json))) {
        cli_body_skip(reader, "the connection was dropped inside the body");
    }
    finish(reader, reader->is_inside_block);
}

void cli_body_skip(cli_body_reader *reader, const char *reason) {
    reader->on_part(reader->context,
                    &(cli_body_part){.message = elicit_string(reason), .is_skipped = true});
    cli_body_free(reader);
}

void cli_body_free(cli_body_reader *reader) {
    if (reader->inflater != NULL) {
        (void)inflateEnd(reader->inflater);
        free(reader->inflater);
    }
    cli_buffer_free(&reader->json);
    cli_event_parser_free(&reader->events);
    *reader = (cli_body_reader){.on_part = reader->on_part, .context = reader->context};
}
