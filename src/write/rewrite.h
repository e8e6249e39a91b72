/* Writes a schema again while it is compiled: rewrite.c the root, and rewrite_field.c each field.
 */
#ifndef ELICIT_WRITE_REWRITE_H
#define ELICIT_WRITE_REWRITE_H

#include "compile/draft.h"
#include "json/writer.h"

/* Writes `"name":{...}`. If the revision cannot express the field, it reports that instead. */
void elicit_rewrite_field(writer *out, schema_compiler *compiler, const field_draft *draft);

/* How many objects and arrays are open inside each of these. */
enum {
    DEPTH_OF_PROPERTIES = 2,
    DEPTH_OF_FIELD = 3
};

/* Halts the call if a value of the source, written where `depth` levels are open, would nest too
 * deeply. An empty span stands for a scalar. */
void elicit_rewrite_check_depth(call_context *context, uint32_t depth, span value);

/* Whether a member of this keyword_id only annotates, and is kept wherever it stands. */
static inline bool keyword_is_carried(uint32_t id) {
    return id == KEYWORD_BASE || id == KEYWORD_DIALECT || id == KEYWORD_ANNOTATION ||
           id == KEYWORD_UNKNOWN;
}

static inline void rewrite_name(writer *out, const schema_source *source, span key) {
    elicit_write_comma(out);
    elicit_write_text(out, span_text(source->text, key));
    elicit_write_byte(out, ':');
}

static inline void rewrite_member(writer *out, const schema_source *source, span key, span value) {
    rewrite_name(out, source, key);
    elicit_write_compact(out, span_text(source->text, value));
}

#endif
