/* The version of the library and the revisions of the protocol that it knows. */
#include "base/base.h"

#define VERSION_DIGITS(number) #number
#define VERSION_STRING(major, minor, patch)                                                        \
    VERSION_DIGITS(major) "." VERSION_DIGITS(minor) "." VERSION_DIGITS(patch)

const char *elicit_version(void) {
    return VERSION_STRING(ELICIT_VERSION_MAJOR, ELICIT_VERSION_MINOR, ELICIT_VERSION_PATCH);
}

static const struct {
    elicit_revision revision;
    char date[11];
} known_revisions[] = {
    {ELICIT_REVISION_2025_06_18, "2025-06-18"},
    {ELICIT_REVISION_2025_11_25, "2025-11-25"},
    {ELICIT_REVISION_2026_07_28, "2026-07-28"},
};

const char *elicit_revision_name(elicit_revision revision) {
    if (revision == ELICIT_REVISION_DEFAULT) {
        revision = ELICIT_REVISION_2026_07_28;
    }
    for (size_t i = 0; i < COUNT_OF(known_revisions); i++) {
        if (known_revisions[i].revision == revision) {
            return known_revisions[i].date;
        }
    }
    return NULL;
}

elicit_status elicit_revision_parse(elicit_revision *out, elicit_text date) {
    if (out == NULL || !text_is_usable(date)) {
        return ELICIT_BAD_ARGUMENT;
    }
    for (size_t i = 0; i < COUNT_OF(known_revisions); i++) {
        if (text_equal(date, elicit_string(known_revisions[i].date))) {
            *out = known_revisions[i].revision;
            return ELICIT_OK;
        }
    }
    return ELICIT_INVALID;
}
