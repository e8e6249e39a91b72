#include "report/cause.h"

/* The examples are written as bare JSON, and the preprocessor quotes them. */
#define EXAMPLE(...) #__VA_ARGS__
#define FORM_OF(...) "{\"type\": \"object\", \"properties\": {" #__VA_ARGS__ "}}"
#define QUIRK_SENTENCE(name, shapes, host, outcome, evidence, hint)                                \
    " " host " " outcome ": " evidence "."

static const elicit_rule rule_table[] = {
#define RULE(code, name, level, topic, summary, detail, wrong, right, schema)                      \
    [ELICIT_CODE_##code - 1] = {OWN_STRING(name), ELICIT_LEVEL_##level, OWN_STRING(topic),         \
                                ENGLISH(summary), ENGLISH(detail),      ENGLISH(wrong),            \
                                ENGLISH(right),   ENGLISH(schema)},
#include "report/rules.def"
#undef RULE
};

const elicit_rule *elicit_explain(elicit_code code) {
    return (size_t)code - 1 < COUNT_OF(rule_table) ? &rule_table[code - 1] : NULL;
}

static const char *const code_names[] = {
#define RULE(code, name, ...) [ELICIT_CODE_##code] = OWN_STRING(name),
#include "report/rules.def"
#undef RULE
};

/* This is never called. A code that has no row is missing from the switch. */
static inline void rows_match_codes(elicit_code code) {
    switch (code) {
#define RULE(code, ...) case ELICIT_CODE_##code:
#include "report/rules.def"
#undef RULE
    case ELICIT_CODE_NONE: break;
    }
}

const char *elicit_code_name(elicit_code code) {
    (void)rows_match_codes;
    return (size_t)code < COUNT_OF(code_names) ? code_names[code] : NULL;
}
