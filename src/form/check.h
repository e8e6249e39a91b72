/* The check of one value against its field. Answers, defaults and typed values all come here. */
#ifndef ELICIT_FORM_CHECK_H
#define ELICIT_FORM_CHECK_H

#include "form/field.h"
#include "report/context.h"
#include "json/decimal.h"

/* A single value. `text` is decoded, and its `ptr` is not NULL. */
typedef struct scalar {
    json_kind kind;
    uint32_t points; /* Of a string */
    elicit_text text;
} scalar;

typedef struct value_check {
    keyword_set broken; /* If "type" is among them, it is the only one */
    uint32_t option;    /* The value's index among the options, or ELICIT_NO_INDEX */
    bool unchecked;     /* The pattern was not evaluated */
    bool long_exponent; /* The exponent is past the limit, so nothing was decided */
} value_check;

/* The call lends its scratch and its pattern engine. It gets no diagnostic, unless memory runs out.
 */
value_check elicit_check_scalar(call_context *context, const schema_source *source,
                                const form_field *field, const scalar *value);

/* Two of its steps, for a form that was not compiled. `keyword` is one of BOUND_KEYWORDS. */
void elicit_check_pattern(value_check *result, call_context *context, elicit_text pattern,
                          elicit_text subject);
bool elicit_meets_bound(const decimal *number, elicit_keyword keyword, const decimal *bound);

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
static inline span broken_limit(const form_field *field, elicit_keyword keyword) {
    return field->options != NULL && keyword == field->options->keyword
               ? field->options->at
               : elicit_field_keyword(field, keyword);
}

#endif
