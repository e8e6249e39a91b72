#include "lines.h"

#include <string.h>

enum {
    MOST_KEPT_BYTES = 1024 * 1024
};

bool cli_take_line(cli_buffer *line, elicit_text *bytes) {
    if (bytes->len == 0) {
        return false;
    }
    const char *const end = memchr(bytes->ptr, '\n', bytes->len);
    const size_t length = end != NULL ? (size_t)(end - bytes->ptr) : bytes->len;
    const size_t room = (size_t)ELICIT_MAX_BYTES + 1 - line->length;
    const size_t taken = length + (end != NULL);
    cli_buffer_add(line, (elicit_text){bytes->ptr, length < room ? length : room});
    *bytes = (elicit_text){bytes->ptr + taken, bytes->len - taken};
    return end != NULL;
}

bool cli_is_blank(elicit_text line) {
    for (size_t i = 0; i < line.len; i++) {
        if (line.ptr[i] != ' ' && line.ptr[i] != '\t' && line.ptr[i] != '\r') {
            return false;
        }
    }
    return true;
}

void cli_clear_line(cli_buffer *line) {
    line->length = 0;
    if (line->capacity > MOST_KEPT_BYTES) {
        cli_buffer_free(line);
    }
}
