/* The warning `host-quirk`, which ELICIT_HOST_QUIRKS asks for. */
#ifndef ELICIT_COMPILE_LINT_HOST_QUIRK_H
#define ELICIT_COMPILE_LINT_HOST_QUIRK_H

#include "compile/compiler.h"

/* `schema` has its fields and its required ones; a field with an error is NULL. A form with no
 * fields gets its warnings at `properties`. */
COLD void elicit_advise_host_quirks(const schema_compiler *compiler, const elicit_schema *schema,
                                    span properties);

#endif
