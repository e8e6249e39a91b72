/* The layout of an input, which keeps seeds and failing inputs readable:
 *
 *     #tn                  an optional line of option letters
 *     {"type": "object"}   a document
 *                          an empty line
 *     {"name": "Ada"}      the next document, and so on
 *
 * t tolerant   c closed   n null is absent   y copy   p a pattern engine   l low limits
 * 6 revision 2025-06-18   5 revision 2025-11-25   q host quirks */
#ifndef ELICIT_FUZZ_INPUT_H
#define ELICIT_FUZZ_INPUT_H

#include "support/harness.h"

enum {
    INPUT_MAX_DOCUMENTS = 4
};

typedef struct fuzz_input {
    elicit_options options;
    elicit_text body;                           /* All that follows the options */
    elicit_text documents[INPUT_MAX_DOCUMENTS]; /* Views of `body`; empty past `count` */
    size_t count;
} fuzz_input;

/* Also seeds random_below, so that an input always takes the same course. */
fuzz_input input_read(const uint8_t *data, size_t size);

#endif
