/* The warning `pattern-dialect`: the syntax of ECMA-262, 15th edition, under the u flag. */
#ifndef ELICIT_COMPILE_LINT_PATTERN_H
#define ELICIT_COMPILE_LINT_PATTERN_H

#include "report/context.h"

/* `decoded` is valid UTF-8, and stands at `at`. It takes linear time, and none of the arena. */
void elicit_advise_pattern(call_context *context, elicit_text decoded, span at);

#endif
