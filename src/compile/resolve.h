/* Merges a nullable branch and a definition into the node that names them. */
#ifndef ELICIT_COMPILE_RESOLVE_H
#define ELICIT_COMPILE_RESOLVE_H

#include "compile/node.h"

/* A second call on one node only counts the definition's bytes against the limit again. */
void elicit_node_resolve(schema_compiler *compiler, schema_node *node);

#endif
