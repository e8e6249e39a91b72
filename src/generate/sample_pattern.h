/* Samples for a `pattern`. */
#ifndef ELICIT_GENERATE_SAMPLE_PATTERN_H
#define ELICIT_GENERATE_SAMPLE_PATTERN_H

#include "generate/sample.h"

/* Replaces `sample` with a likely match, of about this many code points. Only an engine can confirm
 * the match. */
void elicit_sample_for_pattern(generator *g, string_sample *sample, elicit_text pattern,
                               uint32_t points);

#endif
