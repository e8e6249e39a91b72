#include "json/decimal.h"

#include "json/json.h"

#include "generated/primitive.h"

bool elicit_decimal_is_number(elicit_text text) {
    const char *stop = NULL;
    return text.len != 0 && lex_primitive(text.ptr, text.ptr + text.len, &stop) == JSON_NUMBER &&
           stop == text.ptr + text.len;
}

/* Reads what follows the "e". A longer exponent counts as the first one past the limit. */
static int64_t parse_exponent(const char *at, const char *end, bool *long_exponent) {
    const int64_t limit = INT64_C(1000000000000000000);
    const bool negative = *at == '-';
    int64_t exponent = 0;
    for (at += !ascii_is_digit(*at); at < end && !*long_exponent; at++) {
        *long_exponent = exponent >= limit / 10;
        exponent = *long_exponent ? limit : exponent * 10 + (*at - '0');
    }
    return negative ? -exponent : exponent;
}

decimal elicit_decimal_parse(elicit_text number) {
    const char *const end = number.ptr + number.len;
    const char *at = number.ptr + (number.ptr[0] == '-');
    const char *dot = NULL;
    const char *last = NULL;
    decimal value = {.before_dot = UINT32_MAX};
    for (; at < end && *at != 'e' && *at != 'E'; at++) {
        if (*at == '.') {
            dot = at;
        } else if (*at != '0') {
            value.digits = last == NULL ? at : value.digits;
            last = at;
        }
    }
    const int64_t exponent = at < end ? parse_exponent(at + 1, end, &value.long_exponent) : 0;
    if (last == NULL) {
        return value;
    }
    dot = dot != NULL ? dot : at;
    value.negative = number.ptr[0] == '-';
    value.point = exponent + (dot - value.digits) + (dot < value.digits);
    value.count = (uint32_t)(last - value.digits) + 1;
    if (value.digits < dot && dot < last) {
        value.before_dot = (uint32_t)(dot - value.digits);
        value.count--;
    }
    return value;
}

bool elicit_decimal_is_whole(elicit_text number) {
    size_t digits = 0;
    while (digits < number.len && ascii_is_digit(number.ptr[digits])) {
        digits++;
    }
    if (digits == number.len) {
        return true;
    }
    const decimal value = elicit_decimal_parse(number);
    return decimal_is_integer(&value);
}

static int decimal_sign(const decimal *value) {
    return value->negative ? -1 : value->count != 0;
}

int elicit_decimal_compare(const decimal *a, const decimal *b) {
    const int sign = decimal_sign(a);
    if (sign != decimal_sign(b)) {
        return sign - decimal_sign(b);
    }
    if (a->point != b->point) {
        return a->point < b->point ? -sign : sign;
    }
    for (uint32_t i = 0; i < a->count && i < b->count; i++) {
        const int difference = (int)(decimal_digit(a, i) - decimal_digit(b, i));
        if (difference != 0) {
            return difference * sign;
        }
    }
    return ((a->count > b->count) - (a->count < b->count)) * sign;
}

int elicit_decimal_order(elicit_text a, elicit_text b) {
    const decimal first = elicit_decimal_parse(a);
    const decimal second = elicit_decimal_parse(b);
    return elicit_decimal_compare(&first, &second);
}

/* The first `count` digits, at most 19, as an integer. */
static uint64_t leading_digits(const decimal *value, int64_t count) {
    uint64_t digits = 0;
    for (int64_t i = 0; i < count; i++) {
        digits = digits * 10 + (uint64_t)decimal_digit(value, i);
    }
    return digits;
}

bool elicit_decimal_is_multiple(const decimal *value, const decimal *divisor) {
    const uint64_t modulus = leading_digits(divisor, divisor->count);
    const int64_t zeros = (value->point - value->count) - (divisor->point - divisor->count);
    /* The value's last digit is not 0, so it cannot be a multiple of a coarser step. */
    if (value->count == 0 || zeros < 0 || modulus == 0) {
        return value->count == 0;
    }
    /* Zeros add only factors of 2 and 5, and a 64-bit modulus has fewer than 64 of either. */
    const int64_t count = value->count + (zeros < 64 ? zeros : 64);
    uint64_t remainder = 0;
    for (int64_t i = 0; i < count; i++) {
        remainder = remainder * 10 + (uint64_t)decimal_digit(value, i);
        /* At most nine rounds. To divide, a 32-bit processor would link a long routine. */
        while (remainder >= modulus) {
            remainder -= modulus;
        }
    }
    return remainder == 0;
}

/* The difference of the integer parts, high less low: exact up to 3, and of the right sign. */
static int32_t truncated_gap(const decimal *low, const decimal *high) {
    int32_t gap = 0;
    for (int64_t place = low->point > high->point ? low->point : high->point; place > 0; place--) {
        const int64_t in_low = low->point - place;
        const int64_t in_high = high->point - place;
        if (gap > 3 || gap < -3 || (gap == 0 && in_low >= low->count && in_high >= high->count)) {
            break;
        }
        gap = gap * 10 + decimal_sign(high) * decimal_digit(high, in_high) -
              decimal_sign(low) * decimal_digit(low, in_low);
    }
    return gap;
}

bool elicit_decimal_spans_integer(const decimal *low, bool low_excluded, const decimal *high,
                                  bool high_excluded) {
    /* How far the first and the last integer in range lie inside the truncated bounds. */
    const int32_t above_low = decimal_is_integer(low) ? low_excluded : !low->negative;
    const int32_t below_high = decimal_is_integer(high) ? high_excluded : high->negative;
    return truncated_gap(low, high) >= above_low + below_high;
}

uint64_t elicit_decimal_magnitude(const decimal *value) {
    return value->point > 19 ? UINT64_MAX : leading_digits(value, value->point);
}

bool elicit_decimal_int64(int64_t *out, const decimal *value) {
    const uint64_t magnitude = elicit_decimal_magnitude(value);
    const uint64_t most = (uint64_t)INT64_MAX + value->negative;
    const uint64_t fitting = magnitude < most ? magnitude : most;
    *out = value->negative && fitting != 0 ? -(int64_t)(fitting - 1) - 1 : (int64_t)fitting;
    return magnitude <= most && decimal_is_integer(value);
}

uint32_t elicit_decimal_key(char *out, const decimal *value) {
    uint32_t length = sizeof value->point;
    memcpy(out, &value->point, sizeof value->point);
    out[length++] = (char)value->negative;
    for (uint32_t i = 0; i < value->count; i++) {
        out[length++] = (char)decimal_digit(value, i);
    }
    return length;
}
