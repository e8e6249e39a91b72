/* Makes every call that reads a form, a message or an answer, and writes down all that they give.
 *
 * This file's code is built twice: on the library, and into one object with a private copy of the
 * library that is optimised for size. That copy has no grammar of envelopes and no vector code, and
 * never reads content before its action. */
#ifndef ELICIT_FUZZ_OUTCOME_H
#define ELICIT_FUZZ_OUTCOME_H

#include "support/harness.h"

#include <elicit/message.h>

typedef struct outcome_input {
    elicit_text question; /* A schema, a request, or a reply that asks for input */
    elicit_text answer;   /* A result, a response or a retry */
    elicit_options options;
    const elicit_client *client; /* May be NULL */
    elicit_text method;          /* For elicit_read_inputs */
    bool has_report;
    size_t capacity;     /* Of the report */
    elicit_code ignored; /* By the report */
} outcome_input;

elicit_text outcome_of(const outcome_input *input);
elicit_text reference_outcome_of(const outcome_input *input);

#endif
