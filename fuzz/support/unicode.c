#include "support/unicode.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char escape_letters[] = "\"\\/bfnrt";
static const char escape_values[] = "\"\\/\b\f\n\r\t";

static bool is_surrogate(uint32_t point) {
    return point >= 0xD800 && point <= 0xDFFF;
}

uint32_t next_utf8(elicit_text text, size_t *at) {
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    const uint32_t lead = (unsigned char)text.ptr[(*at)++];
    if (lead < 0x80) {
        return lead;
    }
    const int more = (lead >= 0xC0) + (lead >= 0xE0) + (lead >= 0xF0);
    uint32_t point = lead & 0x3FU >> more;
    for (int i = 0; i < more; i++) {
        if (*at == text.len || (text.ptr[*at] & 0xC0) != 0x80) {
            return NO_POINT;
        }
        point = point << 6 | (uint32_t)(text.ptr[(*at)++] & 0x3F);
    }
    const bool valid = more != 0 && lead < 0xF8 && point >= least[more] && point <= 0x10FFFF;
    return valid && !is_surrogate(point) ? point : NO_POINT;
}

/* Reads `\uXXXX`. */
static uint32_t next_unit(elicit_text text, size_t *at) {
    char digits[5] = {0};
    if (text.len - *at < 6 || text.ptr[*at] != '\\' || text.ptr[*at + 1] != 'u') {
        return NO_POINT;
    }
    for (size_t i = 0; i < 4; i++) {
        digits[i] = text.ptr[*at + 2 + i];
        if (!isxdigit((unsigned char)digits[i])) {
            return NO_POINT;
        }
    }
    *at += 6;
    return (uint32_t)strtoul(digits, NULL, 16);
}

uint32_t next_in_string(elicit_text text, size_t *at) {
    if (text.ptr[*at] != '\\') {
        const uint32_t point = next_utf8(text, at);
        return point >= 0x20 ? point : NO_POINT;
    }
    const char *const letter =
        *at + 1 < text.len ? memchr(escape_letters, text.ptr[*at + 1], sizeof escape_letters - 1)
                           : NULL;
    if (letter != NULL) {
        *at += 2;
        return (uint32_t)escape_values[letter - escape_letters];
    }
    const uint32_t high = next_unit(text, at);
    if (!is_surrogate(high)) {
        return high;
    }
    const uint32_t low = next_unit(text, at);
    return high < 0xDC00 && is_surrogate(low) && low >= 0xDC00
               ? 0x10000 + ((high & 0x3FF) << 10 | (low & 0x3FF))
               : NO_POINT;
}

bool is_utf8(elicit_text text) {
    for (size_t at = 0; at < text.len;) {
        if (next_utf8(text, &at) == NO_POINT) {
            return false;
        }
    }
    return true;
}

bool is_safe_to_show(elicit_text text, const char *allowed) {
    for (size_t at = 0; at < text.len;) {
        const uint32_t point = next_utf8(text, &at);
        if (point == NO_POINT || point == 0 ||
            (point < 0x20 && strchr(allowed, (int)point) == NULL) ||
            (point >= 0x7F && point <= 0x9F) || (point >= 0x202A && point <= 0x202E) ||
            (point >= 0x2066 && point <= 0x2069)) {
            return false;
        }
    }
    return true;
}

static void builder_add_point(text_builder *self, uint32_t point) {
    static const uint32_t leads[] = {0, 0xC0, 0xE0, 0xF0};
    int more = (point >= 0x80) + (point >= 0x800) + (point >= 0x10000);
    builder_add_byte(self, (char)(leads[more] | point >> 6 * more));
    while (more-- != 0) {
        builder_add_byte(self, (char)(0x80 | (point >> 6 * more & 0x3F)));
    }
}

elicit_text decoded(elicit_text string) {
    if (memchr(string.ptr, '\\', string.len) == NULL) {
        return (elicit_text){string.ptr + 1, string.len - 2};
    }
    text_builder out = {0};
    for (size_t at = 1; at + 1 < string.len;) {
        builder_add_point(&out, next_in_string(string, &at));
    }
    return builder_text(&out);
}

static void builder_add_unit(text_builder *self, uint32_t unit) {
    const char *const digits = random_below(2) == 0 ? "0123456789abcdef" : "0123456789ABCDEF";
    builder_add_string(self, "\\u");
    for (int shift = 12; shift >= 0; shift -= 4) {
        builder_add_byte(self, digits[unit >> shift & 15]);
    }
}

static void builder_add_escape(text_builder *self, uint32_t point) {
    const char *const value =
        point < 0x80 ? memchr(escape_values, (int)point, sizeof escape_values - 1) : NULL;
    if (value != NULL && random_below(4) != 0) {
        builder_add_byte(self, '\\');
        builder_add_byte(self, escape_letters[value - escape_values]);
    } else if (point < 0x10000) {
        builder_add_unit(self, point);
    } else {
        builder_add_unit(self, 0xD800 + ((point - 0x10000) >> 10));
        builder_add_unit(self, 0xDC00 + (point & 0x3FF));
    }
}

void builder_add_quoted(text_builder *self, elicit_text text) {
    const bool minimal = random_below(2) == 0;
    builder_add_byte(self, '"');
    for (size_t at = 0; at < text.len;) {
        const uint32_t point = next_utf8(text, &at);
        if (point < 0x20 || point == '"' || point == '\\' || (!minimal && random_below(4) == 0)) {
            builder_add_escape(self, point);
        } else {
            builder_add_point(self, point);
        }
    }
    builder_add_byte(self, '"');
}
