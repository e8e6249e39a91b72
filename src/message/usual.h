/* Reads the members that the official SDKs write, with the grammar in gen/envelope.re in place of
 * jsmn. It leaves an rpc_message in the state in which the general reader would, and applies no
 * rule. So the general reader can go on from any member, and what a call gives never depends on
 * which of the two read it. Whatever is not plainly valid is left to that reader, which names the
 * error. */
#ifndef ELICIT_MESSAGE_USUAL_H
#define ELICIT_MESSAGE_USUAL_H

#include "message/envelope.h"

/* What the grammar has made of one member. */
typedef enum usual_step {
    STEP_TAKEN,  /* The member is in the table */
    STEP_OBJECT, /* Only its name has been read, and its value is an object */
    STEP_NAMED,  /* Only its name has been read */
    STEP_OTHER   /* Nothing has been read */
} usual_step;

typedef struct usual_scan {
    const char *text;
    const char *last; /* The brace that stops the grammar */
    const char *at;   /* Just past what has been read */
    const char *key;  /* The opening quote of the current member's name */
    member_table *table;
    member_set present; /* The table's, while the scan runs */
    member_name name;   /* Of a member whose value has not been read */
    const json_cursor *cursor;
} usual_scan;

/* ---- The actions of the grammar. Each gets the end of what its rule has matched. ---- */

static HOT_INLINE usual_step usual_value(usual_scan *scan, const char *value, const char *end,
                                         member_name name, json_kind kind, uint8_t usual) {
    if (UNLIKELY((scan->present >> name & 1) != 0)) {
        return STEP_OTHER;
    }
    scan->present |= (member_set)1 << name;
    scan->table->by_name[name] =
        (message_member){{(uint32_t)(value - scan->text), (uint32_t)(end - value)},
                         (uint32_t)(scan->key - scan->text),
                         (uint8_t)kind,
                         false,
                         usual};
    scan->at = end;
    return STEP_TAKEN;
}

static HOT_INLINE usual_step usual_name(usual_scan *scan, const char *at, member_name name) {
    if (UNLIKELY((scan->present >> name & 1) != 0)) {
        return STEP_OTHER;
    }
    scan->name = name;
    scan->at = at;
    return STEP_NAMED;
}

static HOT_INLINE usual_step usual_object(usual_scan *scan, const char *at, member_name name) {
    return LIKELY(*at == '{' && usual_name(scan, at, name) == STEP_NAMED) ? STEP_OBJECT
                                                                          : STEP_OTHER;
}

static HOT_INLINE usual_step usual_word(usual_scan *scan, const char *at, member_name name,
                                        size_t length, uint8_t usual) {
    return usual_value(scan, at - length, at, name, JSON_STRING, usual);
}

static HOT_INLINE usual_step usual_text(usual_scan *scan, const char *at, member_name name) {
    const char *const quote = *at == '"' ? json_plain_end(at + 1, scan->last) : NULL;
    return LIKELY(quote != NULL) ? usual_value(scan, at, quote + 1, name, JSON_STRING,
                                               name == MEMBER_ID ? USUAL_VALUE : 0)
                                 : usual_name(scan, at, name);
}

static HOT_INLINE bool usual_ends_primitive(const char *at) {
    return *at == ',' || *at == '}';
}

static HOT_INLINE usual_step usual_integer(usual_scan *scan, const char *at, member_name name) {
    const char *const colon = scan->key + TEXT_OF("\"id\"").len;
    return usual_ends_primitive(at) ? usual_value(scan, colon + 1 + (colon[1] == ' '), at, name,
                                                  JSON_NUMBER, USUAL_VALUE)
                                    : STEP_OTHER;
}

static HOT_INLINE usual_step usual_null(usual_scan *scan, const char *at, member_name name) {
    return usual_ends_primitive(at)
               ? usual_value(scan, at - TEXT_OF("null").len, at, name, JSON_NULL, 0)
               : STEP_OTHER;
}

static const char *usual_object_end(const char *at, const char *last, uint32_t levels);

/* An object that the rules do not look into. */
static HOT_INLINE usual_step usual_opaque(usual_scan *scan, const char *at, member_name name) {
    const char *const end =
        *at == '{' ? usual_object_end(at, scan->last, scan->cursor->levels_left) : NULL;
    return LIKELY(end != NULL) ? usual_value(scan, at, end, name, JSON_OBJECT, 0)
                               : usual_name(scan, at, name);
}

typedef enum opaque_value {
    OPAQUE_OTHER,
    OPAQUE_WHOLE,
    OPAQUE_OPEN /* An object, read up to the inside of its first name */
} opaque_value;

#include "generated/envelope.h"

/* The end of the object at `at`, which is not past `last`. NULL unless the object holds only plain
 * strings and the values of the grammar, within `levels`. */
static NOINLINE const char *usual_object_end(const char *at, const char *last, uint32_t levels) {
    for (uint32_t open = 0; open < levels;) {
        opaque_value value = OPAQUE_WHOLE;
        if (*at == '"') {
            at = json_plain_end(at + 1, last);
            if (at == NULL) {
                return NULL;
            }
            at++;
        } else {
            value = lex_opaque_value(at, &at);
        }
        if (value == OPAQUE_OPEN) {
            open++;
        } else {
            for (; open != 0 && at < last && *at == '}'; at++) {
                open--;
            }
            if (value == OPAQUE_OTHER || at > last) {
                return NULL;
            }
            if (open == 0) {
                return at;
            }
            at = lex_opaque_comma(at);
        }
        at = at != NULL ? json_plain_end(at, last) : NULL;
        if (at == NULL || at[1] != ':') {
            return NULL;
        }
        at += at[2] == ' ' ? 3 : 2;
    }
    return NULL;
}

/* ---- The loop ---- */

static HOT_INLINE const char *usual_past_space(const char *at) {
    while (UNLIKELY((unsigned char)*at <= ' ') && json_is_space(*at)) {
        at++;
    }
    return at;
}

/* Reads members into a table for as long as the grammar takes them whole. The scan is not past the
 * last brace, and it stays so. */
static HOT_INLINE usual_step usual_members(usual_scan *scan) {
    bool is_first = scan->at[-1] == '{';
    usual_step step = STEP_TAKEN;
    scan->present = scan->table->present;
    for (; step == STEP_TAKEN && (is_first || *scan->at == ','); is_first = false) {
        scan->key = usual_past_space(scan->at + !is_first);
        step = lex_usual_member(scan, scan->key);
    }
    scan->table->present = scan->present;
    return step;
}

typedef enum usual_outcome {
    USUAL_WANTED, /* As when elicit_rpc_next returns true */
    USUAL_ENDED,  /* As when it returns false */
    USUAL_STOPPED /* The general reader goes on, before a member or a closing brace */
} usual_outcome;

/* Does what elicit_rpc_next does, for as long as the grammar knows the members. */
static HOT_INLINE usual_outcome read_usual_members(message_reader *reader, rpc_message *message,
                                                   member_set wanted) {
    call_context *const context = &reader->context;
    json_cursor *const cursor = &context->cursor;
    member_reader *open = rpc_open_reader(message);
    usual_scan scan = {.text = cursor->text, .last = message->last_brace, .cursor = cursor};
    scan.at = scan.text + cursor->at;
    usual_outcome outcome = USUAL_STOPPED;
    members_resume(open, cursor->at);
    while (outcome == USUAL_STOPPED && scan.at <= scan.last) {
        scan.table = open->table;
        const usual_step step = usual_members(&scan);
        const uint32_t at = (uint32_t)(scan.at - scan.text);
        const uint32_t key = (uint32_t)(scan.key - scan.text);
        if (step == STEP_TAKEN) {
            const char *const brace = usual_past_space(scan.at);
            if (*brace != '}' || UNLIKELY(open->other_keys.count != 0)) {
                break;
            }
            scan.at = brace + 1;
            cursor->levels_left++;
            members_end(open, (uint32_t)(scan.at - scan.text));
            outcome = open == &message->top_reader ? USUAL_ENDED : USUAL_STOPPED;
            open = &message->top_reader;
            members_resume(open, (uint32_t)(scan.at - scan.text));
        } else if (step == STEP_OTHER) {
            break;
        } else if (step == STEP_OBJECT && (wanted >> scan.name & 1) != 0) {
            members_hand_over(open, scan.name, key, at, JSON_OBJECT);
            outcome = USUAL_WANTED;
        } else if (step == STEP_OBJECT && (rpc_bodies(reader, message) >> scan.name & 1) != 0 &&
                   cursor->levels_left != 0) {
            members_hand_over(open, scan.name, key, at, JSON_OBJECT);
            open = &message->inner_reader;
            members_begin(context, open, &message->inner, key, at);
            cursor->levels_left--;
            scan.at++;
        } else {
            json_pass(cursor, at);
            outcome = elicit_members_value(context, open, wanted, scan.name, key) ? USUAL_WANTED
                                                                                  : USUAL_STOPPED;
            scan.at = scan.text + cursor->at;
        }
    }
    json_pass(cursor, (uint32_t)(scan.at - scan.text));
    return outcome;
}

#endif
