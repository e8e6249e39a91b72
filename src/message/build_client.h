/* Writes a ClientCapabilities object. */
#ifndef ELICIT_MESSAGE_BUILD_CLIENT_H
#define ELICIT_MESSAGE_BUILD_CLIENT_H

#include "json/writer.h"

/* `capabilities` are elicit_capability values, or'ed. Without `names_modes`, elicitation is `{}`.
 */
void elicit_write_capabilities(writer *out, uint32_t capabilities, bool names_modes);

#endif
