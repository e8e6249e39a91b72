/* The near misses and warnings of a field that has no error. */
#ifndef ELICIT_COMPILE_LINT_LINT_H
#define ELICIT_COMPILE_LINT_LINT_H

#include "compile/draft.h"

void elicit_draft_lint(schema_compiler *compiler, const field_draft *draft);

#endif
