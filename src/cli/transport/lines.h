/* Splits the bytes of the stdio transport, which has a message on each line. */
#ifndef CLI_TRANSPORT_LINES_H
#define CLI_TRANSPORT_LINES_H

#include "base/buffer.h"

/* Moves the front of `bytes`, up to its first line end, to the end of `line`, and gives whether
 * there was one. A line that is too long is cut one byte past the limit, so that the library
 * refuses it. */
bool cli_take_line(cli_buffer *line, elicit_text *bytes);

bool cli_is_blank(elicit_text line);

/* Empties `line` for the next. The memory of a long one is given back. */
void cli_clear_line(cli_buffer *line);

#endif
