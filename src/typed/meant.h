/* What a caller means by an elicit_value that goes in, whose members can disagree. */
#ifndef ELICIT_TYPED_MEANT_H
#define ELICIT_TYPED_MEANT_H

#include <elicit/form.h>

#include "base/base.h"

/* False if reading the value by its `kind` would lose a member that was filled in. */
bool elicit_value_is_coherent(const elicit_value *value);

/* Resolves ELICIT_VALUE_DEFAULT, and a copy of the field's default that was edited in place. Any
 * other value means itself. */
elicit_value elicit_value_meant(const elicit_value *value, const elicit_value *field_default);

#endif
