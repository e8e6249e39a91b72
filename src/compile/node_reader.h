/* Reads one schema object as it stands, whatever the order of its keywords. */
#ifndef ELICIT_COMPILE_NODE_READER_H
#define ELICIT_COMPILE_NODE_READER_H

#include "compile/node.h"

/* Reads the value at the cursor as the schema of a field, and gives its first token's span. */
span elicit_node_read(schema_compiler *compiler, schema_node *node);

/* The same for the value at `offset`, into a node that is kept. The cursor stays where it was. */
schema_node *elicit_node_read_at(schema_compiler *compiler, uint32_t offset);

#endif
