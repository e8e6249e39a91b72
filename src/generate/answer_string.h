/* The answer to a string field or a single choice. */
#ifndef ELICIT_GENERATE_ANSWER_STRING_H
#define ELICIT_GENERATE_ANSWER_STRING_H

#include "generate/answer_generator.h"

/* Writes a string that breaks only the rule of `code`, or with ELICIT_CODE_NONE a valid one. If it
 * finds none, the status says why, as for elicit_generate_answer, and the caller drops what was
 * written. */
elicit_status elicit_generator_string(answer_generator *answer, elicit_code code);

#endif
