#include "report/cause.h"

static const struct {
    elicit_code code;
    cause_effect effect;
} cause_table[CAUSE_COUNT] = {
#define CAUSE(name, code, effect, text, hint)                                                      \
    [CAUSE_##name] = {ELICIT_CODE_##code, EFFECT_##effect},
#include "report/causes.def"
#undef CAUSE
};

elicit_code elicit_cause_code(cause_id cause) {
    return cause_table[cause].code;
}

cause_effect elicit_cause_effect(cause_id cause) {
    return cause_table[cause].effect;
}
