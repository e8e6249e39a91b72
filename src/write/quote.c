#include <elicit/write.h>

#include "json/utf8.h"
#include "json/writer.h"

elicit_status elicit_quote(elicit_text text, char *buffer, size_t size, size_t *needed) {
    writer out;
    if (!elicit_writer_open(&out, buffer, size, needed) || !text_is_usable(text)) {
        return ELICIT_BAD_ARGUMENT;
    }
    if (text.len > ELICIT_MAX_BYTES) {
        return ELICIT_LIMIT;
    }
    for (size_t at = 0; at < text.len;) {
        if (elicit_utf8_next(text, &at) == UTF8_INVALID) {
            return ELICIT_BAD_JSON;
        }
    }
    elicit_write_string(&out, text);
    return elicit_writer_close_json(&out);
}
