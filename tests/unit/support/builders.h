/* Runs a builder of <elicit/write.h>. Apostrophes stand for double quotes, as in forms.h. */
#ifndef TESTS_SUPPORT_BUILDERS_H
#define TESTS_SUPPORT_BUILDERS_H

#include <elicit/write.h>

#include "forms.h"

#define T ELICIT_TEXT

/* The call under test. */
typedef elicit_status builder_call(const void *subject, elicit_arena *arena, elicit_report *report,
                                   char *buffer, size_t size, size_t *needed);

/* `expected` is the output, or else a status and the code of the first error, as in "invalid
 * bad-url". It also checks that a buffer one byte short or a smaller arena gives ELICIT_NO_MEMORY
 * and "", that nothing is kept, and that refused output is no JSON but can be described. */
void expect_built(builder_call *call, const void *subject, const char *expected);

#endif
