/* Compiles the schema that stands at a call's cursor, which may be inside a larger document. */
#ifndef ELICIT_COMPILE_COMPILE_H
#define ELICIT_COMPILE_COMPILE_H

#include "compile/compiler.h"

/* Reads the value at the cursor. NULL if the call has halted, or the schema has an error. */
const elicit_schema *elicit_compile_at(call_context *context, schema_source *source);

/* The same, for a caller that sets `context`, `source` and a visitor, and zeroes the rest. */
const elicit_schema *elicit_compile_with(schema_compiler *compiler);

#endif
