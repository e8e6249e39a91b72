#include "terminal.h"

#include <ctype.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <unistr.h>
#include <uniwidth.h>

const cli_palette *cli_palette_for(FILE *stream) {
    static const cli_palette none = {"", "", "", "", "", ""};
    static const cli_palette ansi = {"\033[1;31m", "\033[1;33m", "\033[1;32m",
                                     "\033[1;34m", "\033[1m",    "\033[0m"};
    const char *no_colour = getenv("NO_COLOR");
    const char *term = getenv("TERM");
    const bool refused =
        (no_colour != NULL && no_colour[0] != '\0') || (term != NULL && strcmp(term, "dumb") == 0);
    return !refused && stream != NULL && isatty(fileno(stream)) ? &ansi : &none;
}

/* The output is UTF-8 whatever the user's locale is. */
static size_t width_of(uint32_t point) {
    const int width = uc_width(point, "UTF-8");
    return width >= 0 ? (size_t)width : 1;
}

cli_glyph cli_glyph_of(elicit_text text) {
    const char first = text.ptr[0];
    cli_glyph glyph = {{first}, 1, 1, (unsigned char)first, false};
    if (first >= ' ' && first <= '~') {
        return glyph;
    }
    /* Broken UTF-8 gives a negative length, and U+FFFD. */
    const int length = u8_mbtoucr(&glyph.point, (const uint8_t *)text.ptr, text.len);
    glyph.bytes = length > 0 ? (size_t)length : 1;
    (void)elicit_display((elicit_text){text.ptr, glyph.bytes}, ELICIT_ONE_LINE, glyph.text,
                         sizeof glyph.text, NULL);
    glyph.is_hidden = glyph.text[0] != first;
    glyph.width = glyph.is_hidden ? strlen(glyph.text) : width_of(glyph.point);
    return glyph;
}

static void put_displayed(FILE *stream, elicit_text text, elicit_lines lines, const char *indent) {
    cli_buffer shown = {0};
    elicit_status status = ELICIT_OK;
    CLI_WRITE(status, &shown, elicit_display, text, lines);
    for (size_t at = 0; at < shown.length;) {
        const char *end = memchr(shown.bytes + at, '\n', shown.length - at);
        const size_t length =
            end != NULL ? (size_t)(end - shown.bytes) + 1 - at : shown.length - at;
        (void)fwrite(shown.bytes + at, 1, length, stream);
        (void)fputs(end != NULL ? indent : "", stream);
        at += length;
    }
    cli_buffer_free(&shown);
}

void cli_put_text(FILE *stream, elicit_text text) {
    put_displayed(stream, text, ELICIT_ONE_LINE, "");
}

void cli_put_lines(FILE *stream, elicit_text text, const char *indent) {
    put_displayed(stream, text, ELICIT_MANY_LINES, indent);
}

/* The line goes out in one piece, since a sink's thread may be writing there too. */
void cli_verror(const char *format, va_list values) {
    cli_buffer words = {0};
    char *line = NULL;
    size_t length = 0;
    FILE *const stream = cli_or_exit(open_memstream(&line, &length));
    cli_buffer_vprintf(&words, format, values);
    (void)fputs("mcp-elicit: ", stream);
    cli_put_text(stream, cli_buffer_text(&words));
    (void)fputc('\n', stream);
    (void)fclose(stream);
    (void)fflush(stdout);
    (void)fwrite(line, 1, length, stderr);
    free(line);
    cli_buffer_free(&words);
}

void cli_error(const char *format, ...) {
    va_list values;
    va_start(values, format);
    cli_verror(format, values);
    va_end(values);
}

void cli_note(const char *format, ...) {
    va_list values;
    va_start(values, format);
    if (poll(&(struct pollfd){.fd = STDERR_FILENO, .events = POLLOUT}, 1, 0) > 0) {
        cli_verror(format, values);
    }
    va_end(values);
}

const char *cli_plural(size_t count) {
    return count == 1 ? "" : "s";
}

elicit_text cli_text_start(elicit_text text, size_t bytes) {
    size_t at = 0;
    while (at < text.len && at < bytes) {
        at += cli_glyph_of((elicit_text){text.ptr + at, text.len - at}).bytes;
    }
    return (elicit_text){text.ptr, at};
}

static bool needs_quotes(elicit_text word) {
    for (size_t i = 0; i < word.len; i++) {
        const unsigned char byte = (unsigned char)word.ptr[i];
        if (!isalnum(byte) && (byte == 0 || strchr("%+,-./:@_", byte) == NULL) &&
            (byte != '=' || i == 0)) {
            return true;
        }
    }
    return word.len == 0;
}

/* The character stands between single quotes. $'...' is in POSIX since 2024, and was in bash and
 * zsh long before. */
static void add_hidden(cli_buffer *command, elicit_text character) {
    cli_buffer_printf(command, "'$'");
    for (size_t i = 0; i < character.len; i++) {
        cli_buffer_printf(command, "\\%03o", (unsigned char)character.ptr[i]);
    }
    cli_buffer_printf(command, "''");
}

void cli_add_shell_word(cli_buffer *command, elicit_text word) {
    const char *const quote = needs_quotes(word) ? "'" : "";
    cli_buffer_printf(command, "%s%s", command->length > 0 ? " " : "", quote);
    for (size_t at = 0; at < word.len;) {
        const cli_glyph glyph = cli_glyph_of((elicit_text){word.ptr + at, word.len - at});
        const elicit_text character = {word.ptr + at, glyph.bytes};
        if (glyph.is_hidden || (unsigned char)word.ptr[at] < ' ') {
            add_hidden(command, character);
        } else {
            cli_buffer_add(command, glyph.point == '\'' ? elicit_string("'\\''") : character);
        }
        at += glyph.bytes;
    }
    cli_buffer_printf(command, "%s", quote);
}
