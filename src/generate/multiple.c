#include "generate/multiple.h"

enum {
    MULTIPLE_CARRY_DIGITS = 30 /* For 2^32 steps of 18 digits, and to spare */
};

/* A signed integer, in units of the step's power of ten. The least significant digit comes first.
 */
typedef struct big_integer {
    uint8_t digits[MULTIPLE_DIGITS + MULTIPLE_CARRY_DIGITS];
    uint32_t length; /* With no leading zero, so none for 0 */
    bool negative;
} big_integer;

multiple_step elicit_multiple_step(const decimal *divisor, bool integers) {
    multiple_step step = {0, divisor->point - divisor->count};
    for (uint32_t i = 0; i < divisor->count; i++) {
        step.units = step.units * 10 + (uint64_t)decimal_digit(divisor, i);
    }
    if (integers && step.exponent < 0) {
        /* The numerator of the fraction in its lowest terms. */
        for (; step.exponent < 0 && (step.units % 2 == 0 || step.units % 5 == 0); step.exponent++) {
            step.units /= step.units % 2 == 0 ? 2 : 5;
        }
        step.exponent = 0;
    }
    return step;
}

static void big_add_magnitude(big_integer *count, uint64_t amount) {
    for (uint32_t i = 0; amount != 0; i++, amount /= 10) {
        amount += i < count->length ? count->digits[i] : 0U;
        count->digits[i] = (uint8_t)(amount % 10);
        count->length += i == count->length;
    }
}

/* Moves `count` towards zero by `amount`, and past zero if `amount` is the greater. */
static void big_subtract_magnitude(big_integer *count, uint64_t amount) {
    uint64_t small = 0;
    for (uint32_t i = count->length; i-- != 0 && small <= amount;) {
        small = small * 10 + count->digits[i];
    }
    if (small < amount) {
        count->length = 0;
        count->negative = !count->negative;
        big_add_magnitude(count, amount - small);
        return;
    }
    for (uint32_t i = 0; amount != 0 && i < count->length; i++) {
        const uint32_t taken = (uint32_t)(amount % 10);
        amount = amount / 10 + (count->digits[i] < taken);
        count->digits[i] = (uint8_t)((count->digits[i] + 10U - taken) % 10);
    }
    while (count->length != 0 && count->digits[count->length - 1] == 0) {
        count->length--;
    }
}

static char big_digit(const big_integer *count, int64_t place) {
    return (char)('0' + (place >= 0 && place < count->length ? count->digits[place] : 0));
}

static void big_write(writer *out, const big_integer *count, int64_t exponent,
                      number_notation notation) {
    int64_t last = 0;
    while (last < count->length && count->digits[last] == 0) {
        last++;
    }
    const int64_t first = count->length != 0 ? count->length - 1 : 0;
    const int64_t power = count->length != 0 ? first + exponent : 0;
    /* Plain notation serves unless it needs a long row of zeros. */
    const bool scientific = notation == NOTATION_EXPONENT || power < -7 ||
                            (count->length != 0 && last + exponent > 0 && power > 20);
    const int64_t ones = scientific ? first : first - power;
    if (count->length != 0 ? count->negative : notation == NOTATION_SIGNED_ZERO) {
        elicit_write_byte(out, '-');
    }
    last = last < ones ? last : ones;
    last -= notation == NOTATION_TRAILING_ZERO;
    for (int64_t place = first > ones ? first : ones; place >= last; place--) {
        elicit_write_raw(out, place == ones - 1 ? "." : "");
        elicit_write_byte(out, big_digit(count, place));
    }
    if (scientific) {
        elicit_write_byte(out, 'e');
        elicit_write_integer(out, power);
    }
}

bool elicit_multiple_write(writer *out, const decimal *anchor, multiple_step step,
                           multiple_move move, number_notation notation) {
    int64_t places = anchor->count != 0 ? anchor->point - step.exponent : 0;
    const bool exact = places <= MULTIPLE_DIGITS;
    if (!exact) {
        step.exponent += places - MULTIPLE_DIGITS;
        places = MULTIPLE_DIGITS;
    }
    big_integer count = {.length = places > 0 ? (uint32_t)places : 0, .negative = anchor->negative};
    uint64_t remainder = 0;
    for (uint32_t i = 0; i < count.length; i++) {
        const uint8_t digit = (uint8_t)decimal_digit(anchor, i);
        count.digits[count.length - 1 - i] = digit;
        remainder = (remainder * 10 + digit) % step.units;
    }
    /* Round towards zero to a multiple. If that is the direction of the move, it is the first step.
     */
    const bool between = remainder != 0 || anchor->count > count.length;
    big_subtract_magnitude(&count, remainder);
    if (between) {
        move.count += move.count == 0;
        move.count -= move.upward == anchor->negative;
    }
    for (; move.count != 0; move.count--) {
        if (move.upward == count.negative) {
            big_subtract_magnitude(&count, step.units);
        } else {
            big_add_magnitude(&count, step.units);
        }
    }
    big_write(out, &count, step.exponent, notation);
    return exact;
}
