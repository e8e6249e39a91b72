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
 * to its end. The first error stops the cursor: every loop then ends and every value is JSON_NONE,
 * so a reader need look for an error only before it acts on what it has read. */
#ifndef ELICIT_JSON_CURSOR_H
#define ELICIT_JSON_CURSOR_H

#include "json/json.h"

#include "json/tokens.h"

#include "generated/primitive.h"

typedef struct json_cursor {
    const char *text;
    uint32_t length;
    uint32_t at;         /* Just past the last thing read */
    uint32_t needs_scan; /* The content of a string that is known not to be plain, or 0 */
    uint32_t plain_from; /* Every string that has been read from this offset on is plain */
    uint32_t levels_left;
    json_error error;
    uint32_t error_at;
    const jsmntok_t *next;
    const jsmntok_t *stop;
    json_batch *batch;
} json_cursor;

/* A place to come back to, before a value or after one. */
typedef struct json_place {
    uint32_t at;
    uint32_t levels_left;
} json_place;

/* `text.len` is at most ELICIT_MAX_BYTES, and `max_depth` at most ELICIT_MAX_DEPTH. */
static inline void json_open(json_cursor *cursor, elicit_text text, uint32_t max_depth,
                             json_batch *batch) {
    cursor->text = text.ptr;
    cursor->length = (uint32_t)text.len;
    cursor->levels_left = max_depth;
    cursor->at = cursor->needs_scan = cursor->plain_from = 0;
    cursor->error = JSON_OK;
    cursor->batch = batch;
    cursor->next = cursor->stop = NULL;
}

/* A copy of a token that a call returned. Without it, gcc packs the tokens of the fast paths into
 * two registers as well, only to unpack them. */
static HOT_INLINE json_token json_unpacked(json_token token) {
    return (json_token){
        {token.at.offset, token.at.length}, token.points, token.kind, token.escaped};
}

/* Stops the cursor, unless it has stopped already, and gives a token of kind JSON_NONE. */
COLD json_token elicit_json_fail(json_cursor *cursor, json_error error, uint32_t offset);

/* The same, where what follows the cursor is not what the grammar calls for. */
COLD json_token elicit_json_unexpected(json_cursor *cursor, json_error error);

/* Has jsmn tokenize the next stretch of text, which may give no token. Every string among them is
 * plain: see prescan.h. */
void elicit_json_refill(json_cursor *cursor);

/* The same inside an object that likely holds no other. The batch ends at the next "}", so that
 * jsmn spends no time on what follows the object. */
void elicit_json_refill_flat(json_cursor *cursor);

/* The same before a value that lies within so many objects. jsmn is spared their last members, if
 * those are short. */
void elicit_json_refill_within(json_cursor *cursor, uint32_t objects);

/* The cases that the inline functions below leave out. */
uint32_t elicit_json_skip_space(const json_cursor *cursor);
json_token elicit_json_slow_value(json_cursor *cursor);
json_token elicit_json_slow_key(json_cursor *cursor);
COLD json_token elicit_json_slow_primitive(json_cursor *cursor, uint32_t start);

/* Reads to the end of the container that was just opened at that offset, and gives its whole span.
 */
span elicit_json_skip_container(json_cursor *cursor, uint32_t opening);

/* Moves the cursor, unless it has stopped. Text that is read again is tokenized again. */
void elicit_json_seek(json_cursor *cursor, json_place place);

/* Makes the cursor tokenize again what lies ahead of it. */
static inline void json_drop_tokens(json_cursor *cursor) {
    cursor->next = cursor->stop;
}

/* Moves the cursor to a value that it has read before, and so need not check for depth. */
static inline void json_revisit(json_cursor *cursor, uint32_t offset) {
    elicit_json_seek(cursor, (json_place){offset, ELICIT_MAX_DEPTH});
}

/* The same, to just inside an object or an array. */
static inline void json_reenter(json_cursor *cursor, uint32_t offset) {
    json_revisit(cursor, offset);
    elicit_json_slow_value(cursor);
}

static inline json_place json_here(const json_cursor *cursor) {
    return (json_place){cursor->at, cursor->levels_left};
}

static inline bool json_stopped(const json_cursor *cursor) {
    return UNLIKELY(cursor->error != JSON_OK);
}

/* The offset of the next byte that is not white space, or the length. */
static HOT_INLINE uint32_t json_ahead(const json_cursor *cursor) {
    const uint32_t at = cursor->at;
    return at < cursor->length && UNLIKELY((unsigned char)cursor->text[at] <= ' ')
               ? elicit_json_skip_space(cursor)
               : at;
}

/* Whether a string that has been read is known to be printable ASCII, with no escape. */
static inline bool json_was_plain(const json_cursor *cursor, uint32_t offset) {
    return offset >= cursor->plain_from;
}

/* JSON_OBJECT or JSON_ARRAY if one opens next, and otherwise JSON_NONE. */
static inline json_kind json_container_ahead(const json_cursor *cursor) {
    const uint32_t at = json_ahead(cursor);
    const json_kind kind = at < cursor->length ? json_kind_of(cursor->text[at]) : JSON_NONE;
    return kind >= JSON_ARRAY ? kind : JSON_NONE;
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

/* Whether `start`, which is in the text, is at `at` or one space after it. Compact JSON has no
 * space after a comma or a colon, and Python writes one. */
static HOT_INLINE bool json_adjoins(const char *text, uint32_t at, uint32_t start) {
    return LIKELY(start == at) || (start == at + 1 && text[at] == ' ');
}

/* Whether only white space lies between the cursor and a token that starts at `start`. */
static HOT_INLINE bool json_reaches(const json_cursor *cursor, uint32_t start) {
    return LIKELY(start == cursor->at) || start == json_ahead(cursor);
}

static HOT_INLINE bool json_at_plain_string(const json_cursor *cursor) {
    const jsmntok_t *const token = cursor->next;
    return token != cursor->stop && token->type == JSMN_STRING &&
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
#ifdef __OPTIMIZE_SIZE__
    return elicit_json_slow_primitive(cursor, start);
#else
    const char *const end = cursor->text + token->end;
    const char *stop = NULL;
    const json_kind kind = lex_delimited_primitive(cursor->text + start, &stop);
    if (UNLIKELY(stop != end)) {
        return json_unpacked(elicit_json_slow_primitive(cursor, start));
    }
    cursor->at = (uint32_t)token->end;
    return (json_token){{start, cursor->at - start}, 0, (uint8_t)kind, false};
#endif
}

static HOT_INLINE json_token json_take_opening(json_cursor *cursor, const jsmntok_t *token) {
    const uint32_t start = (uint32_t)token->start;
    if (UNLIKELY(cursor->levels_left == 0)) {
        return json_unpacked(elicit_json_fail(cursor, JSON_TOO_DEEP, start));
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
    const jsmntok_t *const token = cursor->next;
    if (LIKELY(token != cursor->stop)) {
        if (token->type != JSMN_STRING) {
            if (LIKELY(json_adjoins(cursor->text, cursor->at, (uint32_t)token->start))) {
                return json_take_other_token(cursor);
            }
        } else if (LIKELY(json_adjoins(cursor->text, cursor->at, (uint32_t)token->start - 1))) {
            return json_take_plain_string(cursor);
        }
    }
    return json_unpacked(elicit_json_slow_value(cursor));
#else
    return elicit_json_slow_value(cursor);
#endif
}

/* The same where the cursor likely has no tokens yet. */
static HOT_INLINE json_token json_first_value(json_cursor *cursor) {
#ifndef __OPTIMIZE_SIZE__
    if (cursor->next == cursor->stop) {
        elicit_json_refill(cursor);
    }
#endif
    return json_value(cursor);
}

/* The general cases of the two below, and the ones to call from code that is not hot. */
bool elicit_json_element(json_cursor *cursor);
bool elicit_json_member(json_cursor *cursor, json_token *key);

/* Steps past the closing bracket, if it is the very next byte. */
static HOT_INLINE bool json_closes(json_cursor *cursor, char closing) {
    if (cursor->at < cursor->length && cursor->text[cursor->at] == closing) {
        cursor->at++;
        cursor->levels_left++;
        return true;
    }
    return false;
}

/* Whether the open array has another element. */
static HOT_INLINE bool json_element(json_cursor *cursor) {
#ifndef __OPTIMIZE_SIZE__
    const char *const here = cursor->text + cursor->at;
    if (LIKELY(cursor->at < cursor->length)) {
        if (here[-1] == '[' ? here[0] == '"' || here[0] == '{' : here[0] == ',') {
            cursor->at += here[0] == ',';
            return true;
        }
        if (json_closes(cursor, ']')) {
            return false;
        }
    }
#endif
    return elicit_json_element(cursor);
}

/* Whether the open object has another member; if so, reads its key and colon. */
static HOT_INLINE bool json_member(json_cursor *cursor, json_token *key) {
#ifndef __OPTIMIZE_SIZE__
    const jsmntok_t *const token = cursor->next;
    if (LIKELY(token != cursor->stop)) {
        /* The usual key is plain, and its colon follows at once. */
        const char *const here = cursor->text + cursor->at;
        const uint32_t quote = (uint32_t)token->start - 1;
        const uint32_t end = (uint32_t)token->end;
        const bool follows =
            here[-1] == '{' ? quote == cursor->at
                            : here[0] == ',' && json_adjoins(cursor->text, cursor->at + 1, quote);
        if (LIKELY(follows && token->type == JSMN_STRING && end + 1 < cursor->length &&
                   cursor->text[end + 1] == ':')) {
            cursor->next = token + 1;
            cursor->at = end + 2;
            *key = (json_token){{quote, end + 1 - quote}, end - quote - 1, JSON_STRING, false};
            return true;
        }
    }
    if (json_closes(cursor, '}')) {
        return false;
    }
    json_token slow;
    const bool more = elicit_json_member(cursor, &slow);
    *key = json_unpacked(slow);
    return more;
#else
    return elicit_json_member(cursor, key);
#endif
}

/* After an element, reads on through the plain strings that follow it with only a comma and a space
 * between, and gives how many. `out` gets the inside of each, and has room for `most`. */
static HOT_INLINE uint32_t json_more_strings(json_cursor *cursor, span *out, size_t most) {
    const char *const text = cursor->text;
    const jsmntok_t *const first = cursor->next;
    const jsmntok_t *const stop =
        (size_t)(cursor->stop - first) > most ? first + most : cursor->stop;
    const jsmntok_t *token = first;
    uint32_t at = cursor->at;
    for (; token != stop && token->type == JSMN_STRING && text[at] == ',' &&
           json_adjoins(text, at + 1, (uint32_t)token->start - 1);
         token++) {
        *out++ = (span){(uint32_t)token->start, (uint32_t)(token->end - token->start)};
        at = (uint32_t)token->end + 1;
    }
    cursor->at = at;
    cursor->next = token;
    return (uint32_t)(token - first);
}

/* Finishes the value that `token` began, and gives its whole span. */
static HOT_INLINE span json_skip(json_cursor *cursor, json_token token) {
    return token.kind >= JSON_ARRAY ? elicit_json_skip_container(cursor, token.at.offset)
                                    : token.at;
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
