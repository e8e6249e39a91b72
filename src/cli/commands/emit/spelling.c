#include "spelling.h"

#include <elicit/form.h>

#include <inttypes.h>
#include <string.h>

enum {
    LITERAL_COLUMNS = 88,
    BYTES_ON_A_LINE = 12,
    COMMENT_BYTES = 64
};

void cli_add_integer(cli_buffer *out, int64_t integer) {
    if (integer == INT64_MIN || integer == INT64_MAX) {
        cli_buffer_printf(out, "%s", integer < 0 ? "INT64_MIN" : "INT64_MAX");
    } else {
        cli_buffer_printf(out, "%" PRId64, integer);
    }
}

static bool is_printable(char byte) {
    return byte >= ' ' && byte <= '~';
}

/* Whether the byte at `at` would, with the one before it, open or close a comment or a block of
 * re2c, or start a trigraph. */
static bool completes_delimiter(elicit_text text, size_t at) {
    static const char *const pairs[] = {"/*", "*/", "%{", "%}", "??"};
    for (size_t i = 0; at != 0 && i < sizeof pairs / sizeof pairs[0]; i++) {
        if (memcmp(text.ptr + at - 1, pairs[i], 2) == 0) {
            return true;
        }
    }
    return false;
}

static void add_c_byte(cli_buffer *out, elicit_text text, size_t at) {
    const char byte = text.ptr[at];
    if (!is_printable(byte) || completes_delimiter(text, at)) {
        cli_buffer_printf(out, "\\%03o", (unsigned char)byte);
    } else {
        cli_buffer_printf(out, "%s%c", byte == '"' || byte == '\\' ? "\\" : "", byte);
    }
}

void cli_add_text_literal(cli_buffer *out, elicit_text text) {
    if (text.ptr == NULL) {
        cli_buffer_printf(out, "{NULL, 0}");
        return;
    }
    cli_buffer_printf(out, "{\"");
    for (size_t at = 0; at < text.len; at++) {
        add_c_byte(out, text, at);
    }
    cli_buffer_printf(out, "\", %zu}", text.len);
}

static void add_byte_list(cli_buffer *out, elicit_text text) {
    cli_buffer_printf(out, " {");
    for (size_t at = 0; at < text.len; at++) {
        const char byte = text.ptr[at];
        cli_buffer_printf(out, "%s", at % BYTES_ON_A_LINE == 0 ? "\n    " : " ");
        if (is_printable(byte) && byte != '\'' && byte != '\\') {
            cli_buffer_printf(out, "'%c',", byte);
        } else {
            cli_buffer_printf(out, "'\\%03o',", (unsigned char)byte);
        }
    }
    cli_buffer_printf(out, " 0}");
}

void cli_add_array_literal(cli_buffer *out, elicit_text text) {
    if (text.len > CLI_LONGEST_LITERAL) {
        add_byte_list(out, text);
        return;
    }
    size_t at = 0;
    do {
        cli_buffer_printf(out, "\n    \"");
        for (const size_t end = out->length + LITERAL_COLUMNS; at < text.len && out->length < end;
             at++) {
            add_c_byte(out, text, at);
        }
        cli_buffer_printf(out, "\"");
    } while (at < text.len);
}

void cli_add_re2c_literal(cli_buffer *out, elicit_text text) {
    cli_buffer_printf(out, "\"");
    for (size_t at = 0; at < text.len; at++) {
        const char byte = text.ptr[at];
        if (byte == '"' || byte == '\\') {
            cli_buffer_printf(out, "\\\\\\%c", byte);
        } else if (!is_printable(byte) || completes_delimiter(text, at)) {
            cli_buffer_printf(out, "\\x%02X", (unsigned char)byte);
        } else {
            cli_buffer_printf(out, "%c", byte);
        }
    }
    cli_buffer_printf(out, "\"");
}

void cli_add_comment_text(cli_buffer *out, elicit_text text) {
    char start[COMMENT_BYTES];
    const bool is_whole =
        elicit_display(text, ELICIT_ONE_LINE, start, sizeof start, NULL) == ELICIT_OK;
    const elicit_text shown = elicit_string(start);
    for (size_t at = 0; at < shown.len; at++) {
        cli_buffer_printf(out, "%s%c", completes_delimiter(shown, at) ? " " : "", start[at]);
    }
    cli_buffer_printf(out, "%s", is_whole ? "" : "...");
}
