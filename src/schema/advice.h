/* Warnings about the words that a form shows. They need a report: with none, nothing is searched.
 */
#ifndef ELICIT_SCHEMA_ADVICE_H
#define ELICIT_SCHEMA_ADVICE_H

#include "schema/compiler.h"

/* `at` is where the text stands in the document. The first notes only hidden-text, and the second
 * url-in-form too. */
void elicit_advise_hidden(job *task, elicit_text decoded, span at);
void elicit_advise_text(job *task, elicit_text decoded, span at);

/* Both, on all that a host shows of a field. */
void elicit_advise_field(const compiler *state, const draft *made);

/* Whether a name or a title asks for a credential or a payment card. */
bool elicit_asks_for_secret(elicit_text text);

#endif
