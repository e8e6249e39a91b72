/* Builds the compiled field of a draft whose kind is known, with its constraints and default. */
#ifndef ELICIT_COMPILE_CONSTRAINTS_H
#define ELICIT_COMPILE_CONSTRAINTS_H

#include "compile/draft.h"

void elicit_draft_build_field(schema_compiler *compiler, field_draft *draft);

#endif
