#include "snippet.h"

enum {
    WINDOW_COLUMNS = 100,
    CONTEXT_COLUMNS = 40, /* Kept before the place when a line is cut */
    /* How far to look either way, since characters of no width never fill a window. */
    REACH_BYTES = 8 * WINDOW_COLUMNS
};

static const char ellipsis[] = "...";

static bool is_line_end(char c) {
    return c == '\n' || c == '\r';
}

/* Tab stops differ between terminals, so a tab is drawn as spaces. */
static cli_glyph glyph_at(elicit_text text, size_t at) {
    static const cli_glyph tab = {"    ", 1, 4, '\t', false};
    return text.ptr[at] == '\t' ? tab : cli_glyph_of((elicit_text){text.ptr + at, text.len - at});
}

static size_t columns_between(elicit_text text, size_t start, size_t end) {
    size_t columns = 0;
    while (start < end) {
        const cli_glyph glyph = glyph_at(text, start);
        columns += glyph.width;
        start += glyph.bytes;
    }
    return columns;
}

/* The first offset from `at` that is `columns` further on, or at `limit`, or at the line's end. */
static size_t advance(elicit_text text, size_t at, size_t limit, size_t columns) {
    for (size_t used = 0; at < limit && at < text.len && !is_line_end(text.ptr[at]);) {
        const cli_glyph glyph = glyph_at(text, at);
        if (used >= columns && glyph.width > 0) {
            break;
        }
        used += glyph.width;
        at += glyph.bytes;
    }
    return at;
}

static size_t window_start(elicit_text text, size_t offset) {
    size_t start = offset;
    while (start > 0 && !is_line_end(text.ptr[start - 1]) && offset - start < REACH_BYTES) {
        start--;
    }
    while (offset - start > REACH_BYTES - 4 && (text.ptr[start] & 0xC0) == 0x80) {
        start++;
    }
    const size_t end = advance(text, offset, offset + REACH_BYTES, WINDOW_COLUMNS);
    const size_t before = columns_between(text, start, offset);
    const size_t after = columns_between(text, offset, end);
    const size_t kept =
        after < WINDOW_COLUMNS - CONTEXT_COLUMNS ? WINDOW_COLUMNS - after : CONTEXT_COLUMNS;
    return before > kept ? advance(text, start, offset, before - kept) : start;
}

void cli_put_snippet(FILE *stream, const cli_palette *palette, const cli_snippet *snippet) {
    const elicit_text text = snippet->text;
    const size_t offset = snippet->offset < text.len ? snippet->offset : text.len;
    const size_t start = window_start(text, offset);
    const size_t end = advance(text, start, offset + REACH_BYTES, WINDOW_COLUMNS);
    const char *head = start > 0 && !is_line_end(text.ptr[start - 1]) ? ellipsis : "";
    const char *tail = end < text.len && !is_line_end(text.ptr[end]) ? ellipsis : "";

    (void)fprintf(stream, "%s %*zu |%s%s%s", palette->frame, snippet->gutter, snippet->line,
                  palette->plain, end > start ? " " : "", head);
    for (size_t at = start; at < end;) {
        const cli_glyph glyph = glyph_at(text, at);
        (void)fputs(glyph.text, stream);
        at += glyph.bytes;
    }

    const size_t indent = columns_between(text, start, offset) + (*head ? sizeof ellipsis - 1 : 0);
    const size_t last = offset + snippet->length < end ? offset + snippet->length : end;
    const size_t marks = columns_between(text, offset, last);
    (void)fprintf(stream, "%s\n%s %*s |%s %*s%s%c", tail, palette->frame, snippet->gutter, "",
                  palette->plain, (int)indent, "", snippet->colour, snippet->mark);
    for (size_t i = 1; i < marks; i++) {
        (void)fputc(snippet->mark, stream);
    }
    (void)fprintf(stream, "%s\n", palette->plain);
}
