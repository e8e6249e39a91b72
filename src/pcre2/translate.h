/* Translates an ECMA-262 pattern (section 22.2.1, with the `u` flag) into PCRE2's syntax.
 *
 * Nothing is passed through. The pattern is parsed whole and written again in a small dialect of
 * code points and ranges, so no syntax of PCRE2's own can be reached from a schema. */
#ifndef ELICIT_PCRE2_TRANSLATE_H
#define ELICIT_PCRE2_TRANSLATE_H

#include "translator.h"

/* False if the pattern is not ECMA-262, has no exact equal in PCRE2, or memory ran out. */
bool elicit_pcre2_translate(translation *out, elicit_text pattern);

#endif
