/* The little of a message that HTTP needs to know, to route it and to give it headers. */
#ifndef CLI_TRANSPORT_HTTP_OUTLINE_H
#define CLI_TRANSPORT_HTTP_OUTLINE_H

#include "base/buffer.h"

#include <elicit/message.h>

/* As elicit_outline, with text of its own that is empty where it does not apply. */
typedef struct cli_outline {
    elicit_envelope envelope;
    elicit_revision revision;
    cli_buffer id; /* As a key, which the spellings of one number share */
    cli_buffer method;
    cli_buffer target; /* The `name`, `uri` or `taskId` that a call is about */
} cli_outline;

/* All zero if the text is no message. */
cli_outline cli_outline_of(elicit_text message);
void cli_outline_free(cli_outline *outline);

bool cli_outline_is_method(const cli_outline *outline, const char *method);

/* Whether it is a call that has an id. */
bool cli_outline_awaits_reply(const cli_outline *outline);

/* Whether `message` is a result or an error with the id of `call`. */
bool cli_is_reply_to(const cli_outline *call, elicit_text message);

#endif
