/* The URLs of URL mode, and the file URIs of roots. */
#ifndef ELICIT_MESSAGE_URL_H
#define ELICIT_MESSAGE_URL_H

#include "report/context.h"

/* Notes what is wrong or unsafe in a decoded URL, and gives its host. */
elicit_text elicit_check_url(call_context *context, elicit_text url, span at);

/* Notes what is wrong or misleading in the decoded URI of a root. */
void elicit_check_root_uri(call_context *context, elicit_text uri, span at);

/* Splits `file://host/path` or `file:/path`, with the scheme in any case. The path is empty or
 * starts with a slash. False for any other text. */
bool elicit_split_file_uri(elicit_text *host, elicit_text *path, elicit_text uri);

/* If the text starts with a drive (`C:`, `c%3A` or `C|`), gives its letter in lower case, and in
 * `*rest`, unless that is NULL, what follows. Otherwise 0. */
char elicit_url_after_drive(elicit_text *rest, elicit_text text);

/* The byte at `*at`, percent-decoded; it steps past what it read. -1 for a broken escape. */
static inline int url_next_byte(elicit_text text, size_t *at) {
    const char *const next = text.ptr + (*at)++;
    if (*next != '%') {
        return (unsigned char)*next;
    }
    if (text.len - *at < 2 || ascii_hex(next[1]) > 15 || ascii_hex(next[2]) > 15) {
        return -1;
    }
    *at += 2;
    return (int)(ascii_hex(next[1]) << 4 | ascii_hex(next[2]));
}

/* The length of the longest start of `text` that has none of `stops`. */
static inline size_t url_length_until(elicit_text text, elicit_text stops) {
    size_t length = 0;
    while (length < text.len && memchr(stops.ptr, text.ptr[length], stops.len) == NULL) {
        length++;
    }
    return length;
}

static inline elicit_text url_after(elicit_text text, size_t length) {
    return (elicit_text){text.ptr + length, text.len - length};
}

#endif
