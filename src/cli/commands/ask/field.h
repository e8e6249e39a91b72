/* One field of a form: how it is shown, and what a typed line means for it. */
#ifndef CLI_COMMANDS_ASK_FIELD_H
#define CLI_COMMANDS_ASK_FIELD_H

#include "dialog.h"

typedef struct ask_field {
    const elicit_schema *schema;
    uint32_t index;
    elicit_field model;
    bool is_numbered; /* Its options are picked by number, since none of them looks like one */
} ask_field;

ask_field ask_field_at(const elicit_schema *schema, uint32_t index);

void ask_put_title(const ask_field *field);

/* What follows the title: the kind and its limits, the description and the options. */
void ask_put_details(const ask_field *field);

void ask_put_value(const ask_field *field, const elicit_value *value);

/* Reads a line as the field's kind of value, which borrows `store`. Gives NULL, or a sentence that
 * says why the line is no such value. Limits are left to elicit_field_check. */
const char *ask_parse(elicit_value *value, const ask_field *field, elicit_text line,
                      cli_buffer *store);

#endif
