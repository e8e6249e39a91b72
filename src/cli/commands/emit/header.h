/* Writes NAME.h: the struct and its enums, and the declarations of what NAME.re defines. */
#ifndef CLI_COMMANDS_EMIT_HEADER_H
#define CLI_COMMANDS_EMIT_HEADER_H

#include "keywords.h"
#include "layout.h"

void cli_write_header(cli_buffer *out, const cli_layout *layout, const cli_keywords *keywords);

/* The type of a field's member; for a multiple choice, that of one element. */
const char *cli_member_type(const cli_field_layout *field);

#endif
