/* Reads "properties": takes each field through the stages, and then makes the table of them all. */
#ifndef ELICIT_COMPILE_FIELDS_H
#define ELICIT_COMPILE_FIELDS_H

#include "compile/compiler.h"

/* The cursor has just opened the object. */
void elicit_fields_read(schema_compiler *compiler, elicit_schema *schema);

/* For a schema with no "properties". */
void elicit_fields_none(schema_compiler *compiler, elicit_schema *schema);

/* Compiles only the field whose name is at `key`, for the visitor. */
void elicit_fields_read_one(schema_compiler *compiler, span key);

#endif
