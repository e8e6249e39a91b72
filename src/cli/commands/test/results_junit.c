/* Results as JUnit XML. A test case is a finding, or a check that has none, or something that could
 * not be judged, since most readers show only one failure in a test case. */
#include "results.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct junit_suite {
    FILE *out;
    const test_results *run;
    cli_buffer prefix; /* In a suite, names begin with the tool and the revision */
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
    put_xml(suite->out, cli_buffer_text(&suite->prefix));
    (void)fputs(suite->prefix.length > 0 ? ": " : "", suite->out);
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
    const bool fails = test_finding_fails(suite->run, finding);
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

static void put_check(junit_suite *suite, test_check check) {
    const size_t *const counts = suite->run->counts[check];
    if (counts[TEST_FAILED] > 0 || counts[TEST_PASSED] + counts[TEST_NOT_JUDGED] == 0) {
        return; /* The findings of a check stand for it. */
    }
    start_case(suite, NULL, elicit_string(test_checks[check].name));
    if (counts[TEST_NOT_JUDGED] > 0) {
        cli_buffer message = {0};
        cli_buffer_printf(&message, "%zu of %zu cases could not be judged", counts[TEST_NOT_JUDGED],
                          counts[TEST_NOT_JUDGED] + counts[TEST_PASSED]);
        put_empty_element(suite, "skipped", cli_buffer_text(&message));
        suite->skipped++;
        cli_buffer_free(&message);
    }
    end_case(suite);
}

static void put_cases(junit_suite *suite) {
    const test_results *const run = suite->run;
    for (test_check check = 0; check < TEST_CHECKS; check++) {
        put_check(suite, check);
    }
    for (const cli_entry *entry = run->findings.oldest; entry != NULL; entry = entry->newer) {
        put_finding(suite, &((const test_kept_finding *)entry)->finding);
    }
    for (const cli_entry *entry = run->statements.oldest; entry != NULL; entry = entry->newer) {
        const bool is_gap = ((const test_statement *)entry)->is_gap;
        start_case(suite, "not-judged", entry->key);
        put_empty_element(suite, is_gap ? "error" : "skipped", entry->key);
        end_case(suite);
        *(is_gap ? &suite->errors : &suite->skipped) += 1;
    }
    if (run->trouble.length > 0) {
        start_case(suite, NULL, elicit_string("run"));
        put_empty_element(suite, "error", cli_buffer_text(&run->trouble));
        end_case(suite);
        suite->errors++;
    }
}

static void put_properties(FILE *out, const test_results *run) {
    (void)fprintf(out, "    <properties>\n      <property name=\"%s\" value=\"", run->kind);
    put_xml(out, elicit_string(run->name));
    (void)fputs("\"/>\n", out);
    if (run->revision != ELICIT_REVISION_DEFAULT) {
        (void)fprintf(out, "      <property name=\"revision\" value=\"%s\"/>\n",
                      elicit_revision_name(run->revision));
    }
    if (run->seed != NULL) {
        (void)fprintf(out, "      <property name=\"seed\" value=\"%" PRIu64 "\"/>\n", *run->seed);
    }
    (void)fputs("    </properties>\n", out);
}

static void put_suite(FILE *out, const test_results *run) {
    char *cases = NULL;
    size_t length = 0;
    junit_suite suite = {.out = cli_or_exit(open_memstream(&cases, &length)), .run = run};
    if (run->is_in_suite) {
        cli_buffer_printf(&suite.prefix, "%s %s", run->name, elicit_revision_name(run->revision));
    }
    put_cases(&suite);
    (void)fclose(suite.out);
    (void)fprintf(out, "  <testsuite name=\"mcp-elicit test%s", run->is_in_suite ? " " : "");
    put_xml(out, cli_buffer_text(&suite.prefix));
    (void)fprintf(out, "\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\">\n",
                  suite.tests, suite.failures, suite.errors, suite.skipped);
    put_properties(out, run);
    (void)fprintf(out, "%s  </testsuite>\n", cases);
    cli_buffer_free(&suite.prefix);
    free(cases);
}

void test_put_junit(FILE *out, const test_results *runs, size_t count) {
    (void)fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n", out);
    for (const test_results *run = runs; run < runs + count; run++) {
        put_suite(out, run);
    }
    (void)fputs("</testsuites>\n", out);
}
