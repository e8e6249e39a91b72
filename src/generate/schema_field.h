/* Generates the schema of one field. */
#ifndef ELICIT_GENERATE_SCHEMA_FIELD_H
#define ELICIT_GENERATE_SCHEMA_FIELD_H

#include "generate/generator.h"

enum {
    GENERATED_MAX_OPTIONS = 40 /* In a field */
};

/* Writes the schema of a valid field that has an answer. */
void elicit_generator_field(generator *g);

#endif
