/* The library's one use of floating point and of strtod. It has an object file to itself, so a
 * program that does not call it links neither. */
#include "typed/number.h"
#include "json/writer.h"

#include <float.h>
#include <stdlib.h>

enum {
    /* No number halfway between two doubles has more than 768 significant digits. Of those that
     * follow, it only matters that one is not 0, and a decimal's last digit never is. */
    DOUBLE_DIGITS = 770,
    DOUBLE_EXPONENT = 400 /* Beyond it, every number overflows or rounds to 0 */
};

elicit_status elicit_value_double(double *out, const elicit_value *value) {
    decimal number;
    if (out != NULL) {
        *out = 0;
    }
    const elicit_status status = value_decimal(&number, out, value);
    if (status != ELICIT_OK) {
        return status;
    }
    /* The text has no decimal point, which is the only part that a locale changes. */
    char text[DOUBLE_DIGITS + sizeof "-01e-1234"];
    const uint32_t count = number.count < DOUBLE_DIGITS ? number.count : DOUBLE_DIGITS;
    int64_t point = number.point < DOUBLE_EXPONENT ? number.point : DOUBLE_EXPONENT;
    point = point > -DOUBLE_EXPONENT ? point : -DOUBLE_EXPONENT;
    writer digits;
    elicit_writer_open(&digits, text, sizeof text, NULL);
    elicit_write_raw(&digits, value->text.ptr[0] == '-' ? "-0" : "0");
    for (uint32_t i = 0; i < count; i++) {
        elicit_write_byte(&digits, (char)('0' + decimal_digit(&number, i)));
    }
    elicit_write_raw(&digits, count < number.count ? "1e" : "0e");
    elicit_write_integer(&digits, point - count - 1);
    elicit_writer_close_text(&digits);
    const double nearest = strtod(text, NULL);
    if (nearest > DBL_MAX || nearest < -DBL_MAX) {
        return ELICIT_LIMIT;
    }
    *out = nearest;
    return ELICIT_OK;
}
