#include "generate/quote.h"

#include "generate/draw.h"
#include "json/utf8.h"

typedef enum escaping {
    ESCAPE_LEAST,
    ESCAPE_NON_ASCII,
    ESCAPE_ALL
} escaping;

static escaping draw_escaping(generator *g, size_t length) {
    const uint32_t choice = elicit_draw(g, 16);
    if (choice < 12 || length > SAMPLE_CAPACITY || generator_avoids(g, ELICIT_TRAIT_ESCAPES)) {
        return ESCAPE_LEAST;
    }
    return choice < 15 ? ESCAPE_NON_ASCII : ESCAPE_ALL;
}

static void escape_utf16_unit(writer *out, uint32_t unit) {
    elicit_write_raw(out, "\\u");
    elicit_write_hex(out, unit, 4);
}

static void escape_point(generator *g, uint32_t point, escaping style) {
    writer *const out = &g->out;
    char bytes[4];
    const bool must = point == 0x2028 || point == 0x2029 || point_is_hidden(point);
    const bool may = style == ESCAPE_ALL || (style == ESCAPE_NON_ASCII && point >= 0x80);
    g->label.traits |= trait_if(may && !must, ELICIT_TRAIT_ESCAPES);
    if (!must && !may) {
        elicit_write_escaped(out, (elicit_text){bytes, utf8_encode(bytes, point)});
    } else if (point < 0x10000) {
        escape_utf16_unit(out, point);
    } else {
        escape_utf16_unit(out, 0xD7C0 + (point >> 10));
        escape_utf16_unit(out, 0xDC00 + (point & 0x3FF));
    }
}

static void escape_text(generator *g, elicit_text text, escaping style) {
    for (size_t at = 0; at < text.len;) {
        escape_point(g, elicit_utf8_next(text, &at), style);
    }
}

void elicit_quote_text(generator *g, elicit_text text) {
    elicit_write_byte(&g->out, '"');
    escape_text(g, text, draw_escaping(g, text.len));
    elicit_write_byte(&g->out, '"');
}

void elicit_quote_sample(generator *g, const string_sample *sample) {
    const escaping style = draw_escaping(g, sample->points);
    elicit_write_byte(&g->out, '"');
    escape_text(g, (elicit_text){sample->bytes, sample->run_at}, style);
    for (uint32_t i = 0; i < sample->run_count; i++) {
        escape_point(g, sample->run_point, style);
    }
    escape_text(g, (elicit_text){sample->bytes + sample->run_at, sample->length - sample->run_at},
                style);
    elicit_write_byte(&g->out, '"');
}

void elicit_quote_literal(generator *g, const char *escaped) {
    string_sample sample;
    sample_clear(&sample);
    elicit_sample_add_literal(&sample, escaped);
    elicit_quote_sample(g, &sample);
}

/* The awkward texts expose a host's mistakes and do no harm: a link goes to a reserved name, and a
 * control sequence changes only colour. */
void elicit_quote_prose(generator *g) {
    static const char *const plain[] = {
        "Please confirm",
        "Where should this go?",
        "Details",
        "Choose what suits you best.",
        "Caf\\u00e9 or \\u304a\\u8336?",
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
        "\\u2764\\u200d\\u2708\\ufe0f Z\\u0301\\u0316\\u0334\\u0351 \\u200b\\ufeff",
        "<b>bold</b> &amp; <input value='",
        "**bold** `code` [a link](https://example.com/)",
        "%s %d {0} {{name}} ${name} \\\\n \\\"quoted\\\"",
    };
    string_sample sample;
    sample_clear(&sample);
    if (draw_trait(g, 16, ELICIT_TRAIT_LONG_TEXT)) {
        elicit_sample_pad(&sample, 'W', draw_one_in(g, 8) ? 5000 : 300);
    } else if (draw_trait(g, 16, ELICIT_TRAIT_ASTRAL)) {
        elicit_sample_add_literal(&sample, "Ready? \\ud83d\\udc69\\u200d\\ud83d\\ude80");
    } else if (draw_trait(g, 3, ELICIT_TRAIT_AWKWARD_TEXT)) {
        elicit_sample_add_literal(&sample, DRAW_FROM(g, awkward));
    } else {
        elicit_sample_add_literal(&sample, DRAW_FROM(g, plain));
    }
    elicit_quote_sample(g, &sample);
}
