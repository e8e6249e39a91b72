/* Checks a field's default against the field. */
#ifndef ELICIT_COMPILE_DEFAULT_H
#define ELICIT_COMPILE_DEFAULT_H

#include "compile/draft.h"

/* Gives the first keyword that the default breaks, or none. The field gets the default's options.
 */
elicit_keyword elicit_draft_check_default(schema_compiler *compiler, field_draft *draft);

#endif
