/* The formats of strings, on decoded text. */
#ifndef ELICIT_FORM_FORMAT_H
#define ELICIT_FORM_FORMAT_H

#include <elicit/form.h>

#include "base/base.h"

bool elicit_is_mailbox(elicit_text text);
bool elicit_is_uri(elicit_text text);
bool elicit_is_date(elicit_text text);
bool elicit_is_date_time(elicit_text text);

/* Any text has ELICIT_FORMAT_NONE. */
bool elicit_has_format(elicit_text text, elicit_format format);

/* Whether the text would be a date-time if an offset followed it. */
bool elicit_lacks_offset(elicit_text text);

#endif
