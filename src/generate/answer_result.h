/* What surrounds an answer's content: the result, and the JSON-RPC response. */
#ifndef ELICIT_GENERATE_ANSWER_RESULT_H
#define ELICIT_GENERATE_ANSWER_RESULT_H

#include "generate/answer_generator.h"

/* Each writes the document that `answer->plan` describes. */
elicit_status elicit_generator_result(answer_generator *answer, size_t start);
elicit_status elicit_generator_response(answer_generator *answer, uint32_t id);

#endif
