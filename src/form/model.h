/* The parts of the form model that answers need too. */
#ifndef ELICIT_FORM_MODEL_H
#define ELICIT_FORM_MODEL_H

#include "form/field.h"

/* Absent if the field has none. */
elicit_value elicit_field_default(const schema_source *source, const form_field *field);

#endif
