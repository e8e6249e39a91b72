/* The prescan: a look over a window of text, which tells jsmn where to stop.
 *
 * A string is plain if it is all printable ASCII and has no backslash. It then needs no check at
 * all, and its quotes can be paired by counting. The prescan ends before the first string that is
 * not plain. With vectors, it also finds the plain strings and the indentation that bypass jsmn's
 * byte loop. */
#ifndef ELICIT_JSON_PRESCAN_H
#define ELICIT_JSON_PRESCAN_H

#include "json/string.h"
#include "json/tokens.h"

enum {
    LONG_STRING = 8, /* From this many bytes, a string bypasses jsmn's byte loop */
    LONG_INDENT = 4, /* The same for spaces, in a block that has a line end */
    PRESCAN_BLOCK = 64,
#ifdef ELICIT_VECTORS
    PRESCAN_BYPASSES = true,
    /* A block holds so many runs of spaces, the end of a string and the start of another. */
    PRESCAN_STOPS =
        JSON_WINDOW / PRESCAN_BLOCK * ((PRESCAN_BLOCK + 1) / (LONG_INDENT + 1) * 2 + 2) + 2
#else
    PRESCAN_BYPASSES = false,
    PRESCAN_STOPS = 2
#endif
};

typedef struct prescan {
    /* Pairs of offsets: the first and the last byte of each string or run of spaces that bypasses
     * jsmn; and then the end of the prescan, which is never inside a string, and 0. */
    uint32_t stops[PRESCAN_STOPS];
    uint32_t needs_scan; /* 0, or just past the end if a string that is not plain starts there */
} prescan;

/* Prescans the window at `start`, which is outside any string. It may read before `start`. */
typedef void prescanner(prescan *out, const char *text, uint32_t start, uint32_t length);

/* Each needs a `length` of at least one of its vectors. */
#ifdef ELICIT_VECTORS
prescanner elicit_prescan_16;
#endif
#ifdef ELICIT_AVX2
prescanner elicit_prescan_avx2;
#endif

static inline uint32_t prescan_window_end(uint32_t start, uint32_t length) {
    return length - start > JSON_WINDOW ? start + JSON_WINDOW : length;
}

static inline void prescan_bytes(prescan *out, const char *text, uint32_t start, uint32_t length) {
    const uint32_t end = prescan_window_end(start, length);
    uint32_t opening = end; /* Of the open string, if there is one */
    uint32_t at = start;
    for (; at < end; at++) {
        if (text[at] == '"') {
            opening = opening == end ? at : end;
        } else if (opening != end && (!ascii_is_printable(text[at]) || text[at] == '\\')) {
            break;
        }
    }
    out->stops[0] = opening;
    out->stops[1] = 0;
    out->needs_scan = at < end ? opening + 1 : 0;
}

/* The best one for this processor and this text. */
static HOT_INLINE void prescan_window(prescan *out, const char *text, uint32_t start,
                                      uint32_t length) {
#ifdef ELICIT_AVX2
    if (LIKELY(length >= 32 && cpu_has_avx2())) {
        elicit_prescan_avx2(out, text, start, length);
        return;
    }
#endif
#ifdef ELICIT_VECTORS
    if (LIKELY(length >= 16)) {
        elicit_prescan_16(out, text, start, length);
        return;
    }
#endif
    prescan_bytes(out, text, start, length);
}

#endif
