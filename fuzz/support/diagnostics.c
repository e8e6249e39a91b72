#include "support/diagnostics.h"

#include "support/output.h"
#include "support/unicode.h"

#include <string.h>

/* Describing takes time in proportion to the document, so a long report is sampled. */
enum {
    DESCRIBED_MOST = 3
};

uint64_t codes_of(const elicit_report *report, elicit_severity severity) {
    uint64_t codes = 0;
    for (size_t i = 0; i < report->count; i++) {
        const elicit_diagnostic *const found = &report->diagnostics[i];
        codes |= (uint64_t)(found->severity == severity) << found->code % 64;
    }
    return codes;
}

bool report_has(const elicit_report *report, elicit_code code) {
    const uint64_t codes =
        codes_of(report, ELICIT_SEVERITY_ERROR) | codes_of(report, ELICIT_SEVERITY_WARNING);
    return (codes >> code % 64 & 1) != 0;
}

static size_t errors_in(const elicit_report *report) {
    size_t errors = 0;
    for (size_t i = 0; i < report->count; i++) {
        errors += report->diagnostics[i].severity == ELICIT_SEVERITY_ERROR;
    }
    return errors;
}

static elicit_text described(const elicit_diagnostic *found, elicit_part part, elicit_text document,
                             elicit_text schema) {
    output out = {0};
    while (output_next(&out)) {
        out.status =
            elicit_describe(found, part, document, schema, out.buffer, out.size, &out.needed);
    }
    REQUIRE(out.status == ELICIT_OK);
    show_on_failure("described", out.text);
    return out.text;
}

static void check_rendering(const elicit_diagnostic *found, const tree *parsed,
                            elicit_text document, elicit_text schema) {
    size_t line = 0;
    size_t column = 0;
    REQUIRE(elicit_locate(&line, &column, document, found->offset) == ELICIT_OK);
    REQUIRE(line >= 1 && column >= 1 && line + column <= (size_t)found->offset + 2);

    const elicit_text words =
        described(found, (elicit_part)random_below(ELICIT_PART_POINTER), document, schema);
    REQUIRE(words.len != 0 && is_safe_to_show(words, ""));

    const elicit_text pointer = described(found, ELICIT_PART_POINTER, document, schema);
    REQUIRE(parsed->nodes == NULL || tree_has_pointer(parsed, pointer) ||
            tree_repeats_name(parsed));
}

void check_report(const elicit_report *report, elicit_status status, const tree *parsed,
                  elicit_text document, elicit_text schema) {
    REQUIRE(report->count == report->total && report->errors == errors_in(report));
    REQUIRE((report->errors != 0) == (status > ELICIT_UNCHECKED));
    REQUIRE(status != ELICIT_UNCHECKED || report->count != 0);
    REQUIRE(status < ELICIT_BAD_JSON || report->count == 1);
    for (size_t i = 0; i < report->count; i++) {
        const elicit_diagnostic *const found = &report->diagnostics[i];
        REQUIRE(elicit_explain(found->code) != NULL);
        REQUIRE((uint64_t)found->offset + found->length <= document.len);
        REQUIRE((uint64_t)found->limit_offset + found->limit_length <= schema.len);
        REQUIRE(i == 0 || found[-1].offset <= found->offset);
        if (random_below(report->count) < DESCRIBED_MOST) {
            check_rendering(found, parsed, document, schema);
        }
    }
}

void check_short_report(const elicit_report *report, const elicit_report *whole) {
    REQUIRE(report->total == whole->total && report->errors == whole->errors);
    REQUIRE(report->count == report->capacity);
    REQUIRE(errors_in(report) == (whole->errors < report->count ? whole->errors : report->count));
    for (size_t i = 0, first = 0; i < report->count; i++) {
        const elicit_diagnostic *const found = &report->diagnostics[i];
        while (first < whole->count && whole->diagnostics[first].offset < found->offset) {
            first++;
        }
        size_t same = first;
        while (same < whole->count &&
               memcmp(&whole->diagnostics[same], found, sizeof *found) != 0) {
            same++;
        }
        REQUIRE(same < whole->count);
    }
}
