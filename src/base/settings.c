#include "base/settings.h"

static bool lower_limit(uint32_t *limit, uint32_t wanted) {
    if (wanted > *limit) {
        return false;
    }
    *limit = wanted != 0 ? wanted : *limit;
    return true;
}

bool elicit_settings_read(call_settings *out, const elicit_options *options) {
    const uint32_t known = ELICIT_TOLERANT | ELICIT_CLOSED | ELICIT_NULL_IS_ABSENT | ELICIT_COPY;
    *out = (call_settings){.revision = ELICIT_REVISION_2026_07_28,
                           .max_bytes = ELICIT_MAX_BYTES,
                           .max_depth = ELICIT_MAX_DEPTH,
                           .max_fields = ELICIT_MAX_FIELDS,
                           .max_options = ELICIT_MAX_OPTIONS};
    if (options == NULL) {
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(options->reserved); i++) {
        if (options->reserved[i] != 0) {
            return false;
        }
    }
    if (options->revision != ELICIT_REVISION_DEFAULT) {
        out->revision = options->revision;
    }
    out->flags = options->flags;
    out->match = options->match;
    out->match_context = options->match_context;
    return (options->flags & ~known) == 0 && elicit_revision_name(out->revision) != NULL &&
           lower_limit(&out->max_bytes, options->max_bytes) &&
           lower_limit(&out->max_depth, options->max_depth) &&
           lower_limit(&out->max_fields, options->max_fields) &&
           lower_limit(&out->max_options, options->max_options);
}
