#include "base/clock.h"
#include "results_formats.h"

#include <unistd.h>

enum {
    MOST_GROUPS = 1000, /* Of each severity, so that warnings displace no error */
    MOST_UNJUDGED = 100,
    PROGRESS_INTERVAL_MS = 100
};

const char *const cli_results_formats[] = {"text", "json", "junit", NULL};
const char *const cli_detail_names[CLI_DETAILS] = {"hint",     "basis", "sent",
                                                   "received", "log",   "replay"};

static void *find_or_add(cli_table *table, elicit_text key, size_t size) {
    void *const entry = cli_table_find(table, key);
    return entry != NULL ? entry : cli_table_add(table, key, size);
}

void cli_results_fact(cli_results *results, const char *name, const char *value) {
    cli_fact *const fact = find_or_add(&results->facts, elicit_string(name), sizeof *fact);
    fact->value.length = 0;
    cli_buffer_add(&fact->value, elicit_string(value));
}

static cli_check *check_named(cli_results *results, const char *name) {
    return find_or_add(&results->checks, elicit_string(name), sizeof(cli_check));
}

void cli_results_count(cli_results *results, const char *check, cli_case_result result) {
    check_named(results, check)->counts[result]++;
    results->cases++;
}

size_t cli_results_total(const cli_results *results, cli_case_result result) {
    size_t total = 0;
    for (const cli_entry *entry = results->checks.oldest; entry != NULL; entry = entry->newer) {
        total += ((const cli_check *)entry)->counts[result];
    }
    return total;
}

static cli_group *add_group(cli_results *results, elicit_text key,
                            const cli_occurrence *occurrence) {
    size_t *const groups = occurrence->is_warning ? &results->warnings : &results->errors;
    if (*groups == MOST_GROUPS) {
        results->omitted++;
        return NULL;
    }
    *groups += 1;
    (void)check_named(results, occurrence->check);
    cli_group *const group = cli_table_add(&results->groups, key, sizeof *group);
    group->code = occurrence->code;
    group->check = occurrence->check;
    group->is_warning = occurrence->is_warning;
    cli_buffer_add(&group->pointer, occurrence->pointer);
    cli_buffer_add(&group->cause, occurrence->cause);
    for (size_t i = 0; i < CLI_DETAILS; i++) {
        cli_buffer_add(&group->details[i], occurrence->details[i]);
    }
    return group;
}

cli_group *cli_results_add(cli_results *results, const cli_occurrence *occurrence) {
    cli_buffer key = {0};
    cli_key_add(&key, elicit_string(occurrence->code));
    cli_key_add_number(&key, occurrence->is_warning);
    cli_key_add(&key, occurrence->pointer);
    cli_key_add(&key, occurrence->cause);
    cli_group *group = cli_table_find(&results->groups, cli_buffer_text(&key));
    if (group == NULL) {
        group = add_group(results, cli_buffer_text(&key), occurrence);
    }
    if (group != NULL) {
        group->count++;
    }
    cli_buffer_free(&key);
    return group;
}

cli_group *cli_results_add_finding(cli_results *results, const char *check,
                                   const cli_finding *finding) {
    return cli_results_add(
        results, &(cli_occurrence){.code = elicit_explain(finding->code)->name,
                                   .check = check,
                                   .is_warning = finding->severity != ELICIT_SEVERITY_ERROR,
                                   .pointer = finding->pointer,
                                   .cause = finding->cause,
                                   .details = {[CLI_DETAIL_HINT] = finding->hint}});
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
    for (cli_entry *entry = results->groups.oldest; entry != NULL; entry = entry->newer) {
        cli_group *const group = (cli_group *)entry;
        cli_buffer_free(&group->pointer);
        cli_buffer_free(&group->cause);
        for (size_t i = 0; i < CLI_DETAILS; i++) {
            cli_buffer_free(&group->details[i]);
        }
    }
    cli_table_free(&results->facts);
    cli_table_free(&results->checks);
    cli_table_free(&results->groups);
    cli_table_free(&results->unjudged);
    cli_buffer_free(&results->trouble);
}
