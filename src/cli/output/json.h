/* Writing JSON. Hidden characters are escaped, so it is safe on a terminal too. */
#ifndef CLI_OUTPUT_JSON_H
#define CLI_OUTPUT_JSON_H

#include "base/terminal.h"

/* Any bytes, as a JSON string. */
void cli_put_json_string(FILE *stream, elicit_text text);

/* Compact JSON, with its hidden characters escaped, which does not change its value. */
void cli_put_json(FILE *stream, elicit_text json);

/* For laying out the compact, terminated JSON that the library writes: the length of its first
 * token. An empty object or array counts as one. */
size_t cli_json_token_length(const char *json);

#endif
