/* A stream of server-sent events. However it is split, the command's parser agrees with the plain
 * way, which has the whole stream and takes a line at a time. */
#include "support/harness.h"
#include "transport/http/body.h"

#include <string.h>

enum {
    MOST_DATA = 100
};

/* What a reader of the stream learns. */
typedef struct stream_log {
    text_builder events;
    bool has_retry;
    uint64_t retry_ms;
} stream_log;

static void log_text(stream_log *log, elicit_text text) {
    const size_t length = text.ptr != NULL ? text.len : SIZE_MAX;
    builder_add(&log->events, (elicit_text){(const char *)&length, sizeof length});
    builder_add(&log->events, text);
}

static bool take_prefix(elicit_text *text, const char *prefix) {
    const size_t length = strlen(prefix);
    if (text->len < length || memcmp(text->ptr, prefix, length) != 0) {
        return false;
    }
    *text = (elicit_text){text->ptr + length, text->len - length};
    return true;
}

/* False if no line ends in the rest. */
static bool take_line(elicit_text *rest, elicit_text *line) {
    *line = (elicit_text){rest->ptr, 0};
    while (!take_prefix(rest, "\r\n") && !take_prefix(rest, "\n") && !take_prefix(rest, "\r")) {
        if (rest->len == 0) {
            return false;
        }
        line->len++;
        *rest = (elicit_text){rest->ptr + 1, rest->len - 1};
    }
    return true;
}

/* Gives whether the line is this field, and then its value. */
static bool is_field(elicit_text line, const char *name, elicit_text *value) {
    *value = line;
    return take_prefix(value, name) &&
           (value->len == 0 || take_prefix(value, ": ") || take_prefix(value, ":"));
}

static void read_retry(stream_log *log, elicit_text value) {
    uint64_t number = 0;
    for (size_t i = 0; i < value.len; i++) {
        if (value.ptr[i] < '0' || value.ptr[i] > '9') {
            return;
        }
        number = number * 10 + (uint64_t)(value.ptr[i] - '0');
        number = number < UINT32_MAX ? number : UINT32_MAX;
    }
    log->has_retry = true;
    log->retry_ms = number;
}

static void end_event(stream_log *log, const text_builder *data, elicit_text type, elicit_text id) {
    const bool is_message =
        data->length > 0 && (type.len == 0 || same_text(type, elicit_string("message")));
    if (is_message || id.ptr != NULL) {
        const size_t length = data->length - 1 < MOST_DATA ? data->length - 1 : MOST_DATA;
        log_text(log, is_message ? (elicit_text){data->bytes, length} : (elicit_text){0});
        log_text(log, id);
    }
}

static stream_log read_whole(elicit_text rest) {
    stream_log log = {0};
    text_builder data = {0};
    elicit_text type = {0};
    elicit_text id = {0};
    (void)take_prefix(&rest, "\xEF\xBB\xBF");
    for (elicit_text line, value; take_line(&rest, &line);) {
        if (line.len == 0) {
            end_event(&log, &data, type, id);
            data.length = 0;
            type = id = (elicit_text){0};
        } else if (is_field(line, "data", &value)) {
            builder_add(&data, value);
            builder_add_byte(&data, '\n');
        } else if (is_field(line, "event", &value)) {
            type = value;
        } else if (is_field(line, "id", &value) && memchr(value.ptr, '\0', value.len) == NULL) {
            id = value;
        } else if (is_field(line, "retry", &value) && value.len > 0) {
            read_retry(&log, value);
        }
    }
    return log;
}

static stream_log read_in_pieces(elicit_text stream, size_t longest) {
    stream_log log = {0};
    cli_event_parser parser = {.most_data = MOST_DATA};
    for (size_t at = 0; at < stream.len;) {
        const size_t wanted = 1 + random_below(longest);
        const size_t length = wanted < stream.len - at ? wanted : stream.len - at;
        elicit_text piece = copy_text((elicit_text){stream.ptr + at, length});
        for (cli_event event; cli_next_event(&parser, &piece, &event);) {
            log_text(&log, event.data);
            log_text(&log, event.id);
        }
        REQUIRE(piece.len == 0);
        at += length;
    }
    log.has_retry = parser.has_retry;
    log.retry_ms = parser.retry_ms;
    cli_event_parser_free(&parser);
    return log;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const elicit_text stream = {(const char *)data,
                                size < CLI_MOST_EVENT_ID_BYTES ? size : CLI_MOST_EVENT_ID_BYTES};
    const stream_log expected = read_whole(stream);
    random_seed(hash_of(stream));
    for (size_t longest = 1; longest <= 4096; longest *= 16) {
        const stream_log log = read_in_pieces(stream, longest);
        REQUIRE(same_text(builder_text(&log.events), builder_text(&expected.events)));
        REQUIRE(log.has_retry == expected.has_retry && log.retry_ms == expected.retry_ms);
    }
    free_allocations();
    return 0;
}
