/* Warnings about the words that a form shows. They need a report: with none, nothing is searched.
 */
#ifndef ELICIT_COMPILE_LINT_ADVICE_H
#define ELICIT_COMPILE_LINT_ADVICE_H

#include "compile/compiler.h"

/* `at` is where the text stands in the document. The first notes only hidden-text, and the second
 * url-in-form too. */
void elicit_advise_hidden(call_context *context, elicit_text decoded, span at);
void elicit_advise_text(call_context *context, elicit_text decoded, span at);

/* Both, on all that a host shows of a field. */
void elicit_advise_field(const schema_compiler *compiler, const field_draft *draft);

/* Whether a name or a title asks for a credential or a payment card. */
bool elicit_asks_for_secret(elicit_text text);

#endif
