/* Whether a file URI or a path lies inside a root. Read from its end, a path resolves its dot
 * segments with a counter in place of a stack, so this needs no arena. */
#include <elicit/message.h>

#include "message/url.h"

/* The URI is resolved once, and its first segments are kept to compare the roots with. Each root
 * that is deeper than those costs another pass over the URI, so only a few of them are tried. */
enum {
    KEPT_SEGMENTS = 64,
    MOST_DEEP_ROOTS = 16
};

typedef struct file_place {
    elicit_text host; /* Empty for this machine */
    elicit_text path;
    size_t depth; /* Segments, once resolved */
    /* As in file://C:/a or file:///./C:/a, which only some parsers read as file:///C:/a. It matches
     * only a root whose drive is misplaced too. */
    bool misplaced_drive;
} file_place;

typedef struct path_walk {
    elicit_text left;
    size_t parents; /* The ".." segments that have not removed a segment yet */
    bool ambiguous; /* One has removed a segment that URL and path parsers treat differently */
} path_walk;

static bool same_when_decoded(elicit_text a, elicit_text b, bool any_case) {
    size_t in_a = 0;
    size_t in_b = 0;
    while (in_a < a.len && in_b < b.len) {
        const char first = (char)url_next_byte(a, &in_a);
        const char second = (char)url_next_byte(b, &in_b);
        if (any_case ? ascii_fold(first) != ascii_fold(second) : first != second) {
            return false;
        }
    }
    return in_a == a.len && in_b == b.len;
}

static bool is_parent_segment(elicit_text segment) {
    return same_when_decoded(segment, TEXT_OF(".."), false);
}

static bool is_current_segment(elicit_text segment) {
    return same_when_decoded(segment, TEXT_OF("."), false);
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

/* Cuts the last segment that survives resolving off the path; false if none is left.
 *
 * In "a//..", a URL parser removes the empty segment and a path parser removes "a". In "C:/..", a
 * URL parser and Windows keep the drive, and POSIX removes it. */
static bool take_last_segment(path_walk *walk, elicit_text *segment) {
    elicit_text *const path = &walk->left;
    while (path->len != 0) {
        const size_t end = path->len;
        do {
            path->len--;
        } while (path->ptr[path->len] != '/');
        *segment = (elicit_text){path->ptr + path->len + 1, end - path->len - 1};
        if (is_parent_segment(*segment)) {
            walk->parents++;
        } else if (is_current_segment(*segment)) {
            continue;
        } else if (walk->parents != 0) {
            walk->parents--;
            walk->ambiguous |= segment->len == 0 || elicit_url_after_drive(NULL, *segment) != '\0';
        } else if (segment->len != 0) {
            return true;
        }
    }
    return false;
}

/* Cuts the first segment that is not empty off the path; false if it is a dot segment. */
static bool take_first_name(elicit_text *path) {
    while (path->len != 0 && path->ptr[0] == '/') {
        *path = url_after(*path, 1);
    }
    const elicit_text segment = {path->ptr, url_length_until(*path, TEXT_OF("/"))};
    *path = url_after(*path, segment.len);
    return !is_parent_segment(segment) && !is_current_segment(segment);
}

/* Windows resolves no dot segment in or above a share: the first segment after a host, or the first
 * two of file:////host/share (RFC 8089 section E.3). */
static bool stays_in_share(const file_place *place) {
    const bool has_host = place->host.len != 0;
    if (!has_host && (place->path.len < 2 || place->path.ptr[1] != '/')) {
        return true;
    }
    path_walk walk = {.left = place->path};
    if (!take_first_name(&walk.left) || (!has_host && !take_first_name(&walk.left))) {
        return false;
    }
    for (elicit_text segment; take_last_segment(&walk, &segment);) {
    }
    return walk.parents == 0;
}

/* The letter of a segment that is a drive and no more, in lower case; otherwise 0. */
static char drive_letter(elicit_text segment) {
    elicit_text rest = {0};
    const char letter = elicit_url_after_drive(&rest, segment);
    return (char)(rest.len == 0 ? letter : '\0');
}

static bool read_file_place(file_place *out, elicit_text uri) {
    *out = (file_place){0};
    /* "file://" alone is what an empty variable leaves, and must not stand for the whole disk. */
    if (!text_is_usable(uri) || !elicit_split_file_uri(&out->host, &out->path, uri) ||
        out->path.len == 0 || !reads_one_way(uri)) {
        return false;
    }
    out->misplaced_drive = drive_letter(out->host) != '\0';
    if (out->misplaced_drive) {
        out->path = (elicit_text){out->host.ptr - 1, 1 + out->host.len + out->path.len};
    }
    /* RFC 8089 section 2 */
    if (out->misplaced_drive || same_when_decoded(out->host, TEXT_OF("localhost"), true)) {
        out->host.len = 0;
    }
    path_walk walk = {.left = out->path};
    elicit_text first = {0};
    for (elicit_text segment; take_last_segment(&walk, &segment); out->depth++) {
        first = segment;
    }
    out->misplaced_drive |=
        out->host.len == 0 && drive_letter(first) != '\0' && first.ptr != out->path.ptr + 1;
    return !walk.ambiguous && stays_in_share(out);
}

static void keep_first_segments(elicit_text *kept, const file_place *file) {
    path_walk walk = {.left = file->path};
    elicit_text segment;
    for (size_t depth = file->depth; take_last_segment(&walk, &segment); depth--) {
        if (depth <= KEPT_SEGMENTS) {
            kept[depth - 1] = segment;
        }
    }
}

static bool same_segment(elicit_text a, elicit_text b, bool may_be_drive) {
    return same_when_decoded(a, b, false) ||
           (may_be_drive && drive_letter(a) != '\0' && drive_letter(a) == drive_letter(b));
}

static bool lies_within(const file_place *file, const elicit_text *kept, const file_place *root) {
    if (!same_when_decoded(file->host, root->host, true) || file->depth < root->depth ||
        (file->misplaced_drive && !root->misplaced_drive)) {
        return false;
    }
    path_walk file_walk = {.left = file->path};
    path_walk root_walk = {.left = root->path};
    elicit_text ours = {0};
    elicit_text theirs = {0};
    for (size_t depth = root->depth > KEPT_SEGMENTS ? file->depth : root->depth; depth != 0;
         depth--) {
        if (depth > KEPT_SEGMENTS) {
            take_last_segment(&file_walk, &ours);
        } else {
            ours = kept[depth - 1];
        }
        if (depth <= root->depth && take_last_segment(&root_walk, &theirs) &&
            !same_segment(ours, theirs, depth == 1 && file->host.len == 0)) {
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
    elicit_text kept[KEPT_SEGMENTS] = {0};
    keep_first_segments(kept, &file);
    size_t deep_roots = 0;
    for (size_t i = 0; i < count; i++) {
        file_place root;
        if (read_file_place(&root, roots[i].uri) &&
            (root.depth <= KEPT_SEGMENTS || ++deep_roots <= MOST_DEEP_ROOTS) &&
            lies_within(&file, kept, &root)) {
            return true;
        }
    }
    return false;
}

/* ---- Paths ---- */

/* An absolute path of POSIX or Windows, in which no byte is an escape. */
typedef struct native_path {
    elicit_text host;     /* Of a Windows share; empty for this machine */
    elicit_text segments; /* Slashes and backslashes part them */
} native_path;

static bool take_path_prefix(elicit_text *path, elicit_text prefix) {
    const bool has_prefix =
        path->len >= prefix.len && bytes_equal(path->ptr, prefix.ptr, prefix.len);
    *path = url_after(*path, has_prefix ? prefix.len : 0);
    return has_prefix;
}

/* Cuts the first segment that is neither empty nor "." off the path. It is empty if none is left.
 */
static elicit_text take_native_segment(elicit_text *path) {
    while (path->len != 0) {
        const elicit_text segment = {path->ptr, url_length_until(*path, TEXT_OF("/\\"))};
        *path = url_after(*path, segment.len + (segment.len < path->len));
        if (segment.len != 0 && !text_equal(segment, TEXT_OF("."))) {
            return segment;
        }
    }
    return *path;
}

/* Windows drops the dots and spaces at the end of a name, so ".. " leads up as ".." does. */
static bool may_lead_up(elicit_text segment, bool is_windows) {
    size_t length = 2;
    while (is_windows && length < segment.len &&
           (segment.ptr[length] == '.' || segment.ptr[length] == ' ')) {
        length++;
    }
    return length == segment.len && bytes_equal(segment.ptr, "..", 2);
}

static bool read_native_path(native_path *out, elicit_text path) {
    if (path.ptr == NULL || path.len == 0 || text_find(path, '\0') != NULL) {
        return false;
    }
    const bool is_windows = path.ptr[0] != '/';
    *out = (native_path){0};
    if (take_path_prefix(&path, TEXT_OF("\\\\?\\UNC\\")) ||
        (!take_path_prefix(&path, TEXT_OF("\\\\?\\")) &&
         take_path_prefix(&path, TEXT_OF("\\\\")))) {
        out->host = (elicit_text){path.ptr, url_length_until(path, TEXT_OF("/\\"))};
        path = url_after(path, out->host.len);
        if (out->host.len == 0) {
            return false;
        }
    } else if (is_windows ? url_length_until(path, TEXT_OF("/\\")) != 2 || path.len == 2 ||
                                path.ptr[1] != ':' || !ascii_is_lower(ascii_fold(path.ptr[0]))
                          : text_find(path, '\\') != NULL || (path.len > 1 && path.ptr[1] == '/')) {
        /* It is relative, or it is another place on Windows than on POSIX. */
        return false;
    }
    out->segments = path;
    while (path.len != 0) {
        if (may_lead_up(take_native_segment(&path), is_windows)) {
            return false;
        }
    }
    return true;
}

static bool decodes_to_name(elicit_text encoded, elicit_text name, bool any_case) {
    size_t at = 0;
    size_t count = 0;
    for (; at < encoded.len && count < name.len; count++) {
        const char byte = (char)url_next_byte(encoded, &at);
        if (any_case ? ascii_fold(byte) != ascii_fold(name.ptr[count]) : byte != name.ptr[count]) {
            return false;
        }
    }
    return at == encoded.len && count == name.len;
}

/* The first segments of the path are in `kept`, and the root is no deeper than those. */
static bool path_lies_within(const native_path *path, const elicit_text *kept,
                             const file_place *root) {
    path_walk walk = {.left = root->path};
    elicit_text theirs;
    for (size_t depth = root->depth; take_last_segment(&walk, &theirs); depth--) {
        const bool is_drive = depth == 1 && root->host.len == 0 && drive_letter(theirs) != '\0';
        if (!decodes_to_name(theirs, kept[depth - 1], is_drive)) {
            return false;
        }
    }
    return decodes_to_name(root->host, path->host, true);
}

bool elicit_path_in_roots(const elicit_root *roots, size_t count, elicit_text path) {
    native_path native;
    if (roots == NULL || !read_native_path(&native, path)) {
        return false;
    }
    elicit_text kept[KEPT_SEGMENTS];
    for (size_t i = 0; i < KEPT_SEGMENTS; i++) {
        kept[i] = take_native_segment(&native.segments);
    }
    for (size_t i = 0; i < count; i++) {
        file_place root;
        if (read_file_place(&root, roots[i].uri) && root.depth <= KEPT_SEGMENTS &&
            path_lies_within(&native, kept, &root)) {
            return true;
        }
    }
    return false;
}
