/* The prescan of a window: where it ends, and which strings it keeps from jsmn. */
#include "support/forms.h"

#include "json/prescan.h"

static bool is_special(char byte) {
    return (unsigned char)byte < ' ' || (unsigned char)byte > 0x7F || byte == '\\';
}

static bool bypasses(elicit_text text, uint32_t start, uint32_t opening, uint32_t closing) {
    const bool vectors = PRESCAN_STOPS > 1 && text.len >= 16;
    return vectors && (closing - opening > LONG_STRING ||
                       (opening - start) / PRESCAN_BLOCK != (closing - start) / PRESCAN_BLOCK);
}

/* The same prescan, a string at a time. */
static prescan expected_prescan(elicit_text text, uint32_t start) {
    const uint32_t end = text.len - start < JSON_WINDOW ? (uint32_t)text.len : start + JSON_WINDOW;
    prescan seen = {0};
    uint32_t at = start;
    for (; at < end; at++) {
        if (text.ptr[at] != '"') {
            continue;
        }
        uint32_t closing = at + 1;
        while (closing < end && text.ptr[closing] != '"' && !is_special(text.ptr[closing])) {
            closing++;
        }
        if (closing == end || text.ptr[closing] != '"') {
            seen.before_scan = closing < end;
            break;
        }
        if (bypasses(text, start, at, closing)) {
            assert_true(seen.last + 2 < PRESCAN_STOPS);
            seen.stops[seen.last++] = at;
            seen.stops[seen.last++] = closing;
        }
        at = closing;
    }
    seen.stops[seen.last] = at;
    return seen;
}

static void expect_prescan_in_place(elicit_text text, uint32_t start) {
    const prescan expected = expected_prescan(text, start);
    prescan seen;
    prescan_window(&seen, text.ptr, start, (uint32_t)text.len);
    if (seen.last != expected.last || seen.before_scan != expected.before_scan ||
        memcmp(seen.stops, expected.stops, (seen.last + 1) * sizeof(uint32_t)) != 0) {
        fail_msg("the surveys differ from %u of %.*s", start, (int)text.len, text.ptr);
    }
}

static void expect_prescan(elicit_text text, uint32_t start) {
    expect_prescan_in_place(before_guard_page(text), start);
    expect_prescan_in_place(after_guard_page(text), start);
}

static void strings_of_each_length_at_each_place(void **state) {
    (void)state;
    for (size_t length = 0; length <= PRESCAN_BLOCK + 2; length++) {
        for (size_t indent = 0; indent <= PRESCAN_BLOCK; indent++) {
            growing text = {0};
            grow(&text, "\n", indent);
            while (text.length <= JSON_WINDOW) {
                grow(&text, "'", 1);
                grow(&text, "x", length);
                grow(&text, "'", 1);
            }
            expect_prescan(grown(&text), 0);
            grow_free(&text);
        }
    }
}

static void mixed_text_from_any_start_to_any_end(void **state) {
    (void)state;
    static const char *const usual[] = {"'", "'", ",", " ", "abc", "abcdefg", "\x7F"};
    static const char *const special[] = {"\\", "\n", "\x1F", "\x80", "\xFF"};
    uint64_t seed = 1;
    for (int round = 0; round < 20000; round++) {
        growing text = {0};
        for (uint32_t pieces = 1 + draw(&seed, 1 + draw(&seed, 400)); pieces != 0; pieces--) {
            grow(&text,
                 draw(&seed, 60) == 0 ? special[draw(&seed, LENGTH(special))]
                                      : usual[draw(&seed, LENGTH(usual))],
                 1);
        }
        expect_prescan(grown(&text), draw(&seed, (uint32_t)text.length));
        grow_free(&text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(strings_of_each_length_at_each_place),
        cmocka_unit_test(mixed_text_from_any_start_to_any_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
