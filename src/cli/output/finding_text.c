#include "finding_text.h"

#include "json.h"

enum {
    WINDOW_COLUMNS = 100,
    CONTEXT_COLUMNS = 40, /* Kept before the place when a line is cut */
    /* How far to look either way, since characters of no width never fill a window. */
    REACH_BYTES = 8 * WINDOW_COLUMNS,
    MOST_SHOWN_BYTES = 300 /* Of what was sent or received */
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

void cli_put_snippet(const cli_finding_style *style, size_t offset, size_t line, char mark,
                     const char *colour) {
    FILE *const stream = style->stream;
    const cli_palette *const palette = style->palette;
    const elicit_text text = style->document;
    offset = offset < text.len ? offset : text.len;
    const size_t start = window_start(text, offset);
    const size_t end = advance(text, start, offset + REACH_BYTES, WINDOW_COLUMNS);
    const char *head = start > 0 && !is_line_end(text.ptr[start - 1]) ? ellipsis : "";
    const char *tail = end < text.len && !is_line_end(text.ptr[end]) ? ellipsis : "";

    (void)fprintf(stream, "%s %*zu |%s%s%s", palette->frame, style->gutter, line, palette->plain,
                  end > start ? " " : "", head);
    for (size_t at = start; at < end;) {
        const cli_glyph glyph = glyph_at(text, at);
        (void)fputs(glyph.text, stream);
        at += glyph.bytes;
    }

    const size_t indent = columns_between(text, start, offset) + (*head ? sizeof ellipsis - 1 : 0);
    const size_t last = offset + style->length < end ? offset + style->length : end;
    const size_t marks = columns_between(text, offset, last);
    (void)fprintf(stream, "%s\n%s %*s |%s %*s%s%c", tail, palette->frame, style->gutter, "",
                  palette->plain, (int)indent, "", colour, mark);
    for (size_t i = 1; i < marks; i++) {
        (void)fputc(mark, stream);
    }
    (void)fprintf(stream, "%s\n", palette->plain);
}

void cli_put_finding_label(const cli_finding_style *style, const char *label) {
    const cli_palette *const palette = style->palette;
    (void)fprintf(style->stream, "%s %*s =%s %s%s:%s ", palette->frame,
                  style->gutter > 0 ? style->gutter : 1, "", palette->plain, palette->bold, label,
                  palette->plain);
}

static void put_part(const cli_finding_style *style, finding_part part, elicit_text text) {
    const bool is_made = part == FINDING_SUGGESTION && style->is_change;
    const bool may_be_cut = part == FINDING_SENT || part == FINDING_RECEIVED;
    const elicit_text shown = may_be_cut ? cli_text_start(text, MOST_SHOWN_BYTES) : text;
    cli_put_finding_label(style, is_made ? "now" : finding_part_names[part]);
    if (part == FINDING_SUGGESTION) {
        cli_put_spaced_member(style->stream, text);
    } else if (part < FINDING_SENT) {
        cli_put_text(style->stream, text);
    } else {
        cli_put_lines(style->stream, shown, "          ");
    }
    (void)fprintf(style->stream, "%s\n", shown.len < text.len ? ellipsis : "");
}

void cli_put_finding(const cli_finding_style *style, const verdict_finding *finding) {
    FILE *const stream = style->stream;
    const cli_palette *const palette = style->palette;
    const char *const colour = finding_is_error(finding) ? palette->error : palette->warning;
    (void)fputs(style->place.len > 0 ? palette->bold : "", stream);
    cli_put_text(stream, style->place);
    (void)fprintf(stream, "%s%s[%s]%s%s: ", colour,
                  style->is_change ? "change" : finding_severity_name(finding),
                  cli_rule(finding->code)->name, palette->plain, palette->bold);
    cli_put_text(stream, style->subject);
    cli_put_text(stream, finding->parts[FINDING_CAUSE]);
    (void)fputs(palette->plain, stream);
    if (finding->count > 1) {
        (void)fprintf(stream, " (%zu times)", finding->count);
    }
    (void)fputc('\n', stream);
    if (style->document.ptr != NULL) {
        cli_put_snippet(style, finding->offset, finding->line, '^', colour);
    }
    for (finding_part part = style->is_change ? FINDING_SUGGESTION : FINDING_HINT;
         part < FINDING_PARTS; part++) {
        if (finding->parts[part].len > 0) {
            put_part(style, part, finding->parts[part]);
        }
    }
}

void cli_put_omitted(FILE *stream, size_t count, const char *noun) {
    if (count > 0) {
        (void)fprintf(stream, "%zu more %s%s not shown\n", count, noun,
                      count == 1 ? " is" : "s are");
    }
}
