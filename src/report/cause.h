/* What a reader has found, before it becomes a diagnostic. No text is linked from here. */
#ifndef ELICIT_REPORT_CAUSE_H
#define ELICIT_REPORT_CAUSE_H

#include "base/base.h"

typedef enum cause_id {
    CAUSE_NONE,
#define CAUSE(name, code, effect, text, hint) CAUSE_##name,
#include "report/causes.def"
#undef CAUSE
    CAUSE_COUNT
} cause_id;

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

elicit_code elicit_cause_code(cause_id cause);

/* `cause` comes from a caller's diagnostic, so it may be no cause at all. */
bool elicit_cause_is_near_miss(uint32_t cause);

static inline uint64_t code_bit(elicit_code code) {
    return UINT64_C(1) << code;
}

#endif
