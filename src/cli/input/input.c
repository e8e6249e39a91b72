#include "input.h"

#include "base/terminal.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>
#include <unistr.h>

enum {
    CHUNK_BYTES = 64 * 1024,
    BYTE_ORDER_MARK = 0xFEFF,
    NOT_UTF8 = 0xFF,
    MOST_CHARACTER_BYTES = 4,
    INCOMPLETE = -2 /* From u16_mbtoucr: the second half of a surrogate pair is missing */
};

/* ---- Encodings ---- */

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

/* Returns all zeros if it takes more bytes to tell. */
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

/* Moves the whole characters of `raw` into `utf8`, which is empty; at the end of the stream, all
 * of `raw`. A broken character becomes a byte that is not UTF-8, for the library to report. */
static void decode(cli_encoding *encoding, cli_buffer *raw, bool at_end, cli_buffer *utf8) {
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

/* ---- Documents ---- */

static const char byte_order_mark[] = "\xEF\xBB\xBF";

bool cli_names_lines(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot != NULL && (strcasecmp(dot, ".jsonl") == 0 || strcasecmp(dot, ".ndjson") == 0);
}

static void fail(cli_input *input) {
    cli_error("cannot read '%s': %s", cli_file_name(input->document.file), strerror(errno));
    input->failed = true;
    input->ended = true;
}

void cli_input_open(cli_input *input, const char *path, bool by_line) {
    *input = (cli_input){.document = {.file = path}, .by_line = by_line};
    input->descriptor = strcmp(path, "-") == 0 ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    if (input->descriptor < 0) {
        fail(input);
    }
}

static void read_chunk(cli_input *input) {
    /* The read may wait, and whoever feeds it may be waiting for the last report. */
    (void)fflush(stdout);
    char *room = cli_buffer_room(&input->raw, CHUNK_BYTES);
    const ssize_t length = read(input->descriptor, room, CHUNK_BYTES);
    if (length >= 0) {
        input->raw.length += (size_t)length;
        input->ended = length == 0;
    } else if (errno != EINTR) {
        fail(input);
    }
}

/* The decoded bytes that are not yet taken; none only at the end of the input. */
static elicit_text peek(cli_input *input) {
    while (input->taken == input->decoded.length && !input->ended) {
        input->taken = 0;
        input->decoded.length = 0;
        read_chunk(input);
        decode(&input->encoding, &input->raw, input->ended, &input->decoded);
    }
    const elicit_text all = cli_buffer_text(&input->decoded);
    return (elicit_text){all.ptr + input->taken, all.len - input->taken};
}

static size_t room_left(const cli_input *input) {
    return ELICIT_MAX_BYTES + sizeof byte_order_mark - input->text.length;
}

static void take(cli_input *input, elicit_text piece) {
    input->taken += piece.len;
    piece.len = piece.len < room_left(input) ? piece.len : room_left(input);
    cli_buffer_add(&input->text, piece);
}

/* Lines end as elicit_locate says: at LF, CRLF or CR. False if there was no line left. */
static bool take_line(cli_input *input) {
    elicit_text rest = peek(input);
    if (input->after_cr && rest.len > 0 && rest.ptr[0] == '\n') {
        input->taken++;
        rest = peek(input);
    }
    const bool found = rest.len > 0;
    for (; rest.len > 0; rest = peek(input)) {
        size_t length = 0;
        while (length < rest.len && rest.ptr[length] != '\n' && rest.ptr[length] != '\r') {
            length++;
        }
        take(input, (elicit_text){rest.ptr, length});
        if (length < rest.len) {
            input->after_cr = rest.ptr[length] == '\r';
            input->taken++;
            break;
        }
    }
    return found;
}

/* Any line may start with a byte order mark, since files get concatenated. */
static elicit_text taken_text(const cli_input *input) {
    elicit_text text = cli_buffer_text(&input->text);
    const size_t mark = sizeof byte_order_mark - 1;
    if (text.len >= mark && memcmp(text.ptr, byte_order_mark, mark) == 0) {
        text = (elicit_text){text.ptr + mark, text.len - mark};
    }
    text.len = text.len > ELICIT_MAX_BYTES ? ELICIT_MAX_BYTES + 1 : text.len;
    return text;
}

bool cli_input_line(cli_input *input) {
    input->text.length = 0;
    input->document.line++;
    const bool found = take_line(input);
    input->document.text = taken_text(input);
    return found && !input->failed;
}

static bool next_line(cli_input *input) {
    while (cli_input_line(input)) {
        const elicit_text text = input->document.text;
        if (text.len > ELICIT_MAX_BYTES || strspn(text.ptr, " \t") < text.len) {
            return true;
        }
    }
    return false;
}

static bool next_whole(cli_input *input) {
    if (input->count > 0) {
        return false;
    }
    while (room_left(input) > 0 && peek(input).len > 0) {
        take(input, peek(input));
    }
    input->document.text = taken_text(input);
    return !input->failed;
}

bool cli_input_next(cli_input *input) {
    const bool found = input->by_line ? next_line(input) : next_whole(input);
    input->count += found;
    return found;
}

bool cli_input_close(cli_input *input) {
    if (input->descriptor >= 0 && strcmp(input->document.file, "-") != 0) {
        (void)close(input->descriptor);
    }
    cli_buffer_free(&input->raw);
    cli_buffer_free(&input->decoded);
    cli_buffer_free(&input->text);
    if (!input->failed && input->by_line && input->count == 0) {
        cli_error("'%s' holds no document", cli_file_name(input->document.file));
        return false;
    }
    return !input->failed;
}
