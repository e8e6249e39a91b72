/* Tests a writer's contract, by calling it with no buffer, a short one and an exact one:
 *
 *     output out = {0};
 *     while (output_next(&out)) {
 *         out.status = elicit_display(text, lines, out.buffer, out.size, &out.needed);
 *     }
 *
 * After the loop, `status` and `text` are those of the last call. */
#ifndef ELICIT_FUZZ_OUTPUT_H
#define ELICIT_FUZZ_OUTPUT_H

#include "support/harness.h"

typedef struct output {
    char *buffer;
    size_t size;
    size_t needed;
    elicit_status status;
    elicit_text text;

    unsigned calls;
    elicit_status first_status;
    size_t first_needed;
    elicit_text cut; /* What the short buffer got */
} output;

bool output_next(output *self);

#endif
