/* The value of one field, valid or with one given fault. Candidates are judged here and not by the
 * validator, so that a label is a second opinion. */
#ifndef ELICIT_GENERATE_FILL_H
#define ELICIT_GENERATE_FILL_H

#include "generate/phrase.h"
#include "json/decimal.h"

typedef struct filling {
    json_draft *d;
    const elicit_schema *schema;
    uint64_t work; /* The pattern engine's count: one for the whole answer, as in a validation */
    uint32_t index;
    elicit_field field;
} filling;

/* The rules that a value breaks, with a bit for each code. */
typedef uint64_t breaches;

#define BREACHES_SEVERAL UINT64_MAX

static inline breaches breach_if(bool broken, elicit_code code) {
    return broken && code != ELICIT_CODE_NONE ? UINT64_C(1) << code : 0;
}

static inline bool breaches_are(breaches found, elicit_code code) {
    return found == breach_if(true, code);
}

static inline elicit_option fill_option(const filling *f, uint32_t index) {
    elicit_option option = {0};
    elicit_option_get(&option, f->schema, f->index, index);
    return option;
}

/* What <elicit/form.h> does not give: the options that the schema was compiled with, and how many
 * of the field's bounds on one side a number is past, since there may be two. */
call_settings elicit_fill_settings(const elicit_schema *schema);
uint32_t elicit_fill_bounds_broken(const filling *f, const decimal *value, bool upper);

/* Each writes a value whose only fault is `code`, or with ELICIT_CODE_NONE one that has none. If it
 * finds none, it says why as elicit_generate_answer does, and the caller drops what it wrote. */
elicit_status elicit_fill_string(filling *f, elicit_code code);
elicit_status elicit_fill_number(filling *f, elicit_code code);
elicit_status elicit_fill_choices(filling *f, elicit_code code);

#endif
