/* A shortcut for the messages that the official SDKs write: the grammar in gen/envelope.re reads
 * their envelopes, in place of jsmn and the tables of members.
 *
 *     usual_open(&usual, reader, parts, payload);
 *     if (usual_reaches_payload(&usual, reader)) {
 *         ...read the payload, on speculation...
 *         usual_read_rest(&usual, reader);
 *     }
 *     if (usual_is_whole(&usual, required)) { ...no rule of the envelope is broken... }
 *     rpc_take_over(reader, &message, key, &usual, wanted);
 *
 * The payload is the object that a message is about, such as its form. The grammar can accept an
 * envelope, but never refuse one. Where it stops, the general reader starts the message again, and
 * passes over a payload that has been read. */
#ifndef ELICIT_MESSAGE_USUAL_H
#define ELICIT_MESSAGE_USUAL_H

#include "message/speculation.h"
#include "json/direct.h"

/* A set of the bits below. gen/envelope.re has the text of each member. */
typedef uint32_t usual_parts;

enum {
    /* The members of an envelope */
    USUAL_VERSION = 1 << 0,
    USUAL_ID = 1 << 1,
    USUAL_ELICIT = 1 << 2,
    USUAL_CALL_TOOL = 1 << 3,
    USUAL_PARAMS = 1 << 4,
    USUAL_RESULT = 1 << 5,
    /* The members of its params or its result */
    USUAL_META = 1 << 6,
    USUAL_MODE = 1 << 7,
    USUAL_MESSAGE = 1 << 8,
    USUAL_FORM = 1 << 9,
    USUAL_ANSWER = 1 << 10, /* An action or content, of any kind */
    USUAL_INPUT_REQUIRED = 1 << 11,
    USUAL_NO_CONTENT = 1 << 12,
    USUAL_REQUESTS = 1 << 13,
    USUAL_STATE = 1 << 14,
    USUAL_NAME = 1 << 15,
    USUAL_ARGUMENTS = 1 << 16,
    USUAL_RESPONSES = 1 << 17,
    /* What else the reader finds */
    USUAL_BARE = 1 << 18, /* The message has no envelope */
    USUAL_END = 1 << 19,

    USUAL_JSON_RPC = USUAL_VERSION | USUAL_ID,
    USUAL_ENVELOPE = USUAL_META - 1
};

typedef struct usual_reader {
    const char *last;    /* The brace that stops the grammar */
    usual_parts parts;   /* Those that this kind of message may have */
    usual_parts payload; /* Those at which the caller reads on */
    usual_parts seen;
    usual_parts allowed; /* Those that may come next */
    json_place start;
    uint32_t payload_end;     /* 0 until a payload has been read */
    span body;                /* The params or the result, unless that is the payload */
    message_member string;    /* The message or the state, if it has been seen */
    message_member arguments; /* The same */
} usual_reader;

/* The first reads from the start of a message, and the second on from `at`, which is just inside it
 * or just past its payload. True if the cursor is then at the payload. */
bool elicit_usual_start(usual_reader *usual, call_context *context);
bool elicit_usual_next(usual_reader *usual, call_context *context, uint32_t at);

/* Starts on the value at the cursor. */
static HOT_INLINE void usual_open(usual_reader *usual, const message_reader *reader,
                                  usual_parts parts, usual_parts payload) {
    usual->parts = parts | payload;
    usual->payload = payload;
    usual->seen = usual->payload_end = 0;
    usual->start = json_here(&reader->context.cursor);
}

static HOT_INLINE bool usual_reaches_payload(usual_reader *usual, message_reader *reader) {
    return FOR_SPEED && LIKELY(reader->may_speculate) &&
           elicit_usual_start(usual, &reader->context);
}

static HOT_INLINE void usual_read_rest(usual_reader *usual, message_reader *reader) {
    usual->payload_end = reader->context.cursor.at;
    elicit_usual_next(usual, &reader->context, usual->payload_end);
}

static HOT_INLINE bool usual_has(const usual_reader *usual, usual_parts parts) {
    return (usual->seen & parts) == parts;
}

/* Whether the grammar has read all of a message that has the `required` parts. A bare one needs
 * none of an envelope, and any other has both `jsonrpc` and `id` or neither. */
static HOT_INLINE bool usual_is_whole(const usual_reader *usual, usual_parts required) {
    if (LIKELY(usual_has(usual, required | USUAL_JSON_RPC | USUAL_END))) {
        return true;
    }
    return (usual->seen & USUAL_JSON_RPC) == 0 &&
           usual_has(usual, USUAL_END | (usual_has(usual, USUAL_BARE)
                                             ? required & ~(usual_parts)USUAL_ENVELOPE
                                             : required));
}

#endif
