/* What the generators of an answer's values share. They check their candidates themselves and do
 * not call the validator, so that a label is independent of the code that it tests. */
#ifndef ELICIT_GENERATE_ANSWER_GENERATOR_H
#define ELICIT_GENERATE_ANSWER_GENERATOR_H

#include <elicit/form.h>

#include "generate/generator.h"
#include "json/decimal.h"

typedef struct answer_generator {
    generator *g;
    const elicit_schema *schema;
    uint64_t work;  /* The pattern engine's count: one for the whole answer, as in a validation */
    uint32_t index; /* Of the field that is being answered */
    elicit_field field;
} answer_generator;

/* The rules that a candidate value breaks. All zero is none. */
typedef struct broken_rules {
    uint32_t count;
    elicit_code code;       /* Of the rule that was added last */
    bool pattern_unchecked; /* Whether ELICIT_CODE_PATTERN_UNCHECKED is among them */
} broken_rules;

static inline void broken_rules_add_if(broken_rules *broken, bool is_broken, elicit_code code) {
    if (is_broken) {
        broken->count++;
        broken->code = code;
        broken->pattern_unchecked |= code == ELICIT_CODE_PATTERN_UNCHECKED;
    }
}

/* Whether the value breaks the rule of `code` and no other; with ELICIT_CODE_NONE, no rule. */
static inline bool breaks_only(broken_rules broken, elicit_code code) {
    return broken.count <= 1 && broken.code == code;
}

static inline elicit_option answer_option(const answer_generator *answer, uint32_t index) {
    elicit_option option = {0};
    elicit_option_get(&option, answer->schema, answer->index, index);
    return option;
}

/* The settings that the schema was compiled with. */
call_settings elicit_generator_schema_settings(const elicit_schema *schema);

typedef struct number_limit {
    bool exists;
    decimal value;
} number_limit;

/* The value of one of the field's numeric keywords. A field may have an inclusive and an exclusive
 * bound on one side, and <elicit/form.h> gives only the tighter. */
number_limit elicit_generator_limit(const answer_generator *answer, elicit_keyword keyword);

#endif
