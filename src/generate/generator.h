/* The state of one call of a generator: its source, the text written so far, and the label. */
#ifndef ELICIT_GENERATE_GENERATOR_H
#define ELICIT_GENERATE_GENERATOR_H

#include <elicit/generate.h>

#include "base/revision.h"
#include "base/settings.h"
#include "json/writer.h"

typedef struct generator {
    elicit_source source; /* A copy, so that a short buffer leaves the caller's where it was */
    writer out;
    elicit_label label;
    call_settings settings;
    uint32_t flags;
} generator;

/* Starts a call. False on misuse, such as a flag that is not among `known_flags`. */
bool elicit_generator_open(generator *g, const elicit_source *source, uint32_t flags,
                           uint32_t known_flags, char *buffer, size_t size, size_t *needed);

/* Ends a call whose status so far is `status`, and gives the final status. */
elicit_status elicit_generator_close(generator *g, elicit_status status, elicit_source *source,
                                     elicit_label *label);

/* Labels the bytes from `start` to the end of what has been written. */
void elicit_generator_label(generator *g, size_t start, elicit_status status, elicit_code code);

static inline bool generator_has_flag(const generator *g, elicit_generate_flag flag) {
    return (g->flags & (uint32_t)flag) != 0;
}

static inline bool generator_has_feature(const generator *g, revision_feature feature) {
    return revision_has(g->settings.revision, feature);
}

/* Writes the comma before a member or an element, and gives the offset at which the item starts. */
static inline size_t generator_begin_item(generator *g) {
    elicit_write_comma(&g->out);
    return g->out.length;
}

/* Writes `"name":json`, and gives the offset at which it starts. */
static inline size_t generator_member(generator *g, const char *name, const char *json) {
    const size_t start = generator_begin_item(g);
    elicit_write_string(&g->out, elicit_string(name));
    elicit_write_byte(&g->out, ':');
    elicit_write_raw(&g->out, json);
    return start;
}

#endif
