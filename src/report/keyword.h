/* What it means for a value to break a keyword. keywords.def has the list. */
#ifndef ELICIT_REPORT_KEYWORD_H
#define ELICIT_REPORT_KEYWORD_H

#include "report/cause.h"
#include "report/vocabulary.h"

enum {
    KEYWORD_SET_BITS = 8 * sizeof(keyword_set)
};

static inline keyword_set keyword_bit(uint32_t keyword) {
    ASSERT(keyword < KEYWORD_SET_BITS);
    return (keyword_set)1 << keyword;
}

static inline elicit_keyword first_keyword(keyword_set keywords) {
    return keywords != 0 ? (elicit_keyword)lowest_bit32(keywords) : ELICIT_KEYWORD_NONE;
}

/* How a broken keyword is told: of an answer, and of a typed value. */
typedef struct broken_keyword {
    cause_id cause;
    elicit_reason reason;
} broken_keyword;

/* `format` is that of the field, and matters only to the keyword "format". */
broken_keyword elicit_broken_keyword(elicit_keyword keyword, elicit_format format);

#endif
