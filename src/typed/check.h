/* A value as a host hands it in, checked against its field and ready to be written. */
#ifndef ELICIT_TYPED_CHECK_H
#define ELICIT_TYPED_CHECK_H

#include "form/check.h"

typedef struct typed_value {
    scalar single; /* Its kind is JSON_NONE if absent, and JSON_ARRAY for choices */
    const uint32_t *choices;
    uint32_t choice_count;
    char digits[sizeof "-9223372036854775808"]; /* The text of an ELICIT_VALUE_INTEGER */
} typed_value;

/* `context` is open on no text, and only lends its scratch and its pattern engine. `*problem` is
 * set unless the status is ELICIT_OK. */
elicit_status elicit_typed_check(typed_value *out, call_context *context,
                                 const elicit_schema *schema, uint32_t index,
                                 const elicit_value *value, elicit_problem *problem);

/* The problem of a call that has found none. */
static inline elicit_problem no_problem(void) {
    return (elicit_problem){.field = ELICIT_NO_INDEX};
}

#endif
