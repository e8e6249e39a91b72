/* Puts the emitted files in their folder. */
#ifndef CLI_COMMANDS_EMIT_FILES_H
#define CLI_COMMANDS_EMIT_FILES_H

#include "base/buffer.h"

/* Writes NAME.h and NAME.re, and makes the folder if need be. It replaces only files that it wrote
 * itself. False if it failed, which has been reported. */
bool cli_save_emitted(const char *folder, const char *name, elicit_text header,
                      elicit_text grammar);

#endif
