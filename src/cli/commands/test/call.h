/* One call of the tool: how its questions are to be answered, and what came of it. */
#ifndef CLI_COMMANDS_TEST_CALL_H
#define CLI_COMMANDS_TEST_CALL_H

#include "client.h"
#include "question.h"

enum {
    TEST_MOST_QUESTIONS = 32
};

typedef enum test_outcome {
    TEST_RESULT,      /* A result without `isError` */
    TEST_FAILURE,     /* An error, `isError`, or a task that failed */
    TEST_ASKED_AGAIN, /* The client then cancelled */
    TEST_UNANSWERED,  /* The plan had no response to a question, so the client cancelled */
    TEST_AWAITS_URL,  /* The tool waits for a person to open a URL */
    TEST_ENDED,
    TEST_TIMED_OUT,
    TEST_NOT_MADE /* The run has stopped */
} test_outcome;

typedef struct test_call test_call;

typedef struct test_plan {
    uint32_t withheld_modes; /* The modes of elicitation that the client does not declare */

    /* Either these responses in turn, and no others unless it `explores`; */
    const elicit_text *script;
    size_t script_length;

    /* or those of an earlier call, with `response` in place of the one at `position`. A question
     * that the earlier call did not have gets test_first_answer. */
    const test_call *baseline;
    size_t position;
    elicit_text response;
    bool is_valid; /* So a new form is a next step, even if it has fields of the last */
    bool explores; /* The baseline ends at `position`, and one form may come several times after it
                    */
    uint32_t altered_place; /* 0, or 1 to 4: where the state is changed in the retry */
} test_plan;

struct test_call {
    test_question questions[TEST_MOST_QUESTIONS];
    size_t count;
    test_outcome outcome; /* Until the call is over, TEST_RESULT unless the client has cancelled */
    cli_buffer reply;     /* The result or the error, or how the server ended */
    cli_buffer log;       /* After TEST_ENDED or TEST_TIMED_OUT */
    bool leaves_baseline; /* A question came that the plan's baseline did not have */
};

/* Adds a question to the call, and gives the plan's response to it, which the call keeps. */
elicit_text test_respond(test_call *call, const test_plan *plan, elicit_text key,
                         elicit_text params, size_t round, bool has_state);

/* Whether an earlier question had the shape of this one. */
bool test_repeats_shape(const test_call *call, size_t position);

/* Whether a URL was accepted, which nobody will open. */
bool test_accepted_url(const test_call *call);

/* Appends the responses as `--answer` reads them. */
void test_add_script(cli_buffer *out, const test_call *call);

/* For a call from cli_allocate, or NULL. */
void test_call_free(test_call *call);

typedef struct test_tool {
    const char *name;
    cli_buffer arguments; /* As JSON */
    bool needs_task;      /* Under 2025-11-25 */
    int64_t update_ms;    /* The longest that a task has shown a question after its response */
} test_tool;

/* The client must be connected. The result is for test_call_free. */
test_call *test_call_tool(test_client *client, test_tool *tool, const test_plan *plan);

#endif
