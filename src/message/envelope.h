/* Reads a message, and takes it out of its JSON-RPC envelope if it has one.
 *
 *     rpc_open(reader, &message, 0);
 *     while (elicit_rpc_next(reader, &message, wanted)) { ...read one value, on speculation... }
 *     if (rpc_check_call(context, &message)) { ...the rules, on message.body... } */
#ifndef ELICIT_MESSAGE_ENVELOPE_H
#define ELICIT_MESSAGE_ENVELOPE_H

#include <elicit/message.h>

#include "message/speculation.h"
#include "json/direct.h"

/* The error of 2025-11-25 that holds URL elicitations. */
#define URL_REQUIRED_CODE TEXT_OF("-32042")

typedef struct rpc_message {
    member_table top;
    member_table inner; /* Of the params, result or error */
    member_reader top_reader;
    member_reader inner_reader;
    const char *last_brace; /* NULL if the grammar of envelopes cannot be used */
    /* These are set once the envelope is known. */
    elicit_envelope envelope;
    const member_table *body; /* `inner`, or with no envelope `top` */
} rpc_message;

/* Starts on the value at the cursor. `key` is as in message_member. */
static HOT_INLINE void rpc_open(message_reader *reader, rpc_message *message, uint32_t key) {
    json_cursor *const cursor = &reader->context.cursor;
    message->last_brace = FOR_SPEED ? json_last_brace(cursor) : NULL;
    if (FOR_SPEED && LIKELY(json_take_brace(cursor))) {
        members_begin(&reader->context, &message->top_reader, &message->top, key, cursor->at - 1);
    } else {
        elicit_members_open(&reader->context, &message->top_reader, &message->top, key);
    }
    message->inner_reader.ended = true;
    message->inner.whole = (message_member){0};
}

/* The reader of the innermost object that is open: the body, or else the message. */
static HOT_INLINE member_reader *rpc_open_reader(rpc_message *message) {
    return message->inner_reader.ended ? &message->top_reader : &message->inner_reader;
}

/* The members that the reader may still enter. The first object that may be the body is taken for
 * it. That reports nothing, so it needs no confirming. */
static HOT_INLINE member_set rpc_bodies(const message_reader *reader, const rpc_message *message) {
    return reader->may_speculate && !member_exists(message->inner.whole)
               ? MEMBER_BIT(PARAMS) | MEMBER_BIT(RESULT) | MEMBER_BIT(ERROR)
               : 0;
}

/* Reads on to the next member that is `wanted`, as for elicit_members_next, at the top or in what
 * may be the body. False at the end of the message. */
bool elicit_rpc_next(message_reader *reader, rpc_message *message, member_set wanted);

/* Both steps, for a caller that does not speculate. */
static inline void rpc_read(message_reader *reader, rpc_message *message) {
    rpc_open(reader, message, 0);
    elicit_rpc_next(reader, message, 0);
}

/* For a message that is a whole document: checks that nothing follows, and sets `envelope`. */
void elicit_rpc_finish(call_context *context, rpc_message *message);

/* Sets `body` to the table of this member, which may be absent or no object. */
void elicit_rpc_enter(call_context *context, rpc_message *message, message_member body);

/* The same for the body that `envelope` calls for. */
void elicit_rpc_unwrap(call_context *context, rpc_message *message);

typedef enum rpc_role {
    RPC_CALL,
    RPC_NOTIFICATION,
    RPC_REPLY
} rpc_role;

/* Checks the envelope of a finished document. False if it is of another role. */
bool elicit_rpc_check_finished(call_context *context, const rpc_message *message, rpc_role role);

/* A shortcut for elicit_rpc_finish and elicit_rpc_check_finished. True if the grammar has read a
 * whole document whose envelope has exactly the members of a call or of a result, with usual
 * values. */
static HOT_INLINE bool rpc_is_usual(const call_context *context, rpc_message *message,
                                    rpc_role role) {
    const member_table *const top = &message->top;
    const member_set of_both = MEMBER_BIT(JSONRPC) | MEMBER_BIT(ID);
    const member_set members = role == RPC_CALL ? of_both | MEMBER_BIT(METHOD) | MEMBER_BIT(PARAMS)
                                                : of_both | MEMBER_BIT(RESULT);
    if (!FOR_SPEED || top->present != members || top->by_name[MEMBER_JSONRPC].usual == 0 ||
        top->by_name[MEMBER_ID].usual == 0 ||
        json_ahead(&context->cursor) != context->cursor.length || context_halted(context)) {
        return false;
    }
    message->envelope = role == RPC_CALL ? ELICIT_ENVELOPE_CALL : ELICIT_ENVELOPE_RESULT;
    return true;
}

static HOT_INLINE bool rpc_check_envelope(call_context *context, rpc_message *message,
                                          rpc_role role) {
    if (LIKELY(rpc_is_usual(context, message, role))) {
        return true;
    }
    elicit_rpc_finish(context, message);
    return elicit_rpc_check_finished(context, message, role);
}

/* Unwraps. False if there is a body that is no object; a call may have none. */
bool elicit_rpc_check_body(call_context *context, rpc_message *message);

static HOT_INLINE bool rpc_check_call(call_context *context, rpc_message *message) {
    /* The only body that such a call has is the one that was entered. */
    if (LIKELY(rpc_is_usual(context, message, RPC_CALL) && member_exists(message->inner.whole))) {
        message->body = &message->inner;
        return true;
    }
    elicit_rpc_finish(context, message);
    return elicit_rpc_check_finished(context, message, RPC_CALL) &&
           elicit_rpc_check_body(context, message);
}

/* Absent unless the message is a call. */
static inline message_member rpc_method(const rpc_message *message) {
    return message->envelope == ELICIT_ENVELOPE_CALL ? members_get(&message->top, MEMBER_METHOD)
                                                     : (message_member){0};
}

/* Absent unless the message has an envelope. */
static inline message_member rpc_id(const rpc_message *message) {
    return message->envelope != ELICIT_ENVELOPE_NONE ? members_get(&message->top, MEMBER_ID)
                                                     : (message_member){0};
}

/* Whether a reply is an error, in an envelope or bare; and the check of one that is. */
bool elicit_rpc_is_error(const rpc_message *reply);
void elicit_check_error(call_context *context, const member_table *error);

#endif
