/* A problem as it is reported to a person, whether it comes from a document's diagnostic, from a
 * conversation or from a test of a tool. */
#ifndef VERDICT_FINDING_H
#define VERDICT_FINDING_H

#include "heap/heap.h"
#include "json_builder.h"

/* The texts of a finding, in the order in which they are shown. Any of them may be empty. */
typedef enum finding_part {
    FINDING_POINTER,
    FINDING_CAUSE,
    FINDING_HINT,
    FINDING_SUGGESTION, /* The member of a near miss, as it should be written */
    FINDING_NOTE,
    /* Only a test of a tool gives the rest, and only these may hold an answer's values. */
    FINDING_BASIS, /* Who makes the rule that was broken */
    FINDING_SENT,
    FINDING_RECEIVED,
    FINDING_LOG,    /* Lines of the server's standard error */
    FINDING_REPLAY, /* A shell command */
    FINDING_PARTS
} finding_part;

typedef struct verdict_finding {
    uint32_t code; /* An elicit_code, or one of the command's own */
    elicit_severity severity;
    size_t count;      /* How many equal findings there have been; 0 if nobody counts them */
    const char *check; /* In a test of a tool, the kind of case; such a finding has no position */
    size_t offset;
    size_t line;
    size_t column;
    elicit_text parts[FINDING_PARTS];
} verdict_finding;

/* The label of a part in text, which is also its key in JSON. */
extern const char *const finding_part_names[FINDING_PARTS];

static inline bool finding_is_error(const verdict_finding *finding) {
    return finding->severity == ELICIT_SEVERITY_ERROR;
}

const char *finding_severity_name(const verdict_finding *finding);

/* Adds the finding's members to an open object. Returns false if there was no memory. */
bool finding_add_members(json_builder *json, const verdict_finding *finding, const char *code_name);

/* Copies the finding's texts to `storage`, which must be empty, and points the finding at them. */
void finding_keep(verdict_finding *finding, heap_buffer *storage);

/* How many more findings may be shown. */
typedef struct finding_quota {
    size_t errors;
    size_t warnings;
} finding_quota;

/* The quota that shows at most `most` findings of a list that has `errors` errors. Errors displace
 * warnings. */
finding_quota finding_quota_for(size_t most, size_t errors);

/* Returns whether a finding of this severity may be shown, and counts it if so. */
bool finding_quota_take(finding_quota *quota, elicit_severity severity);

#endif
