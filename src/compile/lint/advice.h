/* Warnings about the text that a form shows. With no report, nothing is searched. */
#ifndef ELICIT_COMPILE_LINT_ADVICE_H
#define ELICIT_COMPILE_LINT_ADVICE_H

#include "compile/draft.h"

/* `at` is where the text stands in the document. The first looks only for hidden-text, and the
 * second for url-in-form too. */
void elicit_advise_hidden(call_context *context, elicit_text decoded, span at);
void elicit_advise_text(call_context *context, elicit_text decoded, span at);

/* Both, on all that a host shows of a field. */
void elicit_advise_field(const schema_compiler *compiler, const field_draft *draft);

#endif
