/* The names of Unicode properties. */
#ifndef ELICIT_PCRE2_PROPERTIES_H
#define ELICIT_PCRE2_PROPERTIES_H

#include <elicit/elicit.h>

/* Writes PCRE2's name for the inside of `\p{...}`. False if ECMA-262 or PCRE2 has none. */
bool elicit_pcre2_property_name(elicit_text expression, char *name, size_t size);

#endif
