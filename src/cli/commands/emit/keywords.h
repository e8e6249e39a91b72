/* Finds the keywords that are in force, and where their values stand in the schema's text. The
 * schema has passed lint with no near miss, so each keyword is where it seems to be. */
#ifndef CLI_COMMANDS_EMIT_KEYWORDS_H
#define CLI_COMMANDS_EMIT_KEYWORDS_H

#include "base/buffer.h"

#include <elicit/emitted.h>

typedef struct cli_field_keywords {
    uint32_t name_offset;
    elicit_emitted_keyword *entries; /* In the order that the runtime takes */
    uint32_t count;
} cli_field_keywords;

typedef struct cli_keywords {
    cli_field_keywords *fields;
    uint32_t field_count;
    elicit_emitted_keyword required; /* All zero if the schema lacks it */
} cli_keywords;

/* It borrows the schema. */
cli_keywords cli_keywords_find(const elicit_schema *schema);
void cli_keywords_free(cli_keywords *keywords);

/* Whether a field has a keyword besides its type and its options. */
bool cli_has_constraint(const cli_field_keywords *field);

#endif
