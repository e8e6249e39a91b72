/* What each revision of the protocol has. Code asks for a feature, and never compares revisions. */
#ifndef ELICIT_BASE_REVISION_H
#define ELICIT_BASE_REVISION_H

#include "base/base.h"

typedef enum revision_feature {
    HAS_MULTIPLE_CHOICE = 1 << 0,
    HAS_TITLED_OPTIONS = 1 << 1, /* "oneOf" and "anyOf", which make "enumNames" deprecated */
    HAS_ALL_DEFAULTS = 1 << 2,   /* A "default" on every kind of field, not only on a boolean */
    HAS_URL_MODE = 1 << 3,       /* And `mode`, and a capability for each mode */
    HAS_ELICITATION_ID = 1 << 4,
    HAS_URL_REQUIRED_ERROR = 1 << 5, /* -32042 */
    HAS_SAMPLING_TOOLS = 1 << 6,     /* And an array as a sample's content */
    HAS_TASK_HANDLES = 1 << 7,       /* A client may reply with a task in place of a result */
    HAS_ERROR_WITHOUT_ID = 1 << 8,
    HAS_INPUT_REQUIRED = 1 << 9, /* A server asks inside a result, and makes no calls of its own */
    HAS_CAPABILITY_ERROR = 1 << 10, /* -32021 */
    HAS_SCHEMA_KEYWORD = 1 << 11,   /* "$schema" in a requestedSchema */
    HAS_TASK_INPUTS = 1 << 12 /* A server's task may hold requests, which tasks/update answers */
} revision_feature;

/* revision_feature values, or'ed. */
typedef uint32_t feature_set;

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
