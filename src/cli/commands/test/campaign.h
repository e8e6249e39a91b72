/* The cases that a run makes by itself. campaign.c has their order, and the other two their kinds.
 */
#ifndef CLI_COMMANDS_TEST_CAMPAIGN_H
#define CLI_COMMANDS_TEST_CAMPAIGN_H

#include "case.h"

typedef struct test_campaign {
    test_forms forms;
    test_run *run;
    unsigned restart_costs[TEST_CHECKS]; /* What the crashes and hangs of each check have cost */
    uint64_t next_index;                 /* Of a random case */
    uint64_t random_cases;
    bool has_no_random_case[2 * TEST_MOST_FORMS];
} test_campaign;

/* ---- case.c ---- */

/* Whether a case is to be tried. One that is selected, but whose check has been given up, is
 * reported as not judged. */
bool test_admit_case(test_campaign *campaign, test_case *next);

/* Reports a case that has been tried, and learns from it. */
void test_conclude_case(test_campaign *campaign, test_case *tried);

/* Admits, tries and concludes a case, and frees it. */
void test_run_case(test_campaign *campaign, test_case next);

/* ---- answer_cases.c: cases that change the response ---- */

void test_run_response_cases(test_campaign *campaign, test_form *form);

/* Runs the random case with this index. Returns false if the form has none of its kind. */
bool test_run_random_case(test_campaign *campaign, test_form *form, uint64_t index);

/* ---- client_cases.c: cases that change what else the client does ---- */

void test_run_state_cases(test_campaign *campaign, test_form *form);
void test_run_timing_cases(test_campaign *campaign, test_form *form);

/* `first` is the first form, or NULL if the tool asks only with the error -32042. */
void test_run_capability_cases(test_campaign *campaign, test_form *first);

#endif
