/* Picks the hint for a value that its field has refused. No status depends on it. */
#ifndef ELICIT_FORM_HINT_H
#define ELICIT_FORM_HINT_H

#include "form/field.h"
#include "report/context.h"
#include "report/hint.h"

/* The first part that is wrong in text that lacks its format. Only dates and times have parts. */
COLD hint_id elicit_format_hint(elicit_text text, elicit_format format);

/* For a string that breaks `keyword` of the call's current field. It may read all of that field's
 * labels. It never halts the call: with no room to decode the string, there is no hint. */
COLD hint_id elicit_answer_hint(call_context *context, const elicit_schema *schema,
                                elicit_keyword keyword, json_token string);

#endif
