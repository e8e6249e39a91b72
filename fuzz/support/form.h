/* The properties of compiled forms and of their answers, which several targets share. */
#ifndef ELICIT_FUZZ_FORM_H
#define ELICIT_FUZZ_FORM_H

#include "support/tree.h"

#include <elicit/form.h>

/* Each is one plain call, in an arena that suffices. The first gives NULL for a bad schema. */
const elicit_schema *compiled(elicit_text json, const elicit_options *options);
elicit_status validated(const elicit_schema *schema, elicit_text content);

elicit_arena *scratch_for(const elicit_schema *schema, size_t answer_bytes);
elicit_field field_of(const elicit_schema *schema, uint32_t index);
elicit_option option_of(const elicit_schema *schema, uint32_t field, uint32_t index);

/* The fields are those of the schema's text; each can be found, and takes its own default. */
void check_form(const elicit_schema *schema, const tree_node *root);

/* A host would show the same form for both, and they constrain an answer alike. */
void check_same_form(const elicit_schema *a, const elicit_schema *b);

bool same_value(const elicit_value *a, const elicit_value *b);

#endif
