#include "base/base.h"
#include "report/host_quirks.h"

/* The examples are written as bare JSON, and the preprocessor quotes them. */
#define EXAMPLE(...) #__VA_ARGS__
#define FORM_OF(...) "{\"type\": \"object\", \"properties\": {" #__VA_ARGS__ "}}"
#define QUIRK_SENTENCE(name, shapes, host, outcome, evidence, hint)                                \
    " " host " " outcome ": " evidence "."

static const elicit_rule rule_table[] = {
#define RULE(code, name, level, topic, summary, detail, wrong, right, schema)                      \
    [ELICIT_CODE_##code - 1] = {name,                                                              \
                                ELICIT_LEVEL_##level,                                              \
                                topic,                                                             \
                                OWN_STRING(summary),                                               \
                                OWN_STRING(detail),                                                \
                                OWN_STRING(wrong),                                                 \
                                OWN_STRING(right),                                                 \
                                OWN_STRING(schema)},
#include "report/rules.def"
#undef RULE
};

const elicit_rule *elicit_explain(elicit_code code) {
    return (size_t)code - 1 < COUNT_OF(rule_table) ? &rule_table[code - 1] : NULL;
}
