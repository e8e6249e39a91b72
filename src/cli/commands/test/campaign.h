/* The cases that a run makes by itself. */
#ifndef CLI_COMMANDS_TEST_CAMPAIGN_H
#define CLI_COMMANDS_TEST_CAMPAIGN_H

#include "run.h"

/* Tries the fixed cases of each form, then the random ones, then clients with fewer capabilities.
 */
void test_run_campaign(test_run *run);

#endif
