#include "generate/sample.h"

#include "generate/draw.h"
#include "json/string.h"
#include "json/utf8.h"

enum {
    SAMPLE_ENDING_BYTES = 16, /* What padding leaves free */
    SAMPLE_DRAWN_POINTS = 24, /* Characters that are drawn one by one, before padding takes over */
    SAMPLE_MAX_WIDE_POINTS = 1 << 20 /* From this length on, padding is one byte a character */
};

bool elicit_sample_add_point(string_sample *sample, uint32_t point) {
    if (sample->length + 4 > SAMPLE_CAPACITY) {
        return false;
    }
    sample->length += utf8_encode(sample->bytes + sample->length, point);
    sample->points++;
    return true;
}

bool elicit_sample_add_text(string_sample *sample, elicit_text more) {
    bool fits = true;
    for (size_t at = 0; fits && at < more.len;) {
        fits = elicit_sample_add_point(sample, elicit_utf8_next(more, &at));
    }
    return fits;
}

bool elicit_sample_add_literal(string_sample *sample, const char *escaped) {
    bool fits = true;
    while (fits && *escaped != '\0') {
        fits = elicit_sample_add_point(sample, *escaped == '\\' ? elicit_string_unescape(&escaped)
                                                                : (unsigned char)*escaped++);
    }
    return fits;
}

void elicit_sample_pad(string_sample *sample, uint32_t point, uint32_t points) {
    while (sample->points < points && sample->length < SAMPLE_CAPACITY - SAMPLE_ENDING_BYTES) {
        elicit_sample_add_point(sample, point);
    }
    if (sample->points < points) {
        sample->run_at = sample->length;
        sample->run_point = point;
        sample->run_count = points - sample->points;
        sample->points = points;
    }
}

bool elicit_sample_near(string_sample *sample, elicit_text original, bool by_case,
                        const char *suffix) {
    sample_clear(sample);
    if (!elicit_sample_add_text(sample, original)) {
        return false;
    }
    for (uint32_t i = 0; by_case && i < sample->length; i++) {
        if (ascii_is_lower(ascii_fold(sample->bytes[i]))) {
            sample->bytes[i] ^= 0x20;
            return true;
        }
    }
    return elicit_sample_add_literal(sample, suffix);
}

/* Each alphabet exposes a different mistake: counting bytes or UTF-16 units, trimming, or pasting
 * text into JSON, a format string, a path or markup. */
void elicit_sample_any(generator *g, string_sample *sample, uint32_t points) {
    static const uint32_t alphabets[][8] = {
        {'a', 'b', 'e', 'n', 't', 'Z', '0', '7'},
        {'a', 'e', 'o', 's', 'r', 'A', ' ', '-'},
        {0xE9, 0xDF, 0x130, 0x3A9, 0x5D0, 0x65E5, 0x301, 0xFB01},
        {0x1F600, 0x1F1EA, 0x10000, 0x10FFFF, 0x1D11E, 0x200D, 0xFE0F, 0x20000},
        {'"', '\\', '\'', '%', 's', '/', '.', '<'},
        {' ', '\t', '\n', '\r', 0xA0, 0x2028, 0xFEFF, 'a'},
        {0, 0x1B, 0x7F, 0x85, 0x202E, 0xFFFD, 0xFFFF, 'a'},
    };
    const uint32_t *const alphabet = DRAW_VARIANT(g, alphabets);
    sample_clear(sample);
    while (sample->points < points && sample->points < SAMPLE_DRAWN_POINTS) {
        const uint32_t letters = COUNT_OF(alphabets[0]);
        elicit_sample_add_point(
            sample, alphabet[g->varying ? sample->points % letters : elicit_draw(g, letters)]);
    }
    elicit_sample_pad(sample, points < SAMPLE_MAX_WIDE_POINTS ? alphabet[0] : 'a', points);
}
