/* The revisions of the protocol, and what each has. Code asks for a feature, and never compares
 * revisions. The command and the bindings share this file, so it includes nothing private. */
#ifndef ELICIT_BASE_REVISION_TABLE_H
#define ELICIT_BASE_REVISION_TABLE_H

#include <elicit/elicit.h>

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
    HAS_TASK_INPUTS = 1 << 12, /* A server's task may hold requests, which tasks/update answers */
    /* There is no `initialize` and no session. Each call declares its client in `_meta` and repeats
     * its method in HTTP headers, and each result has a `resultType`. */
    HAS_STATELESS_CALLS = 1 << 13
} revision_feature;

/* revision_feature values, or'ed. */
typedef uint32_t feature_set;

enum {
    SINCE_2025_11_25 = HAS_MULTIPLE_CHOICE | HAS_TITLED_OPTIONS | HAS_ALL_DEFAULTS | HAS_URL_MODE |
                       HAS_SAMPLING_TOOLS | HAS_ERROR_WITHOUT_ID | HAS_SCHEMA_KEYWORD
};

/* A row for each revision: its elicit_revision, its date and its features. The first and the last
 * row have macros of their own, so that a sentence can list the dates. */
/* clang-format off */
#define REVISION_TABLE(OLDEST, BETWEEN, NEWEST)                                                    \
    OLDEST(ELICIT_REVISION_2025_06_18, "2025-06-18", 0)                                            \
    BETWEEN(ELICIT_REVISION_2025_11_25, "2025-11-25",                                              \
            SINCE_2025_11_25 | HAS_ELICITATION_ID | HAS_URL_REQUIRED_ERROR | HAS_TASK_HANDLES)     \
    NEWEST(ELICIT_REVISION_2026_07_28, "2026-07-28",                                               \
           SINCE_2025_11_25 | HAS_INPUT_REQUIRED | HAS_CAPABILITY_ERROR | HAS_TASK_INPUTS |        \
           HAS_STATELESS_CALLS)
/* clang-format on */

#define EACH_REVISION(ROW) REVISION_TABLE(ROW, ROW, ROW)

/* A string literal that lists the dates, as "A, B or C". */
#define REVISION_DATES REVISION_TABLE(REVISION_DATE, REVISION_COMMA_DATE, REVISION_OR_DATE)
#define REVISION_DATE(revision, date, features) date
#define REVISION_COMMA_DATE(revision, date, features) ", " date
#define REVISION_OR_DATE(revision, date, features) " or " date

/* The features of a revision, or 0 for ELICIT_REVISION_DEFAULT and any unknown value. The switch
 * has no default, so that the compiler names a revision that lacks its row. */
static inline feature_set revision_table_features(elicit_revision revision) {
    switch (revision) {
#define REVISION_CASE(revision, date, features)                                                    \
    case revision: return features;
        EACH_REVISION(REVISION_CASE)
#undef REVISION_CASE
    case ELICIT_REVISION_DEFAULT: break;
    }
    return 0;
}

#endif
