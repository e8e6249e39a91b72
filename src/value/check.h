/* The check of one value against its field. Answers, defaults and typed values all come here. */
#ifndef ELICIT_VALUE_CHECK_H
#define ELICIT_VALUE_CHECK_H

#include "report/job.h"
#include "value/field.h"

/* A single value. `text` is decoded, and its `ptr` is not NULL. */
typedef struct scalar {
    json_kind kind;
    uint32_t points; /* Of a string */
    elicit_text text;
} scalar;

typedef struct verdict {
    keyword_set broken; /* If "type" is among them, it is the only one */
    uint32_t option;    /* The value's index among the options, or ELICIT_NO_INDEX */
    bool unchecked;     /* The pattern was not evaluated */
    bool vast;          /* The exponent is past the limit, so nothing was decided */
} verdict;

/* The job lends its scratch and its pattern engine. It gets no finding, unless memory runs out. */
verdict elicit_check_scalar(job *task, const source *from, const field_record *rules,
                            const scalar *value);

static inline keyword_set check_choice_count(const field_record *rules, uint32_t count) {
    return (count < rules->least ? KEYWORD_BIT(MIN_ITEMS) : 0) |
           (count > rules->most ? KEYWORD_BIT(MAX_ITEMS) : 0);
}

/* Values as they come out of the library. */
static inline elicit_value absent_value(void) {
    return (elicit_value){.option = ELICIT_NO_INDEX};
}

elicit_value elicit_scalar_value(json_kind kind, elicit_text text, uint32_t option);

static inline elicit_value choices_value(const uint32_t *choices, uint32_t count) {
    return (elicit_value){.kind = ELICIT_VALUE_CHOICES,
                          .option = ELICIT_NO_INDEX,
                          .choice_count = count,
                          .choices = choices};
}

/* The value in the source of a keyword that a value broke. */
static inline span broken_limit(const field_record *rules, elicit_keyword keyword) {
    return rules->options != NULL && keyword == rules->options->keyword
               ? rules->options->at
               : elicit_field_keyword(rules, keyword);
}

#endif
