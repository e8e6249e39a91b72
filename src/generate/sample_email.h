/* Mailboxes, after RFC 5321 section 4.1.2. */
#ifndef ELICIT_GENERATE_SAMPLE_EMAIL_H
#define ELICIT_GENERATE_SAMPLE_EMAIL_H

#include "generate/sample.h"

enum {
    SHORTEST_EMAIL = 3,
    SHORTEST_PLAIN_EMAIL = sizeof "a@b.example" - 1
};

/* Fills an empty sample. `points` is at least SHORTEST_EMAIL, or 0 for any length. */
void elicit_sample_email(generator *g, string_sample *sample, uint32_t points);

#endif
