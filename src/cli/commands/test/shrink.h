/* Makes an answer that gave a finding smaller, by trying answers that are nearer to the path's. */
#ifndef CLI_COMMANDS_TEST_SHRINK_H
#define CLI_COMMANDS_TEST_SHRINK_H

#include "verdict.h"

/* Replaces the case by the smallest found with the same finding. If one field alone gives that,
 * `label.field` then names it. */
void test_shrink(test_run *run, test_case *failed);

#endif
