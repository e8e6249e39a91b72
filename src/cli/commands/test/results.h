/* The results of a run: how each check went, the findings, and what could not be judged. They are
 * collected, and written when the run ends. All text is copied, unless it is called a constant. */
#ifndef CLI_COMMANDS_TEST_RESULTS_H
#define CLI_COMMANDS_TEST_RESULTS_H

#include "base/process.h"
#include "base/table.h"
#include "output/finding_text.h"

/* In the order of cli_results_formats. */
typedef enum cli_results_format {
    CLI_RESULTS_TEXT,
    CLI_RESULTS_JSON,
    CLI_RESULTS_JUNIT
} cli_results_format;

/* The values of --format, for cli_choice. */
extern const char *const cli_results_formats[];

/* Set the first two members, and leave the others zero. */
typedef struct cli_results {
    cli_results_format format;
    bool denies_warnings;

    cli_buffer trouble; /* Why the run could not go on, if it could not */
    cli_table facts;
    cli_table checks;
    cli_table findings;
    cli_table unjudged;
    size_t cases;
    size_t errors; /* Distinct findings of each severity */
    size_t warnings;
    size_t omitted; /* Findings for which there was no room */
    int64_t progress_ms;
} cli_results;

/* Findings with the same code, pointer and cause are kept once, as the first of them was. */
typedef struct cli_kept_finding {
    cli_entry entry;
    verdict_finding finding;
    cli_buffer texts;
} cli_kept_finding;

typedef enum cli_case_result {
    CLI_CASE_PASSED,
    CLI_CASE_FAILED,
    CLI_CASE_NOT_JUDGED,
    CLI_CASE_RESULTS
} cli_case_result;

typedef struct cli_fact {
    cli_entry entry;
    cli_buffer value;
} cli_fact;

typedef struct cli_check_counts {
    cli_entry entry;
    size_t counts[CLI_CASE_RESULTS];
} cli_check_counts;

/* Something that the run is about, such as its "tool" or "seed". `name` is a constant. */
void cli_results_fact(cli_results *results, const char *name, const char *value);

/* Counts one case of a check, whose name is a constant. */
void cli_results_count(cli_results *results, const char *check, cli_case_result result);

void cli_results_add(cli_results *results, const verdict_finding *finding);

/* Gives this replay to the newest findings, which have none. */
void cli_results_add_replay(cli_results *results, elicit_text replay);

static inline bool cli_finding_fails(const cli_results *results, const verdict_finding *finding) {
    return finding_is_error(finding) || results->denies_warnings;
}

/* Says what could not be judged, and why. Equal statements are written once. */
void cli_results_not_judged(cli_results *results, const char *format, ...) CLI_PRINTF(2, 3);

/* Says why the run cannot go on, also on standard error. Only the first call counts. */
void cli_results_trouble(cli_results *results, const char *format, ...) CLI_PRINTF(2, 3);

/* If standard error is a terminal, shows there how far the run is. */
void cli_results_progress(cli_results *results);

/* The cases of all checks that had this result. */
size_t cli_results_total(const cli_results *results, cli_case_result result);

/* CLI_EXIT_FAILED for a finding that counts; otherwise CLI_EXIT_TROUBLE after trouble. Trouble
 * before the first case outranks a finding. */
cli_exit cli_results_status(const cli_results *results);

void cli_erase_progress(cli_results *results);
void cli_results_write(cli_results *results, FILE *stream);
void cli_put_results_junit(FILE *out, const cli_results *results);
void cli_results_free(cli_results *results);

#endif
