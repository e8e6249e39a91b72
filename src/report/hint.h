/* Hints: what is known of a value besides the rule that it breaks. No text is linked from here. */
#ifndef ELICIT_REPORT_HINT_H
#define ELICIT_REPORT_HINT_H

#include "base/base.h"

/* The low byte is 0, an elicit_reason, or one of the two below. The rest is the code point at
 * fault, if the hint names one. */
typedef uint32_t hint_id;

/* These are about an answer's JSON, so they are no reasons to tell a person. */
enum {
    HINT_NONE = 0,
    HINT_LEAVE_OUT = 0xFE,
    HINT_LABEL = 0xFF
};

static inline hint_id hint_at_point(elicit_reason reason, uint32_t point) {
    return point << 8 | (uint32_t)reason;
}

static inline uint32_t hint_point(hint_id hint) {
    return hint >> 8;
}

static inline uint8_t hint_kind(hint_id hint) {
    return (uint8_t)hint;
}

static inline elicit_reason hint_reason(hint_id hint) {
    return hint_kind(hint) < HINT_LEAVE_OUT ? (elicit_reason)hint_kind(hint) : ELICIT_REASON_NONE;
}

#endif
