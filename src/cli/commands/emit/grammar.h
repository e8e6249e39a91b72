/* Writes NAME.re: the automata of a form, its tables, its text and its functions. */
#ifndef CLI_COMMANDS_EMIT_GRAMMAR_H
#define CLI_COMMANDS_EMIT_GRAMMAR_H

#include "keywords.h"
#include "layout.h"

void cli_write_grammar(cli_buffer *out, const cli_layout *layout, const cli_keywords *keywords);

#endif
