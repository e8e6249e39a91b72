/* Checks a member of the content that the form did not ask for. */
#ifndef ELICIT_ANSWER_EXTRA_H
#define ELICIT_ANSWER_EXTRA_H

#include "answer/walk.h"

typedef struct extra_member {
    span key;
    uint32_t twin;      /* The field that its name could be taken for, or ELICIT_NO_INDEX */
    uint32_t twin_name; /* The opening quote of that field's name, in the schema's text */
    bool closed;        /* The form refuses such members */
} extra_member;

/* Both read the member's value. The first is for any form, and the second for a compiled one. */
void elicit_extra_member(call_context *context, extra_members *extras, const extra_member *member);
void elicit_content_extra(content_walk *walk, json_token key);

/* A name as cJSON compares it: up to a NUL, and whatever its ASCII case. Gives the length. */
uint32_t elicit_fold_name(char *out, elicit_text name);

#endif
