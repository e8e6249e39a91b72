/* Reads the result of one request, wherever it stands. */
#ifndef ELICIT_MESSAGE_RESPONSE_H
#define ELICIT_MESSAGE_RESPONSE_H

#include <elicit/message.h>

#include "message/members.h"

/* `result` is an object. With a NULL `out`, it is only checked. */
void elicit_response_result(call_context *context, elicit_response *out,
                            const elicit_request *request, message_value result);

#endif
