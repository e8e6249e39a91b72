#include "generate/sample_splice.h"

#include "form/format.h"
#include "generate/draw.h"
#include "generate/sample_format.h"
#include "generate/sample_pattern.h"

enum {
    SPLICE_ATTEMPTS = 16,
    SPLICE_CANDIDATE_POINTS = 12
};

static bool splice_is_separator(char byte) {
    return (unsigned char)byte < 0x80 && !ascii_is_digit(byte) && !ascii_is_lower(byte);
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

/* Where `part` may start: half of the time at the separator that it starts with, as "@" or "T". */
static size_t splice_draw_start(generator *g, elicit_text whole, elicit_text part) {
    if (part.len != 0 && splice_is_separator(part.ptr[0]) && draw_one_in(g, 2)) {
        for (size_t at = 0; at < whole.len; at++) {
            if (whole.ptr[at] == part.ptr[0]) {
                return at;
            }
        }
    }
    return splice_draw_cut(g, whole, 0);
}

void elicit_sample_splice(generator *g, string_sample *sample, elicit_format format,
                          elicit_text pattern) {
    string_sample original;
    string_sample candidate;
    elicit_sample_in_format(g, &original, format, 0);
    elicit_sample_for_pattern(g, &candidate, pattern, SPLICE_CANDIDATE_POINTS);
    const elicit_text whole = sample_text(&original);
    elicit_text part = sample_text(&candidate);
    bool at_start = pattern.len != 0 && pattern.ptr[0] == '^';
    bool at_end = pattern.len != 0 && pattern.ptr[pattern.len - 1] == '$';
    if (at_start && at_end) {
        /* The middle may be a wildcard, so one end of the candidate is kept. */
        const size_t cut = splice_draw_cut(g, part, 0);
        at_end = draw_one_in(g, 2);
        at_start = !at_end;
        part =
            at_end ? (elicit_text){part.ptr + cut, part.len - cut} : (elicit_text){part.ptr, cut};
    }
    for (uint32_t i = 0; i < SPLICE_ATTEMPTS; i++) {
        /* Every other attempt keeps the length, which suits dates. */
        const bool overlays = i % 2 == 0 && part.len <= whole.len;
        size_t start = at_start ? 0 : splice_draw_start(g, whole, part);
        size_t end = at_end ? whole.len : splice_draw_cut(g, whole, start);
        if (overlays) {
            start = at_end || start > whole.len - part.len ? whole.len - part.len : start;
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
