/* Reads a field's counts and bounds, and finds those that no value could satisfy. */
#ifndef ELICIT_COMPILE_BOUNDS_H
#define ELICIT_COMPILE_BOUNDS_H

#include "compile/draft.h"

void elicit_draft_read_counts(schema_compiler *compiler, field_draft *draft, elicit_keyword least,
                              elicit_keyword most);
void elicit_draft_read_bounds(schema_compiler *compiler, field_draft *draft);

#endif
