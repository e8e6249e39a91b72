/* Tells whether text asks for a secret, from its whole words and their neighbours. */
#ifndef ELICIT_COMPILE_LINT_SECRET_H
#define ELICIT_COMPILE_LINT_SECRET_H

#include "form/field.h"

/* A quick test: if it is false, no part of the text asks for a secret. */
bool elicit_has_secret_word(elicit_text text);

/* Whether a name or a title asks for a credential or a payment card. */
bool elicit_asks_for_secret(elicit_text text);

/* False for a field that is picked from options, and for a number with a low maximum. It compares
 * decimals, so ask it last. */
bool elicit_may_hold_secret(const schema_source *source, const form_field *field);

#endif
