/* The steps by which call.c moves a call on. */
#ifndef CLI_COMMANDS_TEST_PROGRESS_H
#define CLI_COMMANDS_TEST_PROGRESS_H

#include "call.h"

/* ---- round.c ---- */

/* Makes a request due after a pause, and returns a builder for the members of its params. */
json_builder test_schedule(test_call *call, const char *method, int64_t pause_ms);

/* The same for the call itself, or a retry of it. */
json_builder test_schedule_call(test_call *call, int64_t pause_ms);

/* Returns a pause that doubles each time, for a server that is not ready yet. */
int64_t test_next_pause(test_call *call);

/* Whether the server has been answering without an end for too long. */
bool test_is_overdue(const test_caller *caller, const test_call *call);

/* Ends the call, and cancels whatever of it is still open at the server. */
void test_end_call(test_caller *caller, test_call *call, test_outcome outcome, elicit_text reply);

/* Ends the call with a result, which may say `isError`. */
void test_end_with_result(test_caller *caller, test_call *call, elicit_text result);

/* Takes one question, and begins a hold if the plan has one there. If it returns NULL, the caller
 * must end the call. */
test_question *test_take_question(test_caller *caller, test_call *call, elicit_text key,
                                  elicit_text params);

/* Adds `inputResponses` for those requests whose keys are new to `answered_keys`, which may be
 * NULL. Returns how many there were, or TEST_NOWHERE if the call is to be abandoned. */
size_t test_add_responses(json_builder *params, test_caller *caller, test_call *call,
                          elicit_text requests, cli_table *answered_keys);

/* Follows an `input_required` result. */
void test_take_round(test_caller *caller, test_call *call, elicit_text result);

/* ---- task.c ---- */

/* Follows a result that is a task's handle. Returns false for any other result. */
bool test_take_task(test_caller *caller, test_call *call, elicit_text result);

/* Follows the reply to tasks/get or tasks/update. */
void test_take_task_reply(test_caller *caller, test_call *call, bool is_error, elicit_text reply);

/* Asks whether the task whose result is late is still at work. */
bool test_is_task_at_work(test_caller *caller, const test_call *call);

#endif
