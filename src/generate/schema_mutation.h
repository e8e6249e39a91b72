/* A mutation replaces one part of a valid schema, so that the schema breaks exactly one rule. */
#ifndef ELICIT_GENERATE_SCHEMA_MUTATION_H
#define ELICIT_GENERATE_SCHEMA_MUTATION_H

#include "generate/generator.h"

typedef enum mutation_place {
    MUTATION_AT_FIELD,    /* The schema of a field */
    MUTATION_AT_MEMBER,   /* A further member of the root */
    MUTATION_AT_REQUIRED, /* The root's "required" member */
    MUTATION_AT_TYPE,     /* The root's "type" member */
    MUTATION_AT_ROOT      /* The whole schema */
} mutation_place;

typedef struct schema_mutation {
    elicit_code code;
    mutation_place place;
    elicit_basis basis;
    uint32_t traits;
    /* It breaks its rule and no other under a revision that has all of `with` and none of
     * `without`: */
    feature_set with;
    feature_set without;
    const char *json; /* With single quotes for double ones. Empty to leave the member out */
} schema_mutation;

/* Draws a mutation that gives an error or, if `error` is false, a near miss that ELICIT_TOLERANT
 * reads. That flag must then be set, and near misses not be avoided. Its traits go into the label.
 */
const schema_mutation *elicit_draw_schema_mutation(generator *g, bool error);

#endif
