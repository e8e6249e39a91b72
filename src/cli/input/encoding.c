#include "encoding.h"

#include <string.h>
#include <unistr.h>

enum {
    BYTE_ORDER_MARK = 0xFEFF,
    NOT_UTF8 = 0xFF,
    MOST_CHARACTER_BYTES = 4,
    INCOMPLETE = -2 /* From u16_mbtoucr: the second half of a surrogate pair is missing */
};

static uint32_t unit_at(cli_encoding encoding, const char *bytes) {
    uint32_t unit = 0;
    for (unsigned i = 0; i < encoding.unit_bytes; i++) {
        const unsigned index = encoding.big_endian ? i : encoding.unit_bytes - 1 - i;
        unit = unit << 8 | (unsigned char)bytes[index];
    }
    return unit;
}

/* JSON with no byte order mark starts with ASCII, so its zero bytes show the encoding (RFC 4627,
 * section 3). */
static bool starts_as(cli_encoding encoding, const cli_buffer *raw) {
    if (raw->length >= encoding.unit_bytes && unit_at(encoding, raw->bytes) == BYTE_ORDER_MARK) {
        return true;
    }
    bool is_ascii = raw->length >= MOST_CHARACTER_BYTES;
    for (size_t at = 0; is_ascii && at < MOST_CHARACTER_BYTES; at += encoding.unit_bytes) {
        const uint32_t unit = unit_at(encoding, raw->bytes + at);
        is_ascii = unit > 0 && unit < 0x80;
    }
    return is_ascii;
}

/* All zero if it takes more bytes to tell. */
static cli_encoding encoding_of(const cli_buffer *raw, bool at_end) {
    static const cli_encoding wide[] = {{4, false}, {4, true}, {2, false}, {2, true}};
    for (size_t i = 0; i < sizeof wide / sizeof *wide; i++) {
        if ((raw->length >= MOST_CHARACTER_BYTES || at_end) && starts_as(wide[i], raw)) {
            return wide[i];
        }
    }
    /* A person who has typed a line shorter than that is waiting for the reply to it. */
    const bool is_typed = raw->length == 1
                              ? raw->bytes[0] == '\n'
                              : raw->length > 1 && (unsigned char)raw->bytes[0] < 0xFE &&
                                    raw->bytes[0] != '\0' && raw->bytes[1] != '\0';
    const bool is_utf8 = raw->length >= MOST_CHARACTER_BYTES || at_end || is_typed;
    return (cli_encoding){.unit_bytes = is_utf8 ? 1 : 0};
}

/* Gives how many of the `count` units the first character takes, or a negative number. */
static int read_character(ucs4_t *point, cli_encoding encoding, const char *bytes, size_t count) {
    *point = unit_at(encoding, bytes);
    if (encoding.unit_bytes == sizeof(uint32_t)) {
        return 1;
    }
    const uint16_t units[] = {(uint16_t)*point,
                              (uint16_t)(count > 1 ? unit_at(encoding, bytes + 2) : 0)};
    return u16_mbtoucr(point, units, count > 1 ? 2 : 1);
}

static void add_broken_character(cli_buffer *utf8) {
    *cli_buffer_room(utf8, 1) = (char)NOT_UTF8;
    utf8->length++;
}

static void convert(cli_encoding encoding, cli_buffer *raw, bool at_end, cli_buffer *utf8) {
    size_t at = 0;
    while (raw->length - at >= encoding.unit_bytes) {
        ucs4_t point = 0;
        const int units = read_character(&point, encoding, raw->bytes + at,
                                         (raw->length - at) / encoding.unit_bytes);
        if (units == INCOMPLETE && !at_end) {
            break;
        }
        uint8_t *room = (uint8_t *)cli_buffer_room(utf8, MOST_CHARACTER_BYTES);
        const int length = units > 0 ? u8_uctomb(room, point, MOST_CHARACTER_BYTES) : 0;
        if (length > 0) {
            utf8->length += (size_t)length;
        } else {
            add_broken_character(utf8);
        }
        at += (units > 0 ? (size_t)units : 1) * encoding.unit_bytes;
    }
    if (at_end && at < raw->length) {
        add_broken_character(utf8);
        at = raw->length;
    }
    raw->length -= at;
    memmove(raw->bytes, raw->bytes + at, raw->length);
}

void cli_decode(cli_encoding *encoding, cli_buffer *raw, bool at_end, cli_buffer *utf8) {
    if (encoding->unit_bytes == 0) {
        *encoding = encoding_of(raw, at_end);
    }
    if (encoding->unit_bytes == 1) {
        const cli_buffer empty = *utf8;
        *utf8 = *raw;
        *raw = empty;
    } else if (encoding->unit_bytes > 1) {
        convert(*encoding, raw, at_end, utf8);
    }
}
