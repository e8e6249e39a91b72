/* The table of every code that the command can print: the library's, and then those of codes.def.
 */
#ifndef CLI_BASE_CODES_H
#define CLI_BASE_CODES_H

#include "heap/heap.h"

/* An elicit_code, or one of the constants below. */
typedef uint32_t cli_code;

enum {
    CLI_LAST_LIBRARY_CODE = 127, /* The library's codes may grow up to here */
#define CODE(id, name, level, topic, summary, detail) CLI_CODE_##id,
#include "codes.def"
#undef CODE
    CLI_MAX_CODES
};

/* NULL if there is no such code. */
const elicit_rule *cli_rule(cli_code code);

/* The code that follows this one. Start from 0, which also follows the last. */
cli_code cli_next_code(cli_code code);

/* Writes the member of a near miss as it should be, and returns it. Returns empty text for another
 * diagnostic, and for a member that is too long to read. */
elicit_text cli_suggest(heap_buffer *member, const elicit_diagnostic *diagnostic,
                        elicit_text document, const elicit_options *options);

/* `bad-keyword` is an error, but two of its cases are near misses. */
bool cli_can_be_near_miss(cli_code code);

#endif
