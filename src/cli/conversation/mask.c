#include "mask.h"

#include <elicit/elicit.h>

#include <ctype.h>
#include <string.h>

enum {
    ESCAPE_BYTES = sizeof "\\ud800" - 1
};

/* `second_digits` are those of the high or of the low surrogates. */
static bool is_surrogate(const char *at, const char *end, const char *second_digits) {
    return end - at >= ESCAPE_BYTES && at[0] == '\\' && at[1] == 'u' &&
           (at[2] == 'd' || at[2] == 'D') && at[3] != '\0' &&
           strchr(second_digits, at[3]) != NULL && isxdigit((unsigned char)at[4]) &&
           isxdigit((unsigned char)at[5]);
}

/* Gives the end of the string whose contents start at `at`. */
static char *mask_string(char *at, const char *end) {
    static const char high[] = "89abAB";
    static const char low[] = "cdefCDEF";
    static const char replacement[ESCAPE_BYTES] = {'\\', 'u', 'f', 'f', 'f', 'd'};
    while (at < end && *at != '"') {
        if (is_surrogate(at, end, high) && is_surrogate(at + ESCAPE_BYTES, end, low)) {
            at += ESCAPE_BYTES;
        } else if (is_surrogate(at, end, high) || is_surrogate(at, end, low)) {
            memcpy(at, replacement, sizeof replacement);
        }
        at += *at == '\\' && end - at > 1 ? 2 : 1;
    }
    return at < end ? at + 1 : at;
}

void cli_mask(char *json, size_t length) {
    const char *const end = json + length;
    char *too_deep = json;
    size_t depth = 0;
    for (char *at = json; at < end;) {
        const char byte = *at++;
        if (byte == '"') {
            at = mask_string(at, end);
        } else if ((byte == '[' || byte == '{') && depth++ == ELICIT_MAX_DEPTH) {
            too_deep = at - 1;
        } else if ((byte == ']' || byte == '}') && depth > 0 && --depth == ELICIT_MAX_DEPTH) {
            memset(too_deep, ' ', (size_t)(at - too_deep));
            *too_deep = '0';
        }
    }
}
