/* One run of `mcp-elicit test`: its settings, the forms that it has met, and its results. */
#ifndef CLI_COMMANDS_TEST_RUN_H
#define CLI_COMMANDS_TEST_RUN_H

#include "call.h"
#include "cases/selection.h"
#include "results.h"

typedef enum test_check {
#define CHECK(id, name, description, meaning) TEST_CHECK_##id,
#include "checks.def"
#undef CHECK
    TEST_CHECKS
} test_check;

extern const cli_name_row test_checks[TEST_CHECKS + 1];

enum {
    TEST_MOST_FORMS = 64
};

/* A question at one place in a call, with the responses that lead to it and on from it. */
typedef struct test_form {
    test_call *baseline;
    size_t position;
    bool owns_baseline;
    bool baseline_acts; /* The tool acts on the baseline, so a refusal is due to what a case changed
                         */
    bool *keeps_baseline; /* For each field: some valid value stops the tool, so keep the baseline's
                           */

    /* Without --acted: what the tool replies when it does not act. */
    cli_buffer declined;
    cli_buffer cancelled;
    const char *why_not_judged; /* NULL, or why that does not tell the two apart */
} test_form;

static inline const test_question *test_question_of(const test_form *form) {
    return &form->baseline->questions[form->position];
}

/* A crash or a hang that is no case's verdict. */
typedef struct test_failure {
    cli_buffer how; /* How the server ended; empty for a hang */
    cli_buffer log;
    cli_buffer replay;
} test_failure;

typedef struct test_run {
    const char *acted; /* NULL, or the pattern */
    cli_buffer base;   /* Empty, or the line of a script with which the first call is answered */
    uint64_t seed;
    uint64_t count; /* Of random cases */
    cli_selection selection;
    bool allows_refused_valid;
    cli_buffer command; /* For replays: the words up to the last flag that one repeats, */
    cli_buffer server;  /* and those that end the command */

    test_client client;
    test_tool tool;
    cli_tally tally;
    cli_results results;
    size_t capability_errors;
    cli_case_result messages; /* Of the check that all the server's messages make */
    size_t responses;         /* The cases that tried a response */
    size_t judged_responses;

    test_failure first_failure; /* In any call, once it had a question */
    size_t late_failures;       /* Crashes and hangs between calls */
    bool restarts;              /* The tool acts only once on a connection */
    cli_buffer last_replay;     /* Of the last call on this connection; empty if it had none */
    unsigned restart_costs[TEST_CHECKS]; /* What the crashes and hangs of each check have cost */
    test_form forms[TEST_MOST_FORMS];
    size_t form_count;
} test_run;

static inline bool test_has_stopped(const test_run *run) {
    return run->results.trouble.length > 0;
}

/* Takes the link, which may fail to reach the server or the tool. `run` must not move after it. */
bool test_run_start(test_run *run, cli_link *link);

/* Makes one call, on a new connection if it needs one. The result is for test_call_free. */
test_call *test_run_call(test_run *run, const test_plan *plan);

/* Reports a server that has ended or stopped replying since its last call. */
void test_check_alive(test_run *run);

/* Reports a call that ended before its first question, after which the run cannot go on. */
void test_never_asked(test_run *run, const test_call *call);

/* Tries the fixed cases of each form, then the random ones, then clients with fewer capabilities.
 */
void test_run_campaign(test_run *run);

/* Ends the server, and completes the results. Gives the signal that interrupted the run, or 0. */
int test_run_finish(test_run *run);
void test_run_free(test_run *run);

/* ---- Finding the tool's forms, and the baseline: valid answers on which it acts. ---- */

/* Adds the forms of a first call to the run. False if the tool asked for nothing. */
bool test_explore(test_run *run);

/* Adds the forms that this call met and the run does not have. */
void test_explore_branch(test_run *run, const test_call *call);

/* A tool may stop asking or acting after some calls, as with a remembered answer or a quota. Its
 * refusals then say nothing of the cases. This tries the form's baseline again, and gives true if
 * that now acts only on a new connection, which each call gets from then on. If it does not act
 * even then, the run stops. */
bool test_restart_if_changed(test_run *run, const test_form *form);

#endif
