/* The answer to a number field or an integer field. */
#ifndef ELICIT_GENERATE_ANSWER_NUMBER_H
#define ELICIT_GENERATE_ANSWER_NUMBER_H

#include "generate/answer_generator.h"

/* Writes a number that breaks only the rule of `code`, or with ELICIT_CODE_NONE a valid one. If it
 * finds none, the status says why, as for elicit_generate_answer, and the caller drops what was
 * written. */
elicit_status elicit_generator_number(answer_generator *answer, elicit_code code);

#endif
