/* The prescan of a window: where it ends, and what it keeps from jsmn. */
#include "support/forms.h"

#include "json/prescan.h"

typedef struct prescan_path {
    prescanner *run;
    size_t vector_bytes; /* 0 if it has no vectors */
} prescan_path;

static bool is_special(char byte) {
    return (unsigned char)byte < ' ' || (unsigned char)byte > '~' || byte == '\\';
}

static uint32_t block_of(uint32_t start, uint32_t at) {
    return at - (at - start) % PRESCAN_BLOCK;
}

static bool block_may_be_indented(elicit_text text, uint32_t block) {
    bool special = false;
    for (size_t i = block; i < block + PRESCAN_BLOCK && block + PRESCAN_BLOCK <= text.len; i++) {
        special |= is_special(text.ptr[i]);
    }
    return special;
}

static uint32_t last_space(elicit_text text, uint32_t at, uint32_t block) {
    while (at + 1 < block + PRESCAN_BLOCK && text.ptr[at + 1] == ' ') {
        at++;
    }
    return at;
}

static uint32_t end_of_plain(elicit_text text, uint32_t at, uint32_t end) {
    while (at < end && text.ptr[at] != '"' && !is_special(text.ptr[at])) {
        at++;
    }
    return at;
}

static void add_stops(prescan *seen, size_t *count, uint32_t first, uint32_t last) {
    assert_true(*count + 4 <= PRESCAN_STOPS);
    seen->stops[(*count)++] = first;
    seen->stops[(*count)++] = last;
}

/* The same prescan, a string or a run of spaces at a time. Gives the number of stops. */
static size_t expected_prescan(prescan *seen, elicit_text text, uint32_t start, bool vectors) {
    const uint32_t end = text.len - start < JSON_WINDOW ? (uint32_t)text.len : start + JSON_WINDOW;
    size_t count = 0;
    uint32_t at = start;
    for (uint32_t last = 0; at < end; at = last + 1) {
        const uint32_t block = block_of(start, at);
        last = at;
        if (text.ptr[at] == ' ' && vectors && block_may_be_indented(text, block)) {
            last = last_space(text, at, block);
            if (last + 1 - at >= LONG_INDENT) {
                add_stops(seen, &count, at + 1, last);
            }
        } else if (text.ptr[at] == '"') {
            last = end_of_plain(text, at + 1, end);
            if (last == end || text.ptr[last] != '"') {
                seen->needs_scan = last < end ? at + 1 : 0;
                break;
            }
            if (vectors && (last - at > LONG_STRING || block_of(start, last) != block)) {
                add_stops(seen, &count, at, last);
            }
        }
    }
    seen->stops[count] = at;
    return count + 2;
}

static void expect_path(prescan_path path, elicit_text text, uint32_t start) {
    prescan expected = {0};
    prescan seen;
    if (text.len < path.vector_bytes) {
        return;
    }
    const size_t count = expected_prescan(&expected, text, start, path.vector_bytes != 0);
    path.run(&seen, text.ptr, start, (uint32_t)text.len);
    if (seen.needs_scan != expected.needs_scan ||
        memcmp(seen.stops, expected.stops, count * sizeof(uint32_t)) != 0) {
        fail_msg("the prescans differ from %u of %.*s", start, (int)text.len, text.ptr);
    }
}

static void expect_prescan_in_place(elicit_text text, uint32_t start) {
    expect_path((prescan_path){prescan_bytes, 0}, text, start);
#ifdef ELICIT_VECTORS
    expect_path((prescan_path){elicit_prescan_16, 16}, text, start);
#endif
#ifdef ELICIT_AVX2
    if (cpu_has_avx2()) {
        expect_path((prescan_path){elicit_prescan_avx2, 32}, text, start);
    }
#endif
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

static void indentation_of_each_width(void **state) {
    (void)state;
    for (size_t width = 0; width <= PRESCAN_BLOCK + 2; width++) {
        growing text = {0};
        while (text.length <= JSON_WINDOW + PRESCAN_BLOCK) {
            grow(&text, " ", width);
            grow(&text, "\n", 1);
        }
        for (uint32_t start = 0; start <= width; start++) {
            expect_prescan(grown(&text), start);
        }
        grow_free(&text);
    }
}

static void mixed_text_from_any_start_to_any_end(void **state) {
    (void)state;
    static const char *const usual[] = {"'", "'", ",", " ", "abc", "abcdefg", "    "};
    static const char *const special[] = {"\\", "\n", "\x1F", "\x7F", "\x80", "\xFF"};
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
        cmocka_unit_test(indentation_of_each_width),
        cmocka_unit_test(mixed_text_from_any_start_to_any_end),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
#ifdef ELICIT_AVX2
    if (failures == 0 && !cpu_has_avx2()) {
        puts("Skipped: this processor cannot run the AVX2 scanner.");
        return 77;
    }
#endif
    return failures;
}
