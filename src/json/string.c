#include "json/string.h"

#include "json/utf8.h"

#include "generated/string.h"

json_error elicit_string_scan_portable(string_facts *out, const char *text, uint32_t length,
                                       uint32_t start) {
    const char *stop = text + start;
    *out = (string_facts){0};
    const json_error error = lex_string(text + start, text + length, &stop, out);
    out->end = error == JSON_OPEN_STRING ? start - 1 : (uint32_t)(stop - text);
    return error;
}

json_error elicit_string_scan(string_facts *out, const char *text, uint32_t length,
                              uint32_t start) {
#if defined(ELICIT_AVX2)
    const bool sound = cpu_has_avx2() ? elicit_string_scan_avx2(out, text, length, start)
                                      : elicit_string_scan_sse2(out, text, length, start);
#elif defined(ELICIT_SSE2)
    const bool sound = elicit_string_scan_sse2(out, text, length, start);
#elif defined(ELICIT_NEON)
    const bool sound = elicit_string_scan_neon(out, text, length, start);
#else
    const bool sound = false;
#endif
    return sound ? JSON_OK : elicit_string_scan_portable(out, text, length, start);
}

static uint32_t escape_unit(const char *digits) {
    return ascii_hex(digits[0]) << 12 | ascii_hex(digits[1]) << 8 | ascii_hex(digits[2]) << 4 |
           ascii_hex(digits[3]);
}

uint32_t elicit_string_unescape(const char **at) {
    const char *const escape = *at;
    *at += 2;
    switch (escape[1]) {
    case 'b': return '\b';
    case 'f': return '\f';
    case 'n': return '\n';
    case 'r': return '\r';
    case 't': return '\t';
    case 'u': break;
    default: return (unsigned char)escape[1];
    }
    const uint32_t unit = escape_unit(escape + 2);
    if (unit < 0xD800 || unit > 0xDBFF) {
        *at = escape + 6;
        return unit;
    }
    *at = escape + 12;
    return 0x10000 + ((unit - 0xD800) << 10) + (escape_unit(escape + 8) - 0xDC00);
}

/* Decodes until the text ends or `room` bytes are written; an escape may add 3 more. */
static uint32_t decode_up_to(char *out, size_t room, elicit_text raw) {
    const char *at = raw.ptr;
    const char *const end = raw.ptr + raw.len;
    uint32_t length = 0;
    while (at < end && length < room) {
        if (*at == '\\') {
            length += utf8_encode(out + length, elicit_string_unescape(&at));
        } else {
            out[length++] = *at++;
        }
    }
    return length;
}

uint32_t elicit_string_decode(char *out, elicit_text raw) {
    return decode_up_to(out, raw.len, raw);
}

elicit_text elicit_string_word(char room[WORD_ROOM], elicit_text raw) {
    const uint32_t length = decode_up_to(room, WORD_ROOM - 4, raw);
    room[length] = '"';
    return (elicit_text){room, length};
}

span elicit_string_span(elicit_text text, uint32_t offset) {
    if (offset < text.len && text.ptr[offset] == '"') {
        for (size_t at = (size_t)offset + 1; at < text.len; at += text.ptr[at] == '\\' ? 2 : 1) {
            if (text.ptr[at] == '"') {
                return (span){offset, (uint32_t)(at + 1 - offset)};
            }
        }
    }
    return (span){offset, 0};
}
