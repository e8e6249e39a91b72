/* Warnings about the words that a form shows. They need a report: with none, nothing is searched.
 */
#ifndef ELICIT_SCHEMA_ADVICE_H
#define ELICIT_SCHEMA_ADVICE_H

#include "schema/compiler.h"

/* `at` is where the text stands in the document. The first notes only hidden-text, and the second
 * url-in-form too. */
void elicit_advise_hidden(job *task, elicit_text decoded, span at);
void elicit_advise_text(job *task, elicit_text decoded, span at);

/* Whichever suits the string value of a keyword. */
void elicit_advise_member(job *task, uint32_t keyword, elicit_text decoded, span at);

void elicit_advise_labels(const compiler *state, const span *labels, uint32_t count);
void elicit_advise_options(const compiler *state, const value_list *list);

/* Whether a name or a title asks for a credential or a payment card. */
bool elicit_asks_for_secret(elicit_text text);

#endif
