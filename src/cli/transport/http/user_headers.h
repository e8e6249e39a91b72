/* The headers that --header gives. They may be secrets, so no message here repeats one. */
#ifndef CLI_TRANSPORT_HTTP_USER_HEADERS_H
#define CLI_TRANSPORT_HTTP_USER_HEADERS_H

#include "base/buffer.h"

/* Reads "Name: value", or "@FILE" with such a header on each line, and replaces each ${VARIABLE}.
 * It appends each name and value to `headers`, with their terminators. False if something is wrong,
 * which has been reported. */
bool cli_read_user_headers(cli_buffer *headers, const char *given);

/* Appends a shell word that stands for `given`, which has been read, in a command that is shown. */
void cli_add_header_word(cli_buffer *command, const char *given);

/* Whether it is a token of RFC 9110. */
bool cli_is_header_name(elicit_text name);

#endif
