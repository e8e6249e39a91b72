/* Finds a field's option by its text, without a pass over all of the options. */
#ifndef HEAP_OPTION_INDEX_H
#define HEAP_OPTION_INDEX_H

#include <elicit/form.h>

/* Orders two elicit_text values, for qsort. */
typedef int option_order_fn(const void *a, const void *b);

typedef struct option_index {
    struct option_name *names; /* NULL if there was no memory for the index */
    size_t count;
    option_order_fn *order;
} option_index;

/* Indexes the options' values, byte for byte. The index borrows the schema. */
option_index option_index_of_values(const elicit_schema *schema, uint32_t field);

/* Indexes both values and labels. A text that `order` finds in several options names none. */
option_index option_index_of_words(const elicit_schema *schema, uint32_t field,
                                   option_order_fn *order);

/* Returns the option's number, or ELICIT_NO_INDEX. */
uint32_t option_index_find(const option_index *index, elicit_text text);

void option_index_free(option_index *index);

#endif
