/* The parts of the form model that answers need too. */
#ifndef ELICIT_SCHEMA_MODEL_H
#define ELICIT_SCHEMA_MODEL_H

#include "value/field.h"

/* Absent if the field has none. */
elicit_value elicit_field_default(const source *from, const field_record *rules);

#endif
