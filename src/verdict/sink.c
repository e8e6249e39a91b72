#include "sink.h"

#include <elicit/form.h>

enum {
    REPLACEMENT_CHARACTER = 0xFFFD
};

typedef struct character {
    size_t bytes;
    uint32_t point;
    bool is_hidden;
} character;

/* The first character of the text. elicit_display decides what is UTF-8, and what is hidden. */
static character character_of(elicit_text text) {
    const unsigned char lead = (unsigned char)text.ptr[0];
    if (lead >= ' ' && lead <= '~') {
        return (character){1, lead, false};
    }
    const size_t bytes = 1U + (lead >= 0xC0) + (lead >= 0xE0) + (lead >= 0xF0);
    char shown[sizeof "<0xFF>" * 4];
    (void)elicit_display((elicit_text){text.ptr, bytes < text.len ? bytes : text.len},
                         ELICIT_ONE_LINE, shown, sizeof shown, NULL);
    if (shown[0] == '<' && shown[1] == '0') {
        return (character){1, REPLACEMENT_CHARACTER, true};
    }
    uint32_t point = bytes == 1 ? lead : lead & (0x7FU >> bytes);
    for (size_t i = 1; i < bytes; i++) {
        point = point << 6 | ((unsigned char)text.ptr[i] & 0x3FU);
    }
    return (character){bytes, point, shown[0] == '<'};
}

static void put_unit(json_sink sink, uint32_t unit) {
    static const char digits[] = "0123456789abcdef";
    char escape[] = "\\u0000";
    for (size_t at = 5; unit != 0; at--, unit >>= 4) {
        escape[at] = digits[unit & 0xF];
    }
    sink_put(sink, escape);
}

static void put_escape(json_sink sink, character next) {
    if (!next.is_hidden) {
        sink_put(sink, next.point == '"' ? "\\\"" : "\\\\");
    } else if (next.point > 0xFFFF) {
        put_unit(sink, 0xD7C0 + (next.point >> 10));
        put_unit(sink, 0xDC00 + (next.point & 0x3FF));
    } else {
        put_unit(sink, next.point);
    }
}

static void put_escaped(json_sink sink, elicit_text text, bool escapes_quotes) {
    size_t written = 0;
    for (size_t at = 0; at < text.len;) {
        const character next = character_of((elicit_text){text.ptr + at, text.len - at});
        if (next.is_hidden || (escapes_quotes && (next.point == '"' || next.point == '\\'))) {
            sink.write(sink.destination, (elicit_text){text.ptr + written, at - written});
            put_escape(sink, next);
            written = at + next.bytes;
        }
        at += next.bytes;
    }
    if (written < text.len) {
        sink.write(sink.destination, (elicit_text){text.ptr + written, text.len - written});
    }
}

void sink_put(json_sink sink, const char *syntax) {
    sink.write(sink.destination, elicit_string(syntax));
}

void sink_put_count(json_sink sink, size_t count) {
    char digits[sizeof "18446744073709551615"];
    size_t start = sizeof digits;
    do {
        digits[--start] = (char)('0' + count % 10);
        count /= 10;
    } while (count != 0);
    sink.write(sink.destination, (elicit_text){digits + start, sizeof digits - start});
}

void sink_put_string(json_sink sink, elicit_text text) {
    sink_put(sink, "\"");
    put_escaped(sink, text, true);
    sink_put(sink, "\"");
}

void sink_put_json(json_sink sink, elicit_text json) {
    put_escaped(sink, json, false);
}
