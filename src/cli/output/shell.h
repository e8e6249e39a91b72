/* Writing commands that a person can copy into a shell. */
#ifndef CLI_OUTPUT_SHELL_H
#define CLI_OUTPUT_SHELL_H

#include "base/buffer.h"

/* Appends a space, unless the command is empty, and a word that a POSIX shell reads as exactly
 * `word`. The result has no hidden character, so it can be shown as it is. */
void cli_add_shell_word(cli_buffer *command, elicit_text word);

#endif
