/* Writes the functions that recognise a form's names and options. */
#ifndef CLI_COMMANDS_EMIT_AUTOMATON_H
#define CLI_COMMANDS_EMIT_AUTOMATON_H

#include "layout.h"

/* What comes before them all. */
void cli_write_automaton_support(cli_buffer *out, const cli_layout *layout);

/* Each writes an automaton, its texts and its guesses. */
void cli_write_names(cli_buffer *out, const cli_layout *layout);
void cli_write_options(cli_buffer *out, const cli_layout *layout, uint32_t field);

#endif
