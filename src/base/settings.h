/* The caller's options, checked, with every default filled in. */
#ifndef ELICIT_BASE_SETTINGS_H
#define ELICIT_BASE_SETTINGS_H

#include "base/revision.h"

typedef struct call_settings {
    uint32_t flags;
    elicit_revision revision;
    feature_set features; /* Of that revision */
    uint32_t max_bytes;
    uint32_t max_depth;
    uint32_t max_fields;
    uint32_t max_options;
    elicit_match_fn match;
    void *match_context;
} call_settings;

/* `options` may be NULL. False if they hold what this release does not know. */
bool elicit_settings_read(call_settings *out, const elicit_options *options);

/* Changes the revision, unless the new one is ELICIT_REVISION_DEFAULT. False if it is unknown. */
bool elicit_settings_set_revision(call_settings *settings, elicit_revision revision);

static inline bool settings_have(const call_settings *settings, revision_feature feature) {
    return (settings->features & (feature_set)feature) != 0;
}

#endif
