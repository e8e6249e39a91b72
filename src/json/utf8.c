#include "json/utf8.h"

uint32_t elicit_utf8_next(elicit_text text, size_t *at) {
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    const uint32_t lead = (unsigned char)text.ptr[(*at)++];
    if (lead < 0x80) {
        return lead;
    }
    const uint32_t tails = 1U + (lead >= 0xE0) + (lead >= 0xF0);
    if (lead < 0xC0 || lead > 0xF4 || tails > text.len - *at) {
        return UTF8_INVALID;
    }
    uint32_t point = lead & (0x3FU >> tails);
    for (uint32_t i = 0; i < tails; i++) {
        if (!utf8_is_tail(text.ptr[*at + i])) {
            return UTF8_INVALID;
        }
        point = point << 6 | ((unsigned char)text.ptr[*at + i] & 0x3F);
    }
    if (point < least[tails] || point > 0x10FFFF || (point >= 0xD800 && point <= 0xDFFF)) {
        return UTF8_INVALID;
    }
    *at += tails;
    return point;
}
