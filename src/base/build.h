/* What ELICIT_SMALL leaves out. No status, value or error depends on any of it.
 *
 *   WITH_ADVICE      The causes whose effect is ADVICE, and the search for secrets in a form
 *   WITH_ENGLISH     Messages and hints. Without them, a code's name stands in
 *   WITH_FAST_PATHS  Code that only reaches a result sooner than the general code does
 *
 * Code tests these with a plain `if`, so every build compiles all of it, and the linker drops what
 * is never called. ENGLISH marks a column of text in a table that both builds use. */
#ifndef ELICIT_BASE_BUILD_H
#define ELICIT_BASE_BUILD_H

#include <stdbool.h>

#ifdef ELICIT_SMALL
#define WITH_ADVICE false
#define WITH_ENGLISH false
#define WITH_FAST_PATHS false
#define ENGLISH(literal) OWN_STRING("")
#else
#define WITH_ADVICE true
#define WITH_ENGLISH true
#define WITH_FAST_PATHS true
#define ENGLISH(literal) OWN_STRING(literal)
#endif

/* The fast paths that take the most code, which any build at -Os leaves out too. */
#ifdef __OPTIMIZE_SIZE__
#define FOR_SPEED false
#else
#define FOR_SPEED WITH_FAST_PATHS
#endif

#endif
