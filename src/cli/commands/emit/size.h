/* The limits on a form that is emitted. Past them, re2c and C compilers take too long or give up.
 */
#ifndef CLI_COMMANDS_EMIT_SIZE_H
#define CLI_COMMANDS_EMIT_SIZE_H

#include "keywords.h"

/* Each gives false if a limit is passed, and then says which in `why`. The first is cheap, and
 * comes before any other work on the form. */
bool cli_form_fits(cli_buffer *why, const elicit_schema *schema, elicit_text message);
bool cli_keywords_fit(cli_buffer *why, const cli_keywords *keywords);

#endif
