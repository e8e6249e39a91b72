/* What the readers of numbers share. */
#ifndef ELICIT_TYPED_NUMBER_H
#define ELICIT_TYPED_NUMBER_H

#include <elicit/form.h>

#include "json/decimal.h"

/* Parses a value that the caller may have filled in. `out` is the reader's own first argument. */
static inline elicit_status value_decimal(decimal *number, const void *out,
                                          const elicit_value *value) {
    if (out == NULL || value == NULL) {
        return ELICIT_BAD_ARGUMENT;
    }
    if (value->kind != ELICIT_VALUE_NUMBER || !text_is_usable(value->text)) {
        return value->kind != ELICIT_VALUE_NUMBER ? ELICIT_INVALID : ELICIT_BAD_ARGUMENT;
    }
    if (value->text.len > ELICIT_MAX_BYTES) {
        return ELICIT_LIMIT;
    }
    if (!elicit_decimal_is_number(value->text)) {
        return ELICIT_INVALID;
    }
    *number = elicit_decimal_parse(value->text);
    return ELICIT_OK;
}

#endif
