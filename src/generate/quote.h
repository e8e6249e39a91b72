/* Writes text as JSON strings. */
#ifndef ELICIT_GENERATE_QUOTE_H
#define ELICIT_GENERATE_QUOTE_H

#include "generate/sample.h"

/* Each writes a JSON string, now and then with needless escapes. Whatever could break a line or
 * disturb a terminal is always escaped. */
void elicit_quote_text(generator *g, elicit_text text);
void elicit_quote_sample(generator *g, const string_sample *sample);
void elicit_quote_literal(generator *g, const char *escaped);

/* Writes a message, a title or a description: plain, or awkward to show. */
void elicit_quote_prose(generator *g);

#endif
