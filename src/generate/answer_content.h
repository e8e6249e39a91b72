/* The content of an answer: which fields to fill, and where to break a rule. */
#ifndef ELICIT_GENERATE_ANSWER_CONTENT_H
#define ELICIT_GENERATE_ANSWER_CONTENT_H

#include "generate/answer_generator.h"

/* Writes the content that `answer->plan` describes. `start` is where it starts, or the member that
 * holds it. */
elicit_status elicit_generator_content(answer_generator *answer, size_t start);

#endif
