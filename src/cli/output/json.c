#include "json.h"

#include <string.h>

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
