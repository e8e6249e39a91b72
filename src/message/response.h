/* Reads the result of one request, wherever it stands. */
#ifndef ELICIT_MESSAGE_RESPONSE_H
#define ELICIT_MESSAGE_RESPONSE_H

#include <elicit/message.h>

#include "report/context.h"

/* What a result's members show about the object that they stand in. */
typedef enum result_evidence {
    MAYBE_A_RESULT,  /* It may be a task handle */
    SURELY_A_RESULT, /* Unless it is a whole document, where it may be an envelope or an error */
    ONLY_A_RESULT    /* Wherever it stands */
} result_evidence;

/* Reads the object at the cursor. With a NULL `out`, it is only checked. */
result_evidence elicit_response_result(call_context *context, elicit_response *out,
                                       const elicit_request *request);

/* `out` may be NULL. */
static inline void clear_responses(elicit_response *out, size_t count) {
    for (size_t i = 0; out != NULL && i < count; i++) {
        clear_struct(&out[i], sizeof *out);
    }
}

#endif
