/* Stops a cursor at its first error. */
#include "json/cursor.h"

json_token elicit_json_fail(json_cursor *cursor, json_error error, uint32_t offset) {
    if (cursor->error == JSON_OK) {
        cursor->error = error;
        cursor->error_at = offset;
    }
    cursor->at = cursor->length;
    cursor->next = cursor->stop;
    return (json_token){{0, 0}, 0, JSON_NONE, false};
}

json_token elicit_json_unexpected(json_cursor *cursor, json_error error) {
    const uint32_t at = json_ahead(cursor);
    if (at == cursor->length) {
        return elicit_json_fail(cursor, cursor->at == 0 ? JSON_EMPTY : JSON_CUT_SHORT, cursor->at);
    }
    const bool closes = cursor->text[at] == '}' || cursor->text[at] == ']';
    if (closes && cursor->at != 0 && cursor->text[cursor->at - 1] == ',') {
        return elicit_json_fail(cursor, JSON_TRAILING_COMMA, cursor->at - 1);
    }
    return elicit_json_fail(cursor, error, at);
}
