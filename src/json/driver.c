/* The jsmn driver: feeds the cursor with tokens, a batch at a time.
 *
 * Each batch starts a fresh parser at a token. The cursor keeps track of nesting, so jsmn need not
 * know the containers that are open; it stops at their closing brackets, and is sent on past them.
 */
#include "json/cursor.h"
#include "json/prescan.h"
#include "json/simd/vector.h"

/* This is often all that lies between two bypasses, and it has no token. */
static HOT_INLINE bool is_only_a_separator(const char *text, uint32_t length) {
    return length - 1 < 2 && (text[0] == ':' || text[0] == ',') && (length == 1 || text[1] == ' ');
}

/* Has jsmn read on to the end of the prescan, and gives the number of tokens. jsmn has this
 * function's registers to itself.
 *
 * Its own status is of no use, since it sees only a part of the document, and leaving that out
 * spares it a last walk over the tokens. It forgets the open containers whenever it resumes, which
 * keeps its other walks short. */
static NOINLINE FLATTEN uint32_t tokenize(const char *text, uint32_t start, const uint32_t *stop,
                                          jsmntok_t *batch) {
    jsmn_parser parser = {.pos = start};
    ASSUME(batch != NULL);
    for (;; parser.pos++) {
        parser.toksuper = -1;
        if (PRESCAN_BYPASSES && is_only_a_separator(text + parser.pos, stop[0] - parser.pos)) {
            parser.pos = stop[0];
        } else {
            jsmn_parse(&parser, text, stop[0], batch, JSON_BATCH);
        }
        if (parser.pos < (size_t)stop[0]) {
            if (text[parser.pos] == '}' || text[parser.pos] == ']') {
                continue;
            }
            break;
        }
        if (!PRESCAN_BYPASSES || stop[1] == 0 || parser.toknext == JSON_BATCH) {
            break;
        }
        if (LIKELY(text[stop[0]] == '"')) {
            batch[parser.toknext++] = (jsmntok_t){
                .type = JSMN_STRING, .start = (int)stop[0] + 1, .end = (int)stop[1], .parent = -1};
        }
        parser.pos = stop[1];
        stop += 2;
    }
    /* jsmn takes a token for a bracket before it finds the bracket misplaced. */
    return parser.toknext - (parser.toknext != 0 && batch[parser.toknext - 1].start < 0);
}

/* The batch ends at `end`, if the window does not end sooner. One copy of this serves every refill,
 * since an exchange nearly fills a processor's instruction cache. */
static OWN_REGISTERS void refill_until(json_cursor *cursor, uint32_t start, uint32_t end) {
    if (start == end || start + 1 == cursor->needs_scan) {
        return;
    }
    prescan seen;
    prescan_window(&seen, cursor->text, start, end);
    if (seen.needs_scan != 0) {
        cursor->needs_scan = seen.needs_scan;
    }
    jsmntok_t *const tokens = cursor->batch->tokens;
    cursor->next = tokens;
    cursor->stop = tokens + tokenize(cursor->text, start, seen.stops, tokens);
}

void elicit_json_refill(json_cursor *cursor) {
    refill_until(cursor, json_ahead(cursor), cursor->length);
}

void elicit_json_refill_flat(json_cursor *cursor) {
    const uint32_t start = json_ahead(cursor);
    const uint32_t end = prescan_window_end(start, cursor->length);
    const char *const brace = text_find((elicit_text){cursor->text + start, end - start}, '}');
    refill_until(cursor, start,
                 brace != NULL ? (uint32_t)(brace - cursor->text) + 1 : cursor->length);
}

/* A bit for each "}" in a block. Without vectors it is not worth finding any. */
static HOT_INLINE uint64_t closing_braces(const char *block) {
#ifdef ELICIT_VECTORS
    return vector_test_block(block, vector_closing_braces);
#else
    (void)block;
    return 0;
#endif
}

/* Each of the objects has a "}" after the value, so the value ends by the "}" before that many. */
void elicit_json_refill_within(json_cursor *cursor, uint32_t objects) {
    const uint32_t start = json_ahead(cursor);
    uint32_t end = cursor->length;
    if (end - start >= PRESCAN_BLOCK && end - start < JSON_WINDOW + PRESCAN_BLOCK) {
        uint64_t braces = closing_braces(cursor->text + end - PRESCAN_BLOCK);
        for (uint32_t count = count_bits(braces); count > 1 && count - 1 > objects; count--) {
            braces &= braces - 1;
        }
        end -= braces != 0 ? PRESCAN_BLOCK - 1 - lowest_bit(braces) : 0;
    }
    refill_until(cursor, start, end);
}

/* A string that is in no batch: one that is not plain, or that is longer than the window. */
static json_token scan_string(json_cursor *cursor, uint32_t quote) {
    string_facts facts;
    const json_error error = elicit_string_scan(&facts, cursor->text, cursor->length, quote + 1);
    if (UNLIKELY(error != JSON_OK)) {
        return elicit_json_fail(cursor, error, facts.end);
    }
    cursor->at = facts.end + 1;
    if (cursor->at > cursor->plain_from) {
        cursor->plain_from = cursor->at;
    }
    return (json_token){{quote, cursor->at - quote}, facts.points, JSON_STRING, facts.escaped};
}

static json_token take_string(json_cursor *cursor, uint32_t quote) {
    return json_at_plain_string(cursor) ? json_take_plain_string(cursor)
                                        : scan_string(cursor, quote);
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
    return elicit_json_slow_primitive(cursor, start);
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
json_token elicit_json_slow_primitive(json_cursor *cursor, uint32_t start) {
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
