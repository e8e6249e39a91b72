/* Each atom becomes explicit code points, because `\s`, `\v` and `.` mean
 * other sets to PCRE2, and it has no way to name a surrogate. */
#include "atoms.h"

#include "properties.h"

#include <stdio.h>
#include <string.h>

enum {
    HIGH_SURROGATE = 0xD800,
    LOW_SURROGATE = 0xDC00,
    PAST_SURROGATES = 0xE000,
    LAST_POINT = 0x10FFFF,
    IS_SET = 0x110000 /* In place of a code point: the atom was a set, and is already written */
};

typedef struct range {
    uint32_t first;
    uint32_t last;
} range;

/* Sorted, and ended by a range of zeros. */
static const range digits[] = {{'0', '9'}, {0, 0}};
static const range word_characters[] = {{'0', '9'}, {'A', 'Z'}, {'_', '_'}, {'a', 'z'}, {0, 0}};
static const range line_ends[] = {{'\n', '\n'}, {'\r', '\r'}, {0x2028, 0x2029}, {0, 0}};
static const range spaces[] = {{0x09, 0x0D},
                               {0x20, 0x20},
                               {0xA0, 0xA0},
                               {0x1680, 0x1680},
                               {0x2000, 0x200A},
                               {0x2028, 0x2029},
                               {0x202F, 0x202F},
                               {0x205F, 0x205F},
                               {0x3000, 0x3000},
                               {0xFEFF, 0xFEFF},
                               {0, 0}};

/* A class that is being written. */
typedef struct class_writer {
    translator *t;
    uint32_t members;
    uint32_t slow_members; /* Those outside PCRE2's bitmap of the first 256 code points */
} class_writer;

static bool is_surrogate(uint32_t point) {
    return point >= HIGH_SURROGATE && point < PAST_SURROGATES;
}

static bool is_letter(uint32_t point) {
    return (point | 0x20U) >= 'a' && (point | 0x20U) <= 'z';
}

static bool is_digit(uint32_t point) {
    return point >= '0' && point <= '9';
}

static void put_point(translator *t, uint32_t point) {
    char text[16] = {(char)point};
    if (!is_letter(point) && !is_digit(point)) {
        (void)snprintf(text, sizeof text, "\\x{%lx}", (unsigned long)point);
    }
    elicit_pcre2_put(t, text);
}

/* A subject is valid UTF-8 and so holds no surrogate: a range loses nothing by leaving them out. */
static void put_range(class_writer *class, uint32_t first, uint32_t last) {
    first = is_surrogate(first) ? PAST_SURROGATES : first;
    last = is_surrogate(last) ? HIGH_SURROGATE - 1 : last;
    if (first > last) {
        return;
    }
    put_point(class->t, first);
    if (last > first) {
        elicit_pcre2_put(class->t, "-");
        put_point(class->t, last);
    }
    class->members++;
    class->slow_members += last > 0xFF;
}

static void put_set(class_writer *class, const range *set, bool complement) {
    uint32_t next = 0;
    for (; set->last != 0; set++) {
        put_range(class, complement ? next : set->first, complement ? set->first - 1 : set->last);
        next = set->last + 1;
    }
    if (complement) {
        put_range(class, next, LAST_POINT);
    }
}

static void put_property(class_writer *class, bool complement) {
    translator *t = class->t;
    char name[64];
    if (!translator_take(t, "{") ||
        !elicit_pcre2_property_name(translator_take_until(t, '}'), name, sizeof name)) {
        t->failed = true;
        return;
    }
    /* PCRE2 has no Assigned, which is the complement of the category Cn. */
    const bool assigned = strcmp(name, "Assigned") == 0;
    elicit_pcre2_put(t, complement != assigned ? "\\P{" : "\\p{");
    elicit_pcre2_put(t, assigned ? "Cn" : name);
    elicit_pcre2_put(t, "}");
    class->members++;
    class->slow_members += 2;
}

static uint32_t take_point(translator *t) {
    if (t->at == t->end) {
        t->failed = true;
        return 0;
    }
    uint32_t point = (unsigned char)*t->at++;
    if (point < 0x80) {
        return point;
    }
    unsigned more = 1U + (point >= 0xE0) + (point >= 0xF0);
    t->failed |= point < 0xC2;
    point &= 0x3FU >> more;
    for (; more > 0 && t->at < t->end && (*t->at & 0xC0) == 0x80; more--) {
        point = point << 6 | ((unsigned char)*t->at++ & 0x3FU);
    }
    t->failed |= more > 0 || point > LAST_POINT;
    return point;
}

static uint32_t hex_value(translator *t, elicit_text hex) {
    uint32_t value = 0;
    t->failed |= hex.len == 0;
    for (size_t i = 0; i < hex.len && !t->failed; i++) {
        const uint32_t c = (unsigned char)hex.ptr[i];
        const uint32_t digit = is_digit(c) ? c - '0' : (c | 0x20U) - 'a' + 10;
        value = value * 16 + digit;
        t->failed = !(is_digit(c) || is_letter(c)) || digit > 15 || value > LAST_POINT;
    }
    return t->failed ? 0 : value;
}

static uint32_t take_hex(translator *t, size_t count) {
    const elicit_text hex = {t->at, (size_t)(t->end - t->at) >= count ? count : 0};
    t->at += hex.len;
    return hex_value(t, hex);
}

/* After `\u`. Two escapes that make a surrogate pair are one character. */
static uint32_t take_unicode_escape(translator *t) {
    if (translator_take(t, "{")) {
        return hex_value(t, translator_take_until(t, '}'));
    }
    const uint32_t high = take_hex(t, 4);
    translator ahead = *t;
    if (high < HIGH_SURROGATE || high >= LOW_SURROGATE || !translator_take(&ahead, "\\u")) {
        return high;
    }
    const uint32_t low = take_hex(&ahead, 4);
    if (low < LOW_SURROGATE || low >= PAST_SURROGATES) {
        return high;
    }
    *t = ahead;
    return 0x10000 + ((high - HIGH_SURROGATE) << 10) + (low - LOW_SURROGATE);
}

/* After a backslash: CharacterEscape, and `\b` as it is in a class. */
static uint32_t take_escape(translator *t) {
    const uint32_t c = take_point(t);
    switch (c) {
    case 'b': return '\b';
    case 'f': return '\f';
    case 'n': return '\n';
    case 'r': return '\r';
    case 't': return '\t';
    case 'v': return '\v';
    case 'x': return take_hex(t, 2);
    case 'u': return take_unicode_escape(t);
    case '0': t->failed |= t->at < t->end && is_digit((unsigned char)*t->at); return 0;
    case 'c': {
        const uint32_t letter = take_point(t);
        t->failed |= !is_letter(letter);
        return letter % 32;
    }
    default: t->failed |= c < ' ' || c > '~' || is_letter(c) || is_digit(c); return c;
    }
}

static bool at_set_escape(const translator *t) {
    return t->end - t->at >= 2 && t->at[0] == '\\' && t->at[1] != '\0' &&
           strchr("dDsSwWpP", t->at[1]) != NULL;
}

static uint32_t take_literal(translator *t) {
    return translator_take(t, "\\") ? take_escape(t) : take_point(t);
}

/* ClassAtom: gives its code point, or writes its set and gives IS_SET. */
static uint32_t take_class_atom(class_writer *class) {
    translator *t = class->t;
    if (!at_set_escape(t)) {
        return take_literal(t);
    }
    const char letter = t->at[1];
    const bool complement = letter < 'a';
    t->at += 2;
    switch (letter | 0x20) {
    case 'd': put_set(class, digits, complement); break;
    case 's': put_set(class, spaces, complement); break;
    case 'w': put_set(class, word_characters, complement); break;
    default: put_property(class, complement); break;
    }
    return IS_SET;
}

static void put_class_contents(class_writer *class) {
    translator *t = class->t;
    while (!t->failed && !translator_take(t, "]")) {
        const uint32_t first = take_class_atom(class);
        uint32_t last = first;
        if (t->end - t->at >= 2 && t->at[0] == '-' && t->at[1] != ']') {
            t->at++;
            last = take_class_atom(class);
            t->failed |= last == IS_SET || first > last;
        }
        if (first != IS_SET) {
            put_range(class, first, last);
        }
    }
}

void elicit_pcre2_translate_atom(translator *t) {
    class_writer class = {t, 0, 0};
    bool negated = false;
    if (translator_take(t, "[")) {
        negated = translator_take(t, "^");
        elicit_pcre2_put(t, negated ? "[^" : "[");
        put_class_contents(&class);
    } else if (translator_take(t, ".")) {
        elicit_pcre2_put(t, "[^");
        put_set(&class, line_ends, false);
    } else if (at_set_escape(t)) {
        elicit_pcre2_put(t, "[");
        (void)take_class_atom(&class);
    } else {
        const uint32_t point = take_literal(t);
        if (!is_surrogate(point)) {
            put_point(t, point);
            return;
        }
        elicit_pcre2_put(t, "[");
    }
    if (class.members == 0 && !t->failed) {
        /* PCRE2 has no empty class, so write the opposite of the full one. */
        t->out->length -= negated ? 1 : 0;
        elicit_pcre2_put(t, negated ? "" : "^");
        put_range(&class, 0, LAST_POINT);
    }
    elicit_pcre2_put(t, "]");
    if (class.slow_members > t->out->widest_class) {
        t->out->widest_class = class.slow_members;
    }
}
