/* The pieces from which elicit_describe builds its text. None trusts the documents that it is given
 * to be the ones that were checked. */
#ifndef ELICIT_REPORT_RENDER_RENDER_H
#define ELICIT_REPORT_RENDER_RENDER_H

#include "report/cause.h"
#include "json/writer.h"

/* Writes any bytes as elicit_display does; `keep_lines` is ELICIT_MANY_LINES. */
void elicit_write_visible(writer *out, elicit_text text, bool keep_lines);

/* The same on one line, cut short with "..." if it is long. */
void elicit_write_excerpt(writer *out, elicit_text text);

/* The RFC 6901 pointer to the innermost member or element that holds `offset`. */
void elicit_write_pointer(writer *out, elicit_text document, uint32_t offset);

/* The keyword that `name` is most likely a slip for, or NULL. */
const char *elicit_nearest_keyword(elicit_text name);

/* A closer cause for a syntax error, where the text at fault is a known habit from elsewhere. */
cause_id elicit_known_mistake(cause_id cause, elicit_text document, uint32_t offset);

#endif
