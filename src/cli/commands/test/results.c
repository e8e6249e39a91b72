#include "results.h"

#include "base/process.h"

#include <unistd.h>

enum {
    MOST_FINDINGS = 1000, /* Of each severity, so that warnings displace no error */
    MOST_UNJUDGED = 100,
    PROGRESS_INTERVAL_MS = 100
};

const char *const cli_results_formats[] = {"text", "json", "junit", NULL};

static void *find_or_add(cli_table *table, elicit_text key, size_t size) {
    void *const entry = cli_table_find(table, key);
    return entry != NULL ? entry : cli_table_add(table, key, size);
}

void cli_results_fact(cli_results *results, const char *name, const char *value) {
    cli_fact *const fact = find_or_add(&results->facts, elicit_string(name), sizeof *fact);
    fact->value.length = 0;
    cli_buffer_add(&fact->value, elicit_string(value));
}

static cli_check_counts *check_named(cli_results *results, const char *name) {
    return find_or_add(&results->checks, elicit_string(name), sizeof(cli_check_counts));
}

void cli_results_count(cli_results *results, const char *check, cli_case_result result) {
    check_named(results, check)->counts[result]++;
    results->cases++;
}

size_t cli_results_total(const cli_results *results, cli_case_result result) {
    size_t total = 0;
    for (const cli_entry *entry = results->checks.oldest; entry != NULL; entry = entry->newer) {
        total += ((const cli_check_counts *)entry)->counts[result];
    }
    return total;
}

void cli_results_add(cli_results *results, const verdict_finding *finding) {
    size_t *const distinct = finding_is_error(finding) ? &results->errors : &results->warnings;
    cli_buffer key = {0};
    cli_key_add_number(&key, finding->code);
    cli_key_add_number(&key, finding->severity);
    cli_key_add(&key, finding->parts[FINDING_POINTER]);
    cli_key_add(&key, finding->parts[FINDING_CAUSE]);
    cli_kept_finding *kept = cli_table_find(&results->findings, cli_buffer_text(&key));
    if (kept != NULL) {
        kept->finding.count++;
    } else if (*distinct == MOST_FINDINGS) {
        results->omitted++;
    } else {
        *distinct += 1;
        (void)check_named(results, finding->check);
        kept = cli_table_add(&results->findings, cli_buffer_text(&key), sizeof *kept);
        kept->finding = *finding;
        kept->finding.count = 1;
        finding_keep(&kept->finding, &kept->texts);
        cli_buffer_exit_if_short(&kept->texts);
    }
    cli_buffer_free(&key);
}

void cli_results_add_replay(cli_results *results, elicit_text replay) {
    for (cli_kept_finding *kept = (void *)results->findings.newest;
         kept != NULL && kept->finding.parts[FINDING_REPLAY].len == 0;
         kept = (void *)kept->entry.older) {
        cli_buffer old_texts = kept->texts;
        kept->texts = (cli_buffer){0};
        kept->finding.parts[FINDING_REPLAY] = replay;
        finding_keep(&kept->finding, &kept->texts);
        cli_buffer_exit_if_short(&kept->texts);
        cli_buffer_free(&old_texts);
    }
}

void cli_results_not_judged(cli_results *results, const char *format, ...) {
    cli_buffer statement = {0};
    va_list values;
    va_start(values, format);
    cli_buffer_vprintf(&statement, format, values);
    va_end(values);
    (void)find_or_add(&results->unjudged,
                      results->unjudged.count < MOST_UNJUDGED
                          ? cli_buffer_text(&statement)
                          : elicit_string("more, which there is no room to list"),
                      sizeof(cli_entry));
    cli_buffer_free(&statement);
}

void cli_erase_progress(cli_results *results) {
    if (results->progress_ms != 0) {
        (void)fprintf(stderr, "\r%60s\r", "");
        results->progress_ms = 0;
    }
}

void cli_results_trouble(cli_results *results, const char *format, ...) {
    if (results->trouble.length == 0) {
        va_list values;
        va_start(values, format);
        cli_buffer_vprintf(&results->trouble, format, values);
        va_end(values);
        cli_erase_progress(results);
        cli_error("%s", results->trouble.bytes);
    }
}

void cli_results_progress(cli_results *results) {
    const int64_t now = cli_now_ms();
    if (now - results->progress_ms < PROGRESS_INTERVAL_MS || !isatty(STDERR_FILENO)) {
        return;
    }
    const size_t findings = results->errors + results->warnings;
    cli_erase_progress(results);
    (void)fprintf(stderr, "case %zu, %zu finding%s", results->cases, findings,
                  cli_plural(findings));
    results->progress_ms = now;
}

cli_exit cli_results_status(const cli_results *results) {
    const bool fails = results->errors > 0 || (results->denies_warnings && results->warnings > 0);
    if (results->trouble.length > 0 && (!fails || results->cases == 0)) {
        return CLI_EXIT_TROUBLE;
    }
    return fails ? CLI_EXIT_FAILED : CLI_EXIT_OK;
}

void cli_results_free(cli_results *results) {
    for (cli_entry *entry = results->facts.oldest; entry != NULL; entry = entry->newer) {
        cli_buffer_free(&((cli_fact *)entry)->value);
    }
    for (cli_entry *entry = results->findings.oldest; entry != NULL; entry = entry->newer) {
        cli_buffer_free(&((cli_kept_finding *)entry)->texts);
    }
    cli_table_free(&results->facts);
    cli_table_free(&results->checks);
    cli_table_free(&results->findings);
    cli_table_free(&results->unjudged);
    cli_buffer_free(&results->trouble);
}
