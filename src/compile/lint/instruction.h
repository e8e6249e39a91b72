/* Finds a sentence that tells a person to enter a secret. A mere mention of one does not count. */
#ifndef ELICIT_COMPILE_LINT_INSTRUCTION_H
#define ELICIT_COMPILE_LINT_INSTRUCTION_H

#include "form/field.h"
#include "report/context.h"

bool elicit_instructs_secret(elicit_text text);

/* Gives `secret-field` for a request's message, which stands at `at`, if the form has one typed-in
 * field that does not give that warning itself. `schema` may be NULL. */
void elicit_advise_message(call_context *context, const elicit_schema *schema, elicit_text message,
                           span at);

#endif
