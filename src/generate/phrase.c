#include "generate/phrase.h"

#include "json/string.h"
#include "json/utf8.h"

enum {
    PHRASE_ENDING = 16, /* The room that padding leaves */
    PHRASE_DRAWN = 24,  /* Characters that are drawn one by one, before padding takes over */
    PHRASE_WIDE = 1 << 20
};

bool elicit_phrase_add(phrase *text, uint32_t point) {
    if (text->length + 4 > PHRASE_ROOM) {
        return false;
    }
    text->length += utf8_encode(text->bytes + text->length, point);
    text->points++;
    return true;
}

bool elicit_phrase_copy(phrase *text, elicit_text more) {
    bool fits = true;
    for (size_t at = 0; fits && at < more.len;) {
        fits = elicit_phrase_add(text, elicit_utf8_next(more, &at));
    }
    return fits;
}

bool elicit_phrase_spell(phrase *text, const char *escaped) {
    bool fits = true;
    while (fits && *escaped != '\0') {
        fits = elicit_phrase_add(text, *escaped == '\\' ? elicit_string_unescape(&escaped)
                                                        : (unsigned char)*escaped++);
    }
    return fits;
}

void elicit_phrase_pad(phrase *text, uint32_t point, uint32_t points) {
    while (text->points < points && text->length < PHRASE_ROOM - PHRASE_ENDING) {
        elicit_phrase_add(text, point);
    }
    if (text->points < points) {
        text->run_at = text->length;
        text->run_point = point;
        text->run_count = points - text->points;
        text->points = points;
    }
}

bool elicit_phrase_near(phrase *text, elicit_text original, bool by_case, const char *suffix) {
    phrase_clear(text);
    if (!elicit_phrase_copy(text, original)) {
        return false;
    }
    for (uint32_t i = 0; by_case && i < text->length; i++) {
        if (ascii_is_lower(ascii_fold(text->bytes[i]))) {
            text->bytes[i] ^= 0x20;
            return true;
        }
    }
    return elicit_phrase_spell(text, suffix);
}

/* Each alphabet meets another mistake: counting bytes or UTF-16 units, trimming, or pasting text
 * into JSON, a format string, a path or markup. */
void elicit_phrase_any(json_draft *d, phrase *text, uint32_t points) {
    static const uint32_t alphabets[][8] = {
        {'a', 'b', 'e', 'n', 't', 'Z', '0', '7'},
        {'a', 'e', 'o', 's', 'r', 'A', ' ', '-'},
        {0xE9, 0xDF, 0x130, 0x3A9, 0x5D0, 0x65E5, 0x301, 0xFB01},
        {0x1F600, 0x1F1EA, 0x10000, 0x10FFFF, 0x1D11E, 0x200D, 0xFE0F, 0x20000},
        {'"', '\\', '\'', '%', 's', '/', '.', '<'},
        {' ', '\t', '\n', '\r', 0xA0, 0x2028, 0xFEFF, 'a'},
        {0, 0x1B, 0x7F, 0x85, 0x202E, 0xFFFD, 0xFFFF, 'a'},
    };
    const uint32_t *const alphabet = DRAW_FROM(d, alphabets);
    phrase_clear(text);
    while (text->points < points && text->points < PHRASE_DRAWN) {
        elicit_phrase_add(text, alphabet[elicit_draw(d, COUNT_OF(alphabets[0]))]);
    }
    elicit_phrase_pad(text, points < PHRASE_WIDE ? alphabet[0] : 'a', points);
}

/* ---- Writing ------------------------------------------------------------------------------- */

typedef enum escaping {
    ESCAPE_LEAST,
    ESCAPE_NON_ASCII,
    ESCAPE_ALL
} escaping;

static escaping draw_escaping(json_draft *d, size_t length) {
    const uint32_t choice = elicit_draw(d, 16);
    if (choice < 12 || length > PHRASE_ROOM) {
        return ESCAPE_LEAST;
    }
    return choice < 15 ? ESCAPE_NON_ASCII : ESCAPE_ALL;
}

static void put_unit(writer *out, uint32_t unit) {
    elicit_write_raw(out, "\\u");
    elicit_write_hex(out, unit, 4);
}

static void put_point(writer *out, uint32_t point, escaping style) {
    char bytes[4];
    const bool ends_line = point == 0x2028 || point == 0x2029;
    if (style != ESCAPE_ALL && (style == ESCAPE_LEAST || point < 0x80) && !ends_line &&
        !point_is_hidden(point)) {
        elicit_write_escaped(out, (elicit_text){bytes, utf8_encode(bytes, point)});
    } else if (point < 0x10000) {
        put_unit(out, point);
    } else {
        put_unit(out, 0xD7C0 + (point >> 10));
        put_unit(out, 0xDC00 + (point & 0x3FF));
    }
}

static void put_points(writer *out, elicit_text text, escaping style) {
    for (size_t at = 0; at < text.len;) {
        put_point(out, elicit_utf8_next(text, &at), style);
    }
}

void elicit_draft_text(json_draft *d, elicit_text text) {
    elicit_write_byte(&d->out, '"');
    put_points(&d->out, text, draw_escaping(d, text.len));
    elicit_write_byte(&d->out, '"');
}

void elicit_draft_phrase(json_draft *d, const phrase *text) {
    const escaping style = draw_escaping(d, text->points);
    elicit_write_byte(&d->out, '"');
    put_points(&d->out, (elicit_text){text->bytes, text->run_at}, style);
    for (uint32_t i = 0; i < text->run_count; i++) {
        put_point(&d->out, text->run_point, style);
    }
    put_points(&d->out, (elicit_text){text->bytes + text->run_at, text->length - text->run_at},
               style);
    elicit_write_byte(&d->out, '"');
}

void elicit_draft_spelt(json_draft *d, const char *escaped) {
    phrase text;
    phrase_clear(&text);
    elicit_phrase_spell(&text, escaped);
    elicit_draft_phrase(d, &text);
}

/* The awkward ones show a host's mistake and do no harm: a link goes to a reserved name, and a
 * control sequence changes only colour. */
void elicit_draft_prose(json_draft *d) {
    static const char *const plain[] = {
        "Please confirm",
        "Where should this go?",
        "Details",
        "Choose what suits you best.",
        "A few facts are needed before the tool can go on.",
    };
    static const char *const awkward[] = {
        "",
        "   ",
        "First line\\nSecond line\\r\\nThird\\tline\\rover it",
        "\\u001b[31mred\\u001b[0m and \\u009b1mbold\\u009b0m",
        "Cut\\u0000here",
        "report\\u202efdp.txt\\u202c",
        "\\u05e9\\u05dc\\u05d5\\u05dd, \\u0645\\u0631\\u062d\\u0628\\u0627 (1)",
        "\\u78ba\\u8a8d\\u3057\\u3066\\u304f\\u3060\\u3055\\u3044",
        "\\ud83d\\udc69\\u200d\\ud83d\\ude80 Z\\u0301\\u0316\\u0334\\u0351 \\u200b\\ufeff",
        "<b>bold</b> &amp; <input value='",
        "**bold** `code` [a link](https://example.com/)",
        "%s %d {0} {{name}} ${name} \\\\n \\\"quoted\\\"",
    };
    phrase text;
    phrase_clear(&text);
    const uint32_t choice = elicit_draw(d, 16);
    if (choice < 15) {
        elicit_phrase_spell(&text, choice < 9 ? DRAW_FROM(d, plain) : DRAW_FROM(d, awkward));
    } else {
        elicit_phrase_pad(&text, 'W', draw_one_in(d, 8) ? 5000 : 300);
    }
    elicit_draft_phrase(d, &text);
}
