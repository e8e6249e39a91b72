/* Copies a compiled form out of its arena and its document, into memory of its own. */
#ifndef ELICIT_FORM_CLONE_H
#define ELICIT_FORM_CLONE_H

#include "base/workspace.h"
#include "form/field.h"

/* Takes the next block from aligned memory that is known to have room. */
static inline void *clone_take(unsigned char **memory, size_t size) {
    void *const block = *memory;
    *memory += workspace_round(size);
    return block;
}

/* The most bytes that a copy takes. `form` is where the schema stands in its source. */
uint64_t elicit_clone_size(const elicit_schema *schema, span form);

/* Makes the copy at `*memory`, and moves that past it. The copy's source is the form's text alone,
 * so its spans count from the start of the form. */
void elicit_clone(elicit_schema *out, unsigned char **memory, const elicit_schema *schema,
                  span form);

#endif
