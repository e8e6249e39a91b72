/* What to tell a person, as JSON. */
#ifndef BINDINGS_REASON_H
#define BINDINGS_REASON_H

#include "verdict/json_builder.h"

#include <elicit/form.h>

/* Adds the members `reason`, `message` and, if the problem has one, `cause`. */
void reason_put_members(json_builder *json, const elicit_problem *problem);

#endif
