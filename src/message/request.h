/* Reads one request to a client, wherever it stands. */
#ifndef ELICIT_MESSAGE_REQUEST_H
#define ELICIT_MESSAGE_REQUEST_H

#include <elicit/message.h>

#include "compile/source.h"
#include "message/members.h"

/* What an elicit_request points to. */
typedef struct kept_request {
    elicit_request view;
    call_settings settings;
    uint32_t key_at; /* The opening quote of its key, in the text that it came from */
} kept_request;

typedef struct request_reader {
    call_context context;
    schema_source source;
    const elicit_client *client; /* May be NULL */
} request_reader;

static inline const kept_request *request_kept(const elicit_request *request) {
    return (const void *)request;
}

/* Both give NULL once the call has an error, in this request or before it.
 *
 * The first reads a request given as a `method`, which is a string, and its `params`, which may be
 * absent from the object at `whole`. */
kept_request *elicit_request_call(request_reader *reader, message_value method,
                                  const member_table *params, span whole);
kept_request *elicit_request_elicitation(request_reader *reader, const member_table *params);

#endif
