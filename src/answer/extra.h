/* Checks a member of the content that the form did not ask for. */
#ifndef ELICIT_ANSWER_EXTRA_H
#define ELICIT_ANSWER_EXTRA_H

#include "answer/walk.h"

/* Reads the member's value. */
void elicit_content_extra(content_walk *walk, json_token key);

/* A name as cJSON compares it: up to a NUL, and whatever its ASCII case. Gives the length. */
uint32_t elicit_fold_name(char *out, elicit_text name);

#endif
