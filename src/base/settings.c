#include "base/settings.h"

static bool lower_limit(uint32_t *limit, uint32_t wanted) {
    if (wanted > *limit) {
        return false;
    }
    *limit = wanted != 0 ? wanted : *limit;
    return true;
}

bool elicit_settings_set_revision(call_settings *settings, elicit_revision revision) {
    if (revision == ELICIT_REVISION_DEFAULT) {
        return true;
    }
    settings->revision = revision;
    settings->features = elicit_revision_features(revision);
    return elicit_revision_name(revision) != NULL;
}

bool elicit_settings_read(call_settings *out, const elicit_options *options) {
    const uint32_t known =
        ELICIT_TOLERANT | ELICIT_CLOSED | ELICIT_NULL_IS_ABSENT | ELICIT_COPY | ELICIT_HOST_QUIRKS;
    *out = (call_settings){.revision = DEFAULT_REVISION,
                           .features = elicit_revision_features(DEFAULT_REVISION),
                           .max_bytes = ELICIT_MAX_BYTES,
                           .max_depth = ELICIT_MAX_DEPTH,
                           .max_fields = ELICIT_MAX_FIELDS,
                           .max_options = ELICIT_MAX_OPTIONS};
    if (options == NULL) {
        return true;
    }
    const uintptr_t *const reserved = options->reserved;
    _Static_assert(COUNT_OF(options->reserved) == 5, "each reserved word is tested");
    if ((reserved[0] | reserved[1] | reserved[2] | reserved[3] | reserved[4]) != 0) {
        return false;
    }
    out->flags = options->flags;
    out->match = options->match;
    out->match_context = options->match_context;
    if (FOR_SPEED && LIKELY((options->revision | options->max_bytes | options->max_depth |
                             options->max_fields | options->max_options) == 0)) {
        return (options->flags & ~known) == 0;
    }
    return (options->flags & ~known) == 0 && elicit_settings_set_revision(out, options->revision) &&
           lower_limit(&out->max_bytes, options->max_bytes) &&
           lower_limit(&out->max_depth, options->max_depth) &&
           lower_limit(&out->max_fields, options->max_fields) &&
           lower_limit(&out->max_options, options->max_options);
}
