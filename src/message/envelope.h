/* Takes a message out of its JSON-RPC envelope, if it has one. */
#ifndef ELICIT_MESSAGE_ENVELOPE_H
#define ELICIT_MESSAGE_ENVELOPE_H

#include <elicit/message.h>

#include "message/members.h"

/* The error of 2025-11-25 that holds URL elicitations. */
#define URL_REQUIRED_CODE "-32042"

typedef struct parcel {
    elicit_envelope envelope;
    bool is_jsonrpc; /* It has `jsonrpc`; a call may also be just `method` and `params` */
    span whole;
    datum id;
    datum method;
    inventory body; /* The params, result or error, or else the document itself */
} parcel;

/* Reads the document, and finds nothing but faults of JSON. */
void elicit_parcel_peek(job *task, parcel *out);

/* Both read the document and check its envelope. They give false if it is of the other kind, or has
 * a body that is no object; a call may have none. */
bool elicit_parcel_open_call(job *task, parcel *out);
bool elicit_parcel_open_reply(job *task, parcel *out);

/* Whether a reply is an error, in an envelope or bare; and the check of one that is. */
bool elicit_parcel_is_error(const parcel *reply);
void elicit_check_error(job *task, const inventory *error);

#endif
