/* Decodes the strings of a document that a call keeps. */
#ifndef ELICIT_COMPILE_SOURCE_H
#define ELICIT_COMPILE_SOURCE_H

#include "form/field.h"
#include "report/context.h"

/* Comes right after context_open. Under ELICIT_COPY, the call reads a kept copy of its text from
 * here on. False if the call has halted. */
bool elicit_source_open(schema_source *source, call_context *context);

/* Decodes a string, given by its span with quotes. The text lives as long as what the call keeps,
 * and is empty if the call halts. The first string with an escape keeps a copy of the whole text.
 */
elicit_text elicit_source_decode(schema_source *source, call_context *context, span string);

/* The same for a token, as a span of `source->decoded`. */
static HOT_INLINE span source_decode_token(schema_source *source, call_context *context,
                                           json_token string) {
    span inside = json_inside(string.at);
    if (UNLIKELY(string.escaped)) {
        inside.length = (uint32_t)elicit_source_decode(source, context, string.at).len;
    }
    return inside;
}

/* The span with quotes of the string that was decoded to `inside`. */
span elicit_source_quoted(const schema_source *source, span inside);

/* Indexes the decoded keys of an object, and halts the call if one repeats. */
void elicit_source_index_keys(const schema_source *source, call_context *context, name_set *keys);

#endif
