/* Generates whole schemas: the root, the names of its fields, and at most one mutation. */
#ifndef ELICIT_GENERATE_SCHEMA_H
#define ELICIT_GENERATE_SCHEMA_H

#include "generate/generator.h"

/* Checks `options` and stores them as the settings. ELICIT_LIMIT if a generated schema or request
 * could be past one of their limits; ELICIT_BAD_ARGUMENT if they are not valid, or the source is a
 * walk. */
elicit_status elicit_generator_read_settings(generator *g, const elicit_options *options);

/* Writes a whole schema, and labels it. `start` is where it starts, or the member that holds it. */
void elicit_generator_schema(generator *g, size_t start, bool invalid);

#endif
