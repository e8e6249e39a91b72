/* Samples in the four formats, and just outside them. They follow the RFCs and do not use the
 * library's scanners, so that they can test those scanners. */
#ifndef ELICIT_GENERATE_SAMPLE_FORMAT_H
#define ELICIT_GENERATE_SAMPLE_FORMAT_H

#include <elicit/form.h>

#include "generate/sample.h"

/* Moves `*points` to the nearest length from `low` to `high` that the format allows. False if there
 * is none. */
bool elicit_sample_fit_length(const generator *g, uint32_t *points, elicit_format format,
                              uint32_t low, uint32_t high);

/* Replaces `sample` with text in the format. `points` is a length that the format allows, or 0 for
 * any length. */
void elicit_sample_in_format(generator *g, string_sample *sample, elicit_format format,
                             uint32_t points);

/* Replaces `sample` with text that narrowly misses the format, and gives its traits. */
uint32_t elicit_sample_not_in_format(generator *g, string_sample *sample, elicit_format format);

/* Replaces `sample` with text in the format, or with none with any text of `points` code points. It
 * has no trait that the source avoids, and those that it has go into the label. */
void elicit_sample_value(generator *g, string_sample *sample, elicit_format format,
                         uint32_t points);

#endif
