/* Takes a message out of its JSON-RPC envelope, if it has one. */
#ifndef ELICIT_MESSAGE_ENVELOPE_H
#define ELICIT_MESSAGE_ENVELOPE_H

#include <elicit/message.h>

#include "message/members.h"

/* The error of 2025-11-25 that holds URL elicitations. */
#define URL_REQUIRED_CODE "-32042"

typedef struct rpc_message {
    elicit_envelope envelope;
    bool is_jsonrpc; /* It has `jsonrpc`; a call may also be just `method` and `params` */
    span whole;
    message_value id;
    message_value method;
    member_table body; /* The params, result or error, or else the document itself */
} rpc_message;

/* Reads the document, and finds nothing but errors of JSON. */
void elicit_rpc_peek(call_context *context, rpc_message *out);

/* Both read the document and check its envelope. They give false if it is of the other kind, or has
 * a body that is no object; a call may have none. */
bool elicit_rpc_open_call(call_context *context, rpc_message *out);
bool elicit_rpc_open_reply(call_context *context, rpc_message *out);

/* Whether a reply is an error, in an envelope or bare; and the check of one that is. */
bool elicit_rpc_is_error(const rpc_message *reply);
void elicit_check_error(call_context *context, const member_table *error);

#endif
