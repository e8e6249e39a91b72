/* Finds the tool's forms, and valid answers on which it acts. Each case then changes one thing in
 * those, so that a refusal is known to be due to that. */
#ifndef CLI_COMMANDS_TEST_EXPLORE_H
#define CLI_COMMANDS_TEST_EXPLORE_H

#include "run.h"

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
