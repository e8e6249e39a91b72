/* Checks the value of a field in an answer, reports all that it breaks, and keeps it if asked to.
 */
#ifndef ELICIT_ANSWER_VALUE_H
#define ELICIT_ANSWER_VALUE_H

#include "answer/walk.h"

/* Reads the rest of the value that `value` began. */
void elicit_content_value(content_walk *walk, uint32_t index, json_token value);

#endif
