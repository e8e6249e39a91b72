/* Puts a case that has been judged into the results. */
#ifndef CLI_COMMANDS_TEST_REPORT_H
#define CLI_COMMANDS_TEST_REPORT_H

#include "verdict.h"

/* The name of the check that the case belongs to, such as "decline". */
const char *test_check_of(const test_case *next);

void test_report(test_run *run, const test_case *tried);

#endif
