#include "body.h"

#include <stdlib.h>
#include <string.h>

enum {
    NAME_BYTES = 16,            /* Room for a byte order mark, a known name, a colon and a space */
    DATA_BYTES_KEPT = 64 * 1024 /* A longer event's buffer is given back */
};

static void add_at_most(cli_buffer *buffer, elicit_text text, size_t most) {
    const size_t room = buffer->length < most ? most - buffer->length : 0;
    cli_buffer_add(buffer, (elicit_text){text.ptr, text.len < room ? text.len : room});
}

static void skip(elicit_text *bytes, size_t count) {
    *bytes = (elicit_text){bytes->ptr + count, bytes->len - count};
}

/* The stream may start with a byte order mark. */
static elicit_text line_of(const cli_event_parser *parser) {
    elicit_text line = cli_buffer_text(&parser->line);
    const bool has_mark = line.len >= 3 && memcmp(line.ptr, "\xEF\xBB\xBF", 3) == 0;
    skip(&line, has_mark && !parser->is_past_first_line ? 3 : 0);
    return line;
}

/* Only a line of data may be long. */
static void add_to_line(cli_event_parser *parser, elicit_text part) {
    const size_t before = parser->line.length;
    add_at_most(&parser->line, part, NAME_BYTES + CLI_MOST_EVENT_ID_BYTES);
    skip(&part, parser->line.length - before);
    if (strncmp(line_of(parser).ptr, "data:", 5) == 0) {
        add_at_most(&parser->line, part, NAME_BYTES + parser->most_data - parser->data.length);
    }
}

/* Applies the line, and returns whether it was empty. */
static bool end_line(cli_event_parser *parser) {
    const elicit_text line = line_of(parser);
    const char *const colon = memchr(line.ptr, ':', line.len);
    const elicit_text name = {line.ptr, colon != NULL ? (size_t)(colon - line.ptr) : line.len};
    elicit_text value = line;
    skip(&value, colon == NULL ? line.len : name.len + 1 + (colon[1] == ' '));
    if (cli_is_word(name, "data")) {
        add_at_most(&parser->data, elicit_string(parser->has_data ? "\n" : ""), parser->most_data);
        add_at_most(&parser->data, value, parser->most_data);
        parser->has_data = true;
    }
    value.len = value.len < CLI_MOST_EVENT_ID_BYTES ? value.len : CLI_MOST_EVENT_ID_BYTES;
    if (cli_is_word(name, "event")) {
        parser->has_other_type = value.len > 0 && !cli_is_word(value, "message");
    } else if (cli_is_word(name, "id") && memchr(value.ptr, '\0', value.len) == NULL) {
        parser->has_id = true;
        cli_buffer_set(&parser->id, value);
    } else if (cli_is_word(name, "retry") && value.len > 0 &&
               strspn(value.ptr, "0123456789") >= value.len) {
        const unsigned long long retry_ms = strtoull(value.ptr, NULL, 10);
        parser->has_retry = true;
        parser->retry_ms = retry_ms < UINT32_MAX ? (uint32_t)retry_ms : UINT32_MAX;
    }
    cli_buffer_free(&parser->line);
    parser->is_past_first_line = true;
    return line.len == 0;
}

void cli_end_events(cli_event_parser *parser) {
    (void)end_line(parser);
}

static bool end_event(cli_event_parser *parser, cli_event *event) {
    const bool is_message = parser->has_data && !parser->has_other_type;
    *event = (cli_event){.data = is_message ? cli_buffer_text(&parser->data) : (elicit_text){0},
                         .id = parser->has_id ? cli_buffer_text(&parser->id) : (elicit_text){0}};
    parser->has_data = parser->has_id = parser->has_other_type = false;
    parser->data.length = 0;
    return event->data.ptr != NULL || event->id.ptr != NULL;
}

static size_t line_length(elicit_text bytes) {
    size_t length = 0;
    while (length < bytes.len && bytes.ptr[length] != '\n' && bytes.ptr[length] != '\r') {
        length++;
    }
    return length;
}

bool cli_next_event(cli_event_parser *parser, elicit_text *bytes, cli_event *event) {
    if (!parser->has_data && parser->data.capacity > DATA_BYTES_KEPT) {
        cli_buffer_free(&parser->data);
    }
    while (bytes->len > 0) {
        skip(bytes, parser->is_after_return && bytes->ptr[0] == '\n' ? 1 : 0);
        parser->is_after_return = false;
        const size_t length = line_length(*bytes);
        add_to_line(parser, (elicit_text){bytes->ptr, length});
        skip(bytes, length);
        if (bytes->len > 0) {
            parser->is_after_return = bytes->ptr[0] == '\r';
            skip(bytes, 1);
            if (end_line(parser) && end_event(parser, event)) {
                return true;
            }
        }
    }
    return false;
}

void cli_event_parser_free(cli_event_parser *parser) {
    cli_buffer_free(&parser->line);
    cli_buffer_free(&parser->data);
    cli_buffer_free(&parser->id);
}
