/* The escapes, classes and names of ECMA-262 section 22.2.1, in Unicode mode. */
#include "compile/lint/pattern_reader.h"
#include "json/utf8.h"

#include "generated/property.h"

enum {
    PATTERN_LAST_POINT = 0x10FFFF,
    PATTERN_SET = 0x110000 /* In place of a code point: an escape for a set, such as \d */
};

static bool byte_is_among(char byte, elicit_text bytes) {
    return memchr(bytes.ptr, byte, bytes.len) != NULL;
}

static bool is_ascii_letter(char byte) {
    return ascii_is_lower(ascii_fold(byte));
}

/* ---- Properties ---- */

/* In `names`, a space follows each name. */
static bool is_listed_name(elicit_text name, elicit_text names) {
    for (size_t start = 0, at = 0; at < names.len; at++) {
        if (names.ptr[at] == ' ') {
            if (text_equal(name, (elicit_text){names.ptr + start, at - start})) {
                return true;
            }
            start = at + 1;
        }
    }
    return false;
}

static elicit_text take_property_word(pattern_reader *reader) {
    const size_t start = reader->at;
    while (is_ascii_letter(pattern_peek(reader, 0)) || pattern_peek(reader, 0) == '_') {
        reader->at++;
    }
    return (elicit_text){reader->text.ptr + start, reader->at - start};
}

/* Each version of Unicode adds scripts, so any word with a capital passes for one. */
static bool take_property(pattern_reader *reader) {
    const elicit_text key = take_property_word(reader);
    if (!pattern_take(reader, '=')) {
        return is_listed_name(key, TEXT_OF(CATEGORY_NAMES)) ||
               is_listed_name(key, TEXT_OF(BINARY_NAMES));
    }
    const elicit_text value = take_property_word(reader);
    if (is_listed_name(key, TEXT_OF("gc General_Category "))) {
        return is_listed_name(value, TEXT_OF(CATEGORY_NAMES));
    }
    return is_listed_name(key, TEXT_OF("sc Script scx Script_Extensions ")) && value.len != 0 &&
           ascii_is_upper(value.ptr[0]);
}

/* ---- Escapes ---- */

static uint32_t take_hex_digits(pattern_reader *reader, size_t least, size_t most) {
    uint32_t value = 0;
    size_t count = 0;
    for (; count < most && value <= PATTERN_LAST_POINT && ascii_hex(pattern_peek(reader, 0)) < 16;
         count++) {
        value = value * 16 + ascii_hex(reader->text.ptr[reader->at++]);
    }
    if (count < least || value > PATTERN_LAST_POINT) {
        pattern_fail(reader, CAUSE_PATTERN_ESCAPE);
    }
    return value;
}

/* After "\u". Two escapes that make a surrogate pair are one character. */
static uint32_t take_point_escape(pattern_reader *reader) {
    if (pattern_take(reader, '{')) {
        const uint32_t point = take_hex_digits(reader, 1, SIZE_MAX);
        if (!pattern_take(reader, '}')) {
            pattern_fail(reader, CAUSE_PATTERN_ESCAPE);
        }
        return point;
    }
    const uint32_t high = take_hex_digits(reader, 4, 4);
    pattern_reader ahead = *reader;
    if (high >> 10 == 0xD800 >> 10 && pattern_take(&ahead, '\\') && pattern_take(&ahead, 'u')) {
        const uint32_t low = take_hex_digits(&ahead, 4, 4);
        if (low >> 10 == 0xDC00 >> 10) {
            *reader = ahead;
            return 0x10000 + ((high & 0x3FF) << 10 | (low & 0x3FF));
        }
    }
    return high;
}

/* After a backslash. Outside a class, the caller has taken "\b" as an assertion. */
static uint32_t take_atom_escape(pattern_reader *reader, bool in_class) {
    static const char controls[] = "btnvfr"; /* U+0008 to U+000D */
    const char letter = pattern_peek(reader, 0);
    const char next = pattern_peek(reader, 1);
    const char *const control = memchr(controls, letter, sizeof controls - 1);
    reader->at += letter != '\0';
    if (byte_is_among(letter, TEXT_OF("dDsSwW"))) {
        return PATTERN_SET;
    }
    if (byte_is_among(letter, TEXT_OF("^$\\.*+?()[]{}|/")) || (letter == '-' && in_class)) {
        return (uint32_t)letter;
    }
    if (control != NULL) {
        return '\b' + (uint32_t)(control - controls);
    }
    if (letter == 'p' || letter == 'P') {
        if (!pattern_take(reader, '{') || !take_property(reader) || !pattern_take(reader, '}')) {
            pattern_fail(reader, CAUSE_PATTERN_PROPERTY);
        }
        return PATTERN_SET;
    }
    if (letter == 'x' || letter == 'u') {
        return letter == 'x' ? take_hex_digits(reader, 2, 2) : take_point_escape(reader);
    }
    if (letter == 'c' && is_ascii_letter(next)) {
        reader->at++;
        return (uint32_t)next % 32;
    }
    if (letter != '0' || ascii_is_digit(next)) {
        const bool names_something = is_ascii_letter(letter) || ascii_is_digit(letter);
        pattern_fail(reader, names_something || letter == '\0' ? CAUSE_PATTERN_ESCAPE
                                                               : CAUSE_PATTERN_BACKSLASH);
    }
    return 0;
}

/* ---- Atoms ---- */

/* The reader is not at its end. */
static uint32_t take_character(pattern_reader *reader, bool in_class) {
    return pattern_take(reader, '\\') ? take_atom_escape(reader, in_class)
                                      : elicit_utf8_next(reader->text, &reader->at);
}

/* After "[". */
static void take_class(pattern_reader *reader) {
    const size_t opening = reader->start;
    pattern_take(reader, '^');
    while (reader->at < reader->text.len && pattern_peek(reader, 0) != ']') {
        reader->start = reader->at;
        const uint32_t first = take_character(reader, true);
        if (reader->text.len - reader->at >= 2 && pattern_peek(reader, 1) != ']' &&
            pattern_take(reader, '-')) {
            const uint32_t last = take_character(reader, true);
            if (last == PATTERN_SET || first > last) {
                pattern_fail(reader, CAUSE_PATTERN_RANGE);
            }
        }
    }
    if (reader->cause == CAUSE_NONE && !pattern_take(reader, ']')) {
        reader->start = opening;
        pattern_fail(reader, CAUSE_PATTERN_BRACKET);
    }
}

void elicit_pattern_atom(pattern_reader *reader) {
    if (pattern_take(reader, '[')) {
        take_class(reader);
    } else {
        take_character(reader, false);
    }
}

/* Beyond ASCII, any character passes: which are letters would take Unicode's tables. */
static bool fits_group_name(uint32_t point, bool first) {
    const char byte = (char)(point & 0x7F);
    return point >= 0x80 || is_ascii_letter(byte) || byte == '_' || byte == '$' ||
           (ascii_is_digit(byte) && !first);
}

uint64_t elicit_pattern_name(pattern_reader *reader) {
    uint64_t hash = 0;
    for (bool first = true; reader->cause == CAUSE_NONE && (first || !pattern_take(reader, '>'));
         first = false) {
        const bool escaped = pattern_peek(reader, 0) == '\\';
        const bool readable =
            reader->at < reader->text.len && (!escaped || pattern_peek(reader, 1) == 'u');
        const uint32_t point = readable ? take_character(reader, false) : 0;
        if (!fits_group_name(point, first)) {
            pattern_fail(reader, CAUSE_PATTERN_NAME);
        }
        hash = (hash ^ point) * UINT64_C(0x100000001B3);
    }
    return hash;
}
