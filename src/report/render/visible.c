/* Makes untrusted text safe to show. */
#include <elicit/form.h>

#include "report/render/render.h"
#include "json/decimal.h"
#include "json/utf8.h"

static bool point_breaks_line(uint32_t point) {
    return point == '\n' || point == '\r' || point == 0x2028 || point == 0x2029;
}

void elicit_write_visible(writer *out, elicit_text text, bool keep_lines) {
    for (size_t at = 0; at < text.len;) {
        const size_t start = at;
        const uint32_t point = elicit_utf8_next(text, &at);
        if (point == UTF8_INVALID) {
            elicit_write_raw(out, "<0x");
            elicit_write_hex(out, (unsigned char)text.ptr[start], 2);
            elicit_write_byte(out, '>');
        } else if (keep_lines && point_breaks_line(point)) {
            at += point == '\r' && at < text.len && text.ptr[at] == '\n';
            elicit_write_byte(out, '\n');
        } else if (point_is_hidden(point) || point_breaks_line(point) ||
                   (point == '\t' && !keep_lines)) {
            elicit_write_raw(out, "<U+");
            elicit_write_hex(out, point, 4);
            elicit_write_byte(out, '>');
        } else {
            elicit_write_text(out, (elicit_text){text.ptr + start, at - start});
        }
    }
}

void elicit_write_excerpt(writer *out, elicit_text text) {
    enum {
        MOST_POINTS = 64
    };
    size_t end = 0;
    for (uint32_t points = 0; end < text.len && points < MOST_POINTS; points++) {
        elicit_utf8_next(text, &end);
    }
    elicit_write_visible(out, (elicit_text){text.ptr, end}, false);
    if (end < text.len) {
        elicit_write_raw(out, "...");
    }
}

bool elicit_write_plain_number(writer *out, elicit_text text) {
    enum {
        MOST_BYTES = 64,
        MOST_ZEROS = 20
    };
    if (text.len > MOST_BYTES || !elicit_decimal_is_number(text)) {
        return false;
    }
    const decimal number = elicit_decimal_parse(text);
    const int64_t end = number.point > number.count ? number.point : number.count;
    if (number.point < -MOST_ZEROS || end - number.count > MOST_ZEROS) {
        return false;
    }
    elicit_write_raw(out, number.negative ? "-" : "");
    for (int64_t i = number.point > 0 ? 0 : number.point - 1; i < end; i++) {
        elicit_write_raw(out, i == number.point ? "." : "");
        elicit_write_byte(out, (char)('0' + decimal_digit(&number, i)));
    }
    return true;
}

elicit_status elicit_display(elicit_text text, elicit_lines lines, char *buffer, size_t size,
                             size_t *needed) {
    writer out;
    if (!elicit_writer_open(&out, buffer, size, needed) || !text_is_usable(text) ||
        (uint32_t)lines > ELICIT_PLAIN_NUMBER) {
        return ELICIT_BAD_ARGUMENT;
    }
    if (lines != ELICIT_PLAIN_NUMBER || !elicit_write_plain_number(&out, text)) {
        elicit_write_visible(&out, text, lines == ELICIT_MANY_LINES);
    }
    return elicit_writer_close_text(&out);
}
