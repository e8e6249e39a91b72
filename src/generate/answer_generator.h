/* What the generators of an answer's values share. They check their candidates themselves and do
 * not call the validator, so that a label is independent of the code that it tests. */
#ifndef ELICIT_GENERATE_ANSWER_GENERATOR_H
#define ELICIT_GENERATE_ANSWER_GENERATOR_H

#include <elicit/form.h>

#include "generate/generator.h"
#include "json/decimal.h"

/* What one answer is about. All the rest of it is valid. */
typedef enum answer_subject {
    ABOUT_NOTHING,
    ABOUT_EVERY_FIELD, /* No optional field is left out */
    ABOUT_FIELD,
    ABOUT_UNKNOWN_MEMBER,
    ABOUT_NON_OBJECT,
    ABOUT_RESULT, /* It is not just an accept with content */
    ABOUT_ERROR
} answer_subject;

typedef struct answer_plan {
    answer_subject subject;
    uint32_t field;   /* For ABOUT_FIELD */
    elicit_code code; /* In a walk, the rule that this field breaks; otherwise one is drawn */
} answer_plan;

typedef struct answer_generator {
    generator *g;
    const elicit_schema *schema;
    uint64_t work;  /* The pattern engine's count: one for the whole answer, as in a validation */
    uint32_t index; /* Of the field that is being answered */
    elicit_field field;
    answer_plan plan;
    bool no_case;            /* In a walk: this variant of the plan cannot be written */
    uint32_t refused_traits; /* Of the last candidate that failed only because they are avoided */
} answer_generator;

static inline void answer_select_field(answer_generator *answer, uint32_t index) {
    answer->index = index;
    elicit_field_get(&answer->field, answer->schema, index);
}

static inline bool answer_has_default(const answer_generator *answer) {
    return answer->field.default_value.kind != ELICIT_VALUE_ABSENT;
}

/* In a walk, the fields that a case is not about keep off their boundaries, so that a server which
 * is wrong at one boundary fails only that case. */
static inline bool answer_is_ordinary(const answer_generator *answer) {
    return generator_is_walking(answer->g) && !answer->g->varying;
}

/* As generator_take_traits, for a candidate that is otherwise right. */
static inline bool answer_take_traits(answer_generator *answer, uint32_t traits) {
    const bool taken = generator_take_traits(answer->g, traits);
    answer->refused_traits = taken ? answer->refused_traits : traits;
    return taken;
}

/* Who refuses a member that the form did not ask for. */
static inline elicit_basis answer_extra_field_basis(const answer_generator *answer) {
    const bool by_schema =
        elicit_schema_is_closed(answer->schema) && (answer->g->settings.flags & ELICIT_CLOSED) == 0;
    return by_schema ? ELICIT_BASIS_JSON_SCHEMA : ELICIT_BASIS_HARDENING;
}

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

/* Whether the field's schema may allow null, as a near miss. A compiled field does not say, so this
 * is true of every field in a schema that names that type. */
bool elicit_generator_may_allow_null(const answer_generator *answer);

/* The first required field from `index` on, or else the number of fields. */
uint32_t elicit_generator_next_required(const elicit_schema *schema, uint32_t index);

typedef struct number_limit {
    bool exists;
    decimal value;
} number_limit;

/* The value of one of the field's numeric keywords. A field may have an inclusive and an exclusive
 * bound on one side, and <elicit/form.h> gives only the tighter. */
number_limit elicit_generator_limit(const answer_generator *answer, elicit_keyword keyword);

#endif
