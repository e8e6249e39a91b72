/* The member of an answer that is for the current field. */
#ifndef ELICIT_GENERATE_ANSWER_MEMBER_H
#define ELICIT_GENERATE_ANSWER_MEMBER_H

#include "generate/answer_generator.h"

enum {
    ANSWER_RULE_COUNT = 15
};

/* The rules that a field can have, by an index below ANSWER_RULE_COUNT. */
elicit_code elicit_generator_rule(uint32_t index);

/* Whether the field has the rule, and the source allows a way to break it. It may still be
 * impossible to break that rule alone. */
bool elicit_generator_has_rule(const answer_generator *answer, elicit_code code);

/* Writes the member so that it breaks only the rule of `code`, or with ELICIT_CODE_NONE no rule. On
 * failure it writes nothing. For ELICIT_CODE_REQUIRED the caller gives the label its bytes. */
elicit_status elicit_generator_member(answer_generator *answer, elicit_code code);

/* The same, for a rule that it draws. */
elicit_status elicit_generator_invalid_member(answer_generator *answer);

#endif
