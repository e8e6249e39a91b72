#include "generate/traits.h"

#include "json/decimal.h"
#include "json/utf8.h"

static bool traits_is_blank(uint32_t point) {
    return point == ' ' || point == 0xA0 || point == 0x1680 || point == 0x202F || point == 0x205F ||
           point == 0x3000 || (point >= 0x2000 && point <= 0x200A);
}

uint32_t elicit_traits_of_text(elicit_text text) {
    uint32_t traits = 0;
    for (size_t at = 0; at < text.len;) {
        const bool is_first = at == 0;
        const uint32_t point = elicit_utf8_next(text, &at);
        const bool is_control = point < 0x20 || point_is_hidden(point) || point == 0x2028 ||
                                point == 0x2029 || point == 0xFEFF || (point & 0xFFFE) == 0xFFFE;
        traits |= trait_if(is_control || (traits_is_blank(point) && (is_first || at == text.len)),
                           ELICIT_TRAIT_AWKWARD_TEXT);
        traits |= trait_if(point >= 0x10000, ELICIT_TRAIT_ASTRAL);
    }
    return traits;
}

static bool traits_is_letter(char byte) {
    return ascii_is_lower(ascii_fold(byte));
}

static bool traits_is_alphanumeric(char byte) {
    return traits_is_letter(byte) || ascii_is_digit(byte);
}

/* The offset of the first of `bytes` from `at` on, or else the length. */
static size_t traits_find(elicit_text text, size_t at, const char *bytes) {
    for (; at < text.len; at++) {
        for (const char *byte = bytes; *byte != '\0'; byte++) {
            if (text.ptr[at] == *byte) {
                return at;
            }
        }
    }
    return text.len;
}

/* Two labels or more, with no "--" as in Punycode, of which the last is letters. */
static bool traits_is_plain_domain(elicit_text text, size_t start, size_t end) {
    size_t label = start;
    bool only_letters = true;
    for (size_t at = start; at < end; at++) {
        const char byte = text.ptr[at];
        if (byte == '.' && at != label) {
            label = at + 1;
            only_letters = true;
        } else if (at - label < LONGEST_LABEL &&
                   (traits_is_alphanumeric(byte) ||
                    (byte == '-' && at != label && text.ptr[at - 1] != '-'))) {
            only_letters &= traits_is_letter(byte);
        } else {
            return false;
        }
    }
    return label != start && only_letters && end - label >= 2;
}

static bool traits_is_plain_mailbox(elicit_text text) {
    const size_t at_sign = traits_find(text, 0, "@!\"#$%&*/=?^`{|}~");
    return at_sign != 0 && at_sign < text.len && text.ptr[at_sign] == '@' &&
           traits_is_alphanumeric(text.ptr[0]) && traits_is_alphanumeric(text.ptr[at_sign - 1]) &&
           at_sign <= LONGEST_LOCAL_PART && text.len <= LONGEST_EMAIL &&
           traits_is_plain_domain(text, at_sign + 1, text.len);
}

static bool traits_is_plain_uri(elicit_text text) {
    const size_t host = traits_find(text, 0, ":") + 3;
    const elicit_text scheme = {text.ptr, host < text.len ? host : 0};
    const size_t port = traits_find(text, host, ":/?#");
    const size_t path = traits_find(text, host, "/?#");
    return (text_equal(scheme, TEXT_OF("https://")) || text_equal(scheme, TEXT_OF("http://"))) &&
           traits_is_plain_domain(text, host, port) && path - port <= sizeof "8443" &&
           traits_find(text, host, "@") >= path && text.len <= LONGEST_PLAIN_URI;
}

static uint32_t traits_of_date(elicit_text text) {
    enum {
        SEPARATOR = 10,
        SECONDS = 17,
        LONGEST_PLAIN_FRACTION = 7 /* Microseconds, and the point */
    };
    uint32_t traits = trait_if(text.ptr[0] == '0', ELICIT_TRAIT_UNUSUAL_DATE);
    if (text.len > SECONDS) {
        const size_t zone = traits_find(text, SECONDS, "Zz+-");
        const char last = text.ptr[text.len - 1];
        traits |= trait_if(text.ptr[SEPARATOR] != 'T' || last == 'z' ||
                               zone > SECONDS + 2 + LONGEST_PLAIN_FRACTION,
                           ELICIT_TRAIT_UNUSUAL_DATE);
        traits |= trait_if(ascii_is_digit(last), ELICIT_TRAIT_UTC_OFFSET);
        traits |= trait_if(text.ptr[SECONDS] == '6', ELICIT_TRAIT_LEAP_SECOND);
    }
    return traits;
}

uint32_t elicit_traits_of_format(elicit_text text, elicit_format format) {
    switch (format) {
    case ELICIT_FORMAT_EMAIL:
        return trait_if(!traits_is_plain_mailbox(text), ELICIT_TRAIT_UNUSUAL_MAILBOX);
    case ELICIT_FORMAT_URI: return trait_if(!traits_is_plain_uri(text), ELICIT_TRAIT_UNUSUAL_URI);
    case ELICIT_FORMAT_DATE:
    case ELICIT_FORMAT_DATE_TIME: return traits_of_date(text);
    case ELICIT_FORMAT_NONE: break;
    }
    return 0;
}

uint32_t elicit_traits_of_number(elicit_text number) {
    enum {
        DOUBLE_DIGITS = 15, /* A double keeps any decimal of so many */
        DOUBLE_LEAST_POWER = -300
    };
    const decimal value = elicit_decimal_parse(number);
    const bool fits_double = decimal_is_integer(&value)
                                 ? elicit_decimal_magnitude(&value) < UINT64_C(1) << 53
                                 : value.count <= DOUBLE_DIGITS && value.point > DOUBLE_LEAST_POWER;
    const bool trailing_zero =
        traits_find(number, 0, ".") < number.len && number.ptr[number.len - 1] == '0';
    const bool signed_zero = value.count == 0 && number.ptr[0] == '-';
    return trait_if(!fits_double, ELICIT_TRAIT_BEYOND_DOUBLE) |
           trait_if(trailing_zero || signed_zero || traits_find(number, 0, "eE") < number.len,
                    ELICIT_TRAIT_NUMBER_NOTATION);
}
