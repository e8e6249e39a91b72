/* Reads one request to a client, wherever it stands. */
#ifndef ELICIT_MESSAGE_REQUEST_H
#define ELICIT_MESSAGE_REQUEST_H

#include <elicit/message.h>

#include "message/members.h"
#include "schema/source.h"

/* What an elicit_request points to. */
typedef struct kept_request {
    elicit_request view;
    settings given;
    uint32_t key_at; /* The opening quote of its key, in the text that it came from */
} kept_request;

typedef struct request_reader {
    job task;
    source from;
    const elicit_client *client; /* May be NULL */
} request_reader;

static inline const kept_request *request_kept(const elicit_request *request) {
    return (const void *)request;
}

/* Both give NULL once the job has an error, in this request or before it.
 *
 * The first reads a request given as a `method`, which is a string, and its `params`, which may be
 * absent from the object at `whole`. */
kept_request *elicit_request_call(request_reader *reader, datum method, const inventory *params,
                                  span whole);
kept_request *elicit_request_elicitation(request_reader *reader, const inventory *params);

#endif
