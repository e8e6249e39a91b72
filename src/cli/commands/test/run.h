/* One run: one tool under one revision. It keeps a connection, makes calls, and learns of each call
 * whether the tool acted. */
#ifndef CLI_COMMANDS_TEST_RUN_H
#define CLI_COMMANDS_TEST_RUN_H

#include "results.h"
#include "settings.h"

/* The server that every run of a command talks to. */
typedef struct test_server {
    cli_link *link;
    const char *program; /* For a replay: the name of this command, */
    cli_buffer words;    /* and the words that name the server */
} test_server;

/* A crash or a hang that is no case's verdict. */
typedef struct test_failure {
    const char *when;
    cli_buffer how; /* How the server ended; empty for a hang */
    cli_buffer log;
    cli_buffer replay;
} test_failure;

typedef enum test_reply_kind {
    TEST_REPLY_TO_VALID,
    TEST_REPLY_TO_NO,
    TEST_REPLY_TO_INVALID,
    TEST_REPLY_KINDS
} test_reply_kind;

/* Set the first three members, and leave the others zero. It must not move once it has started. */
typedef struct test_run {
    const test_server *server;
    const test_settings *settings;
    test_results *results;

    test_client client;
    test_caller caller;
    test_consent consent;
    cli_tally tally;
    size_t capability_errors;
    test_case_result messages; /* Of the check that all the server's messages make */

    /* What the server's lists say. */
    cli_buffer listed; /* The target's entry */
    bool is_destructive;
    bool may_ask_for_task;
    bool needs_task[TEST_MOST_BEFORE + 1]; /* For each call of --before, and then for the probe */

    /* A tool that may run as a task has two paths, and each gets all the cases. */
    bool asks_for_task;
    bool has_met_task;
    bool is_on_second_path;
    bool is_seeking_path;

    bool has_connected;
    size_t calls;
    uint32_t form_count;
    bool restarts;              /* Each call gets a new connection */
    cli_buffer last_replay;     /* Of the last call; empty before the first */
    test_failure first_failure; /* In any call, once it had a question */
    size_t late_failures;       /* Crashes and hangs between calls */

    cli_buffer probed;         /* What the probe last gave */
    cli_buffer before_failure; /* Empty, or which call of --before has just failed, and how */

    /* With neither a pattern nor a probe: some of the tool's replies, and whether they left a gap.
     */
    cli_table replies[TEST_REPLY_KINDS];
    bool lacks_evidence;
} test_run;

static inline bool test_has_stopped(const test_run *run) {
    return run->results->trouble.length > 0;
}

static inline bool test_has_broken_server(const test_call *call) {
    return call->outcome == TEST_CRASHED || call->outcome == TEST_TIMED_OUT;
}

/* ---- evidence.c ---- */

/* Makes the calls of --before, and then the probe. Returns NULL, or the call that the server did
 * not survive, which is for test_call_free. */
test_call *test_prepare(test_run *run);

/* Sets `has_acted` for a call that is over. A probe, if there is one and `may_probe` is set, shows
 * what has changed since the last. */
void test_observe(test_run *run, test_call *call, bool may_probe);

/* Replaces `out` with what a reply says, without the members that differ from call to call. */
void test_write_reply_content(cli_buffer *out, const test_call *call);

/* Returns a reply as a person would quote it: its one text, or else its JSON. */
elicit_text test_reply_text(heap_arena *heap, const test_call *call);

/* ---- proposal.c ---- */

void test_keep_reply(test_run *run, const test_call *call, test_reply_kind kind);

/* Adds a gap that shows the replies, and a pattern for --acted if one tells them apart. */
void test_propose_pattern(test_run *run);

/* ---- listing.c ---- */

/* Finds the target, and the calls of --before and --probe, in the server's lists. */
bool test_find_targets(test_run *run);

/* Appends the names of the arguments that the target requires and --args does not give. */
void test_add_missing_arguments(cli_buffer *names, const test_run *run);

/* Prints the tools of a connected server for a person, or as a suite to start from. */
bool test_put_tools(FILE *out, test_client *client, bool as_suite);

/* ---- run.c ---- */

/* Connects, and finds the target. A failure stops the run, unless the server only lacks the
 * revision and `may_lack_revision` is set. */
bool test_run_start(test_run *run, elicit_revision revision, bool may_lack_revision);

/* Makes one call and observes it. The result is for test_call_free. */
test_call *test_run_call(test_run *run, const test_plan *plan);

/* The two halves of that, for a case that moves calls on by itself. The first connects, prepares
 * and sends, and may return a call that is over. The second takes a call that has been observed. */
test_call *test_run_begin_call(test_run *run, const test_plan *plan);
void test_run_end_call(test_run *run, const test_plan *plan, const test_call *call);

/* Goes on to the tool's second path. Returns false if it has none. */
bool test_run_next_path(test_run *run);

/* Completes the results, and frees the run. The link stays open. */
void test_run_finish(test_run *run);
void test_run_free(test_run *run);

/* ---- diagnose.c: why a tool cannot be tested. Each stops the run, and names the cause. ---- */

/* For a first call that ended before any question. */
void test_explain_no_question(test_run *run, const test_call *call);

/* Looks at a first call whose valid answer was held back for a moment. It does
 * nothing unless HTTP has lost the question or the answer. */
void test_explain_lost_answer(test_run *run, const test_call *call);

#endif
