/* Makes a set of options from a list of values. */
#ifndef ELICIT_COMPILE_OPTIONS_H
#define ELICIT_COMPILE_OPTIONS_H

#include "compile/value_list.h"

/* Fills in `options` and finds repeats, if the entries are scalars of one kind. */
void elicit_list_index(schema_compiler *compiler, value_list *list);

/* Whether two indexed lists have the same options, in any order. */
bool elicit_lists_equal(const value_list *a, const value_list *b);

#endif
