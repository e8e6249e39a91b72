#include "events.h"

#include "base/table.h"

#include <stdlib.h>
#include <string.h>

enum {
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
static elicit_text name_of_line(const cli_event_parser *parser) {
    elicit_text name = cli_buffer_text(&parser->value);
    if (!parser->is_past_first_line && name.len >= 3 && memcmp(name.ptr, "\xEF\xBB\xBF", 3) == 0) {
        skip(&name, 3);
    }
    return name;
}

static void start_value(cli_event_parser *parser) {
    static const char *const names[] = {[CLI_EVENT_DATA] = "data",
                                        [CLI_EVENT_TYPE] = "event",
                                        [CLI_EVENT_ID] = "id",
                                        [CLI_EVENT_RETRY] = "retry"};
    const elicit_text name = name_of_line(parser);
    parser->field = CLI_EVENT_DATA;
    while (parser->field != CLI_EVENT_OTHER && !cli_is_word(name, names[parser->field])) {
        parser->field++;
    }
    parser->value.length = 0;
    if (parser->field == CLI_EVENT_DATA) {
        add_at_most(&parser->data, elicit_string(parser->has_data ? "\n" : ""), parser->most_data);
        parser->has_data = true;
    }
}

/* `part` has no line end. */
static void add_to_line(cli_event_parser *parser, elicit_text part) {
    if (parser->field == CLI_EVENT_IN_NAME) {
        const char *const colon = memchr(part.ptr, ':', part.len);
        const size_t length = colon != NULL ? (size_t)(colon - part.ptr) : part.len;
        add_at_most(&parser->value, (elicit_text){part.ptr, length}, CLI_MOST_EVENT_ID_BYTES);
        if (colon == NULL) {
            return;
        }
        start_value(parser);
        parser->is_after_colon = true;
        skip(&part, length + 1);
    }
    if (parser->is_after_colon && part.len > 0) {
        parser->is_after_colon = false;
        skip(&part, part.ptr[0] == ' ' ? 1 : 0);
    }
    if (parser->field == CLI_EVENT_DATA) {
        add_at_most(&parser->data, part, parser->most_data);
    } else {
        add_at_most(&parser->value, part, CLI_MOST_EVENT_ID_BYTES);
    }
}

static void apply_value(cli_event_parser *parser) {
    const elicit_text value = cli_buffer_text(&parser->value);
    if (parser->field == CLI_EVENT_TYPE) {
        parser->has_other_type = value.len > 0 && !cli_is_word(value, "message");
    } else if (parser->field == CLI_EVENT_ID && memchr(value.ptr, '\0', value.len) == NULL) {
        parser->has_id = true;
        cli_buffer_set(&parser->id, value);
    } else if (parser->field == CLI_EVENT_RETRY && value.len > 0 &&
               strspn(value.ptr, "0123456789") == value.len) {
        const unsigned long long retry_ms = strtoull(value.ptr, NULL, 10);
        parser->has_retry = true;
        parser->retry_ms = retry_ms < UINT32_MAX ? (uint32_t)retry_ms : UINT32_MAX;
    }
}

/* Gives whether the line was empty. */
static bool end_line(cli_event_parser *parser) {
    const bool is_empty = parser->field == CLI_EVENT_IN_NAME && name_of_line(parser).len == 0;
    if (parser->field == CLI_EVENT_IN_NAME) {
        start_value(parser);
    }
    apply_value(parser);
    parser->field = CLI_EVENT_IN_NAME;
    parser->value.length = 0;
    parser->is_past_first_line = true;
    return is_empty;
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
    cli_buffer_free(&parser->value);
    cli_buffer_free(&parser->data);
    cli_buffer_free(&parser->id);
}
