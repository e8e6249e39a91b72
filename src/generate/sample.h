/* A sample is a generated string, before it is written as JSON. */
#ifndef ELICIT_GENERATE_SAMPLE_H
#define ELICIT_GENERATE_SAMPLE_H

#include "generate/generator.h"

enum {
    SAMPLE_CAPACITY = 1024
};

/* Decoded text. One run of a repeated character is stored as a count, so a sample can be longer
 * than `bytes`. */
typedef struct string_sample {
    char bytes[SAMPLE_CAPACITY];
    uint32_t length;
    uint32_t points; /* In all, the run included */
    uint32_t run_at; /* The offset in `bytes` at which the run belongs */
    uint32_t run_point;
    uint32_t run_count;
} string_sample;

static inline void sample_clear(string_sample *sample) {
    sample->length = sample->points = sample->run_at = sample->run_point = sample->run_count = 0;
}

/* All of the text, if `run_count` is 0. */
static inline elicit_text sample_text(const string_sample *sample) {
    return (elicit_text){sample->bytes, sample->length};
}

/* Each appends, and gives false if there is no room. `escaped` is the inside of a JSON string. */
bool elicit_sample_add_point(string_sample *sample, uint32_t point);
bool elicit_sample_add_text(string_sample *sample, elicit_text more);
bool elicit_sample_add_literal(string_sample *sample, const char *escaped);

/* Appends `point` until there are `points` in all, leaving room for a short ending. */
void elicit_sample_pad(string_sample *sample, uint32_t point, uint32_t points);

/* Makes `sample` differ from `original` as little as it can: in the case of a letter, or else by
 * `suffix`. False if there is no room. */
bool elicit_sample_near(string_sample *sample, elicit_text original, bool by_case,
                        const char *suffix);

/* Replaces `sample` with any text of this many code points. */
void elicit_sample_any(generator *g, string_sample *sample, uint32_t points);

#endif
