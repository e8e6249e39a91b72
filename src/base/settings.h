/* The caller's options, checked, with every default filled in. */
#ifndef ELICIT_BASE_SETTINGS_H
#define ELICIT_BASE_SETTINGS_H

#include "base/base.h"

typedef struct call_settings {
    uint32_t flags;
    elicit_revision revision;
    uint32_t max_bytes;
    uint32_t max_depth;
    uint32_t max_fields;
    uint32_t max_options;
    elicit_match_fn match;
    void *match_context;
} call_settings;

/* `options` may be NULL. False if they hold what this release does not know. */
bool elicit_settings_read(call_settings *out, const elicit_options *options);

#endif
