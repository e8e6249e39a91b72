/* Writes the functions that recognise a form's names and options. */
#ifndef CLI_COMMANDS_EMIT_AUTOMATON_H
#define CLI_COMMANDS_EMIT_AUTOMATON_H

#include "layout.h"

/* What comes before them all. */
void cli_write_automaton_support(cli_buffer *out, const cli_layout *layout);

/* Each follows the table that has its texts: the field's values, or the form's fields. */
void cli_write_options_automaton(cli_buffer *out, const cli_layout *layout, uint32_t field);
void cli_write_names_automaton(cli_buffer *out, const cli_layout *layout);

#endif
