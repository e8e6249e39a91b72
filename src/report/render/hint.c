/* The words of the hints that depend on a value. One takes the place of a cause's own hint where
 * that starts with %h. With a capital, it is also the sentence of its reason. */
#include "report/render/render.h"

#define REASON(name, text)                                                                         \
    { ELICIT_REASON_##name, OWN_STRING(text) }

/* "%" stands for the code point. */
/* clang-format off */
static const struct {
    uint8_t kind;
    const char *text;
} hint_texts[] = {
    {HINT_LEAVE_OUT, OWN_STRING("it is optional, so leave it out instead of sending an empty string")},
    {HINT_LABEL,     OWN_STRING("this is the label of an option, so send that option's value instead")},

    REASON(INVISIBLE,    "remove the white space or invisible character%"),
    REASON(NOT_ASCII,    "use only ASCII; replace or encode the other character%"),

    REASON(DATE_SHAPE,   "write the date as YYYY-MM-DD, such as 2030-01-31"),
    REASON(BAD_MONTH,    "make the month 01 to 12; it comes before the day"),
    REASON(BAD_DAY,      "choose a day that this month has"),
    REASON(AFTER_DATE,   "give the date alone, with no time or other text after it"),
    REASON(NO_TIME,      "add the time and the time zone, such as T14:30:00Z"),
    REASON(NO_SEPARATOR, "put a T between the date and the time"),
    REASON(TIME_SHAPE,   "write the time as hh:mm:ss on a 24-hour clock, such as 14:30:00"),
    REASON(BAD_TIME,     "keep the hour within 00 to 23, and the minutes and seconds within 00 to 59"),
    REASON(NO_SECONDS,   "add the seconds, as in 14:30:00"),
    REASON(NO_SECONDS_OR_OFFSET, "add the seconds and the time zone, as in 14:30:00Z or 14:30:00+01:00"),
    REASON(BAD_FRACTION, "write a fraction of a second as a point and digits, as in 14:30:00.5"),
    REASON(NO_OFFSET,    "add the time zone: Z for UTC, or an offset such as +01:00"),
    REASON(BAD_OFFSET,   "end with the time zone, as Z for UTC or as an offset such as +01:00, with no space"),
};
/* clang-format on */

#undef REASON

bool elicit_write_hint(writer *out, hint_id hint, bool with_capital) {
    size_t row = 0;
    while (row < COUNT_OF(hint_texts) && hint_texts[row].kind != hint_kind(hint)) {
        row++;
    }
    if (row == COUNT_OF(hint_texts)) {
        return false;
    }
    const char *at = hint_texts[row].text;
    if (with_capital) {
        elicit_write_byte(out, (char)(*at++ - 'a' + 'A'));
    }
    for (; *at != '\0'; at++) {
        if (*at != '%') {
            elicit_write_byte(out, *at);
        } else if (hint_point(hint) != 0) {
            elicit_write_raw(out, " U+");
            elicit_write_hex(out, hint_point(hint), 4);
        }
    }
    return true;
}
