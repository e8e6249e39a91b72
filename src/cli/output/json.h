/* Writing JSON. Hidden characters are escaped, so it is safe on a terminal too. */
#ifndef CLI_OUTPUT_JSON_H
#define CLI_OUTPUT_JSON_H

#include "base/terminal.h"

/* Compact JSON, with its hidden characters escaped, which does not change its value. */
void cli_put_json(FILE *stream, elicit_text json);

/* The same, laid out as JSON.stringify and json.dumps do with an indent of 2. A value that
 * elicit_json_open refuses, such as an object in which a name repeats, stays compact. */
void cli_put_indented_json(FILE *stream, elicit_text json);

/* One compact member of an object, such as `"a":[1,2]`, with a space after each comma and colon. */
void cli_put_spaced_member(FILE *stream, elicit_text member);

#endif
