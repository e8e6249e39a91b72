/* The state of one call of a generator: its source, the text written so far, and the label. */
#ifndef ELICIT_GENERATE_GENERATOR_H
#define ELICIT_GENERATE_GENERATOR_H

#include <elicit/generate.h>

#include "base/revision.h"
#include "base/settings.h"
#include "report/vocabulary.h"
#include "json/writer.h"

typedef struct generator {
    elicit_source source; /* A copy, so that a short buffer leaves the caller's where it was */
    writer out;
    elicit_label label;
    call_settings settings;
    uint32_t flags;
    /* For elicit_draw_variant. */
    bool varying;     /* The value being written is the one that a walk's case is about */
    uint32_t variant; /* Which case of that value is wanted */
    uint32_t radix;   /* The product of the counts that were drawn from so far */
} generator;

/* A row of a table: some text, and the traits that it gives a document. */
typedef struct marked_text {
    const char *text;
    uint32_t traits;
} marked_text;

/* A point to go back to, when what was written after it is dropped. */
typedef struct generator_mark {
    writer out;
    elicit_label label;
} generator_mark;

static inline generator_mark generator_save(const generator *g) {
    return (generator_mark){g->out, g->label};
}

static inline void generator_restore(generator *g, generator_mark mark) {
    g->out = mark.out;
    g->label = mark.label;
}

static inline bool generator_is_walking(const generator *g) {
    return g->source.step != 0;
}

static inline uint32_t trait_if(bool condition, elicit_trait trait) {
    return condition ? (uint32_t)trait : 0;
}

static inline bool generator_avoids(const generator *g, uint32_t traits) {
    return (g->source.avoided & traits) != 0;
}

/* Adds the traits to the label, unless the source avoids one of them. */
static inline bool generator_take_traits(generator *g, uint32_t traits) {
    const bool allowed = !generator_avoids(g, traits);
    g->label.traits |= allowed ? traits : 0;
    return allowed;
}

/* Starts a call. False on misuse, such as a flag that is not among `known_flags`. */
bool elicit_generator_open(generator *g, const elicit_source *source, uint32_t flags,
                           uint32_t known_flags, char *buffer, size_t size, size_t *needed);

/* Ends a call whose status so far is `status`, and gives the final status. */
elicit_status elicit_generator_close(generator *g, elicit_status status, elicit_source *source,
                                     elicit_label *label);

/* Labels the bytes from `start` to the end of what has been written. */
void elicit_generator_label(generator *g, size_t start, elicit_status status, elicit_code code,
                            elicit_basis basis);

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
