#include "json/writer.h"

#include "json/string.h"
#include "json/utf8.h"

bool elicit_writer_open(writer *out, char *buffer, size_t size, size_t *needed) {
    out->buffer = buffer;
    out->size = buffer != NULL ? size : 0;
    out->needed = needed;
    elicit_writer_abandon(out);
    return buffer != NULL || size == 0;
}

void elicit_writer_abandon(writer *out) {
    out->length = 0;
    out->last = '\0';
    if (out->size != 0) {
        out->buffer[0] = '\0';
    }
    if (out->needed != NULL) {
        *out->needed = 0;
    }
}

static elicit_status writer_close(writer *out, size_t kept_if_short) {
    const bool fits = out->length < out->size;
    if (out->size != 0) {
        out->buffer[fits ? out->length : kept_if_short] = '\0';
    }
    if (out->needed != NULL) {
        *out->needed = out->length + 1;
    }
    return fits ? ELICIT_OK : ELICIT_NO_MEMORY;
}

elicit_status elicit_writer_close_text(writer *out) {
    size_t kept = out->size != 0 && out->length >= out->size ? out->size - 1 : 0;
    while (kept != 0 && utf8_is_tail(out->buffer[kept])) {
        kept--;
    }
    return writer_close(out, kept);
}

elicit_status elicit_writer_close_json(writer *out) {
    return writer_close(out, 0);
}

void elicit_write_byte(writer *out, char byte) {
    if (out->length < out->size) {
        out->buffer[out->length] = byte;
    }
    out->length++;
    out->last = byte;
}

void elicit_write_text(writer *out, elicit_text text) {
    if (text.len == 0) {
        return;
    }
    if (out->length < out->size) {
        const size_t room = out->size - out->length;
        memcpy(out->buffer + out->length, text.ptr, text.len < room ? text.len : room);
    }
    out->length += text.len;
    out->last = text.ptr[text.len - 1];
}

void elicit_write_raw(writer *out, const char *string) {
    elicit_write_text(out, elicit_string(string));
}

void elicit_write_unsigned(writer *out, uint64_t number) {
    char digits[20];
    size_t first = sizeof digits;
    do {
        digits[--first] = (char)('0' + number % 10);
        number /= 10;
    } while (number != 0);
    elicit_write_text(out, (elicit_text){digits + first, sizeof digits - first});
}

void elicit_write_integer(writer *out, int64_t number) {
    if (number < 0) {
        elicit_write_byte(out, '-');
    }
    elicit_write_unsigned(out, number < 0 ? 0 - (uint64_t)number : (uint64_t)number);
}

void elicit_write_hex(writer *out, uint32_t number, uint32_t digits) {
    while (digits < 8 && number >> 4 * digits != 0) {
        digits++;
    }
    while (digits-- != 0) {
        elicit_write_byte(out, "0123456789ABCDEF"[number >> 4 * digits & 15]);
    }
}

void elicit_write_escaped(writer *out, elicit_text text) {
    for (size_t i = 0; i < text.len; i++) {
        const char byte = text.ptr[i];
        switch (byte) {
        case '"': elicit_write_raw(out, "\\\""); break;
        case '\\': elicit_write_raw(out, "\\\\"); break;
        case '\n': elicit_write_raw(out, "\\n"); break;
        case '\r': elicit_write_raw(out, "\\r"); break;
        case '\t': elicit_write_raw(out, "\\t"); break;
        default:
            if ((unsigned char)byte < ' ') {
                elicit_write_raw(out, "\\u");
                elicit_write_hex(out, (unsigned char)byte, 4);
            } else {
                elicit_write_byte(out, byte);
            }
        }
    }
}

void elicit_write_string(writer *out, elicit_text text) {
    elicit_write_byte(out, '"');
    elicit_write_escaped(out, text);
    elicit_write_byte(out, '"');
}

void elicit_write_comma(writer *out) {
    if (out->length != 0 && out->last != '{' && out->last != '[') {
        elicit_write_byte(out, ',');
    }
}

void elicit_write_key(writer *out, const char *name) {
    elicit_write_comma(out);
    elicit_write_string(out, elicit_string(name));
    elicit_write_byte(out, ':');
}

void elicit_write_compact(writer *out, elicit_text json) {
    for (uint32_t at = 0; at < json.len;) {
        const span string = elicit_string_span(json, at);
        if (string.length != 0) {
            elicit_write_text(out, span_text(json.ptr, string));
            at += string.length;
        } else if (!json_is_space(json.ptr[at++])) {
            elicit_write_byte(out, json.ptr[at - 1]);
        }
    }
}
