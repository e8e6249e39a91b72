/* Every vector scanner accepts what the portable one does, and measures it the same. Decoding
 * does not depend on where the blocks of a string begin. */
#include "support/forms.h"

#include "json/string.h"

static void expect_agreement(string_scanner *scan, elicit_text text, uint32_t start) {
    string_facts expected;
    string_facts found = {0};
    const bool valid =
        elicit_string_scan_portable(&expected, text.ptr, (uint32_t)text.len, start) == JSON_OK;
    if (scan(&found, text.ptr, (uint32_t)text.len, start) != valid ||
        (valid && (found.end != expected.end || found.points != expected.points ||
                   found.escaped != expected.escaped))) {
        fail_msg("the scanners differ on %.*s", (int)text.len, text.ptr);
    }
}

static bool scan_with_the_best(string_facts *out, const char *text, uint32_t length,
                               uint32_t start) {
    return elicit_string_scan(out, text, length, start) == JSON_OK;
}

static void expect_all_agree(elicit_text text, uint32_t start) {
    expect_agreement(scan_with_the_best, text, start);
#ifdef ELICIT_SSE2
    expect_agreement(elicit_string_scan_sse2, text, start);
#endif
#ifdef ELICIT_AVX2
    if (cpu_has_avx2()) {
        expect_agreement(elicit_string_scan_avx2, text, start);
    }
#endif
#ifdef ELICIT_NEON
    expect_agreement(elicit_string_scan_neon, text, start);
#endif
}

static const char *const sound_pieces[] = {
    "a",
    " ",
    "\x7F",
    "\\\\",
    "\\'",
    "\\/",
    "\\b",
    "\\f",
    "\\n",
    "\\r",
    "\\t",
    "\\u0000",
    "\\uFFff",
    "\\ud83c\\udf4b",
    "\xC2\x80",
    "\xDF\xBF",
    "\xE0\xA0\x80",
    "\xED\x9F\xBF",
    "\xEF\xBF\xBF",
    "\xF0\x90\x80\x80",
    "\xF4\x8F\xBF\xBF",
    "abcdefghijklmnop",
};

static const char *const broken_pieces[] = {
    "'",
    "\x1F",
    "\n",
    "\\",
    "\\a",
    "\\\x01",
    "\\u",
    "\\u12g4",
    "\\ud83c",
    "\\udf4b",
    "\\ud83c\\n",
    "\x80",
    "\xC1\xBF",
    "\xC2",
    "\xE0\x9F\xBF",
    "\xED\xA0\x80",
    "\xE2\x82",
    "\xF0\x8F\xBF\xBF",
    "\xF4\x90\x80\x80",
    "\xF5\x80\x80\x80",
    "\xF0\x90\x80",
    "\xFF",
};

static void try_at_each_offset(const char *piece) {
    for (size_t before = 0; before < 140; before++) {
        growing text = {0};
        grow(&text, "'", 1);
        grow(&text, "x", before);
        grow(&text, piece, 1);
        expect_all_agree(before_guard_page(grown(&text)), 1);
        grow(&text, "'", 1);
        expect_all_agree(before_guard_page(grown(&text)), 1);
        grow(&text, "\xFF\\u", 30);
        expect_all_agree(after_guard_page(grown(&text)), 1);
        grow_free(&text);
    }
}

static void scanners_agree_on_each_piece_at_each_place_in_a_block(void **state) {
    (void)state;
    for (size_t i = 0; i < LENGTH(sound_pieces); i++) {
        try_at_each_offset(sound_pieces[i]);
    }
    for (size_t i = 0; i < LENGTH(broken_pieces); i++) {
        try_at_each_offset(broken_pieces[i]);
    }
}

static void scanners_agree_on_mixed_text(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int round = 0; round < 5000; round++) {
        growing text = {0};
        grow(&text, "   ['", 1);
        for (uint32_t pieces = draw(&seed, 80); pieces != 0; pieces--) {
            grow(&text,
                 draw(&seed, 100) == 0 ? broken_pieces[draw(&seed, LENGTH(broken_pieces))]
                                       : sound_pieces[draw(&seed, LENGTH(sound_pieces))],
                 1);
        }
        grow(&text, "']", 1);
        expect_all_agree(grown(&text), 5);
        grow_free(&text);
    }
}

static void scanners_agree_on_every_pair_of_bytes(void **state) {
    (void)state;
    char text[80];
    memset(text, 'x', sizeof text);
    text[0] = text[sizeof text - 1] = '"';
    for (uint32_t pair = 0; pair <= UINT16_MAX; pair++) {
        text[10] = (char)(pair >> 8);
        text[11] = (char)pair;
        text[12] = (char)(pair >> 8 >= 0xE0 ? 0x80 : 'x');
        text[13] = (char)(pair >> 8 >= 0xF0 ? 0x80 : 'x');
        expect_all_agree((elicit_text){text, sizeof text}, 1);
    }
}

static void each_sound_piece_is_one_code_point(void **state) {
    (void)state;
    for (size_t i = 0; i + 1 < LENGTH(sound_pieces); i++) {
        char json[32];
        string_facts facts;
        snprintf(json, sizeof json, "'%s'", sound_pieces[i]);
        const elicit_text text = quoted(json);
        assert_int_equal(elicit_string_scan(&facts, text.ptr, (uint32_t)text.len, 1), JSON_OK);
        assert_int_equal(facts.end, text.len - 1);
        assert_int_equal(facts.points, 1);
        assert_int_equal(facts.escaped, sound_pieces[i][0] == '\\');
    }
}

/* The text has the escape twice, with `gap` bytes between them. */
static growing with_escapes(const char *escape, size_t before, size_t gap) {
    growing text = {0};
    grow(&text, "x", before);
    grow(&text, escape, 1);
    grow(&text, "y", gap);
    grow(&text, escape, 1);
    grow(&text, "z", 280 - before - gap);
    return text;
}

static void a_long_string_is_decoded_wherever_its_escapes_lie(void **state) {
    static const char *const escapes[][2] = {{"\\n", "\n"},
                                             {"\\\\", "\\"},
                                             {"\\\\n", "\\n"},
                                             {"\\u00e9", "\xC3\xA9"},
                                             {"\\ud83c\\udf4b", "\xF0\x9F\x8D\x8B"}};
    (void)state;
    for (size_t i = 0; i < LENGTH(escapes); i++) {
        for (size_t before = 0; before < 200; before++) {
            for (size_t gap = 0; gap < 80; gap += 13) {
                char decoded[320];
                growing raw = with_escapes(escapes[i][0], before, gap);
                growing expected = with_escapes(escapes[i][1], before, gap);
                char *const out = decoded + sizeof decoded - raw.length;
                assert_int_equal(elicit_string_decode(out, before_guard_page(grown(&raw))),
                                 expected.length);
                assert_memory_equal(out, expected.bytes, expected.length);
                grow_free(&raw);
                grow_free(&expected);
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scanners_agree_on_each_piece_at_each_place_in_a_block),
        cmocka_unit_test(scanners_agree_on_mixed_text),
        cmocka_unit_test(scanners_agree_on_every_pair_of_bytes),
        cmocka_unit_test(each_sound_piece_is_one_code_point),
        cmocka_unit_test(a_long_string_is_decoded_wherever_its_escapes_lie),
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
