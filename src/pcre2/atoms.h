/* Literals, escapes and classes. */
#ifndef ELICIT_PCRE2_ATOMS_H
#define ELICIT_PCRE2_ATOMS_H

#include "translator.h"

/* Translates an atom that matches one character: a literal, `.`, an escape or a class. */
void elicit_pcre2_translate_atom(translator *t);

#endif
