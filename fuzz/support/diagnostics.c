#include "support/diagnostics.h"

#include "support/output.h"
#include "support/unicode.h"

#include <string.h>

/* Describing takes time in proportion to the document, so a long report is sampled. */
enum {
    DESCRIBED_MOST = 3
};

static bool has_diagnostic(const elicit_report *report, elicit_code code,
                           elicit_severity severity) {
    for (size_t i = 0; i < report->count; i++) {
        if (report->diagnostics[i].code == code && report->diagnostics[i].severity == severity) {
            return true;
        }
    }
    return false;
}

bool report_has(const elicit_report *report, elicit_code code) {
    return has_diagnostic(report, code, ELICIT_SEVERITY_ERROR) ||
           has_diagnostic(report, code, ELICIT_SEVERITY_WARNING);
}

static bool codes_are_among(const elicit_report *report, const elicit_report *other,
                            elicit_severity severity) {
    for (size_t i = 0; i < report->count; i++) {
        const elicit_diagnostic *const diagnostic = &report->diagnostics[i];
        if (diagnostic->severity == severity &&
            !has_diagnostic(other, diagnostic->code, severity)) {
            return false;
        }
    }
    return true;
}

bool same_codes(const elicit_report *a, const elicit_report *b, elicit_severity severity) {
    return codes_are_among(a, b, severity) && codes_are_among(b, a, severity);
}

static size_t errors_in(const elicit_report *report) {
    size_t errors = 0;
    for (size_t i = 0; i < report->count; i++) {
        errors += report->diagnostics[i].severity == ELICIT_SEVERITY_ERROR;
    }
    return errors;
}

static elicit_text described(const elicit_diagnostic *diagnostic, elicit_part part,
                             elicit_text document, elicit_text schema) {
    output out = {0};
    while (output_next(&out)) {
        out.status =
            elicit_describe(diagnostic, part, document, schema, out.buffer, out.size, &out.needed);
    }
    REQUIRE(out.status == ELICIT_OK);
    show_on_failure("described", out.text);
    return out.text;
}

static void check_rendering(const elicit_diagnostic *diagnostic, const tree *parsed,
                            elicit_text document, elicit_text schema) {
    size_t line = 0;
    size_t column = 0;
    REQUIRE(elicit_locate(&line, &column, document, diagnostic->offset) == ELICIT_OK);
    REQUIRE(line >= 1 && column >= 1 && line + column <= (size_t)diagnostic->offset + 2);

    const elicit_text description =
        described(diagnostic, (elicit_part)random_below(ELICIT_PART_POINTER), document, schema);
    REQUIRE(description.len != 0 && is_safe_to_show(description, ""));

    const elicit_text pointer = described(diagnostic, ELICIT_PART_POINTER, document, schema);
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
        const elicit_diagnostic *const diagnostic = &report->diagnostics[i];
        REQUIRE(elicit_explain(diagnostic->code) != NULL);
        REQUIRE((uint64_t)diagnostic->offset + diagnostic->length <= document.len);
        REQUIRE((uint64_t)diagnostic->limit_offset + diagnostic->limit_length <= schema.len);
        REQUIRE(i == 0 || diagnostic[-1].offset <= diagnostic->offset);
        if (random_below(report->count) < DESCRIBED_MOST) {
            check_rendering(diagnostic, parsed, document, schema);
        }
    }
}

void check_short_report(const elicit_report *report, const elicit_report *whole) {
    REQUIRE(report->total == whole->total && report->errors == whole->errors);
    REQUIRE(report->count == report->capacity);
    REQUIRE(errors_in(report) == (whole->errors < report->count ? whole->errors : report->count));
    for (size_t i = 0, first = 0; i < report->count; i++) {
        const elicit_diagnostic *const diagnostic = &report->diagnostics[i];
        while (first < whole->count && whole->diagnostics[first].offset < diagnostic->offset) {
            first++;
        }
        size_t same = first;
        while (same < whole->count &&
               memcmp(&whole->diagnostics[same], diagnostic, sizeof *diagnostic) != 0) {
            same++;
        }
        REQUIRE(same < whole->count);
    }
}
