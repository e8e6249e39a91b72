/* The jsmn driver: feeds the cursor with tokens, a batch at a time.
 *
 * Each batch starts a fresh parser at a token. The cursor keeps track of nesting, so jsmn need not
 * know the containers that are open; it stops at their closing brackets, and is sent on past them.
 */
#include "json/cursor.h"
#include "json/plain.h"

/* jsmn has this function's registers to itself. Its verdict is of no use, since it sees only a part
 * of the document, and leaving that out spares it a last walk over the tokens. */
static NOINLINE FLATTEN void run_jsmn(jsmn_parser *state, const char *text, size_t end,
                                      jsmntok_t *batch) {
    jsmn_parser parser = {
        .pos = state->pos, .toknext = state->toknext, .toksuper = state->toksuper};
    ASSUME(batch != NULL);
    jsmn_parse(&parser, text, end, batch, JSON_BATCH);
    state->pos = parser.pos;
    state->toknext = parser.toknext;
    state->toksuper = parser.toksuper;
}

static HOT_INLINE void tokenize_to(const json_cursor *cursor, jsmn_parser *parser, uint32_t end) {
    const char *const text = cursor->text;
    for (;; parser->pos++, parser->toksuper = -1) {
        run_jsmn(parser, text, end, cursor->batch);
        if (parser->pos >= end || (text[parser->pos] != '}' && text[parser->pos] != ']')) {
            return;
        }
    }
}

#ifdef PLAIN_VECTORS
/* Has jsmn read up to a quote that a long string seems to follow, and appends that string's token
 * in its stead. False if the batch ends here. */
static HOT_INLINE bool bypass_string(const json_cursor *cursor, jsmn_parser *parser, uint32_t quote,
                                     uint32_t end) {
    tokenize_to(cursor, parser, quote + 1);
    if (UNLIKELY(parser->pos != quote || parser->toknext == JSON_BATCH)) {
        return parser->pos > quote; /* It was a closing quote */
    }
    const uint32_t closing = plain_string_end(cursor->text, quote + 1, end);
    if (closing == 0) {
        return false;
    }
    cursor->batch[parser->toknext++] = (jsmntok_t){.type = JSMN_STRING,
                                                   .start = (int)quote + 1,
                                                   .end = (int)closing,
                                                   .parent = parser->toksuper};
    parser->pos = closing + 1;
    return true;
}
#endif

static void tokenize_window(const json_cursor *cursor, jsmn_parser *parser, uint32_t end) {
#ifdef PLAIN_VECTORS
    for (uint32_t at = parser->pos; end - at >= SURVEY_READS; at += SURVEY_STEP) {
        for (uint64_t quotes = long_string_quotes(cursor->text + at); quotes != 0;
             quotes &= quotes - 1) {
            const uint32_t quote = at + lowest_bit(quotes);
            if (quote >= parser->pos && !bypass_string(cursor, parser, quote, end)) {
                return;
            }
        }
    }
#endif
    tokenize_to(cursor, parser, end);
}

bool elicit_json_refill(json_cursor *cursor) {
    const uint32_t start = json_ahead(cursor);
    if (start == cursor->length || start + 1 == cursor->cut_string) {
        return false;
    }
    const uint32_t end =
        cursor->length - start > JSON_WINDOW ? start + JSON_WINDOW : cursor->length;
    jsmn_parser parser = {.pos = start, .toksuper = -1};
    tokenize_window(cursor, &parser, end);
    if (parser.pos < end && cursor->text[parser.pos] == '"' && parser.toknext < JSON_BATCH) {
        cursor->cut_string = parser.pos + 1;
    }
    /* jsmn takes a token for a bracket before it finds the bracket misplaced. */
    if (parser.toknext != 0 && cursor->batch[parser.toknext - 1].start < 0) {
        parser.toknext--;
    }
    cursor->next = cursor->batch;
    cursor->stop = cursor->batch + parser.toknext;
    cursor->batch_end = parser.pos;
    cursor->plain_until = plain_run_end(cursor->text, start, parser.pos);
    return parser.toknext != 0;
}

/* A string that jsmn could not finish, or whose bytes need a closer look than jsmn's. */
static json_token scan_string(json_cursor *cursor, uint32_t quote) {
    string_facts facts = {plain_string_end(cursor->text, quote + 1, cursor->length), 0, false};
    if (facts.end != 0) {
        facts.points = facts.end - quote - 1;
    } else {
        const json_fault fault =
            elicit_string_scan(&facts, cursor->text, cursor->length, quote + 1);
        if (UNLIKELY(fault != JSON_SOUND)) {
            return elicit_json_fail(cursor, fault, facts.end);
        }
    }
    cursor->at = facts.end + 1;
    return (json_token){{quote, cursor->at - quote}, facts.points, JSON_STRING, facts.escaped};
}

static json_token take_string(json_cursor *cursor, uint32_t quote) {
    if (cursor->next != cursor->stop) {
        /* What ended the last plain run may lie behind, as a line end between tokens does. */
        if (cursor->plain_until <= quote) {
            cursor->plain_until = plain_run_end(cursor->text, quote, cursor->batch_end);
        }
        if (json_at_plain_string(cursor)) {
            return json_take_plain_string(cursor);
        }
        cursor->next++;
    }
    return scan_string(cursor, quote);
}

json_token elicit_json_slow_value(json_cursor *cursor) {
    if (cursor->next == cursor->stop) {
        elicit_json_refill(cursor);
    }
    if (json_at_other_token(cursor)) {
        return json_take_other_token(cursor);
    }
    const uint32_t start = json_ahead(cursor);
    if (start < cursor->length && cursor->text[start] == '"') {
        return take_string(cursor, start);
    }
    return elicit_json_odd_primitive(cursor, start);
}

json_token elicit_json_slow_key(json_cursor *cursor) {
    const uint32_t start = json_ahead(cursor);
    if (UNLIKELY(start == cursor->length || cursor->text[start] != '"')) {
        return elicit_json_unexpected(cursor, JSON_NO_KEY);
    }
    if (cursor->next == cursor->stop) {
        elicit_json_refill(cursor);
    }
    return take_string(cursor, start);
}

static bool continues_primitive(char byte) {
    return ascii_is_digit(byte) || ascii_is_lower(ascii_fold(byte)) || byte == '.' || byte == '+' ||
           byte == '-';
}

/* A primitive that is longer than the window, ends the text or runs into something; or no value. */
json_token elicit_json_odd_primitive(json_cursor *cursor, uint32_t start) {
    if (start == cursor->length) {
        return elicit_json_unexpected(cursor, JSON_NO_VALUE);
    }
    const char *const first = cursor->text + start;
    const char *const end = cursor->text + cursor->length;
    const char *stop = NULL;
    const json_kind kind = lex_primitive(first, end, &stop);
    if (kind == JSON_NONE || (stop != end && continues_primitive(*stop))) {
        const bool numeric = continues_primitive(*first) && !ascii_is_lower(ascii_fold(*first));
        return elicit_json_unexpected(cursor, numeric ? JSON_BAD_NUMBER : JSON_NO_VALUE);
    }
    cursor->at = (uint32_t)(stop - cursor->text);
    return (json_token){{start, cursor->at - start}, 0, (uint8_t)kind, false};
}
