/* Whether a file URI lies inside a root. Read from its end, a path resolves its dot segments with
 * a counter in place of a stack, so this needs no memory. */
#include <elicit/message.h>

#include "message/url.h"

typedef struct file_place {
    elicit_text host; /* Empty for this machine */
    elicit_text path;
    size_t depth; /* Segments, once resolved */
} file_place;

static bool same_when_decoded(elicit_text a, elicit_text b) {
    size_t in_a = 0;
    size_t in_b = 0;
    while (in_a < a.len && in_b < b.len) {
        if (url_next_byte(a, &in_a) != url_next_byte(b, &in_b)) {
            return false;
        }
    }
    return in_a == a.len && in_b == b.len;
}

static bool same_host(elicit_text a, elicit_text b) {
    for (size_t i = 0; a.len == b.len && i < a.len; i++) {
        if (ascii_fold(a.ptr[i]) != ascii_fold(b.ptr[i])) {
            return false;
        }
    }
    return a.len == b.len;
}

/* Refuses what those who open the file may read differently: URL parsers drop raw controls and a
 * last space, Windows splits at a backslash, and only some take "?" and "#" for part of a name. */
static bool reads_one_way(elicit_text text) {
    for (size_t at = 0; at < text.len;) {
        const bool escaped = text.ptr[at] == '%';
        const int byte = url_next_byte(text, &at);
        const bool refused = escaped ? byte == '/' : byte < ' ' || byte == '?' || byte == '#';
        if (refused || byte <= 0 || byte == '\\') {
            return false;
        }
    }
    return text.len == 0 || text.ptr[text.len - 1] != ' ';
}

/* Cuts the last segment that survives resolving off the path; false if none is left. */
static bool take_last_segment(elicit_text *path, elicit_text *segment) {
    size_t parents = 0;
    while (path->len != 0) {
        const size_t end = path->len;
        do {
            path->len--;
        } while (path->ptr[path->len] != '/');
        *segment = (elicit_text){path->ptr + path->len + 1, end - path->len - 1};
        if (same_when_decoded(*segment, TEXT_OF(".."))) {
            parents++;
        } else if (segment->len != 0 && !same_when_decoded(*segment, TEXT_OF("."))) {
            if (parents == 0) {
                return true;
            }
            parents--;
        }
    }
    return false;
}

static bool read_file_place(file_place *out, elicit_text uri) {
    elicit_text rest;
    if (!text_is_usable(uri) || !elicit_after_file_scheme(&rest, uri) || !reads_one_way(rest)) {
        return false;
    }
    out->host = (elicit_text){rest.ptr, url_length_until(rest, TEXT_OF("/"))};
    out->path = url_after(rest, out->host.len);
    /* RFC 8089 section 2 */
    if (same_host(out->host, TEXT_OF("localhost"))) {
        out->host.len = 0;
    }
    out->depth = 0;
    elicit_text segment;
    for (elicit_text left = out->path; take_last_segment(&left, &segment);) {
        out->depth++;
    }
    /* "file://" alone is what an empty variable leaves, and must not stand for the whole disk. */
    return out->path.len != 0;
}

static bool lies_within(file_place file, file_place root) {
    elicit_text ours = {0};
    elicit_text theirs = {0};
    if (!same_host(file.host, root.host) || file.depth < root.depth) {
        return false;
    }
    for (; file.depth > root.depth; file.depth--) {
        take_last_segment(&file.path, &ours);
    }
    while (take_last_segment(&file.path, &ours) && take_last_segment(&root.path, &theirs)) {
        if (!same_when_decoded(ours, theirs)) {
            return false;
        }
    }
    return true;
}

bool elicit_in_roots(const elicit_root *roots, size_t count, elicit_text uri) {
    file_place file;
    if (roots == NULL || !read_file_place(&file, uri)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        file_place root;
        if (read_file_place(&root, roots[i].uri) && lies_within(file, root)) {
            return true;
        }
    }
    return false;
}
