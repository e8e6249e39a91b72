/* Compiles the schema that stands at a job's cursor, which may be inside a larger document. */
#ifndef ELICIT_SCHEMA_COMPILE_H
#define ELICIT_SCHEMA_COMPILE_H

#include "schema/compiler.h"

/* Reads the value at the cursor. NULL if the job has halted, or the schema has an error. */
const elicit_schema *elicit_compile_at(job *task, source *from);

/* The same, for a caller that sets `task`, `from` and a visitor, and zeroes the rest. */
const elicit_schema *elicit_compile_with(compiler *state);

#endif
