/* Picks the hint for a value that its field has refused. No status depends on it. */
#ifndef ELICIT_FORM_HINT_H
#define ELICIT_FORM_HINT_H

#include "form/field.h"
#include "report/context.h"
#include "report/hint.h"

/* The first character that no number and no format has, if there is one. */
COLD hint_id elicit_character_hint(elicit_text text);

/* Such a character in text that lacks its format, or else the first wrong part of a date or time.
 */
COLD hint_id elicit_format_hint(elicit_text text, elicit_format format);

/* For a string that breaks `keyword` of the call's current field. It may read all of that field's
 * labels. It never halts the call: with no room to decode the string, there is no hint. */
COLD hint_id elicit_answer_hint(call_context *context, const elicit_schema *schema,
                                elicit_keyword keyword, json_token string);

#endif
