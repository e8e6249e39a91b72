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

/* Moves to the first value that reaches `offset`. */
static void path_find(pointer_walk *walk, uint32_t offset) {
    json_cursor *const cursor = &walk->cursor;
    while (!json_stopped(cursor)) {
        if (walk->after_value) {
            if (walk->depth == 0 || (walk->after_scalar && cursor->at > offset)) {
                return;
            }
            while (walk->depth != 0 && !path_advance(cursor, &walk->path[walk->depth - 1])) {
                walk->depth--;
            }
            walk->after_value = walk->depth == 0;
            walk->next_value = json_ahead(cursor);
        } else if (walk->next_value < offset) {
            const json_token value = elicit_json_slow_value(cursor);
            walk->after_value = true;
            walk->after_scalar = value.kind < JSON_ARRAY;
            if (!walk->after_scalar) {
                walk->path[walk->depth++] = (path_step){0, value.kind == JSON_OBJECT};
            }
        } else {
            return;
        }
    }
}

/* `at` is just inside a string that the cursor has checked. */
static void write_pointer_key(writer *out, const char *at, size_t most) {
    while (*at != '"' && out->length < most) {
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

void elicit_pointer_walk_open(pointer_walk *walk, elicit_text document) {
    walk->document = document.len <= ELICIT_MAX_BYTES ? document : TEXT_OF("");
    json_open(&walk->cursor, walk->document, ELICIT_MAX_DEPTH, &walk->batch);
    walk->depth = walk->offset = 0;
    walk->next_value = json_ahead(&walk->cursor);
    walk->after_value = walk->after_scalar = false;
}

void elicit_write_next_pointer(writer *out, pointer_walk *walk, uint32_t offset, size_t most) {
    if (offset < walk->offset) {
        elicit_pointer_walk_open(walk, walk->document);
    }
    walk->offset = offset;
    path_find(walk, offset);
    for (uint32_t i = 0; i < walk->depth && !json_stopped(&walk->cursor); i++) {
        const path_step step = walk->path[i];
        elicit_write_byte(out, '/');
        if (step.in_object) {
            write_pointer_key(out, walk->document.ptr + step.item + 1, most);
        } else {
            elicit_write_unsigned(out, step.item - 1);
        }
    }
}

NOINLINE void elicit_write_pointer(writer *out, elicit_text document, uint32_t offset) {
    pointer_walk walk;
    elicit_pointer_walk_open(&walk, document);
    elicit_write_next_pointer(out, &walk, offset, SIZE_MAX);
}
