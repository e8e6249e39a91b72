/* Samples for a field whose `pattern` describes only a part of its `format`, as `^2027-` does. */
#ifndef ELICIT_GENERATE_SAMPLE_SPLICE_H
#define ELICIT_GENERATE_SAMPLE_SPLICE_H

#include <elicit/form.h>

#include "generate/sample.h"

/* Replaces `sample` with text in the format that has a candidate for the pattern in place of a
 * piece of its own. If it finds no such place, the text is outside the format. */
void elicit_sample_splice(generator *g, string_sample *sample, elicit_format format,
                          elicit_text pattern);

#endif
