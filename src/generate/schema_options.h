/* The options of a generated choice. */
#ifndef ELICIT_GENERATE_SCHEMA_OPTIONS_H
#define ELICIT_GENERATE_SCHEMA_OPTIONS_H

#include "generate/draw.h"

enum {
    GENERATED_MAX_OPTIONS = 40 /* In a field */
};

/* `count` options: the values of a table in a drawn order, and then numbered values. */
typedef struct option_sequence {
    permutation order;
    uint32_t count;
} option_sequence;

option_sequence elicit_draw_option_sequence(generator *g);

/* Writes the value of option `index`, which is the next in `order`. */
void elicit_generator_option_value(generator *g, permutation *order, uint32_t index);

/* Writes the values, or with `has_titles` an object for each. */
void elicit_generator_option_array(generator *g, option_sequence options, bool has_titles);

#endif
