#include "input.h"

#include "terminal.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

enum {
    CHUNK_BYTES = 64 * 1024,
    NOT_UTF8 = 0xFF
};

static const char byte_order_mark[] = "\xEF\xBB\xBF";

const char *cli_file_name(const char *path) {
    return strcmp(path, "-") == 0 ? "<stdin>" : path;
}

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

static uint32_t unit_at(const cli_input *input, size_t offset) {
    uint32_t value = 0;
    for (unsigned i = 0; i < input->unit; i++) {
        const unsigned byte = input->big_endian ? i : input->unit - 1 - i;
        value = value << 8 | (unsigned char)input->raw.bytes[offset + byte];
    }
    return value;
}

/* With no mark, JSON still starts with ASCII, so the zeros tell (RFC 4627, section 3). */
static bool fits_encoding(cli_input *input, unsigned unit, bool big_endian) {
    input->unit = unit;
    input->big_endian = big_endian;
    if (input->raw.length >= unit && unit_at(input, 0) == 0xFEFF) {
        return true;
    }
    bool is_ascii = input->raw.length >= 4;
    for (size_t at = 0; is_ascii && at < 4; at += unit) {
        is_ascii = unit_at(input, at) > 0 && unit_at(input, at) < 0x80;
    }
    return is_ascii;
}

static void detect_encoding(cli_input *input) {
    const cli_buffer *raw = &input->raw;
    const bool is_plain = raw->length >= 2 && (unsigned char)raw->bytes[0] < 0xFE &&
                          raw->bytes[0] != '\0' && raw->bytes[1] != '\0';
    /* A person who has typed one short line is waiting for the answer to it. */
    const bool is_short_line = raw->length == 1 && raw->bytes[0] == '\n';
    if (!is_plain && !is_short_line && raw->length < 4 && !input->ended) {
        return;
    }
    if (!fits_encoding(input, 4, false) && !fits_encoding(input, 4, true) &&
        !fits_encoding(input, 2, false) && !fits_encoding(input, 2, true)) {
        input->unit = 1;
    }
}

/* A lone surrogate is encoded like any other value, which is not UTF-8 either. */
static void add_point(cli_buffer *out, uint32_t point) {
    static const uint8_t leads[] = {0x00, 0xC0, 0xE0, 0xF0};
    char *room = cli_buffer_room(out, 4);
    if (point > 0x10FFFF) {
        room[0] = (char)NOT_UTF8;
        out->length++;
        return;
    }
    const unsigned more = 0U + (point >= 0x80) + (point >= 0x800) + (point >= 0x10000);
    room[0] = (char)(leads[more] | point >> (6 * more));
    for (unsigned i = 1; i <= more; i++) {
        room[i] = (char)(0x80 | (point >> (6 * (more - i)) & 0x3F));
    }
    out->length += 1 + more;
}

static void transcode(cli_input *input) {
    cli_buffer *raw = &input->raw;
    size_t at = 0;
    while (raw->length - at >= input->unit) {
        uint32_t point = unit_at(input, at);
        if (input->unit == 2 && point >> 10 == 0xD800 >> 10) {
            if (raw->length - at < 4 && !input->ended) {
                break;
            }
            const uint32_t low = raw->length - at >= 4 ? unit_at(input, at + 2) : 0;
            if (low >> 10 == 0xDC00 >> 10) {
                point = 0x10000 + ((point & 0x3FF) << 10) + (low & 0x3FF);
                at += 2;
            }
        }
        add_point(&input->decoded, point);
        at += input->unit;
    }
    if (input->ended && at < raw->length) {
        add_point(&input->decoded, UINT32_MAX);
        at = raw->length;
    }
    raw->length -= at;
    memmove(raw->bytes, raw->bytes + at, raw->length);
}

static void read_chunk(cli_input *input) {
    /* The read may wait, and whoever feeds it may be waiting for the last report. */
    (void)fflush(stdout);
    char *room = cli_buffer_room(&input->raw, CHUNK_BYTES);
    const ssize_t got = read(input->descriptor, room, CHUNK_BYTES);
    if (got >= 0) {
        input->raw.length += (size_t)got;
        input->ended = got == 0;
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
        if (input->unit == 0) {
            detect_encoding(input);
        }
        if (input->unit == 1) {
            const cli_buffer empty = input->decoded;
            input->decoded = input->raw;
            input->raw = empty;
        } else if (input->unit > 1) {
            transcode(input);
        }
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

/* A mark may start any line, as files get joined. */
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

bool cli_input_whole(cli_input *input, const char *path) {
    cli_input_open(input, path, false);
    return cli_input_next(input);
}
