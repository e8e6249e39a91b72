/* How the library asks what a revision has. */
#ifndef ELICIT_BASE_REVISION_H
#define ELICIT_BASE_REVISION_H

#include "base/base.h"
#include "base/revision_table.h"

/* What ELICIT_REVISION_DEFAULT stands for, in every release. */
#define DEFAULT_REVISION ELICIT_REVISION_2026_07_28

/* 0 for a value that is no known revision. */
feature_set elicit_revision_features(elicit_revision revision);

/* The known revisions, from the newest at 0. False past the oldest. */
bool elicit_revision_by_age(elicit_revision *out, size_t age);

static inline bool revision_has(elicit_revision revision, revision_feature feature) {
    return (elicit_revision_features(revision) & (feature_set)feature) != 0;
}

#endif
