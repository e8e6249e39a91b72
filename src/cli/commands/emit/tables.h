/* Writes the tables of <elicit/emitted.h>, in version 1. They have no designated initializers, so
 * that they compile as C++. */
#ifndef CLI_COMMANDS_EMIT_TABLES_H
#define CLI_COMMANDS_EMIT_TABLES_H

#include "keywords.h"
#include "layout.h"

/* The keywords and the fields, and then the form, which needs the automaton of names. */
void cli_write_fields(cli_buffer *out, const cli_layout *layout, const cli_keywords *keywords);
void cli_write_form(cli_buffer *out, const cli_layout *layout, const cli_keywords *keywords);

#endif
