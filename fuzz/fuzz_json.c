/* Any bytes, as JSON: the library agrees with the oracle on what is valid, and every string scanner
 * agrees with the portable one. */
#include "support/call_series.h"
#include "support/form.h"
#include "support/input.h"
#include "support/output.h"
#include "support/unicode.h"

#include "json/string.h"

static void check_scanner(string_scanner *scan, elicit_text text, uint32_t start,
                          const string_facts *expected) {
    string_facts facts = {0};
    REQUIRE(scan(&facts, text.ptr, (uint32_t)text.len, start) == (expected != NULL));
    REQUIRE(expected == NULL || (facts.end == expected->end && facts.points == expected->points &&
                                 facts.escaped == expected->escaped));
}

static bool portable_scanner(string_facts *out, const char *text, uint32_t length, uint32_t start) {
    return elicit_string_scan_portable(out, text, length, start) == JSON_OK;
}

/* Takes the bytes as the inside of a string that starts at any offset of a document. */
static void check_scanners(elicit_text inside) {
    text_builder padded = {0};
    for (size_t spaces = random_below(40); spaces != 0; spaces--) {
        builder_add_byte(&padded, ' ');
    }
    builder_add_byte(&padded, '"');
    const uint32_t start = (uint32_t)padded.length;
    builder_add(&padded, inside);
    const elicit_text text = builder_text(&padded);

    string_facts facts = {0};
    size_t at = start;
    bool valid = true;
    for (; valid && at < text.len && text.ptr[at] != '"'; facts.points++) {
        facts.escaped |= text.ptr[at] == '\\';
        valid = next_in_string(text, &at) != NO_POINT;
    }
    facts.end = (uint32_t)at;
    const string_facts *const expected = valid && at < text.len ? &facts : NULL;

    check_scanner(portable_scanner, text, start, expected);
#ifdef ELICIT_SSE2
    check_scanner(elicit_string_scan_sse2, text, start, expected);
#endif
#ifdef ELICIT_AVX2
    if (cpu_has_avx2()) {
        check_scanner(elicit_string_scan_avx2, text, start, expected);
    }
#endif
#ifdef ELICIT_NEON
    check_scanner(elicit_string_scan_neon, text, start, expected);
#endif
    if (expected != NULL) {
        const elicit_text raw = {text.ptr + start, at - start};
        char *const buffer = allocate(raw.len);
        REQUIRE(same_text((elicit_text){buffer, elicit_string_decode(buffer, raw)},
                          decoded((elicit_text){raw.ptr - 1, raw.len + 2})));
    }
}

/* Vector code has no branches, so coverage does not lead a fuzzer to the edges of RFC 3629's
 * ranges. This inserts bytes at those edges. */
static void check_scanners_at_edges(elicit_text text) {
    static const char leads[] = "\x1F\x7F\x80\xC1\xC2\xDF\xE0\xE1\xEC\xED\xEE\xEF\xF0\xF1\xF4\xF5";
    static const char tails[] = "\x7F\x80\x8F\x90\x9F\xA0\xBF\xC0";
    const size_t cut = random_below(text.len + 1);
    text_builder inside = {0};
    builder_add(&inside, (elicit_text){text.ptr, cut});
    builder_add_byte(&inside, leads[random_below(sizeof leads - 1)]);
    for (size_t count = random_below(4); count != 0; count--) {
        builder_add_byte(&inside, tails[random_below(sizeof tails - 1)]);
    }
    builder_add(&inside, (elicit_text){text.ptr + cut, text.len - cut});
    check_scanners(builder_text(&inside));
}

static void check_display(elicit_text text) {
    const elicit_lines lines = (elicit_lines)random_below(3);
    output out = {0};
    while (output_next(&out)) {
        out.status = elicit_display(text, lines, out.buffer, out.size, &out.needed);
    }
    REQUIRE(out.status == ELICIT_OK);
    REQUIRE(is_safe_to_show(out.text, lines == ELICIT_MANY_LINES ? "\t\n" : ""));
}

static elicit_status validate_start(bool *is_truncated, const elicit_schema *schema,
                                    elicit_text text, size_t length) {
    const elicit_text start = copy_text((elicit_text){text.ptr, length});
    elicit_diagnostic diagnostic;
    elicit_report report = elicit_report_init(&diagnostic, 1);
    const elicit_status status =
        elicit_validate(schema, start, scratch_for(schema, length), &report);
    *is_truncated = elicit_is_truncated(&report, start);
    return status;
}

/* If a text is JSON or is truncated, then so is each start of it. */
static void check_truncation(const elicit_schema *schema, elicit_text text) {
    bool whole_is_truncated = false;
    bool start_is_truncated = false;
    const elicit_status whole = validate_start(&whole_is_truncated, schema, text, text.len);
    const elicit_status start =
        validate_start(&start_is_truncated, schema, text, random_below(text.len + 1));
    REQUIRE(!whole_is_truncated || whole == ELICIT_BAD_JSON);
    REQUIRE((whole >= ELICIT_BAD_JSON && !whole_is_truncated) || start != ELICIT_BAD_JSON ||
            start_is_truncated);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const fuzz_input input = input_read(data, size);
    const elicit_text form = elicit_string("{\"type\":\"object\",\"properties\":{}}");
    const elicit_schema *const schema = compiled(form, &input.options);

    call_series series = {.original = input.body, .schema = form, .options = &input.options};
    while (call_series_next(&series)) {
        series.status = elicit_validate(schema, series.document, series.arena, series.report);
    }
    /* With no field, nothing is compared, so only size and depth are limits. */
    REQUIRE(series.status != ELICIT_LIMIT || series.parsed.nodes == NULL ||
            series.parsed.depth > ELICIT_MAX_DEPTH || input.options.max_bytes != 0);

    check_scanners(input.body);
    for (size_t i = 0; i < series.parsed.count; i++) {
        const elicit_text value = series.parsed.nodes[i].text;
        if (value.ptr[0] == '"' && random_below(series.parsed.count) < 8) {
            const elicit_text rest = {value.ptr + 1, value.len - 1};
            check_scanners(rest);
            check_scanners_at_edges(rest);
        }
    }
    check_display(input.body);
    check_truncation(schema, input.body);
    free_allocations();
    return 0;
}
