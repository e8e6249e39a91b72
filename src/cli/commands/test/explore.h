/* Finds the tool's forms, and valid answers on which it acts. Each case then changes one thing in
 * those, so that a refusal is known to be due to that. */
#ifndef CLI_COMMANDS_TEST_EXPLORE_H
#define CLI_COMMANDS_TEST_EXPLORE_H

#include "run.h"

/* Adds the forms of a first call to the run. False if the tool asked for nothing. */
bool test_explore(test_run *run);

/* Adds the forms that this call met and the run does not have. */
void test_explore_branch(test_run *run, const test_call *call);

#endif
