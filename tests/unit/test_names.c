/* The set of names finds each one, also when a server has chosen them to collide. */
#include "support/forms.h"

#include "base/names.h"

enum {
    COUNT = 200,
    NAME_BYTES = 8
};

static char base[COUNT * NAME_BYTES + 1];
static span names[COUNT];
static uint32_t slots[4 * COUNT];

/* Names whose hashes agree in the bits of `mask`. */
static name_set names_alike(uint32_t mask) {
    for (uint32_t count = 0, number = 0; count < COUNT; number++) {
        names[count] = (span){count * NAME_BYTES, NAME_BYTES - count % 2};
        snprintf(base + names[count].offset, NAME_BYTES + 1, "%07x-", number % 0x10000000U);
        count += (name_hash(span_text(base, names[count])) & mask) == 0;
    }
    return (name_set){.base = base, .names = names, .slots = slots, .count = COUNT};
}

static void expect_set(uint32_t mask, bool sorted) {
    name_set set = names_alike(mask);
    assert_int_equal(elicit_names_index(&set), ELICIT_NO_INDEX);
    assert_int_equal(set.sorted, sorted);
    for (uint32_t i = 0; i < COUNT; i++) {
        assert_int_equal(elicit_names_find(&set, span_text(base, names[i])), i);
    }
    assert_int_equal(elicit_names_find(&set, elicit_string("")), ELICIT_NO_INDEX);
    assert_int_equal(elicit_names_find(&set, elicit_string("0000000z")), ELICIT_NO_INDEX);
    assert_int_equal(elicit_names_find(&set, elicit_string("longer than all")), ELICIT_NO_INDEX);

    names[170] = names[3];
    names[150] = names[120];
    names[190] = names[0];
    assert_int_equal(elicit_names_index(&set), 150);
    assert_int_equal(elicit_names_find(&set, span_text(base, names[170])), 3);
}

static void ordinary_names_are_hashed(void **state) {
    (void)state;
    expect_set(0, false);
}

static void colliding_names_are_sorted(void **state) {
    (void)state;
    expect_set(names_slot_count(COUNT) - 1, true);
}

static void names_that_differ_in_any_one_byte_differ(void **state) {
    (void)state;
    char a[40];
    char b[40];
    memset(a, 'a', sizeof a);
    for (size_t length = 0; length <= sizeof a; length++) {
        for (size_t changed = 0; changed < sizeof b; changed++) {
            memcpy(b, a, sizeof b);
            b[changed] = 'b';
            assert_int_equal(bytes_equal(a, b, length), changed >= length);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ordinary_names_are_hashed),
        cmocka_unit_test(colliding_names_are_sorted),
        cmocka_unit_test(names_that_differ_in_any_one_byte_differ),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
