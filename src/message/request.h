/* Reads one request to a client, wherever it stands. */
#ifndef ELICIT_MESSAGE_REQUEST_H
#define ELICIT_MESSAGE_REQUEST_H

#include "compile/source.h"
#include "message/envelope.h"

/* What an elicit_request points to. */
typedef struct kept_request {
    elicit_request view;
    call_settings settings;
    uint32_t key_at;         /* The opening quote of its key, in the text that it came from */
    bool has_elicitation_id; /* Whether or not its revision has one */
} kept_request;

static inline const kept_request *request_kept(const elicit_request *request) {
    return (const void *)request;
}

/* A request that has nothing but its form. */
static HOT_INLINE void request_for_form(elicit_request *out, const elicit_schema *schema) {
    clear_struct(out, sizeof *out);
    out->kind = ELICIT_REQUEST_FORM;
    out->needs = ELICIT_CAN_FORM;
    out->schema = schema;
}

typedef struct request_reader {
    message_reader message;
    schema_source source;
    const elicit_client *client;    /* May be NULL */
    elicit_cache *cache;            /* May be NULL */
    speculation schema_speculation; /* In the request that was read last */
    const elicit_schema *schema;    /* What that speculation gave */
} request_reader;

/* Reads the value at the cursor as a request, and compiles its schema on speculation. `key` is as
 * in message_member, so it is 0 unless the request is an entry of `inputRequests`.
 *
 * The first is the shortcut for a usual call for a form. If it returns true, it has checked the
 * request, and `*kept` is as elicit_request_call would give it. Otherwise the second must follow.
 */
bool elicit_request_shortcut(request_reader *reader, usual_reader *usual, uint32_t key,
                             kept_request **kept);
void elicit_request_read(request_reader *reader, rpc_message *call, uint32_t key,
                         const usual_reader *usual);

/* Both check the request that was read last, and keep it. They give NULL once the call has an
 * error, in this request or before it.
 *
 * The first takes a `method`, which is a string, and `params`, which may be absent from the object
 * at `whole`. */
kept_request *elicit_request_call(request_reader *reader, message_member method,
                                  const member_table *params, span whole);
kept_request *elicit_request_elicitation(request_reader *reader, const member_table *params);

#endif
