/* Writes results for a person, or as one line of JSON. */
#include "base/revisions.h"
#include "results.h"

#include <inttypes.h>
#include <string.h>

static const char *const verdicts[] = {
    [CLI_EXIT_OK] = "passed", [CLI_EXIT_FAILED] = "failed", [CLI_EXIT_TROUBLE] = "incomplete"};

static bool has_cases(const size_t counts[TEST_CASE_RESULTS]) {
    return counts[TEST_PASSED] + counts[TEST_FAILED] + counts[TEST_NOT_JUDGED] > 0;
}

/* Returns the date of the revision with this age if the run left it untested, and otherwise NULL.
 */
static const char *untested_date(const test_results *run, uint32_t age) {
    return (run->untested_revisions >> age & 1) != 0
               ? elicit_revision_name(cli_revision_by_age(age))
               : NULL;
}

/* ---- Text ---- */

static void put_findings(FILE *out, const test_results *run, elicit_severity severity) {
    cli_buffer subject = {0};
    if (run->is_in_suite) {
        cli_buffer_printf(&subject, "%s %s, revision %s: ", run->kind, run->name,
                          elicit_revision_name(run->revision));
    }
    const cli_finding_style style = {
        .stream = out, .palette = cli_palette_for(out), .subject = cli_buffer_text(&subject)};
    for (const cli_entry *entry = run->findings.oldest; entry != NULL; entry = entry->newer) {
        const verdict_finding *const finding = &((const test_kept_finding *)entry)->finding;
        if (finding->severity == severity) {
            cli_put_finding(&style, finding);
            (void)fputc('\n', out);
        }
    }
    cli_buffer_free(&subject);
}

static void put_checks(FILE *out, const test_results *run) {
    static const char *const names[TEST_CASE_RESULTS] = {"passed", "failed", "not judged"};
    size_t width = 0;
    for (test_check check = 0; check < TEST_CHECKS; check++) {
        const size_t length = has_cases(run->counts[check]) ? strlen(test_checks[check].name) : 0;
        width = length > width ? length : width;
    }
    for (test_check check = 0; check < TEST_CHECKS; check++) {
        if (!has_cases(run->counts[check])) {
            continue;
        }
        const char *separator = "";
        (void)fprintf(out, "  %-*s  ", (int)width, test_checks[check].name);
        for (test_case_result result = 0; result < TEST_CASE_RESULTS; result++) {
            if (run->counts[check][result] > 0) {
                (void)fprintf(out, "%s%zu %s", separator, run->counts[check][result],
                              names[result]);
                separator = ", ";
            }
        }
        (void)fputc('\n', out);
    }
}

static void put_line(FILE *out, const char *label, elicit_text text) {
    (void)fprintf(out, "%s: ", label);
    cli_put_text(out, text);
    (void)fputc('\n', out);
}

static void put_statements(FILE *out, const test_results *run, bool are_gaps) {
    for (const cli_entry *entry = run->statements.oldest; entry != NULL; entry = entry->newer) {
        if (((const test_statement *)entry)->is_gap == are_gaps) {
            put_line(out, are_gaps ? "cannot tell" : "not judged", entry->key);
        }
    }
}

static void put_untested(FILE *out, const test_results *run) {
    const char *separator = "not tested: ";
    for (uint32_t age = 0; run->untested_revisions >> age != 0; age++) {
        if (untested_date(run, age) != NULL) {
            (void)fprintf(out, "%s%s", separator, untested_date(run, age));
            separator = ", ";
        }
    }
    if (run->untested_revisions != 0) {
        (void)fputs(", which the server may speak too; give --revision or --suite\n", out);
    }
}

static void put_run(FILE *out, const test_results *run) {
    (void)fprintf(out, "%s ", run->kind);
    cli_put_text(out, elicit_string(run->name));
    if (run->revision != ELICIT_REVISION_DEFAULT) {
        (void)fprintf(out, ", revision %s", elicit_revision_name(run->revision));
    }
    if (run->seed != NULL) {
        (void)fprintf(out, ", seed %" PRIu64, *run->seed);
    }
    (void)fprintf(out, "%s%s\n", run->is_in_suite ? ": " : "",
                  run->is_in_suite ? verdicts[test_results_status(run, 1)] : "");
    put_checks(out, run);
    put_untested(out, run);
    put_statements(out, run, false);
    put_statements(out, run, true);
    if (run->is_in_suite && run->trouble.length > 0) {
        put_line(out, "stopped", cli_buffer_text(&run->trouble));
    }
    (void)fputs(run->is_in_suite ? "\n" : "", out);
}

static void put_summary(FILE *out, const test_results *runs, size_t count) {
    const cli_palette *const palette = cli_palette_for(out);
    const cli_exit status = test_results_status(runs, count);
    test_results sum = {0};
    size_t not_judged = 0;
    size_t passed_runs = 0;
    for (const test_results *run = runs; run < runs + count; run++) {
        sum.errors += run->errors;
        sum.warnings += run->warnings;
        sum.cases += run->cases;
        passed_runs += test_results_status(run, 1) == CLI_EXIT_OK;
        for (test_check check = 0; check < TEST_CHECKS; check++) {
            not_judged += run->counts[check][TEST_NOT_JUDGED];
        }
    }
    (void)fprintf(out, "%s%s%s: %zu error%s and %zu warning%s in %zu case%s",
                  status == CLI_EXIT_OK ? palette->good : palette->error, verdicts[status],
                  palette->plain, sum.errors, cli_plural(sum.errors), sum.warnings,
                  cli_plural(sum.warnings), sum.cases, cli_plural(sum.cases));
    if (not_judged > 0) {
        (void)fprintf(out, ", of which %zu could not be judged", not_judged);
    }
    if (runs->is_in_suite) {
        (void)fprintf(out, "; %zu of %zu run%s passed", passed_runs, count, cli_plural(count));
    }
    (void)fputc('\n', out);
}

void test_put_text(FILE *out, const test_results *runs, size_t count) {
    if (!runs->is_in_suite && runs->cases + runs->findings.count == 0 && runs->trouble.length > 0) {
        return; /* Standard error has all that there is to say. */
    }
    for (const test_results *run = runs; run < runs + count; run++) {
        put_findings(out, run, ELICIT_SEVERITY_WARNING);
        put_findings(out, run, ELICIT_SEVERITY_ERROR);
        cli_put_omitted(out, run->omitted, "finding");
    }
    for (const test_results *run = runs; run < runs + count; run++) {
        put_run(out, run);
    }
    put_summary(out, runs, count);
}

/* ---- JSON ---- */

static void add_checks(json_builder *json, const test_results *run) {
    json_begin_array(json, "checks");
    for (test_check check = 0; check < TEST_CHECKS; check++) {
        const size_t *const counts = run->counts[check];
        if (has_cases(counts)) {
            json_begin_object(json, NULL);
            json_add_word(json, "name", test_checks[check].name);
            json_add_count(json, "passed", counts[TEST_PASSED]);
            json_add_count(json, "failed", counts[TEST_FAILED]);
            json_add_count(json, "notJudged", counts[TEST_NOT_JUDGED]);
            json_end_object(json);
        }
    }
    json_end_array(json);
}

static void add_findings(json_builder *json, const test_results *run) {
    json_begin_array(json, "findings");
    for (const cli_entry *entry = run->findings.oldest; entry != NULL; entry = entry->newer) {
        const verdict_finding *const finding = &((const test_kept_finding *)entry)->finding;
        json_begin_object(json, NULL);
        (void)finding_add_members(json, finding, cli_rule(finding->code)->name);
        json_end_object(json);
    }
    json_end_array(json);
    if (run->omitted > 0) {
        json_add_count(json, "omitted", run->omitted);
    }
}

static void add_statements(json_builder *json, const char *name, const test_results *run,
                           bool only_gaps) {
    json_begin_array(json, name);
    for (const cli_entry *entry = run->statements.oldest; entry != NULL; entry = entry->newer) {
        if (!only_gaps || ((const test_statement *)entry)->is_gap) {
            json_add_string(json, NULL, entry->key);
        }
    }
    json_end_array(json);
}

static void add_run(json_builder *json, const test_results *run) {
    json_begin_object(json, NULL);
    json_add_word(json, "verdict", verdicts[test_results_status(run, 1)]);
    json_add_word(json, run->kind, run->name);
    if (run->revision != ELICIT_REVISION_DEFAULT) {
        json_add_word(json, "revision", elicit_revision_name(run->revision));
    }
    if (run->seed != NULL) {
        char seed[sizeof "18446744073709551615"];
        (void)snprintf(seed, sizeof seed, "%" PRIu64, *run->seed);
        json_add_word(json, "seed", seed);
    }
    if (run->trouble.length > 0) {
        json_add_string(json, "stopped", cli_buffer_text(&run->trouble));
    }
    json_add_count(json, "cases", run->cases);
    add_checks(json, run);
    add_findings(json, run);
    add_statements(json, "notJudged", run, false);
    add_statements(json, "cannotTell", run, true);
    json_begin_array(json, "untestedRevisions");
    for (uint32_t age = 0; run->untested_revisions >> age != 0; age++) {
        if (untested_date(run, age) != NULL) {
            json_add_word(json, NULL, untested_date(run, age));
        }
    }
    json_end_array(json);
    json_end_object(json);
}

void test_put_json(FILE *out, const test_results *runs, size_t count) {
    json_builder json = cli_json_to_stream(out);
    if (runs->is_in_suite) {
        json_begin_object(&json, NULL);
        json_add_word(&json, "verdict", verdicts[test_results_status(runs, count)]);
        json_begin_array(&json, "runs");
        for (const test_results *run = runs; run < runs + count; run++) {
            add_run(&json, run);
        }
        json_end_array(&json);
        json_end_object(&json);
    } else {
        add_run(&json, runs);
    }
    json_end_line(&json);
}
