/* Finds the traits of a value, as bits of elicit_trait. */
#ifndef ELICIT_GENERATE_TRAITS_H
#define ELICIT_GENERATE_TRAITS_H

#include <elicit/form.h>

#include "generate/sample.h"

enum {
    LONGEST_EMAIL = 254, /* RFC 5321 section 4.5.3.1, as are the next two */
    LONGEST_LOCAL_PART = 64,
    LONGEST_LABEL = 63,
    LONGEST_PLAIN_URI = 2000, /* Browsers and some validators stop soon after */
    LONGEST_PLAIN_TEXT = 255
};

/* Those of any text. */
uint32_t elicit_traits_of_text(elicit_text text);

/* Those of text that is in the format. */
uint32_t elicit_traits_of_format(elicit_text text, elicit_format format);

/* Those of a JSON number. */
uint32_t elicit_traits_of_number(elicit_text number);

#endif
