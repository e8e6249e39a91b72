#include "generate/sample_splice.h"

#include "form/format.h"
#include "generate/draw.h"
#include "generate/sample_format.h"

enum {
    SPLICE_ATTEMPTS = 16
};

static bool splice_is_separator(char byte) {
    return !ascii_is_digit(byte) && !ascii_is_lower(byte);
}

/* An offset from `least` on that is at an end of `whole`, or beside a separator. */
static size_t splice_draw_cut(generator *g, elicit_text whole, size_t least) {
    size_t at = least + elicit_draw(g, (uint32_t)(whole.len - least) + 1);
    while (at > least && at < whole.len && !splice_is_separator(whole.ptr[at]) &&
           !splice_is_separator(whole.ptr[at - 1])) {
        at--;
    }
    return at;
}

void elicit_sample_splice(generator *g, string_sample *sample, elicit_format format,
                          elicit_text part) {
    string_sample original;
    elicit_sample_in_format(g, &original, format, 0);
    const elicit_text whole = sample_text(&original);
    const uint32_t anchor = elicit_draw(g, 3); /* At the start, at the end, or anywhere */
    for (uint32_t i = 0; i < SPLICE_ATTEMPTS; i++) {
        /* The first attempt keeps the length, which suits dates. */
        const bool overlays = i == 0 && part.len <= whole.len;
        size_t start = anchor == 0 ? 0 : splice_draw_cut(g, whole, 0);
        size_t end = anchor == 1 ? whole.len : splice_draw_cut(g, whole, start);
        if (overlays) {
            start = anchor == 1 || start > whole.len - part.len ? whole.len - part.len : start;
            end = start + part.len;
        }
        sample_clear(sample);
        elicit_sample_add_text(sample, (elicit_text){whole.ptr, start});
        elicit_sample_add_text(sample, part);
        elicit_sample_add_text(sample, (elicit_text){whole.ptr + end, whole.len - end});
        if (elicit_has_format(sample_text(sample), format)) {
            return;
        }
    }
}
