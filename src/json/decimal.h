/* Exact arithmetic on JSON numbers of any length, done on their own digits. */
#ifndef ELICIT_JSON_DECIMAL_H
#define ELICIT_JSON_DECIMAL_H

#include "base/base.h"

enum {
    DECIMAL_MAX_DIGITS = 18
}; /* Of an exponent, and of a divisor */

/* The value is 0.DIGITS times ten to the power of `point`. */
typedef struct decimal {
    const char *digits; /* The first that is not 0 */
    int64_t point;
    uint32_t count;      /* Up to the last digit that is not 0; none for zero */
    uint32_t before_dot; /* How many lie before a '.' that interrupts them, or UINT32_MAX */
    bool negative;
    bool long_exponent; /* The exponent is past the limit, and only its sign can be relied on */
} decimal;

/* Whether the whole text is one JSON number. */
bool elicit_decimal_is_number(elicit_text text);

/* `number` is a JSON number, and must outlive the result. */
decimal elicit_decimal_parse(elicit_text number);

/* The digit at `index`, from the most significant; 0 outside the digits. */
static inline int32_t decimal_digit(const decimal *value, int64_t index) {
    if (index < 0 || index >= value->count) {
        return 0;
    }
    return value->digits[index + (index >= value->before_dot)] - '0';
}

static inline bool decimal_is_integer(const decimal *value) {
    return value->count == 0 || value->point >= value->count;
}

/* The same, for a JSON number. */
bool elicit_decimal_is_whole(elicit_text number);

/* Less than, equal to or greater than 0, as `a` is to `b`. */
int elicit_decimal_compare(const decimal *a, const decimal *b);

/* The same, for two JSON numbers. */
int elicit_decimal_order(elicit_text a, elicit_text b);

/* `divisor` is positive and has at most DECIMAL_MAX_DIGITS digits. */
bool elicit_decimal_is_multiple(const decimal *value, const decimal *divisor);

/* Whether an integer lies between two bounds, each of which may be excluded. */
bool elicit_decimal_spans_integer(const decimal *low, bool low_excluded, const decimal *high,
                                  bool high_excluded);

/* The magnitude of an integer, or UINT64_MAX if it has more than 19 digits. */
uint64_t elicit_decimal_magnitude(const decimal *value);

/* Gives the nearest integer toward zero that fits. Returns whether that is the value itself. */
bool elicit_decimal_int64(int64_t *out, const decimal *value);

/* Writes bytes that are the same for equal values and for no others, and gives how many. */
uint32_t elicit_decimal_key(char *out, const decimal *value);

static inline size_t decimal_key_room(size_t digits) {
    return digits + sizeof(int64_t) + 1;
}

enum {
    DECIMAL_QUICK_BYTES = 12
};

/* The fast path: the number in millionths, if it has at most that many bytes, no exponent and at
 * most 6 digits after the point. `*whole` says that it is written with no point. */
static HOT_INLINE bool decimal_millionths(int64_t *out, bool *whole, elicit_text number) {
    static const int32_t scale[] = {1000000, 100000, 10000, 1000, 100, 10, 1};
    const bool negative = number.ptr[0] == '-';
    size_t dot = number.len - 1;
    int64_t value = 0;
    if (UNLIKELY(number.len > DECIMAL_QUICK_BYTES)) {
        return false;
    }
    for (size_t i = negative; i < number.len; i++) {
        if (LIKELY(ascii_is_digit(number.ptr[i]))) {
            value = value * 10 + (number.ptr[i] - '0');
        } else if (number.ptr[i] == '.' && number.len - i <= COUNT_OF(scale)) {
            dot = i;
        } else {
            return false;
        }
    }
    *whole = dot == number.len - 1;
    *out = (negative ? -value : value) * scale[number.len - 1 - dot];
    return true;
}

#endif
