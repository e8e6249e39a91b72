/* Writes the tables of <elicit/emitted.h>, in version 1. They have no designated initializers, so
 * that they compile as C++. */
#ifndef CLI_COMMANDS_EMIT_TABLES_H
#define CLI_COMMANDS_EMIT_TABLES_H

#include "keywords.h"
#include "layout.h"

void cli_write_tables(cli_buffer *out, const cli_layout *layout, const cli_keywords *keywords);

#endif
