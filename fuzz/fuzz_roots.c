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

static bool starts_with_drive(elicit_text raw) {
    size_t at = 0;
    return raw.len != 0 && isalpha((unsigned char)next_byte(raw, &at)) && at < raw.len &&
           (raw.ptr[at] == '|' || next_byte(raw, &at) == ':');
}

static elicit_text decoded(elicit_text raw) {
    text_builder text = {0};
    for (size_t at = 0; at < raw.len;) {
        builder_add_byte(&text, next_byte(raw, &at));
    }
    return builder_text(&text);
}

static bool is_drive(elicit_text raw) {
    return starts_with_drive(raw) && decoded(raw).len == 2;
}

static bool spells(elicit_text raw, const char *word) {
    const elicit_text text = decoded(raw);
    return text.len == strlen(word) && starts_with(text, word);
}

/* Cuts a slash and the segment after it off the text. */
static elicit_text take_segment(elicit_text *rest) {
    elicit_text segment = {rest->ptr + 1, 0};
    while (segment.len + 1 < rest->len && segment.ptr[segment.len] != '/') {
        segment.len++;
    }
    *rest = (elicit_text){segment.ptr + segment.len, rest->len - segment.len - 1};
    return segment;
}

typedef struct segment_stack {
    elicit_text *segments; /* The empty ones too, as in a URL parser */
    size_t count;
} segment_stack;

/* False if a dot segment is among the `share_names` first names, or a ".." removes one of those, a
 * drive or an empty segment. */
static bool resolve(segment_stack *stack, elicit_text path, size_t share_names) {
    size_t share_end = 0;
    while (path.len != 0) {
        const elicit_text segment = take_segment(&path);
        const bool is_parent = spells(segment, "..");
        if (!is_parent && !spells(segment, ".")) {
            stack->segments[stack->count++] = segment;
            if (share_names != 0 && segment.len != 0) {
                share_names--;
                share_end = stack->count;
            }
        } else if (share_names != 0) {
            return false;
        } else if (is_parent && stack->count != 0) {
            const elicit_text removed = stack->segments[--stack->count];
            if (stack->count < share_end || removed.len == 0 || starts_with_drive(removed)) {
                return false;
            }
        }
    }
    return true;
}

static elicit_text joined(elicit_text host, const segment_stack *stack) {
    text_builder path = {0};
    for (size_t i = 0; i < host.len; i++) {
        builder_add_byte(&path, (char)tolower((unsigned char)host.ptr[i]));
    }
    builder_add_byte(&path, '/');
    for (size_t i = 0; i < stack->count; i++) {
        const elicit_text name = decoded(stack->segments[i]);
        /* A backslash, which no name holds, marks a drive. */
        if (path.length == 1 && is_drive(stack->segments[i])) {
            builder_add_byte(&path, (char)tolower((unsigned char)name.ptr[0]));
            builder_add_byte(&path, '\\');
        } else {
            builder_add(&path, name);
        }
        if (name.len != 0) {
            builder_add_byte(&path, '/');
        }
    }
    return builder_text(&path);
}

typedef struct place {
    elicit_text text; /* The host and the resolved segments, each with a slash; empty if refused */
    bool misplaced_drive;
} place;

static place canonical(elicit_text uri) {
    place result = {elicit_string(""), false};
    bool valid = starts_with(uri, "file:/");
    for (size_t at = 0; valid && at < uri.len;) {
        valid = next_byte(uri, &at) != 0;
    }
    if (!valid) {
        return result;
    }
    elicit_text path = {uri.ptr + strlen("file:"), uri.len - strlen("file:")};
    elicit_text host = elicit_string("");
    if (starts_with(path, "//")) {
        take_segment(&path);
        const elicit_text from_host = path;
        host = take_segment(&path);
        valid = path.len != 0;
        result.misplaced_drive = is_drive(host);
        path = result.misplaced_drive ? from_host : path;
        host.len = result.misplaced_drive || spells(host, "localhost") ? 0 : host.len;
    }
    const size_t names_in_path = starts_with(path, "//") ? 2 : 0;
    segment_stack stack = {calloc(uri.len + 1, sizeof(elicit_text)), 0};
    REQUIRE(stack.segments != NULL);
    if (valid && resolve(&stack, path, host.len != 0 ? 1 : names_in_path)) {
        result.text = joined(decoded(host), &stack);
        size_t first = 0;
        while (first < stack.count && stack.segments[first].len == 0) {
            first++;
        }
        result.misplaced_drive |= host.len == 0 && first < stack.count &&
                                  is_drive(stack.segments[first]) &&
                                  stack.segments[first].ptr != path.ptr + 1;
    }
    free(stack.segments);
    return result;
}

static elicit_text take_line(elicit_text *rest) {
    const char *const end = rest->len != 0 ? memchr(rest->ptr, '\n', rest->len) : NULL;
    const elicit_text line = {rest->ptr, end != NULL ? (size_t)(end - rest->ptr) : rest->len};
    *rest = end != NULL ? (elicit_text){end + 1, rest->len - line.len - 1} : (elicit_text){NULL, 0};
    return copy_text(line);
}

/* Takes the end of the URI as a path. One that is inside must be inside as an encoded URI too. */
static void check_as_path(const elicit_root *roots, size_t count, elicit_text uri) {
    const size_t start = starts_with(uri, "file://") ? strlen("file://") : 0;
    const elicit_text path = copy_text((elicit_text){uri.ptr + start, uri.len - start});
    if (elicit_path_in_roots(roots, count, path) && path.ptr[0] == '/') {
        text_builder encoded = {0};
        builder_add_string(&encoded, "file://");
        for (size_t i = 0; i < path.len; i++) {
            const unsigned char byte = (unsigned char)path.ptr[i];
            const char escape[] = {'%', "0123456789abcdef"[byte / 16],
                                   "0123456789abcdef"[byte % 16]};
            builder_add(&encoded, byte == '/' ? elicit_string("/") : (elicit_text){escape, 3});
        }
        const elicit_text as_uri = builder_text(&encoded);
        REQUIRE(elicit_in_roots(roots, count, as_uri) || canonical(as_uri).misplaced_drive);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    elicit_text rest = {(const char *)data, size};
    const elicit_text uri = take_line(&rest);
    const place file = canonical(uri);
    elicit_root roots[4];
    size_t count = 0;
    bool inside = false;
    for (; rest.len != 0 && count < LENGTH_OF(roots); count++) {
        roots[count] = (elicit_root){.uri = take_line(&rest)};
        const place root = canonical(roots[count].uri);
        inside |= root.text.len != 0 && root.text.len <= file.text.len &&
                  memcmp(root.text.ptr, file.text.ptr, root.text.len) == 0 &&
                  (root.misplaced_drive || !file.misplaced_drive);
    }
    REQUIRE(elicit_in_roots(roots, count, uri) == inside);
    REQUIRE(elicit_in_roots(&(elicit_root){.uri = uri}, 1, uri) == (file.text.len != 0));
    check_as_path(roots, count, uri);
    free_allocations();
    return 0;
}
