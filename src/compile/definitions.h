/* Finds what "#/$defs/NAME" and "#/definitions/NAME" refer to. Definitions may come after the
 * fields, so the first reference reads the root again and indexes them all. */
#ifndef ELICIT_COMPILE_DEFINITIONS_H
#define ELICIT_COMPILE_DEFINITIONS_H

#include "compile/node.h"

typedef struct definition {
    span at;
    schema_node *read; /* NULL until a reference needs it */
} definition;

/* The definition that a decoded "$ref" names, or NULL. */
definition *elicit_definition_find(schema_compiler *compiler, elicit_text reference);

#endif
