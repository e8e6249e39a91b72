/* The words for a secret in languages other than English. */
#ifndef ELICIT_COMPILE_LINT_TRANSLATED_SECRET_H
#define ELICIT_COMPILE_LINT_TRANSLATED_SECRET_H

#include "base/base.h"

/* Whether a name or a title has the word for a password, a one-time code or a card number, and none
 * that asks for something about it. Only the start of a long text is read. */
bool elicit_asks_for_translated_secret(elicit_text text);

#endif
