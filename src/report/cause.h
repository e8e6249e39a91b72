/* Causes: the ways in which a document can break a rule. No text is linked from here. */
#ifndef ELICIT_REPORT_CAUSE_H
#define ELICIT_REPORT_CAUSE_H

#include "base/base.h"
#include "report/host_quirks.h"

typedef enum cause_id {
    CAUSE_NONE,
#define CAUSE(name, code, effect, text, hint) CAUSE_##name,
#include "report/causes.def"
#undef CAUSE
    CAUSE_COUNT
} cause_id;

/* The parts of a diagnostic that a reader knows. The context adds the field and the severity. */
typedef struct pending_diagnostic {
    cause_id cause;
    elicit_keyword keyword;
    span at;
    span limit; /* In the schema's text */
    uint32_t number;
} pending_diagnostic;

/* The private words of a diagnostic. */
enum {
    DETAIL_CAUSE,
    DETAIL_NAME,   /* The opening quote of the field's name in the schema's text, or 0 */
    DETAIL_SCHEMA, /* Where the schema starts in the document */
    DETAIL_NUMBER
};

/* What a cause does to the status. */
typedef enum cause_effect {
    EFFECT_WARNING = ELICIT_OK,
    EFFECT_UNCHECKED = ELICIT_UNCHECKED,
    EFFECT_INVALID = ELICIT_INVALID,
    EFFECT_BAD_SCHEMA = ELICIT_BAD_SCHEMA,
    EFFECT_BAD_JSON = ELICIT_BAD_JSON,
    EFFECT_LIMIT = ELICIT_LIMIT,
    EFFECT_NO_MEMORY = ELICIT_NO_MEMORY,
    EFFECT_NEAR_MISS, /* A bad schema, but a warning under ELICIT_TOLERANT */
    EFFECT_ADVICE     /* A warning about something that a rewrite leaves as it is */
} cause_effect;

elicit_code elicit_cause_code(cause_id cause);
cause_effect elicit_cause_effect(cause_id cause);

/* The cause of a caller's diagnostic; CAUSE_NONE if the library did not fill it in. */
static inline cause_id diagnostic_cause(const elicit_diagnostic *diagnostic) {
    const uint32_t cause = diagnostic->detail[DETAIL_CAUSE];
    return cause < CAUSE_COUNT ? (cause_id)cause : CAUSE_NONE;
}

#endif
