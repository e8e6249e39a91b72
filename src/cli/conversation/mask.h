/* JSON allows two things that the library refuses: a lone surrogate, and any depth of nesting. They
 * are no error in the parts of a message that have nothing to do with an elicitation. */
#ifndef CLI_CONVERSATION_MASK_H
#define CLI_CONVERSATION_MASK_H

#include <stddef.h>

/* Overwrites each lone surrogate with \ufffd, and each value that is nested too deeply with a 0 and
 * spaces. Every other byte keeps its offset. */
void cli_mask(char *json, size_t length);

#endif
