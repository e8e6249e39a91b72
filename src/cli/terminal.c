#include "terminal.h"

#include "buffer.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wchar.h>

enum {
    REPLACEMENT_CHARACTER = 0xFFFD
};

const cli_palette *cli_palette_for(FILE *stream) {
    static const cli_palette none = {"", "", "", "", "", ""};
    static const cli_palette ansi = {"\033[1;31m", "\033[1;33m", "\033[1;32m",
                                     "\033[1;34m", "\033[1m",    "\033[0m"};
    const char *no_colour = getenv("NO_COLOR");
    const char *term = getenv("TERM");
    const bool refused =
        (no_colour != NULL && no_colour[0] != '\0') || (term != NULL && strcmp(term, "dumb") == 0);
    return !refused && isatty(fileno(stream)) ? &ansi : &none;
}

/* The output is UTF-8 whatever the user's locale is, so widths come from a UTF-8 one. */
static size_t width_of(uint32_t point) {
    static bool has_locale = false;
    if (!has_locale && setlocale(LC_CTYPE, "C.UTF-8") == NULL &&
        setlocale(LC_CTYPE, "en_US.UTF-8") == NULL) {
        (void)setlocale(LC_CTYPE, "");
    }
    has_locale = true;
    const int width = wcwidth((wchar_t)point);
    return width >= 0 ? (size_t)width : 1;
}

/* The length of the UTF-8 sequence that starts `text`, or 0 if it is broken. */
static size_t decode(elicit_text text, uint32_t *point) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const uint32_t lead = (unsigned char)text.ptr[0];
    const size_t length = lead < 0x80 ? 1 : 2U + (lead >= 0xE0) + (lead >= 0xF0);
    if (length > text.len || (lead >= 0x80 && lead < 0xC2) || lead > 0xF4) {
        return 0;
    }
    *point = length == 1 ? lead : lead & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((text.ptr[i] & 0xC0) != 0x80) {
            return 0;
        }
        *point = *point << 6 | ((unsigned char)text.ptr[i] & 0x3FU);
    }
    const bool is_surrogate = *point >= 0xD800 && *point < 0xE000;
    return *point < least[length] || *point > 0x10FFFF || is_surrogate ? 0 : length;
}

cli_glyph cli_glyph_of(elicit_text text) {
    const char first = text.ptr[0];
    cli_glyph glyph = {{first}, 1, 1, (unsigned char)first, false};
    if (first >= ' ' && first <= '~') {
        return glyph;
    }
    glyph.bytes = decode(text, &glyph.point);
    if (glyph.bytes == 0) {
        glyph.bytes = 1;
        glyph.point = REPLACEMENT_CHARACTER;
    }
    (void)elicit_display((elicit_text){text.ptr, glyph.bytes}, ELICIT_ONE_LINE, glyph.text,
                         sizeof glyph.text, NULL);
    glyph.is_hidden = glyph.text[0] != first;
    glyph.width = glyph.is_hidden ? strlen(glyph.text) : width_of(glyph.point);
    return glyph;
}

static void put_displayed(FILE *stream, elicit_text text, elicit_lines lines, const char *indent) {
    cli_buffer shown = {0};
    elicit_status status = ELICIT_OK;
    size_t needed = 0;
    do {
        status = elicit_display(text, lines, shown.bytes, shown.capacity, &needed);
    } while (cli_buffer_retry(&shown, status, needed));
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

static void put_escaped(FILE *stream, elicit_text text, bool escapes_quotes) {
    for (size_t at = 0; at < text.len;) {
        const cli_glyph glyph = cli_glyph_of((elicit_text){text.ptr + at, text.len - at});
        const unsigned long point = glyph.point;
        if (glyph.is_hidden && point > 0xFFFF) {
            (void)fprintf(stream, "\\u%04lx\\u%04lx", 0xD7C0 + (point >> 10),
                          0xDC00 + (point & 0x3FF));
        } else if (glyph.is_hidden) {
            (void)fprintf(stream, "\\u%04lx", point);
        } else {
            if (escapes_quotes && (point == '"' || point == '\\')) {
                (void)fputc('\\', stream);
            }
            (void)fputs(glyph.text, stream);
        }
        at += glyph.bytes;
    }
}

void cli_put_json_string(FILE *stream, elicit_text text) {
    (void)fputc('"', stream);
    put_escaped(stream, text, true);
    (void)fputc('"', stream);
}

void cli_put_json(FILE *stream, elicit_text json) {
    put_escaped(stream, json, false);
}

size_t cli_json_token_length(const char *json) {
    if (json[0] == '"') {
        size_t at = 1;
        while (json[at] != '"') {
            at += json[at] == '\\' ? 2 : 1;
        }
        return at + 1;
    }
    if (strncmp(json, "{}", 2) == 0 || strncmp(json, "[]", 2) == 0) {
        return 2;
    }
    const size_t length = strcspn(json, "{}[],:\"");
    return length > 0 ? length : 1;
}

void cli_verror(const char *format, va_list values) {
    cli_buffer line = {0};
    cli_buffer_vprintf(&line, format, values);
    (void)fflush(stdout);
    (void)fputs("mcp-elicit: ", stderr);
    cli_put_text(stderr, cli_buffer_text(&line));
    (void)fputc('\n', stderr);
    cli_buffer_free(&line);
}

void cli_error(const char *format, ...) {
    va_list values;
    va_start(values, format);
    cli_verror(format, values);
    va_end(values);
}

const char *cli_plural(size_t count) {
    return count == 1 ? "" : "s";
}
