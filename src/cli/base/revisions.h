/* How the command asks what a revision has. Here ELICIT_REVISION_DEFAULT means that no revision is
 * known or agreed, so it has no feature. */
#ifndef CLI_BASE_REVISIONS_H
#define CLI_BASE_REVISIONS_H

#include "base/revision_table.h"

#define CLI_REVISION_HELP "  --revision DATE      " REVISION_DATES "; the default is 2026-07-28\n"

static inline bool cli_revision_has(elicit_revision revision, revision_feature feature) {
    return (revision_table_features(revision) & (feature_set)feature) != 0;
}

static inline bool cli_is_stateless(elicit_revision revision) {
    return cli_revision_has(revision, HAS_STATELESS_CALLS);
}

/* Whether a conversation under this revision begins with `initialize`. */
static inline bool cli_is_stateful(elicit_revision revision) {
    return revision != ELICIT_REVISION_DEFAULT && !cli_is_stateless(revision);
}

/* The known revisions, from the newest at 0. Gives ELICIT_REVISION_DEFAULT past the oldest. */
static inline elicit_revision cli_revision_by_age(size_t age) {
#define CLI_REVISION_VALUE(revision, date, features) revision,
    static const elicit_revision revisions[] = {EACH_REVISION(CLI_REVISION_VALUE)};
#undef CLI_REVISION_VALUE
    const size_t count = sizeof revisions / sizeof revisions[0];
    return age < count ? revisions[count - 1 - age] : ELICIT_REVISION_DEFAULT;
}

/* The newest revision that passes a test, such as cli_is_stateful. */
static inline elicit_revision cli_newest_revision(bool (*passes)(elicit_revision)) {
    size_t age = 0;
    while (cli_revision_by_age(age) != ELICIT_REVISION_DEFAULT &&
           !passes(cli_revision_by_age(age))) {
        age++;
    }
    return cli_revision_by_age(age);
}

#endif
