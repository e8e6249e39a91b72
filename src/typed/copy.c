/* Copies a value's text for code that needs a terminated string. */
#include <elicit/form.h>

#include "json/writer.h"

elicit_status elicit_value_string(const elicit_value *value, char *buffer, size_t size,
                                  size_t *needed) {
    writer out;
    if (!elicit_writer_open(&out, buffer, size, needed) || value == NULL ||
        !text_is_usable(value->text)) {
        return ELICIT_BAD_ARGUMENT;
    }
    const elicit_text text = value->text;
    const bool has_text = value->kind == ELICIT_VALUE_TEXT ||
                          (value->kind != ELICIT_VALUE_ABSENT && text.ptr != NULL);
    if (!has_text || (text.len != 0 && memchr(text.ptr, '\0', text.len) != NULL)) {
        return ELICIT_INVALID;
    }
    elicit_write_text(&out, text);
    /* As with JSON, a part of the text could be mistaken for all of it. */
    return elicit_writer_close_json(&out);
}
