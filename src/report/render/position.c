/* Turns a byte offset into a line and column, or a JSON Pointer. */
#include "report/render/render.h"
#include "json/cursor.h"
#include "json/string.h"
#include "json/utf8.h"

elicit_status elicit_locate(size_t *line, size_t *column, elicit_text document, size_t offset) {
    if (line == NULL || column == NULL || !text_is_usable(document) || offset > document.len) {
        return ELICIT_BAD_ARGUMENT;
    }
    size_t lines = 1;
    size_t line_start = 0;
    for (size_t at = 0; at < offset; at++) {
        const char byte = document.ptr[at];
        if (byte == '\n' ||
            (byte == '\r' && (at + 1 == document.len || document.ptr[at + 1] != '\n'))) {
            lines++;
            line_start = at + 1;
        }
    }
    size_t columns = 1;
    for (size_t at = line_start; at < offset; columns++) {
        elicit_utf8_next(document, &at);
    }
    *line = lines;
    *column = columns;
    return ELICIT_OK;
}

/* One level of the way down to an offset. */
typedef struct path_step {
    uint32_t item; /* The offset of a member's key, or the count of elements begun */
    bool in_object;
} path_step;

/* Reads on to the next item of the innermost container, or past its end. */
static bool path_advance(json_cursor *cursor, path_step *step) {
    json_token key;
    if (!step->in_object) {
        step->item++;
        return elicit_json_element(cursor);
    }
    if (!elicit_json_member(cursor, &key)) {
        return false;
    }
    step->item = key.at.offset;
    return true;
}

/* Gives the number of steps to the first value that reaches `offset`; 0 if an error comes first. */
static uint32_t path_find(path_step *path, json_cursor *cursor, uint32_t offset) {
    uint32_t depth = 0;
    while (!json_stopped(cursor) && json_ahead(cursor) < offset) {
        const json_token value = elicit_json_slow_value(cursor);
        if (value.kind >= JSON_ARRAY) {
            path[depth++] = (path_step){0, value.kind == JSON_OBJECT};
        } else if (cursor->at > offset) {
            break;
        }
        while (depth != 0 && !path_advance(cursor, &path[depth - 1])) {
            depth--;
        }
        if (depth == 0) {
            break;
        }
    }
    return json_stopped(cursor) ? 0 : depth;
}

static void write_pointer_key(writer *out, elicit_text raw) {
    for (const char *at = raw.ptr; at < raw.ptr + raw.len;) {
        char bytes[4] = {*at};
        uint32_t length = 1;
        if (*at == '\\') {
            length = utf8_encode(bytes, elicit_string_unescape(&at));
        } else {
            at++;
        }
        if (bytes[0] == '~' || bytes[0] == '/') {
            elicit_write_raw(out, bytes[0] == '~' ? "~0" : "~1");
        } else {
            elicit_write_text(out, (elicit_text){bytes, length});
        }
    }
}

void elicit_write_pointer(writer *out, elicit_text document, uint32_t offset) {
    json_batch batch;
    path_step path[ELICIT_MAX_DEPTH];
    if (document.len > ELICIT_MAX_BYTES) {
        return;
    }
    json_cursor cursor;
    json_open(&cursor, document, ELICIT_MAX_DEPTH, &batch);
    const uint32_t depth = path_find(path, &cursor, offset);
    for (uint32_t i = 0; i < depth; i++) {
        elicit_write_byte(out, '/');
        if (path[i].in_object) {
            const span key = elicit_string_span(document, path[i].item);
            write_pointer_key(out, span_text(document.ptr, json_inside(key)));
        } else {
            elicit_write_unsigned(out, path[i].item - 1);
        }
    }
}
