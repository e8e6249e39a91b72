#include "json/string.h"

#include "json/simd/vector.h"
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
    const bool valid = cpu_has_avx2() ? elicit_string_scan_avx2(out, text, length, start)
                                      : elicit_string_scan_sse2(out, text, length, start);
#elif defined(ELICIT_SSE2)
    const bool valid = elicit_string_scan_sse2(out, text, length, start);
#elif defined(ELICIT_NEON)
    const bool valid = elicit_string_scan_neon(out, text, length, start);
#else
    const bool valid = false;
#endif
    return valid ? JSON_OK : elicit_string_scan_portable(out, text, length, start);
}

static HOT_INLINE uint32_t unescape(const char **at) {
    static const char controls[32] = {['b' % 32] = '\b',
                                      ['f' % 32] = '\f',
                                      ['n' % 32] = '\n',
                                      ['r' % 32] = '\r',
                                      ['t' % 32] = '\t'};
    const char *const escape = *at;
    const unsigned char letter = (unsigned char)escape[1];
    if (letter != 'u') {
        *at = escape + 2;
        return letter >= 'a' ? (unsigned char)controls[letter % 32] : letter;
    }
    const uint32_t unit = escape_unit(escape + 2);
    if (unit < 0xD800 || unit > 0xDBFF) {
        *at = escape + 6;
        return unit;
    }
    *at = escape + 12;
    return 0x10000 + ((unit - 0xD800) << 10) + (escape_unit(escape + 8) - 0xDC00);
}

uint32_t elicit_string_unescape(const char **at) {
    return unescape(at);
}

/* Copies up to the next escape, and gives how many bytes. It may write as many as are left. */
static HOT_INLINE size_t copy_run(char *out, const char *at, size_t left) {
    size_t run = 0;
#ifdef ELICIT_VECTORS
    for (; left - run >= VECTOR_BLOCK; run += VECTOR_BLOCK) {
        const uint64_t escapes = vector_test_block(at + run, vector_backslashes);
        COPY_WORD(out + run, at + run, VECTOR_BLOCK);
        if (escapes != 0) {
            return run + lowest_bit(escapes);
        }
    }
#endif
    for (; run < left && at[run] != '\\'; run++) {
        out[run] = at[run];
    }
    return run;
}

/* Decodes all but the last blocks of a long string. A processor cannot predict which blocks have an
 * escape, so each block is tested one turn early, and a wrong prediction shows at once. */
static HOT_INLINE void decode_blocks(char **out, const char **from, const char *end) {
#ifdef ELICIT_VECTORS
    enum {
        REACH = 3 * VECTOR_BLOCK /* A turn touches fewer bytes than this */
    };
    const char *at = *from;
    char *next = *out;
    if (end - at < REACH) {
        return;
    }
    uint64_t ahead = vector_test_block(at, vector_backslashes);
    for (const char *block = at; end - block >= REACH; block += VECTOR_BLOCK) {
        uint64_t escapes = ahead;
        ahead = vector_test_block(block + VECTOR_BLOCK, vector_backslashes);
        COPY_WORD(next, at, VECTOR_BLOCK);
        for (; escapes != 0; escapes &= escapes - 1) {
            const char *const escape = block + lowest_bit(escapes);
            if (LIKELY(escape >= at)) { /* Or else it was a part of the last escape */
                next += escape - at;
                at = escape;
                next += utf8_encode(next, unescape(&at));
                COPY_WORD(next, at, VECTOR_BLOCK);
            }
        }
        if (LIKELY(at < block + VECTOR_BLOCK)) {
            next += block + VECTOR_BLOCK - at;
            at = block + VECTOR_BLOCK;
        }
    }
    *from = at;
    *out = next;
#else
    (void)out, (void)from, (void)end;
#endif
}

uint32_t elicit_string_decode(char *out, elicit_text raw) {
    const char *const end = raw.ptr + raw.len;
    char *next = out;
    const char *at = raw.ptr;
    decode_blocks(&next, &at, end);
    while (at < end) {
        const size_t run = *at != '\\' ? copy_run(next, at, (size_t)(end - at)) : 0;
        next += run;
        at += run;
        if (at < end) {
            next += utf8_encode(next, unescape(&at));
        }
    }
    return (uint32_t)(next - out);
}

elicit_text elicit_string_word(char room[WORD_ROOM], elicit_text raw) {
    uint32_t length = 0;
    for (const char *at = raw.ptr; at < raw.ptr + raw.len && length < WORD_ROOM - 4;) {
        if (*at == '\\') {
            length += utf8_encode(room + length, elicit_string_unescape(&at));
        } else {
            room[length++] = *at++;
        }
    }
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
