/* Reads "oneOf" and "anyOf". They hold titled options, a schema beside null, or a true union. */
#ifndef ELICIT_COMPILE_ALTERNATIVES_H
#define ELICIT_COMPILE_ALTERNATIVES_H

#include "compile/node.h"

/* Reads the array that `opening` began. NULL if the call has halted, or if the array does not hold
 * options: `node` then has an error, or the branch beside null. */
value_list *elicit_alternatives_read(schema_compiler *compiler, schema_node *node,
                                     elicit_keyword keyword, json_token opening);

#endif
