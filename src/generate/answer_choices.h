/* The answer to a multiple choice. */
#ifndef ELICIT_GENERATE_ANSWER_CHOICES_H
#define ELICIT_GENERATE_ANSWER_CHOICES_H

#include "generate/answer_generator.h"

/* Writes an array that breaks only the rule of `code`, or with ELICIT_CODE_NONE a valid one. If it
 * finds none, the status says why, as for elicit_generate_answer, and the caller drops what was
 * written. */
elicit_status elicit_generator_choices(answer_generator *answer, elicit_code code);

#endif
