/* Writes results for a person, or as one line of JSON. */
#include "results.h"

static const char *const verdicts[] = {
    [CLI_EXIT_OK] = "passed", [CLI_EXIT_FAILED] = "failed", [CLI_EXIT_TROUBLE] = "incomplete"};

static void put_findings(FILE *out, const cli_results *results, elicit_severity severity) {
    for (const cli_entry *entry = results->findings.oldest; entry != NULL; entry = entry->newer) {
        const verdict_finding *const finding = &((const cli_kept_finding *)entry)->finding;
        if (finding->severity == severity) {
            cli_put_finding(&(cli_finding_style){.stream = out, .palette = cli_palette_for(out)},
                            finding);
            (void)fputc('\n', out);
        }
    }
}

static void put_counts(FILE *out, const size_t counts[CLI_CASE_RESULTS]) {
    static const char *const names[CLI_CASE_RESULTS] = {"passed", "failed", "not judged"};
    const char *separator = "";
    for (size_t i = 0; i < CLI_CASE_RESULTS; i++) {
        if (counts[i] > 0) {
            (void)fprintf(out, "%s%zu %s", separator, counts[i], names[i]);
            separator = ", ";
        }
    }
}

static void put_checks(FILE *out, const cli_results *results) {
    int width = 0;
    for (const cli_entry *entry = results->checks.oldest; entry != NULL; entry = entry->newer) {
        width = (int)entry->key.len > width ? (int)entry->key.len : width;
    }
    for (const cli_entry *entry = results->checks.oldest; entry != NULL; entry = entry->newer) {
        const size_t *const counts = ((const cli_check_counts *)entry)->counts;
        if (counts[CLI_CASE_PASSED] + counts[CLI_CASE_FAILED] + counts[CLI_CASE_NOT_JUDGED] > 0) {
            (void)fprintf(out, "  %-*.*s  ", width, (int)entry->key.len, entry->key.ptr);
            put_counts(out, counts);
            (void)fputc('\n', out);
        }
    }
}

static void put_facts(FILE *out, const cli_results *results) {
    for (const cli_entry *entry = results->facts.oldest; entry != NULL; entry = entry->newer) {
        (void)fprintf(out, "%.*s ", (int)entry->key.len, entry->key.ptr);
        cli_put_text(out, cli_buffer_text(&((const cli_fact *)entry)->value));
        (void)fputs(entry->newer != NULL ? ", " : "\n", out);
    }
}

static void put_summary(FILE *out, const cli_results *results) {
    const cli_palette *const palette = cli_palette_for(out);
    const cli_exit status = cli_results_status(results);
    const size_t unjudged = cli_results_total(results, CLI_CASE_NOT_JUDGED);
    (void)fprintf(out, "%s%s%s: %zu error%s and %zu warning%s in %zu case%s",
                  status == CLI_EXIT_OK ? palette->good : palette->error, verdicts[status],
                  palette->plain, results->errors, cli_plural(results->errors), results->warnings,
                  cli_plural(results->warnings), results->cases, cli_plural(results->cases));
    if (unjudged > 0) {
        (void)fprintf(out, ", of which %zu could not be judged", unjudged);
    }
    (void)fputc('\n', out);
}

static void put_text(FILE *out, const cli_results *results) {
    if (results->cases + results->findings.count == 0 && results->trouble.length > 0) {
        return; /* Standard error has all that there is to say. */
    }
    put_findings(out, results, ELICIT_SEVERITY_WARNING);
    put_findings(out, results, ELICIT_SEVERITY_ERROR);
    cli_put_omitted(out, results->omitted, "finding");
    put_facts(out, results);
    put_checks(out, results);
    for (const cli_entry *entry = results->unjudged.oldest; entry != NULL; entry = entry->newer) {
        (void)fputs("not judged: ", out);
        cli_put_text(out, entry->key);
        (void)fputc('\n', out);
    }
    put_summary(out, results);
}

static void add_json_lists(json_builder *json, const cli_results *results) {
    json_begin_array(json, "checks");
    for (const cli_entry *entry = results->checks.oldest; entry != NULL; entry = entry->newer) {
        const size_t *const counts = ((const cli_check_counts *)entry)->counts;
        json_begin_object(json, NULL);
        json_add_string(json, "name", entry->key);
        json_add_count(json, "passed", counts[CLI_CASE_PASSED]);
        json_add_count(json, "failed", counts[CLI_CASE_FAILED]);
        json_add_count(json, "notJudged", counts[CLI_CASE_NOT_JUDGED]);
        json_end_object(json);
    }
    json_end_array(json);
    json_begin_array(json, "findings");
    for (const cli_entry *entry = results->findings.oldest; entry != NULL; entry = entry->newer) {
        const verdict_finding *const finding = &((const cli_kept_finding *)entry)->finding;
        json_begin_object(json, NULL);
        (void)finding_add_members(json, finding, cli_rule(finding->code)->name);
        json_end_object(json);
    }
    json_end_array(json);
    if (results->omitted > 0) {
        json_add_count(json, "omitted", results->omitted);
    }
    json_begin_array(json, "notJudged");
    for (const cli_entry *entry = results->unjudged.oldest; entry != NULL; entry = entry->newer) {
        json_add_string(json, NULL, entry->key);
    }
    json_end_array(json);
}

static void put_json(FILE *out, const cli_results *results) {
    json_builder json = cli_json_to_stream(out);
    json_begin_object(&json, NULL);
    json_add_word(&json, "verdict", verdicts[cli_results_status(results)]);
    for (const cli_entry *entry = results->facts.oldest; entry != NULL; entry = entry->newer) {
        json_add_name(&json, entry->key);
        json_add_string(&json, NULL, cli_buffer_text(&((const cli_fact *)entry)->value));
    }
    if (results->trouble.length > 0) {
        json_add_string(&json, "stopped", cli_buffer_text(&results->trouble));
    }
    json_add_count(&json, "cases", results->cases);
    add_json_lists(&json, results);
    json_end_object(&json);
    json_end_line(&json);
}

void cli_results_write(cli_results *results, FILE *stream) {
    cli_erase_progress(results);
    switch (results->format) {
    case CLI_RESULTS_TEXT: put_text(stream, results); break;
    case CLI_RESULTS_JSON: put_json(stream, results); break;
    case CLI_RESULTS_JUNIT: cli_put_results_junit(stream, results); break;
    }
}
