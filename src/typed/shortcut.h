/* The shortcuts of form/field.h, for a value that a host hands in. */
#ifndef ELICIT_TYPED_SHORTCUT_H
#define ELICIT_TYPED_SHORTCUT_H

#include "form/field.h"

/* Counts the code points of any bytes. False if they are not UTF-8. */
bool elicit_count_points(uint32_t *points, elicit_text text);

/* True only for a value that is right. False says nothing, and the full check then decides. */
bool elicit_typed_shortcut(const elicit_schema *schema, const form_field *field,
                           const elicit_value *value);

#endif
