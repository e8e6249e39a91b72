/* The strict cursor: walks jsmn's tokens, and checks the bytes between them as it goes, so that a
 * reader sees RFC 8259 and nothing else.
 *
 *     json_token key;
 *     if (json_value(cursor).kind == JSON_OBJECT) {
 *         while (json_member(cursor, &key)) {
 *             json_skip(cursor, json_value(cursor));
 *         }
 *     }
 *     json_finish(cursor);
 *
 * A reader takes exactly one value after each member or element, and reads or skips each container
 * to its end. The first fault stops the cursor: every loop then ends and every value is JSON_NONE,
 * so a reader need look for a fault only before it acts on what it has read. */
#ifndef ELICIT_JSON_CURSOR_H
#define ELICIT_JSON_CURSOR_H

#include "json/json.h"

#include "json/tokens.h"

#include "generated/primitive.h"

typedef struct json_cursor {
    const char *text;
    uint32_t length;
    uint32_t at;          /* Just past the last thing read */
    uint32_t plain_until; /* A string ahead that ends by here needs no scan */
    uint32_t cut_string;  /* The content of the string that jsmn's window ended in, or 0 */
    uint32_t levels_left;
    json_fault fault;
    uint32_t fault_at;
    const jsmntok_t *next;
    const jsmntok_t *stop;
    jsmntok_t *batch; /* Room for JSON_BATCH tokens */
} json_cursor;

/* A place to come back to, before a value or after one. */
typedef struct json_place {
    uint32_t at;
    uint32_t levels_left;
} json_place;

/* `text.len` is at most ELICIT_MAX_BYTES, and `max_depth` at most ELICIT_MAX_DEPTH. */
static inline json_cursor json_open(elicit_text text, uint32_t max_depth, jsmntok_t *batch) {
    return (json_cursor){
        .text = text.ptr, .length = (uint32_t)text.len, .levels_left = max_depth, .batch = batch};
}

/* Stops the cursor, unless it has stopped already, and gives a token of kind JSON_NONE. */
COLD json_token elicit_json_fail(json_cursor *cursor, json_fault fault, uint32_t offset);

/* The same, where what follows the cursor is not what the grammar calls for. */
COLD json_token elicit_json_unexpected(json_cursor *cursor, json_fault fault);

/* Has jsmn tokenize the next stretch of text; false if it gave no token. */
bool elicit_json_refill(json_cursor *cursor);

/* The cases that the inline functions below leave out. */
json_token elicit_json_slow_value(json_cursor *cursor);
json_token elicit_json_slow_key(json_cursor *cursor);
COLD json_token elicit_json_odd_primitive(json_cursor *cursor, uint32_t start);

/* Reads to the end of the container that was just opened, and gives its whole span. */
span elicit_json_skip_container(json_cursor *cursor, json_token opening);

/* Moves the cursor, unless it has stopped. Text that is read again is tokenized again. */
void elicit_json_seek(json_cursor *cursor, json_place place);

/* Moves the cursor to a value that it has read before, and so need not check for depth. */
static inline void json_revisit(json_cursor *cursor, uint32_t offset) {
    elicit_json_seek(cursor, (json_place){offset, ELICIT_MAX_DEPTH});
}

static inline json_place json_here(const json_cursor *cursor) {
    return (json_place){cursor->at, cursor->levels_left};
}

static inline bool json_stopped(const json_cursor *cursor) {
    return UNLIKELY(cursor->fault != JSON_SOUND);
}

/* The offset of the next byte that is not white space, or the length. */
static HOT_INLINE uint32_t json_ahead(const json_cursor *cursor) {
    uint32_t at = cursor->at;
    while (at < cursor->length && UNLIKELY(json_is_space(cursor->text[at]))) {
        at++;
    }
    return at;
}

/* Steps past `byte` if it comes next. */
static HOT_INLINE bool json_take(json_cursor *cursor, char byte) {
    const uint32_t at = json_ahead(cursor);
    if (at < cursor->length && cursor->text[at] == byte) {
        cursor->at = at + 1;
        return true;
    }
    return false;
}

/* Whether only white space lies between the cursor and a token that starts at `start`. */
static HOT_INLINE bool json_reaches(const json_cursor *cursor, uint32_t start) {
    return LIKELY(start == cursor->at) || start == json_ahead(cursor);
}

static HOT_INLINE bool json_at_plain_string(const json_cursor *cursor) {
    const jsmntok_t *const token = cursor->next;
    return token != cursor->stop && token->type == JSMN_STRING &&
           (uint32_t)token->end <= cursor->plain_until &&
           json_reaches(cursor, (uint32_t)token->start - 1);
}

static HOT_INLINE json_token json_take_plain_string(json_cursor *cursor) {
    const jsmntok_t *const token = cursor->next++;
    const uint32_t bytes = (uint32_t)(token->end - token->start);
    cursor->at = (uint32_t)token->end + 1;
    return (json_token){{(uint32_t)token->start - 1, bytes + 2}, bytes, JSON_STRING, false};
}

/* jsmn takes anything up to a delimiter as a primitive, so the grammar has the last word. */
static HOT_INLINE json_token json_take_primitive(json_cursor *cursor, const jsmntok_t *token) {
    const uint32_t start = (uint32_t)token->start;
    const char *const end = cursor->text + token->end;
    const char *stop = NULL;
    const json_kind kind = lex_primitive(cursor->text + start, end, &stop);
    if (UNLIKELY(stop != end)) {
        return elicit_json_odd_primitive(cursor, start);
    }
    cursor->at = (uint32_t)token->end;
    return (json_token){{start, cursor->at - start}, 0, (uint8_t)kind, false};
}

static HOT_INLINE json_token json_take_opening(json_cursor *cursor, const jsmntok_t *token) {
    const uint32_t start = (uint32_t)token->start;
    if (UNLIKELY(cursor->levels_left == 0)) {
        return elicit_json_fail(cursor, JSON_TOO_DEEP, start);
    }
    cursor->levels_left--;
    cursor->at = start + 1;
    return (json_token){
        {start, 1}, 0, token->type == JSMN_OBJECT ? JSON_OBJECT : JSON_ARRAY, false};
}

static HOT_INLINE bool json_at_other_token(const json_cursor *cursor) {
    const jsmntok_t *const token = cursor->next;
    return token != cursor->stop && token->type != JSMN_STRING &&
           json_reaches(cursor, (uint32_t)token->start);
}

static HOT_INLINE json_token json_take_other_token(json_cursor *cursor) {
    const jsmntok_t *const token = cursor->next++;
    return token->type == JSMN_PRIMITIVE ? json_take_primitive(cursor, token)
                                         : json_take_opening(cursor, token);
}

/* Reads a scalar, or the opening bracket of a container. */
static HOT_INLINE json_token json_value(json_cursor *cursor) {
#ifndef __OPTIMIZE_SIZE__
    if (json_at_plain_string(cursor)) {
        return json_take_plain_string(cursor);
    }
    if (LIKELY(json_at_other_token(cursor))) {
        return json_take_other_token(cursor);
    }
#endif
    return elicit_json_slow_value(cursor);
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

/* Whether the open array has another element. */
static HOT_INLINE bool json_element(json_cursor *cursor) {
    return json_more(cursor, '[', ']');
}

/* Whether the open object has another member; if so, reads its key and colon. */
static HOT_INLINE bool json_member(json_cursor *cursor, json_token *key) {
    if (!json_more(cursor, '{', '}')) {
        return false;
    }
    *key = LIKELY(json_at_plain_string(cursor)) ? json_take_plain_string(cursor)
                                                : elicit_json_slow_key(cursor);
    if (LIKELY(json_take(cursor, ':'))) {
        return true;
    }
    elicit_json_unexpected(cursor, JSON_NO_COLON);
    return false;
}

/* The same, out of line, for code that does not run once a token. */
bool elicit_json_member(json_cursor *cursor, json_token *key);
bool elicit_json_element(json_cursor *cursor);

/* Finishes the value that `token` began, and gives its whole span. */
static HOT_INLINE span json_skip(json_cursor *cursor, json_token token) {
    return token.kind >= JSON_ARRAY ? elicit_json_skip_container(cursor, token) : token.at;
}

/* Reads a whole value of any kind, out of line. */
json_token elicit_json_whole_value(json_cursor *cursor);

/* After the top value, only white space may follow. */
static inline void json_finish(json_cursor *cursor) {
    if (UNLIKELY(json_ahead(cursor) != cursor->length)) {
        elicit_json_unexpected(cursor, JSON_TRAILING_TEXT);
    }
}

#endif
