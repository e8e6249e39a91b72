#include "input.h"

#include "base/terminal.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

enum {
    CHUNK_BYTES = 64 * 1024
};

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
        cli_decode(&input->encoding, &input->raw, input->ended, &input->decoded);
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

bool cli_input_whole(cli_input *input, const char *path) {
    cli_input_open(input, path, false);
    return cli_input_next(input);
}
