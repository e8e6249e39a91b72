/* What a client can be asked. */
#ifndef ELICIT_MESSAGE_CLIENT_H
#define ELICIT_MESSAGE_CLIENT_H

#include <elicit/message.h>

#include "report/context.h"

/* The options, under the client's revision. Either may be NULL; false if one is misused. */
bool elicit_client_settings(call_settings *out, const elicit_client *client,
                            const elicit_options *options);

/* Starts a call with no document and no memory, which only collects diagnostics under the client's
 * revision; elicit_context_conclude ends it. False if an argument is misused. */
bool elicit_client_open(call_context *context, call_settings *settings, const elicit_client *client,
                        elicit_report *report);

/* Notes each of `needs` that the client lacks under the call's revision, with that capability as
 * the diagnostic's number. A NULL client lacks nothing. */
void elicit_check_needs(call_context *context, const elicit_client *client, uint32_t needs,
                        span at);

/* The elicit_capability values that the revision has. */
static inline uint32_t possible_capabilities(const call_settings *settings) {
    return ELICIT_CAN_FORM | ELICIT_CAN_SAMPLING | ELICIT_CAN_ROOTS |
           (settings_have(settings, HAS_URL_MODE) ? ELICIT_CAN_URL : 0U) |
           (settings_have(settings, HAS_SAMPLING_TOOLS) ? ELICIT_CAN_SAMPLING_TOOLS : 0U) |
           (settings_have(settings, HAS_TASK_INPUTS) ? ELICIT_CAN_TASKS : 0U);
}

#endif
