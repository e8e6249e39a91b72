#include "base/revision.h"

typedef struct revision_row {
    elicit_revision revision;
    char date[sizeof "YYYY-MM-DD"];
    feature_set features;
} revision_row;

/* The oldest comes first. */
static const revision_row revision_table[] = {
#define REVISION_ROW(revision, date, features) {revision, date, features},
    EACH_REVISION(REVISION_ROW)
#undef REVISION_ROW
};

static const revision_row *find_revision(elicit_revision revision) {
    const elicit_revision wanted =
        revision != ELICIT_REVISION_DEFAULT ? revision : DEFAULT_REVISION;
    for (size_t i = COUNT_OF(revision_table); i-- != 0;) {
        if (revision_table[i].revision == wanted) {
            return &revision_table[i];
        }
    }
    return NULL;
}

feature_set elicit_revision_features(elicit_revision revision) {
    const revision_row *const row = find_revision(revision);
    return row != NULL ? row->features : 0;
}

bool elicit_revision_by_age(elicit_revision *out, size_t age) {
    if (age >= COUNT_OF(revision_table)) {
        return false;
    }
    *out = revision_table[COUNT_OF(revision_table) - 1 - age].revision;
    return true;
}

const char *elicit_revision_name(elicit_revision revision) {
    const revision_row *const row = find_revision(revision);
    return row != NULL ? row->date : NULL;
}

elicit_status elicit_revision_parse(elicit_revision *out, elicit_text date) {
    if (out == NULL || !text_is_usable(date)) {
        return ELICIT_BAD_ARGUMENT;
    }
    for (size_t i = 0; i < COUNT_OF(revision_table); i++) {
        const revision_row *const row = &revision_table[i];
        if (text_equal(date, (elicit_text){row->date, sizeof row->date - 1})) {
            *out = row->revision;
            return ELICIT_OK;
        }
    }
    return ELICIT_INVALID;
}
