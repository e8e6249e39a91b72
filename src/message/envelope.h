/* Reads a message, and takes it out of its JSON-RPC envelope if it has one.
 *
 *     elicit_rpc_open(reader, &message, 0);
 *     while (elicit_rpc_next(reader, &message, wanted)) { ...read one value, on speculation... }
 *     if (rpc_check_call(context, &message)) { ...the rules, on message.body... } */
#ifndef ELICIT_MESSAGE_ENVELOPE_H
#define ELICIT_MESSAGE_ENVELOPE_H

#include <elicit/message.h>

#include "message/usual.h"

/* The error of 2025-11-25 that holds URL elicitations. */
#define URL_REQUIRED_CODE TEXT_OF("-32042")

typedef struct rpc_message {
    member_table top;
    member_table inner; /* Of the params, result or error */
    member_reader top_reader;
    member_reader inner_reader;
    /* These are set once the envelope is known. */
    elicit_envelope envelope;
    const member_table *body; /* `inner`, or with no envelope `top` */
} rpc_message;

/* Starts on the value at the cursor. `key` is as in message_member. */
void elicit_rpc_open(message_reader *reader, rpc_message *message, uint32_t key);

/* Reads on to the next object with a `wanted` name, at the top or in what may be the body. False at
 * the end of the message. */
bool elicit_rpc_next(message_reader *reader, rpc_message *message, member_set wanted);

/* Starts on a message that the grammar has not accepted, as elicit_rpc_open does. If the caller has
 * read its payload, which is the member `wanted`, this goes on to just past that. */
static HOT_INLINE void rpc_take_over(message_reader *reader, rpc_message *message, uint32_t key,
                                     const usual_reader *usual, member_set wanted) {
    if (FOR_SPEED) {
        elicit_json_seek(&reader->context.cursor, usual->start);
    }
    elicit_rpc_open(reader, message, key);
    if (FOR_SPEED && usual->payload_end != 0 && elicit_rpc_next(reader, message, wanted)) {
        json_pass(&reader->context.cursor, usual->payload_end);
    }
}

/* Both steps, for a caller that does not speculate. */
static inline void rpc_read(message_reader *reader, rpc_message *message) {
    elicit_rpc_open(reader, message, 0);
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

static inline bool rpc_check_envelope(call_context *context, rpc_message *message, rpc_role role) {
    elicit_rpc_finish(context, message);
    return elicit_rpc_check_finished(context, message, role);
}

/* Unwraps. False if there is a body that is no object; a call may have none. */
bool elicit_rpc_check_body(call_context *context, rpc_message *message);

static inline bool rpc_check_call(call_context *context, rpc_message *message) {
    return rpc_check_envelope(context, message, RPC_CALL) &&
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
