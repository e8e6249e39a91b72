#include "message/usual.h"

typedef enum opaque_value {
    OPAQUE_OTHER,
    OPAQUE_WHOLE,
    OPAQUE_OPEN /* An object, read up to the inside of its first name */
} opaque_value;

#include "generated/envelope.h"

/* ---- Values that are not constant ---- */

/* Reads a plain string, or a value of the grammar. */
static HOT_INLINE opaque_value usual_opaque_value(const char **at, const char *last) {
    if (**at != '"') {
        return lex_opaque_value(*at, at);
    }
    const char *const quote = json_plain_end(*at + 1, last);
    if (quote == NULL) {
        return OPAQUE_OTHER;
    }
    *at = quote + 1;
    return OPAQUE_WHOLE;
}

/* From the inside of a name to its value. NULL if `at` is, or if the name is not plain. */
static HOT_INLINE const char *usual_past_name(const char *at, const char *last) {
    const char *const quote = at != NULL ? json_plain_end(at, last) : NULL;
    if (quote == NULL || quote[1] != ':') {
        return NULL;
    }
    return quote + (quote[2] == ' ' ? 3 : 2);
}

/* The end of the object at `at`, which is not past `last`. NULL unless the object holds only plain
 * strings and the values of the grammar, within `levels`. */
static NOINLINE const char *usual_object_end(const char *at, const char *last, uint32_t levels) {
    for (uint32_t open = 0; at != NULL && open < levels; at = usual_past_name(at, last)) {
        const opaque_value value = usual_opaque_value(&at, last);
        if (value == OPAQUE_OPEN) {
            open++;
            continue;
        }
        if (value == OPAQUE_OTHER || at > last) {
            return NULL;
        }
        for (; open != 0 && at < last && *at == '}'; at++) {
            open--;
        }
        if (open == 0) {
            return at;
        }
        at = lex_opaque_comma(at);
    }
    return NULL;
}

/* Reads a value that only the cursor can, such as a string with an escape, and returns its end. */
static NOINLINE const char *usual_other_value(call_context *context, const char *at,
                                              message_member *out) {
    json_cursor *const cursor = &context->cursor;
    json_pass(cursor, (uint32_t)(at - cursor->text));
    *out = elicit_member_read(context, 0);
    return cursor->text + cursor->at;
}

/* Both read the value at `at`, which starts as one of their kind does, and return its end. */
static HOT_INLINE const char *usual_string(const usual_reader *usual, call_context *context,
                                           const char *at, message_member *out) {
    const char *const quote = json_plain_end(at + 1, usual->last);
    if (UNLIKELY(quote == NULL)) {
        return usual_other_value(context, at, out);
    }
    const span whole = {(uint32_t)(at - context->cursor.text), (uint32_t)(quote + 1 - at)};
    *out = (message_member){whole, 0, JSON_STRING, false};
    return quote + 1;
}

static const char *usual_object(const usual_reader *usual, call_context *context, const char *at,
                                message_member *out) {
    const char *const end = usual_object_end(at, usual->last, context->cursor.levels_left);
    if (UNLIKELY(end == NULL)) {
        return usual_other_value(context, at, out);
    }
    const span whole = {(uint32_t)(at - context->cursor.text), (uint32_t)(end - at)};
    *out = (message_member){whole, 0, JSON_OBJECT, false};
    return end;
}

/* ---- Members ---- */

static HOT_INLINE const char *usual_past_space(const char *at) {
    while (UNLIKELY((unsigned char)*at <= ' ') && json_is_space(*at)) {
        at++;
    }
    return at;
}

/* The state of elicit_usual_next that lives in registers. */
typedef struct usual_scan {
    const char *at;
    usual_parts seen;
    usual_parts allowed;
} usual_scan;

typedef enum usual_step {
    STEP_TO_NAME,    /* A member comes next */
    STEP_PAST_VALUE, /* A comma or a closing brace comes next */
    STEP_TO_PAYLOAD,
    STEP_STOP /* At the end of the message, or at something that is not usual */
} usual_step;

static HOT_INLINE usual_step usual_member(usual_reader *usual, call_context *context,
                                          usual_scan *scan) {
    const usual_parts strings = USUAL_MESSAGE | USUAL_STATE;
    const usual_parts bodies = USUAL_PARAMS | USUAL_RESULT;
    const usual_parts objects = USUAL_META | USUAL_ARGUMENTS;
    const usual_parts payloads = USUAL_FORM | USUAL_REQUESTS | USUAL_RESPONSES | USUAL_ANSWER;
    scan->at = usual_past_space(scan->at);
    const usual_parts part = take_usual_part(&scan->at, usual->last);
    if (UNLIKELY((scan->allowed & part) == 0)) {
        if (scan->seen != 0 || (usual->parts & part) == 0) {
            return STEP_STOP;
        }
        scan->seen = USUAL_BARE;
        scan->allowed = usual->parts & ~(usual_parts)USUAL_ENVELOPE;
    }
    scan->seen |= part;
    scan->allowed &= ~part;
    if ((part & (strings | bodies | objects | payloads)) == 0) {
        return STEP_PAST_VALUE;
    }
    if (UNLIKELY(*scan->at != ((part & strings) != 0 ? '"' : '{') && part != USUAL_ANSWER)) {
        return STEP_STOP;
    }
    if ((part & usual->payload) != 0) {
        return STEP_TO_PAYLOAD;
    }
    if ((part & bodies) != 0) {
        usual->body.offset = (uint32_t)(scan->at++ - context->cursor.text);
        scan->allowed = usual->parts & ~(usual_parts)USUAL_ENVELOPE;
        context->cursor.levels_left--;
        return STEP_TO_NAME;
    }
    message_member meta;
    scan->at = (part & strings) != 0 ? usual_string(usual, context, scan->at, &usual->string)
                                     : usual_object(usual, context, scan->at,
                                                    part == USUAL_META ? &meta : &usual->arguments);
    return LIKELY(scan->at <= usual->last) ? STEP_PAST_VALUE : STEP_STOP;
}

static HOT_INLINE usual_step usual_separator(usual_reader *usual, json_cursor *cursor,
                                             usual_scan *scan) {
    if (*scan->at == ',') {
        scan->at++;
        return STEP_TO_NAME;
    }
    scan->at = usual_past_space(scan->at);
    if (UNLIKELY(*scan->at != '}')) {
        return STEP_STOP;
    }
    const uint32_t end = (uint32_t)(++scan->at - cursor->text);
    if (++cursor->levels_left == usual->start.levels_left) {
        if ((scan->seen & USUAL_BARE) != 0) {
            usual->body.length = end - usual->body.offset;
        }
        scan->seen |= USUAL_END;
        json_pass(cursor, end);
        return STEP_STOP;
    }
    usual->body.length = end - usual->body.offset;
    scan->allowed = usual->parts & USUAL_ENVELOPE & ~scan->seen;
    return LIKELY(scan->at <= usual->last) ? STEP_PAST_VALUE : STEP_STOP;
}

bool elicit_usual_next(usual_reader *usual, call_context *context, uint32_t at) {
    json_cursor *const cursor = &context->cursor;
    usual_scan scan = {cursor->text + at, usual->seen, usual->allowed};
    usual_step step = scan.seen == 0 ? STEP_TO_NAME : STEP_PAST_VALUE;
    if (UNLIKELY(scan.at > usual->last)) {
        return false;
    }
    while (step <= STEP_PAST_VALUE) {
        step = step == STEP_TO_NAME ? usual_member(usual, context, &scan)
                                    : usual_separator(usual, cursor, &scan);
    }
    usual->seen = scan.seen;
    usual->allowed = scan.allowed;
    if (step == STEP_TO_PAYLOAD) {
        json_pass(cursor, (uint32_t)(scan.at - cursor->text));
    }
    return step == STEP_TO_PAYLOAD;
}

bool elicit_usual_start(usual_reader *usual, call_context *context) {
    json_cursor *const cursor = &context->cursor;
    const uint32_t at = json_ahead(cursor);
    usual->last = json_last_brace(cursor);
    if (UNLIKELY(usual->last == NULL || cursor->text[at] != '{' || cursor->levels_left < 2)) {
        return false;
    }
    usual->allowed = usual->parts & USUAL_ENVELOPE;
    usual->body.offset = at;
    cursor->levels_left--;
    return elicit_usual_next(usual, context, at + 1);
}
