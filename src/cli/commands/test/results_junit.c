/* Results as JUnit XML. A test case is a finding, or a check that has none, or something that could
 * not be judged, since most readers show only one failure in a test case. */
#include "results.h"

#include <stdlib.h>

typedef struct junit_suite {
    FILE *out;
    const cli_results *results;
    size_t tests;
    size_t failures;
    size_t errors;
    size_t skipped;
} junit_suite;

/* XML 1.0 cannot hold controls, U+FFFE or U+FFFF even as references, so they are spelt out. */
static void put_xml(FILE *out, elicit_text text) {
    for (size_t at = 0; at < text.len;) {
        const cli_glyph glyph = cli_glyph_of((elicit_text){text.ptr + at, text.len - at});
        if (text.ptr[at] == '\n') {
            (void)fputc('\n', out);
        } else if (glyph.point == 0xFFFE || glyph.point == 0xFFFF) {
            (void)fprintf(out, "&lt;U+%04X&gt;", (unsigned)glyph.point);
        } else {
            for (const char *byte = glyph.text; *byte != '\0'; byte++) {
                switch (*byte) {
                case '<': (void)fputs("&lt;", out); break;
                case '>': (void)fputs("&gt;", out); break;
                case '&': (void)fputs("&amp;", out); break;
                case '"': (void)fputs("&quot;", out); break;
                default: (void)fputc(*byte, out);
                }
            }
        }
        at += glyph.bytes;
    }
}

static void start_case(junit_suite *suite, const char *check, elicit_text name) {
    (void)fprintf(suite->out, "    <testcase classname=\"mcp-elicit.test%s%s\" name=\"",
                  check != NULL ? "." : "", check != NULL ? check : "");
    put_xml(suite->out, name);
    (void)fputs("\">", suite->out);
    suite->tests++;
}

static void end_case(const junit_suite *suite) {
    (void)fputs("</testcase>\n", suite->out);
}

static void put_empty_element(const junit_suite *suite, const char *name, elicit_text message) {
    (void)fprintf(suite->out, "<%s message=\"", name);
    put_xml(suite->out, message);
    (void)fputs("\"/>", suite->out);
}

static void put_finding(junit_suite *suite, const verdict_finding *finding) {
    FILE *const out = suite->out;
    const bool fails = cli_finding_fails(suite->results, finding);
    char *text = NULL;
    size_t length = 0;
    FILE *const stream = cli_or_exit(open_memstream(&text, &length));
    cli_put_finding(&(cli_finding_style){.stream = stream, .palette = cli_palette_for(NULL)},
                    finding);
    (void)fclose(stream);
    start_case(suite, finding->check, finding->parts[FINDING_CAUSE]);
    if (fails) {
        (void)fprintf(out, "<failure type=\"%s\" message=\"", cli_rule(finding->code)->name);
        put_xml(out, finding->parts[FINDING_CAUSE]);
    }
    (void)fputs(fails ? "\">" : "<system-out>", out);
    put_xml(out, (elicit_text){text, length});
    (void)fputs(fails ? "</failure>" : "</system-out>", out);
    end_case(suite);
    suite->failures += fails;
    free(text);
}

static void put_check(junit_suite *suite, const cli_check_counts *check) {
    const size_t *const counts = check->counts;
    if (counts[CLI_CASE_FAILED] > 0 || counts[CLI_CASE_PASSED] + counts[CLI_CASE_NOT_JUDGED] == 0) {
        return; /* Its findings stand for it. */
    }
    start_case(suite, NULL, check->entry.key);
    if (counts[CLI_CASE_NOT_JUDGED] > 0) {
        cli_buffer message = {0};
        cli_buffer_printf(&message, "%zu of %zu cases could not be judged",
                          counts[CLI_CASE_NOT_JUDGED],
                          counts[CLI_CASE_NOT_JUDGED] + counts[CLI_CASE_PASSED]);
        put_empty_element(suite, "skipped", cli_buffer_text(&message));
        suite->skipped++;
        cli_buffer_free(&message);
    }
    end_case(suite);
}

static void put_cases(junit_suite *suite) {
    const cli_results *const results = suite->results;
    for (const cli_entry *entry = results->checks.oldest; entry != NULL; entry = entry->newer) {
        put_check(suite, (const cli_check_counts *)entry);
    }
    for (const cli_entry *entry = results->findings.oldest; entry != NULL; entry = entry->newer) {
        put_finding(suite, &((const cli_kept_finding *)entry)->finding);
    }
    for (const cli_entry *entry = results->unjudged.oldest; entry != NULL; entry = entry->newer) {
        start_case(suite, "not-judged", entry->key);
        put_empty_element(suite, "skipped", entry->key);
        end_case(suite);
        suite->skipped++;
    }
    if (results->trouble.length > 0) {
        start_case(suite, NULL, elicit_string("run"));
        put_empty_element(suite, "error", cli_buffer_text(&results->trouble));
        end_case(suite);
        suite->errors++;
    }
}

static void put_properties(FILE *out, const cli_results *results) {
    (void)fputs("    <properties>\n", out);
    for (const cli_entry *entry = results->facts.oldest; entry != NULL; entry = entry->newer) {
        (void)fprintf(out, "      <property name=\"%.*s\" value=\"", (int)entry->key.len,
                      entry->key.ptr);
        put_xml(out, cli_buffer_text(&((const cli_fact *)entry)->value));
        (void)fputs("\"/>\n", out);
    }
    (void)fputs("    </properties>\n", out);
}

void cli_put_results_junit(FILE *out, const cli_results *results) {
    char *cases = NULL;
    size_t length = 0;
    junit_suite suite = {.out = cli_or_exit(open_memstream(&cases, &length)), .results = results};
    put_cases(&suite);
    (void)fclose(suite.out);
    (void)fprintf(out,
                  "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
                  "  <testsuite name=\"mcp-elicit test\" tests=\"%zu\" failures=\"%zu\" "
                  "errors=\"%zu\" skipped=\"%zu\">\n",
                  suite.tests, suite.failures, suite.errors, suite.skipped);
    put_properties(out, results);
    (void)fprintf(out, "%s  </testsuite>\n</testsuites>\n", cases);
    free(cases);
}
