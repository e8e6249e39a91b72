/* Exact arithmetic on JSON numbers. */
#include "support/forms.h"

#include "json/decimal.h"

static decimal parsed(const char *number) {
    return elicit_decimal_parse(elicit_string(number));
}

static void numbers_order_by_value_however_they_are_spelt(void **state) {
    (void)state;
    /* Each row is greater than the row before, and its two spellings are equal. */
    /* clang-format off */
    static const struct { const char *one; const char *other; } cases[] = {
        {"-1e400", "-0.1E+401"},
        {"-10", "-1.0e1"},
        {"-9.99", "-999e-2"},
        {"-1e-400", "-0.010e-398"},
        {"0", "-0.000e7"},
        {"0.001", "1e-003"},
        {"1", "1.000"},
        {"1.00000000000000000000001", "100000000000000000000001e-23"},
        {"10.5", "1.05e1"},
        {"9007199254740992", "9007199254740992.0"},
        {"9007199254740993", "9.007199254740993e15"},
        {"1e999999999999999998", "0.1e999999999999999999"},
    };
    /* clang-format on */
    for (size_t i = 0; i < LENGTH(cases); i++) {
        for (size_t j = 0; j < LENGTH(cases); j++) {
            const decimal a = parsed(cases[i].one);
            const decimal b = parsed(cases[j].other);
            const int order = elicit_decimal_compare(&a, &b);
            char keys[2][64];
            const uint32_t length = elicit_decimal_key(keys[0], &a);
            assert_int_equal((order > 0) - (order < 0), (i > j) - (i < j));
            assert_int_equal(elicit_decimal_key(keys[1], &b) == length &&
                                 memcmp(keys[0], keys[1], length) == 0,
                             i == j);
        }
    }
}

static void a_multiple_divides_exactly(void **state) {
    (void)state;
    /* clang-format off */
    static const struct { const char *value; const char *divisor; bool divides; } cases[] = {
        {"0", "7", true},
        {"-4.5", "1.5", true},
        {"0.3", "0.1", true},
        {"0.00751", "0.0001", false},
        {"35", "1.5", false},
        {"5", "10", false},
        {"1e308", "0.123456789", false},
        {"1e999999999999", "576460752303423488", true},
        {"1e58", "576460752303423488", false},
        {"1999999999999999998", "999999999999999999", true},
    };
    /* clang-format on */
    for (size_t i = 0; i < LENGTH(cases); i++) {
        const decimal value = parsed(cases[i].value);
        const decimal divisor = parsed(cases[i].divisor);
        assert_int_equal(elicit_decimal_is_multiple(&value, &divisor), cases[i].divides);
    }
}

static void expect_span(int low, int high, unsigned excluded) {
    char texts[2][16];
    bool expected = false;
    for (int tenths = low + (int)(excluded & 1); tenths <= high - (int)(excluded >> 1); tenths++) {
        expected |= tenths % 10 == 0;
    }
    snprintf(texts[0], sizeof texts[0], "%de-1", low);
    snprintf(texts[1], sizeof texts[1], "%de-1", high);
    const decimal a = parsed(texts[0]);
    const decimal b = parsed(texts[1]);
    assert_int_equal(elicit_decimal_spans_integer(&a, excluded & 1, &b, excluded >> 1), expected);
}

static void a_range_holds_an_integer_when_counting_finds_one(void **state) {
    (void)state;
    for (int low = -115; low <= 115; low++) {
        for (int high = low; high <= 115; high++) {
            for (unsigned excluded = 0; excluded < 4; excluded++) {
                expect_span(low, high, excluded);
            }
        }
    }
}

static void a_range_of_vast_numbers_takes_no_counting(void **state) {
    (void)state;
    const decimal low = parsed("1e999999999999");
    const decimal high = parsed("1.1e999999999999");
    assert_true(elicit_decimal_spans_integer(&low, true, &high, true));
    assert_true(elicit_decimal_spans_integer(&low, false, &low, false));
    assert_false(elicit_decimal_spans_integer(&low, true, &low, false));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_order_by_value_however_they_are_spelt),
        cmocka_unit_test(a_multiple_divides_exactly),
        cmocka_unit_test(a_range_holds_an_integer_when_counting_finds_one),
        cmocka_unit_test(a_range_of_vast_numbers_takes_no_counting),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
