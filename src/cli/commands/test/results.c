#include "results.h"

#include "base/process.h"

#include <unistd.h>

enum {
    MOST_FINDINGS = 1000, /* Of each severity, so that warnings displace no error */
    MOST_STATEMENTS = 100,
    PROGRESS_INTERVAL_MS = 100
};

const cli_name_row test_checks[TEST_CHECKS + 1] = {
#define CHECK(id, name, code, may_default, description, meaning) {name, meaning},
#include "checks.def"
#undef CHECK
};

_Static_assert(TEST_CHECKS <= 32, "A selection has one bit of a word for each check");

void test_results_count(test_results *results, test_check check, test_case_result result) {
    results->counts[check][result]++;
    results->cases++;
}

void test_results_drop_passes(test_results *results, const test_results *earlier) {
    for (test_check check = 0; check < TEST_CHECKS; check++) {
        results->cases -= results->counts[check][TEST_PASSED] - earlier->counts[check][TEST_PASSED];
        results->counts[check][TEST_PASSED] = earlier->counts[check][TEST_PASSED];
    }
}

static test_kept_finding *find_equal(cli_buffer *key, const test_results *results,
                                     const verdict_finding *finding) {
    cli_key_add_number(key, finding->code);
    cli_key_add_number(key, finding->severity);
    cli_key_add(key, finding->parts[FINDING_POINTER]);
    cli_key_add(key, finding->parts[FINDING_CAUSE]);
    return cli_table_find(&results->findings, cli_buffer_text(key));
}

bool test_results_have(const test_results *results, const verdict_finding *finding) {
    cli_buffer key = {0};
    const bool is_kept = find_equal(&key, results, finding) != NULL;
    cli_buffer_free(&key);
    return is_kept;
}

static void keep_texts(test_kept_finding *kept) {
    cli_buffer old_texts = kept->texts;
    kept->texts = (cli_buffer){0};
    finding_keep(&kept->finding, &kept->texts);
    cli_buffer_exit_if_short(&kept->texts);
    cli_buffer_free(&old_texts);
}

test_case_result test_results_add_to_group(test_results *results, const verdict_finding *finding,
                                           uint32_t group) {
    if (results->allowed[finding->code]) {
        test_results_note(results, "cases that gave %s, which is allowed",
                          cli_rule(finding->code)->name);
        return TEST_NOT_JUDGED;
    }
    size_t *const distinct = finding_is_error(finding) ? &results->errors : &results->warnings;
    cli_buffer key = {0};
    test_kept_finding *kept = find_equal(&key, results, finding);
    const size_t count = finding->count > 0 ? finding->count : 1;
    if (kept != NULL) {
        kept->finding.count += count;
    } else if (*distinct == MOST_FINDINGS) {
        results->omitted++;
    } else {
        *distinct += 1;
        kept = cli_table_add(&results->findings, cli_buffer_text(&key), sizeof *kept);
        kept->finding = *finding;
        kept->finding.count = count;
        kept->group = group;
        keep_texts(kept);
    }
    cli_buffer_free(&key);
    return test_finding_fails(results, finding) ? TEST_FAILED : TEST_PASSED;
}

bool test_results_take_group(test_results *results, uint32_t group, test_kept_finding *first) {
    *first = (test_kept_finding){0};
    for (cli_entry *entry = results->findings.oldest, *newer = NULL; entry != NULL; entry = newer) {
        test_kept_finding *const kept = (void *)entry;
        newer = entry->newer;
        if (kept->group != group) {
            continue;
        }
        if (first->group == 0) {
            *first = *kept;
        } else {
            first->finding.count += kept->finding.count;
            cli_buffer_free(&kept->texts);
        }
        *(finding_is_error(&kept->finding) ? &results->errors : &results->warnings) -= 1;
        cli_table_remove(&results->findings, entry);
    }
    return first->group != 0;
}

void test_results_add_replay(test_results *results, elicit_text replay) {
    test_kept_finding *kept = (void *)results->findings.newest;
    while (kept != NULL && kept->finding.parts[FINDING_REPLAY].len == 0) {
        kept->finding.parts[FINDING_REPLAY] = replay;
        keep_texts(kept);
        kept = (void *)kept->entry.older;
    }
}

CLI_PRINTF(3, 0)
static void add_statement(test_results *results, bool is_gap, const char *format, va_list values) {
    cli_buffer text = {0};
    cli_buffer_vprintf(&text, format, values);
    const elicit_text key = results->statements.count < MOST_STATEMENTS
                                ? cli_buffer_text(&text)
                                : elicit_string("more, which there is no room to list");
    test_statement *statement = cli_table_find(&results->statements, key);
    if (statement == NULL) {
        statement = cli_table_add(&results->statements, key, sizeof *statement);
    }
    statement->is_gap |= is_gap;
    results->has_gap |= is_gap;
    cli_buffer_free(&text);
}

void test_results_note(test_results *results, const char *format, ...) {
    va_list values;
    va_start(values, format);
    add_statement(results, false, format, values);
    va_end(values);
}

void test_results_gap(test_results *results, const char *format, ...) {
    va_list values;
    va_start(values, format);
    add_statement(results, true, format, values);
    va_end(values);
}

void test_erase_progress(test_results *results) {
    if (results->progress_ms != 0) {
        (void)fprintf(stderr, "\r%60s\r", "");
        results->progress_ms = 0;
    }
}

void test_results_trouble(test_results *results, const char *format, ...) {
    if (results->trouble.length > 0) {
        return;
    }
    va_list values;
    va_start(values, format);
    cli_buffer_vprintf(&results->trouble, format, values);
    va_end(values);
    test_erase_progress(results);
    if (results->is_quiet) {
        return;
    }
    if (results->is_in_suite) {
        cli_error("%s %s, revision %s: %s", results->kind, results->name,
                  elicit_revision_name(results->revision), results->trouble.bytes);
    } else {
        cli_error("%s", results->trouble.bytes);
    }
}

void test_show_progress(test_results *results, size_t calls) {
    const int64_t now = cli_now_ms();
    if (now - results->progress_ms < PROGRESS_INTERVAL_MS || results->is_quiet ||
        !isatty(STDERR_FILENO)) {
        return;
    }
    const size_t findings = results->errors + results->warnings;
    test_erase_progress(results);
    (void)fprintf(stderr, "call %zu, %zu finding%s", calls, findings, cli_plural(findings));
    results->progress_ms = now;
}

cli_exit test_results_status(const test_results *runs, size_t count) {
    bool is_incomplete = false;
    for (const test_results *run = runs; run < runs + count; run++) {
        const bool has_stopped = run->trouble.length > 0;
        const bool fails = run->errors > 0 || (run->denies_warnings && run->warnings > 0);
        if (fails && !(has_stopped && run->cases == 0)) {
            return CLI_EXIT_FAILED;
        }
        is_incomplete |= has_stopped || run->has_gap;
    }
    return is_incomplete ? CLI_EXIT_TROUBLE : CLI_EXIT_OK;
}

void test_results_free(test_results *results) {
    for (cli_entry *entry = results->findings.oldest; entry != NULL; entry = entry->newer) {
        cli_buffer_free(&((test_kept_finding *)entry)->texts);
    }
    cli_table_free(&results->findings);
    cli_table_free(&results->statements);
    cli_buffer_free(&results->trouble);
}
