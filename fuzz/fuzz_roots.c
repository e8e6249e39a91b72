/* A file URI and then roots, one a line. The library resolves paths backwards with no memory; it
 * agrees with the plain way, which decodes them and keeps a stack of segments. */
#include "support/harness.h"

#include <elicit/message.h>

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static bool starts_with(elicit_text text, const char *lower_case) {
    size_t i = 0;
    while (i < text.len && lower_case[i] != '\0' &&
           tolower((unsigned char)text.ptr[i]) == lower_case[i]) {
        i++;
    }
    return lower_case[i] == '\0';
}

/* The byte that the text at `*at` stands for; 0 for one that puts a URI outside every root. */
static char next_byte(elicit_text uri, size_t *at) {
    const char byte = uri.ptr[(*at)++];
    if (byte != '%') {
        const bool refused = (unsigned char)byte < ' ' || strchr("?#\\", byte) != NULL ||
                             (byte == ' ' && *at == uri.len);
        return (char)(refused ? 0 : byte);
    }
    if (uri.len - *at < 2 || !isxdigit((unsigned char)uri.ptr[*at]) ||
        !isxdigit((unsigned char)uri.ptr[*at + 1])) {
        return 0;
    }
    const long value = strtol((const char[]){uri.ptr[*at], uri.ptr[*at + 1], 0}, NULL, 16);
    *at += 2;
    return (char)(value == '/' || value == '\\' ? 0 : value);
}

/* `path` ends in a slash, after a segment that starts at `start`. */
static void resolve_last_segment(text_builder *path, size_t start, size_t top) {
    const elicit_text segment = {path->bytes + start, path->length - start};
    const bool is_parent = same_text(segment, elicit_string("../"));
    if (is_parent || same_text(segment, elicit_string("./")) || segment.len == 1) {
        path->length = start;
    }
    if (is_parent && start != top) {
        do {
            path->length--;
        } while (path->bytes[path->length - 1] != '/');
    }
}

/* The host and the resolved segments, each with a slash after it; empty if the URI is refused. */
static elicit_text canonical(elicit_text uri) {
    const size_t host = sizeof "file://" - 1;
    text_builder path = {0};
    size_t at = host;
    bool valid = starts_with(uri, "file://");
    while (valid && at < uri.len) {
        valid = next_byte(uri, &at) != 0;
    }
    if (!valid || memchr(uri.ptr + host, '/', uri.len - host) == NULL) {
        return elicit_string("");
    }
    at = starts_with(uri, "file://localhost/") ? sizeof "file://localhost" - 1 : host;
    do {
        builder_add_byte(&path, (char)tolower((unsigned char)uri.ptr[at]));
    } while (uri.ptr[at++] != '/');
    for (const size_t top = path.length; at < uri.len; at++) {
        const size_t start = path.length;
        while (at < uri.len && uri.ptr[at] != '/') {
            builder_add_byte(&path, next_byte(uri, &at));
        }
        builder_add_byte(&path, '/');
        resolve_last_segment(&path, start, top);
    }
    return builder_text(&path);
}

static elicit_text take_line(elicit_text *rest) {
    const char *const end = rest->len != 0 ? memchr(rest->ptr, '\n', rest->len) : NULL;
    const elicit_text line = {rest->ptr, end != NULL ? (size_t)(end - rest->ptr) : rest->len};
    *rest = end != NULL ? (elicit_text){end + 1, rest->len - line.len - 1} : (elicit_text){NULL, 0};
    return copy_text(line);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    elicit_text rest = {(const char *)data, size};
    const elicit_text uri = take_line(&rest);
    const elicit_text file = canonical(uri);
    elicit_root roots[4];
    size_t count = 0;
    bool inside = false;
    for (; rest.len != 0 && count < LENGTH_OF(roots); count++) {
        roots[count] = (elicit_root){.uri = take_line(&rest)};
        const elicit_text root = canonical(roots[count].uri);
        inside |=
            root.len != 0 && root.len <= file.len && memcmp(root.ptr, file.ptr, root.len) == 0;
    }
    REQUIRE(elicit_in_roots(roots, count, uri) == inside);
    REQUIRE(elicit_in_roots(&(elicit_root){.uri = uri}, 1, uri) == (file.len != 0));
    free_allocations();
    return 0;
}
