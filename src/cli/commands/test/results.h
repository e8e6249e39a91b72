/* The results of one run: how each check went, the findings, and what could not be judged. They are
 * collected, and written when all runs have ended. */
#ifndef CLI_COMMANDS_TEST_RESULTS_H
#define CLI_COMMANDS_TEST_RESULTS_H

#include "base/process.h"
#include "base/table.h"
#include "cases/selection.h"
#include "output/finding_text.h"

typedef enum test_check {
#define CHECK(id, name, code, may_default, description, meaning) TEST_CHECK_##id,
#include "checks.def"
#undef CHECK
    TEST_CHECKS
} test_check;

extern const cli_name_row test_checks[TEST_CHECKS + 1];

typedef enum test_case_result {
    TEST_PASSED,
    TEST_FAILED,
    TEST_NOT_JUDGED,
    TEST_CASE_RESULTS
} test_case_result;

/* Findings with the same code, pointer and cause are kept once, as the first of them was. */
typedef struct test_kept_finding {
    cli_entry entry;
    verdict_finding finding;
    cli_buffer texts;
    uint32_t group; /* Findings that may be replaced by one have the same, and others 0 */
} test_kept_finding;

/* Something that could not be judged, which is the entry's key. */
typedef struct test_statement {
    cli_entry entry;
    bool is_gap; /* The run cannot pass without it */
} test_statement;

/* The members up to `is_quiet` are borrowed, and are set before the run. */
typedef struct test_results {
    const char *kind; /* "tool", "prompt" or "resource" */
    const char *name;
    const uint64_t *seed; /* NULL if the cases come from a script */
    const bool *allowed;  /* By code, the findings that do not count */
    bool denies_warnings;
    bool is_in_suite;
    bool is_quiet; /* Trouble is not shown on standard error */

    elicit_revision revision;
    uint32_t untested_revisions; /* A bit for each age of cli_revision_by_age */
    cli_buffer trouble;          /* Why the run could not go on, if it could not */
    size_t counts[TEST_CHECKS][TEST_CASE_RESULTS];
    size_t cases;
    cli_table findings;
    size_t errors; /* Distinct findings of each severity */
    size_t warnings;
    size_t omitted; /* Findings for which there was no room */
    cli_table statements;
    bool has_gap;
    int64_t progress_ms;
} test_results;

void test_results_count(test_results *results, test_check check, test_case_result result);

/* Takes back the cases that have passed since `earlier`, a copy of these results, was made. */
void test_results_drop_passes(test_results *results, const test_results *earlier);

/* Keeps a finding, unless it is allowed, and returns the result of the case that showed it. */
test_case_result test_results_add_to_group(test_results *results, const verdict_finding *finding,
                                           uint32_t group);

static inline test_case_result test_results_add(test_results *results,
                                                const verdict_finding *finding) {
    return test_results_add_to_group(results, finding, 0);
}

/* Removes the findings of a group, and hands over the first of them with the count of all. Returns
 * false if there is none. The caller frees its `texts`. */
bool test_results_take_group(test_results *results, uint32_t group, test_kept_finding *first);

/* Whether an equal finding has been kept. */
bool test_results_have(const test_results *results, const verdict_finding *finding);

/* Gives this replay to the newest findings, which have none. */
void test_results_add_replay(test_results *results, elicit_text replay);

/* Both say what was not judged, and equal statements are kept once. A gap makes the run incomplete,
 * so it also says which flag would settle it. */
void test_results_note(test_results *results, const char *format, ...) CLI_PRINTF(2, 3);
void test_results_gap(test_results *results, const char *format, ...) CLI_PRINTF(2, 3);

/* Says why the run cannot go on, also on standard error. Only the first call counts. */
void test_results_trouble(test_results *results, const char *format, ...) CLI_PRINTF(2, 3);

/* If standard error is a terminal, these show there how far the run is, and erase that. */
void test_show_progress(test_results *results, size_t calls);
void test_erase_progress(test_results *results);

static inline bool test_finding_fails(const test_results *results, const verdict_finding *finding) {
    return finding_is_error(finding) || results->denies_warnings;
}

/* The exit status of these runs together. A finding that counts outranks a gap or trouble, except
 * for trouble before a run's first case. */
cli_exit test_results_status(const test_results *runs, size_t count);

void test_results_free(test_results *results);

/* Each writes the results of one run, or of the runs of a suite. */
void test_put_text(FILE *out, const test_results *runs, size_t count);
void test_put_json(FILE *out, const test_results *runs, size_t count);
void test_put_junit(FILE *out, const test_results *runs, size_t count);

#endif
