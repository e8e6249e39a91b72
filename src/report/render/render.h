/* The pieces from which elicit_describe builds its text. None trusts the documents that it is given
 * to be the ones that were checked. */
#ifndef ELICIT_REPORT_RENDER_RENDER_H
#define ELICIT_REPORT_RENDER_RENDER_H

#include "report/cause.h"
#include "report/hint.h"
#include "json/cursor.h"
#include "json/writer.h"

/* Writes any bytes as elicit_display does; `keep_lines` is ELICIT_MANY_LINES. */
void elicit_write_visible(writer *out, elicit_text text, bool keep_lines);

/* The same on one line, cut short with "..." if it is long. */
void elicit_write_excerpt(writer *out, elicit_text text);

/* Writes a JSON number as ELICIT_PLAIN_NUMBER says. Returns false, and writes nothing, for any
 * other text and for a number that is better left as it is. */
bool elicit_write_plain_number(writer *out, elicit_text text);

/* Any part but the pointer, of a diagnostic that has a cause. */
void elicit_write_wording(writer *out, const elicit_diagnostic *diagnostic, elicit_part part,
                          elicit_text document, elicit_text schema);

/* The RFC 6901 pointer to the innermost member or element that holds `offset`. */
void elicit_write_pointer(writer *out, elicit_text document, uint32_t offset);

/* One level of the way down to an offset. */
typedef struct path_step {
    uint32_t item; /* The offset of a member's key, or the count of elements begun */
    bool in_object;
} path_step;

/* One pass over a document, which finds the pointers of many offsets if they come in order. */
typedef struct pointer_walk {
    elicit_text document;
    json_cursor cursor;
    json_batch batch;
    path_step path[ELICIT_MAX_DEPTH];
    uint32_t depth;
    uint32_t offset;     /* The last that was asked for */
    uint32_t next_value; /* Where it starts, unless `after_value` */
    bool after_value;    /* The cursor has read a scalar or an opening bracket, and no more */
    bool after_scalar;
} pointer_walk;

void elicit_pointer_walk_open(pointer_walk *walk, elicit_text document);

/* As elicit_write_pointer, but names are cut once the output has `most` bytes. */
void elicit_write_next_pointer(writer *out, pointer_walk *walk, uint32_t offset, size_t most);

/* The keyword that `name` is most likely a slip for, or NULL. */
const char *elicit_nearest_keyword(elicit_text name);

/* Returns false, and writes nothing, if the number is no hint. */
bool elicit_write_hint(writer *out, hint_id hint, bool with_capital);

/* In the object that `params` starts with, the key of a member that is likely meant to be
 * "requestedSchema". Empty if there is none. */
elicit_text elicit_misnamed_schema(elicit_text params);

/* If the diagnostic came of giving a document to the wrong function, this writes the start of a
 * hint that names the right one. `start` is as much of the document as it may read. */
void elicit_write_wrapping_hint(writer *out, const elicit_diagnostic *diagnostic,
                                elicit_text start);

/* A closer cause for a syntax error, where the text at fault is a known habit from elsewhere. */
cause_id elicit_known_mistake(cause_id cause, elicit_text document, uint32_t offset);

#endif
