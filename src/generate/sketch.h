/* The parts of a generated schema. */
#ifndef ELICIT_GENERATE_SKETCH_H
#define ELICIT_GENERATE_SKETCH_H

#include "generate/phrase.h"

/* What no generated schema or request exceeds. */
enum {
    SKETCH_FIELDS = 24,
    SKETCH_OPTIONS = 40, /* In a field */
    SKETCH_DEPTH = 12
};

static inline bool sketch_is_first_revision(const json_draft *d) {
    return d->options.revision == ELICIT_REVISION_2025_06_18;
}

/* Reads the options into the draft: ELICIT_OK, ELICIT_BAD_ARGUMENT or ELICIT_LIMIT. */
elicit_status elicit_sketch_options(json_draft *d, const elicit_options *options);

/* Writes a whole schema, and labels it. `start` is where it starts, or the member that holds it. */
void elicit_sketch_schema(json_draft *d, size_t start, bool invalid);

/* Writes the schema of a valid field that has an answer. */
void elicit_sketch_field(json_draft *d);

typedef enum flaw_place {
    FLAW_FIELD,       /* The schema of a field */
    FLAW_NEWER_FIELD, /* The same, with more than this flaw under 2025-06-18 */
    FLAW_OLDER_FIELD, /* The same, and flawed only under 2025-06-18 */
    FLAW_MEMBER,      /* A further member of the root */
    FLAW_REQUIRED,    /* The root's "required" member */
    FLAW_TYPE,        /* The root's "type" member, or nothing */
    FLAW_ROOT         /* The whole schema */
} flaw_place;

typedef struct sketch_flaw {
    elicit_code code;
    flaw_place place;
    const char *json; /* With single quotes for double ones */
} sketch_flaw;

/* An error, or else a near miss that ELICIT_TOLERANT reads. */
const sketch_flaw *elicit_sketch_draw_flaw(json_draft *d, bool error);

#endif
