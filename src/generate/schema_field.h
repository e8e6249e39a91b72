/* Generates the schema of one field. */
#ifndef ELICIT_GENERATE_SCHEMA_FIELD_H
#define ELICIT_GENERATE_SCHEMA_FIELD_H

#include "generate/generator.h"

/* Writes the schema of a valid field that has an answer. */
void elicit_generator_field(generator *g);

#endif
