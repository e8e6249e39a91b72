/* An engine for the `pattern` keyword, on PCRE2. It is a library of its own, libelicit-pcre2, and
 * unlike the core it uses the heap:
 *
 *     elicit_options options = {.match = elicit_pcre2_match};
 *
 * Patterns are read as ECMA-262 reads them with the `u` flag, which is what JSON Schema asks for.
 * One leniency is added: a backslash before any ASCII punctuation, as in `\-`, means that
 * character. Unicode properties follow the Unicode version of the PCRE2 that is linked.
 *
 * It never guesses. The outcome is ELICIT_MATCH_UNKNOWN for:
 *   - syntax that is not ECMA-262, such as `(?i)`, `\A`, `a++` or `[[:alpha:]]`;
 *   - what PCRE2 would match differently: a backreference that comes before the end of its group,
 *     stands in a lookbehind, or is to a group that repeats or is in a lookaround;
 *   - what PCRE2 cannot compile, such as a lookbehind of varying length or a count above 65535;
 *   - a pattern of more than 32 KiB, or a match that needs more than 32 MiB of memory;
 *   - all that is left once the work budget is spent.
 *
 * SPDX-License-Identifier: MIT */
#ifndef ELICIT_PCRE2_H
#define ELICIT_PCRE2_H

#include <elicit/elicit.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The default budget. A unit of work is about one character looked at. */
#define ELICIT_PCRE2_MAX_WORK 100000000

/* All zero is the default, in every release. */
typedef struct elicit_pcre2_options {
    uint64_t max_work; /* For compiling and matching all the patterns of one call of the library */
    uintptr_t reserved[4];
} elicit_pcre2_options;

/* An elicit_match_fn. `context` is NULL or points to elicit_pcre2_options, which it only reads. It
 * keeps nothing between calls, so any number of threads may call it. */
ELICIT_API elicit_match elicit_pcre2_match(void *context, elicit_text pattern, elicit_text subject,
                                           uint64_t *work);

#ifdef __cplusplus
}
#endif

#endif
