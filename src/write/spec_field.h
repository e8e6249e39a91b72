/* Writes one field from an elicit_field_spec. */
#ifndef ELICIT_WRITE_SPEC_FIELD_H
#define ELICIT_WRITE_SPEC_FIELD_H

#include <elicit/write.h>

#include "base/settings.h"
#include "json/writer.h"

/* False for what has no spelling in JSON: a NULL, an unknown enumerator, an index past the options.
 * All else is written, and left to lint. */
bool elicit_field_spec_is_usable(const elicit_field_spec *spec);

/* Writes `"name":{...}`. */
void elicit_write_field_spec(writer *out, const elicit_field_spec *spec,
                             const call_settings *settings);

#endif
