#include "json_builder.h"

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

static void put(const json_builder *json, const char *syntax) {
    json->write(json->destination, elicit_string(syntax));
}

static void put_unit(const json_builder *json, uint32_t unit) {
    static const char digits[] = "0123456789abcdef";
    char escape[] = "\\u0000";
    for (size_t at = 5; unit != 0; at--, unit >>= 4) {
        escape[at] = digits[unit & 0xF];
    }
    put(json, escape);
}

static void put_escape(const json_builder *json, character next) {
    if (!next.is_hidden) {
        put(json, next.point == '"' ? "\\\"" : "\\\\");
    } else if (next.point > 0xFFFF) {
        put_unit(json, 0xD7C0 + (next.point >> 10));
        put_unit(json, 0xDC00 + (next.point & 0x3FF));
    } else {
        put_unit(json, next.point);
    }
}

static void put_escaped(const json_builder *json, elicit_text text, bool escapes_quotes) {
    size_t written = 0;
    for (size_t at = 0; at < text.len;) {
        const character next = character_of((elicit_text){text.ptr + at, text.len - at});
        if (next.is_hidden || (escapes_quotes && (next.point == '"' || next.point == '\\'))) {
            json->write(json->destination, (elicit_text){text.ptr + written, at - written});
            put_escape(json, next);
            written = at + next.bytes;
        }
        at += next.bytes;
    }
    if (written < text.len) {
        json->write(json->destination, (elicit_text){text.ptr + written, text.len - written});
    }
}

static void put_quoted(const json_builder *json, elicit_text text) {
    put(json, "\"");
    put_escaped(json, text, true);
    put(json, "\"");
}

static void put_digits(const json_builder *json, uint64_t count) {
    char digits[sizeof "18446744073709551615"];
    size_t start = sizeof digits;
    do {
        digits[--start] = (char)('0' + count % 10);
        count /= 10;
    } while (count != 0);
    json->write(json->destination, (elicit_text){digits + start, sizeof digits - start});
}

static void separate(json_builder *json) {
    if (json->needs_comma) {
        put(json, ",");
    }
    json->needs_comma = true;
}

void json_add_name(json_builder *json, elicit_text name) {
    separate(json);
    put_quoted(json, name);
    put(json, ":");
    json->needs_comma = false;
}

static void begin_value(json_builder *json, const char *name) {
    if (name != NULL) {
        json_add_name(json, elicit_string(name));
    }
    separate(json);
}

void json_begin_object(json_builder *json, const char *name) {
    begin_value(json, name);
    put(json, "{");
    json->needs_comma = false;
}

void json_end_object(json_builder *json) {
    put(json, "}");
    json->needs_comma = true;
}

void json_begin_array(json_builder *json, const char *name) {
    begin_value(json, name);
    put(json, "[");
    json->needs_comma = false;
}

void json_end_array(json_builder *json) {
    put(json, "]");
    json->needs_comma = true;
}

void json_end_line(json_builder *json) {
    put(json, "\n");
    json->needs_comma = false;
}

void json_add_string(json_builder *json, const char *name, elicit_text text) {
    begin_value(json, name);
    put_quoted(json, text);
}

void json_add_string_if_present(json_builder *json, const char *name, elicit_text text) {
    if (text.ptr != NULL) {
        json_add_string(json, name, text);
    }
}

void json_add_string_or_null(json_builder *json, const char *name, elicit_text text) {
    if (text.ptr != NULL) {
        json_add_string(json, name, text);
    } else {
        json_add_word(json, name, NULL);
    }
}

void json_add_word(json_builder *json, const char *name, const char *word) {
    if (word != NULL) {
        json_add_string(json, name, elicit_string(word));
    } else {
        json_add_verbatim(json, name, elicit_string("null"));
    }
}

void json_add_count(json_builder *json, const char *name, uint64_t count) {
    begin_value(json, name);
    put_digits(json, count);
}

void json_add_integer(json_builder *json, const char *name, int64_t integer) {
    begin_value(json, name);
    put(json, integer < 0 ? "-" : "");
    put_digits(json, integer < 0 ? 0 - (uint64_t)integer : (uint64_t)integer);
}

void json_add_boolean(json_builder *json, const char *name, bool boolean) {
    json_add_verbatim(json, name, elicit_string(boolean ? "true" : "false"));
}

void json_add_json(json_builder *json, const char *name, elicit_text value) {
    if (value.len > 0) {
        begin_value(json, name);
        put_escaped(json, value, false);
    }
}

void json_add_verbatim(json_builder *json, const char *name, elicit_text value) {
    if (value.len > 0) {
        begin_value(json, name);
        json->write(json->destination, value);
    }
}
