/* The warning `unknown-dialect`. */
#ifndef ELICIT_COMPILE_LINT_DIALECT_H
#define ELICIT_COMPILE_LINT_DIALECT_H

#include "report/context.h"

/* `value` is that of the root's "$schema". */
void elicit_advise_dialect(call_context *context, json_token value);

#endif
