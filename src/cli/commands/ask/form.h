/* Takes a person through a form: each field in turn, then a review from which any can be changed.
 */
#ifndef CLI_COMMANDS_ASK_FORM_H
#define CLI_COMMANDS_ASK_FORM_H

#include "dialog.h"

/* Asks for each field, then for consent. With ELICIT_ACTION_ACCEPT, `result` holds the answer;
 * ELICIT_ACTION_NONE means that it could not be built, which has been reported. */
elicit_action ask_form(ask_dialog *dialog, const elicit_schema *schema, cli_buffer *result);

#endif
