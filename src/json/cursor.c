#include "json/cursor.h"

void elicit_json_seek(json_cursor *cursor, json_place place) {
    if (!json_stopped(cursor)) {
        cursor->next = cursor->at == place.at ? cursor->next : cursor->stop;
        cursor->at = place.at;
        cursor->levels_left = place.levels_left;
    }
}

/* Steps past the comma before the next item, or past the closing bracket. */
static HOT_INLINE bool json_more(json_cursor *cursor, char opening, char closing) {
    const uint32_t at = json_ahead(cursor);
    if (LIKELY(at < cursor->length)) {
        const char byte = cursor->text[at];
        if (byte == closing) {
            cursor->at = at + 1;
            cursor->levels_left++;
            return false;
        }
        /* No value ends in an opening bracket, so this is the first item. */
        if (cursor->text[cursor->at - 1] == opening) {
            return true;
        }
        if (LIKELY(byte == ',')) {
            cursor->at = at + 1;
            return true;
        }
    }
    elicit_json_unexpected(cursor,
                           closing == '}' ? JSON_NO_COMMA_OR_BRACE : JSON_NO_COMMA_OR_BRACKET);
    return false;
}

bool elicit_json_member(json_cursor *cursor, json_token *key) {
    *key = (json_token){{0, 0}, 0, JSON_NONE, false};
    if (!json_more(cursor, '{', '}')) {
        return false;
    }
    *key = json_at_plain_string(cursor) ? json_take_plain_string(cursor)
                                        : elicit_json_slow_key(cursor);
    if (LIKELY(json_take(cursor, ':'))) {
        return true;
    }
    elicit_json_unexpected(cursor, JSON_NO_COLON);
    return false;
}

bool elicit_json_element(json_cursor *cursor) {
    return json_more(cursor, '[', ']');
}

span elicit_json_skip_container(json_cursor *cursor, uint32_t opening) {
    /* A bit for each open level: whether it is an object. */
    uint32_t objects[ELICIT_MAX_DEPTH / 32] = {cursor->text[opening] == '{'};
    for (uint32_t open = 1; open != 0;) {
        json_token token;
        const bool in_object = (objects[(open - 1) / 32] >> (open - 1) % 32 & 1) != 0;
        if (!(in_object ? elicit_json_member(cursor, &token) : elicit_json_element(cursor))) {
            open--;
            continue;
        }
        token = json_value(cursor);
        if (token.kind >= JSON_ARRAY) {
            objects[open / 32] &= ~(UINT32_C(1) << open % 32);
            objects[open / 32] |= (uint32_t)(token.kind == JSON_OBJECT) << open % 32;
            open++;
        }
    }
    return (span){opening, cursor->at - opening};
}

json_token elicit_json_whole_value(json_cursor *cursor) {
    json_token value = json_value(cursor);
    value.at = json_skip(cursor, value);
    return value;
}
