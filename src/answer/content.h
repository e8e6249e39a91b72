/* Walks a `content` object. A value that is plainly right takes a shortcut here. Any other goes to
 * value.h, and a member that names no field to extra.h. */
#ifndef ELICIT_ANSWER_CONTENT_H
#define ELICIT_ANSWER_CONTENT_H

#include "answer/walk.h"

/* Reads the rest of the content that `opening` began. With the kind JSON_NULL, it stands for
 * content that is absent, and its span for where to report that. */
void elicit_content_check(call_context *context, const elicit_schema *schema, json_token opening,
                          elicit_value *values);

#endif
