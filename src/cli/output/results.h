/* The results of a run of cases against a server: how each check went, the findings in
 * groups, and what could not be judged. They are collected, and written at the end of the run.
 *
 *     cli_results results = {.command = "test", .format = CLI_RESULTS_TEXT};
 *     cli_results_fact(&results, "tool", name);
 *     cli_results_add(&results, &(cli_occurrence){.code = "hang", .check = "decline", ...});
 *     cli_results_count(&results, "decline", CLI_CASE_FAILED);
 *     cli_results_write(&results, stdout);
 *     status = cli_results_status(&results);
 *     cli_results_free(&results);
 *
 * All text is copied, except where it is called a constant, and is escaped when it is written. */
#ifndef CLI_OUTPUT_RESULTS_H
#define CLI_OUTPUT_RESULTS_H

#include "base/exit.h"
#include "base/table.h"
#include "conversation/finding.h"

#include <stdio.h>

/* In the order of cli_results_formats. */
typedef enum cli_results_format {
    CLI_RESULTS_TEXT,
    CLI_RESULTS_JSON,
    CLI_RESULTS_JUNIT
} cli_results_format;

/* The values of --format, for cli_choice. */
extern const char *const cli_results_formats[];

/* Set the first three members, and leave the others zero. */
typedef struct cli_results {
    const char *command; /* A constant */
    cli_results_format format;
    bool denies_warnings;

    cli_buffer trouble; /* Why the run could not go on, if it could not */
    cli_table facts;
    cli_table checks;
    cli_table groups;
    cli_table unjudged;
    size_t cases;
    size_t errors; /* Groups of each severity */
    size_t warnings;
    size_t omitted; /* Occurrences for which there was no room for another group */
    int64_t progress_ms;
} cli_results;

/* What shows a finding. Empty text is left out. */
typedef enum cli_detail {
    CLI_DETAIL_HINT,
    CLI_DETAIL_BASIS,    /* Who makes the rule that was broken */
    CLI_DETAIL_SENT,     /* JSON: what the other side was sent */
    CLI_DETAIL_RECEIVED, /* What it sent back */
    CLI_DETAIL_LOG,      /* Lines of its standard error */
    CLI_DETAIL_REPLAY,   /* A command; see cli_add_shell_word */
    CLI_DETAILS
} cli_detail;

/* Occurrences with the same code, pointer and cause are one group. */
typedef struct cli_occurrence {
    const char *code;  /* A constant, such as "took-invalid" */
    const char *check; /* A constant: the kind of case that showed it */
    bool is_warning;
    elicit_text pointer;
    elicit_text cause;
    elicit_text details[CLI_DETAILS]; /* A group keeps those of its first occurrence */
} cli_occurrence;

typedef struct cli_group {
    cli_entry entry;
    const char *code;
    const char *check;
    bool is_warning;
    size_t count;
    cli_buffer pointer;
    cli_buffer cause;
    cli_buffer details[CLI_DETAILS]; /* The caller may replace them, as with a smaller example */
} cli_group;

typedef enum cli_case_result {
    CLI_CASE_PASSED,
    CLI_CASE_FAILED,
    CLI_CASE_NOT_JUDGED,
    CLI_CASE_RESULTS
} cli_case_result;

/* Something that the run is about, such as its "tool" or "seed". `name` is a constant. */
void cli_results_fact(cli_results *results, const char *name, const char *value);

/* Counts one case of a check, whose name is a constant. */
void cli_results_count(cli_results *results, const char *check, cli_case_result result);

/* Gives the occurrence's group, whose `count` is 1 if it is new; or NULL if there are too many. */
cli_group *cli_results_add(cli_results *results, const cli_occurrence *occurrence);

/* The same for one of a conversation's findings. */
cli_group *cli_results_add_finding(cli_results *results, const char *check,
                                   const cli_finding *finding);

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

void cli_results_write(cli_results *results, FILE *stream);
void cli_results_free(cli_results *results);

#endif
