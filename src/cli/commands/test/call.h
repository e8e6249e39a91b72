/* One call of a tool, a prompt or a resource: how its questions are answered, and how it ends. */
#ifndef CLI_COMMANDS_TEST_CALL_H
#define CLI_COMMANDS_TEST_CALL_H

#include "client.h"
#include "question.h"

enum {
    TEST_MOST_QUESTIONS = 64, /* In one call, with those that are asked again */
    TEST_MOST_OPEN_CALLS = 2
};

#define TEST_NOWHERE SIZE_MAX
#define TEST_UNTIL_RELEASED INT64_MAX /* Or at most for the timeout */

/* How the protocol calls a tool, a prompt or a resource. */
typedef struct test_target_kind {
    const char *name;
    const char *method;
    const char *key;         /* The member of the params that names the target */
    const char *list_method; /* NULL if a list need not have each target */
    const char *list_name;
} test_target_kind;

typedef struct test_target {
    const test_target_kind *kind;
    cli_buffer name;
    cli_buffer arguments; /* As compact JSON, or empty */
} test_target;

typedef enum test_outcome {
    TEST_RESULT,        /* A result without `isError` */
    TEST_FAILURE,       /* An error, `isError`, or a task that failed */
    TEST_KEPT_ASKING,   /* The client abandoned a call that would not end */
    TEST_AWAITS_URL,    /* The tool waits for a person to open a URL */
    TEST_STILL_WORKING, /* A task went on answering, but did not end */
    TEST_TASK_LOST,     /* The server refused to show the task */
    TEST_CRASHED,
    TEST_TIMED_OUT,
    TEST_NOT_MADE /* The run has stopped, or the client had no more use for the call */
} test_outcome;

/* How a retry differs from the one that a client should send. */
typedef enum test_retry_change {
    TEST_RETRY_AS_ISSUED,
    TEST_RETRY_ALTERED_STATE,
    TEST_RETRY_NO_STATE,
    TEST_RETRY_OTHER_ARGUMENTS
} test_retry_change;

typedef struct test_call test_call;

/* How a call is made and answered. All that it points to is borrowed. With all zero, each question
 * gets test_first_answer. */
typedef struct test_plan {
    /* The first questions get these responses, and later ones none unless the plan `explores`. */
    const elicit_text *script;
    size_t script_length;

    /* Or each question gets the answer of this earlier call, but for one change at `position`. */
    const test_call *baseline;
    size_t position;
    elicit_text response; /* Empty if the response is not what changes */
    test_retry_change retry_change;
    uint32_t altered_place; /* Where state is altered: 0 to 3, from its start to its end */
    int64_t hold_ms;        /* How long the response at `position` is held back */
    bool explores;          /* The questions after `position` are answered anew */

    uint32_t withheld_modes;     /* The modes of elicitation that the client does not declare */
    elicit_text other_arguments; /* From the changed retry on; with no such retry, from the start */
} test_plan;

/* Where an open call stands. Only call.c, round.c and task.c use it. */
typedef struct test_progress {
    test_request request;
    const char *method; /* Of the request that is open or due */
    cli_buffer params;
    bool is_due; /* The request is to be sent at `due_at` */
    int64_t due_at;
    int64_t release_at;   /* The end of a hold */
    cli_buffer held_id;   /* Of the server's own request, if that is what is held */
    cli_buffer held_task; /* The task that this request named */
    const cli_buffer *held_response;
    bool is_abandoned; /* The server has asked too often, so the next step ends the call */
    size_t round;
    bool has_other_arguments;
    int64_t began_at;
    int64_t responded_at; /* When the call began, or last had a response */
    int64_t pause_ms;     /* Between polls */

    cli_buffer task_id;      /* As JSON; empty unless the call has become a task */
    cli_table answered_keys; /* Those of the task's requests that have had their response */
    int64_t poll_interval_ms;
    int64_t lag_ms; /* How long the task has shown a question that has had its response */
    size_t refused_polls;
    bool was_update_refused;
    bool has_cancelled_old; /* The task's old questions have been sent a cancel */
} test_progress;

struct test_call {
    const test_target *target;
    test_plan plan; /* What it points to lasts only until the call is over */
    test_question questions[TEST_MOST_QUESTIONS];
    size_t count;
    size_t answered; /* The first so many were answered; the client cancelled the rest */
    uint64_t met;    /* A bit for each question of the baseline that has come */

    size_t changes;       /* How often the plan's change has been sent */
    size_t changed;       /* The question that got it first */
    bool is_unfit;        /* The change could not be made to the form as it was asked */
    bool leaves_baseline; /* A question came that the baseline did not have */
    bool is_giving_up;    /* The client cancels every further question, */
    bool lacks_answer;    /* and this is why: it had no answer for one */
    bool is_holding;      /* A response is held back; once the call is over, it still was */
    bool was_withdrawn;   /* The server cancelled a request of its own */
    bool was_refused;     /* The transport refused a message of the call */
    int64_t asked_ms;     /* From the start to the first question */
    int64_t ended_ms;     /* From the last response, or the start, to the end */

    bool is_over;
    test_outcome outcome;
    cli_buffer reply; /* The result or the error, or how the server ended */
    cli_buffer log;   /* After a crash or a hang */
    test_progress progress;

    /* The run fills these in. With no pattern and no probe, any TEST_RESULT counts as acting. */
    bool has_acted;
    bool was_probed;
    bool has_changed_probe;
};

static inline bool test_is_task(const test_call *call) {
    return call->progress.task_id.length > 0;
}

/* Whether the client cancelled a question because its plan had nothing more to send. */
static inline bool test_gave_up(const test_call *call) {
    return call->answered < call->count;
}

/* Makes calls on one client, and keeps what it has learnt of the server's tasks. */
typedef struct test_caller {
    test_client *client;
    const test_consent *consent;
    test_call *open[TEST_MOST_OPEN_CALLS];
    test_call *asked;    /* The open call to which the server's own requests belong */
    int64_t active_at;   /* When the client last sent something for a call */
    bool needs_new_link; /* A call was left open, so the server may still be busy with it */

    bool keeps_poll_interval; /* The server has refused a poll that came sooner */
    int64_t longest_lag_ms;   /* That a task has shown a question after its response */
    bool ignores[2];          /* A task has ignored a response; and a cancel */
} test_caller;

/* ---- plan.c ---- */

extern const test_plan test_plan_to_cancel;

/* Adds a question to the call, and returns it with the plan's response to it. Returns NULL if the
 * server has asked so often that the call is to be abandoned. */
test_question *test_ask(test_call *call, elicit_text key, elicit_text params,
                        const test_consent *consent);

/* Whether an earlier question had the shape of this one. */
bool test_repeats_shape(const test_call *call, size_t position);

/* Whether a URL was accepted at this question or a later one. Nobody will open it. */
bool test_accepted_url(const test_call *call, size_t start);

/* Appends the responses as `--answer` reads them. */
void test_add_script(cli_buffer *out, const test_call *call);

/* ---- call.c ---- */

/* Sends a call, which has a `task` if `as_task` is set. The result is for test_call_free. */
test_call *test_call_begin(test_caller *caller, const test_target *target, bool as_task,
                           const test_plan *plan);

/* Moves the open calls on by one message, or until the deadline. */
void test_caller_step(test_caller *caller, int64_t deadline);

/* Lets the call's held response go. */
void test_call_release(test_caller *caller, test_call *call);

/* Both leave the call over. The first follows it to its end, and the second cancels it. */
void test_call_finish(test_caller *caller, test_call *call);
void test_call_abandon(test_caller *caller, test_call *call);

/* Takes a call that is over, or NULL. */
void test_call_free(test_call *call);

#endif
