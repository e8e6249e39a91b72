/* UTF-8 and the escapes of JSON, written independently of the library so that they can test it. */
#ifndef ELICIT_FUZZ_UNICODE_H
#define ELICIT_FUZZ_UNICODE_H

#include "support/harness.h"

#define NO_POINT UINT32_MAX

/* Each reads the code point at `*at`, which is inside the text, and steps past it. NO_POINT if it
 * is malformed; in a JSON string, that includes a raw control and a lone surrogate. */
uint32_t next_utf8(elicit_text text, size_t *at);
uint32_t next_in_string(elicit_text text, size_t *at);

bool is_utf8(elicit_text text);

/* Whether the text is UTF-8 with no control or direction override, but for those in `allowed`. */
bool is_safe_to_show(elicit_text text, const char *allowed);

/* The content of a valid JSON string, given with its quotes. */
elicit_text decoded(elicit_text string);

/* Adds UTF-8 text as a JSON string, and escapes characters at random. */
void builder_add_quoted(text_builder *self, elicit_text text);

#endif
