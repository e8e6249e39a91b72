/* A case is one call that differs in one way from a call on which the tool acts, its baseline. So a
 * refusal is known to be due to that difference. */
#ifndef CLI_COMMANDS_TEST_CASE_H
#define CLI_COMMANDS_TEST_CASE_H

#include "run.h"

typedef enum test_doubt {
    TEST_NO_DOUBT,
#define DOUBT(id, weight, reason, remedy) TEST_DOUBT_##id,
#include "doubts.def"
#undef DOUBT
    TEST_DOUBTS
} test_doubt;

/* A question at one place in a call, with the responses that lead to it and on from it. */
typedef struct test_form {
    uint32_t number; /* From 1, and different for each form of a run */
    test_call *baseline;
    size_t position;
    bool owns_baseline;
    test_doubt baseline_doubt; /* TEST_NO_DOUBT if the tool acts on the baseline */

    bool *
        keeps_baseline; /* For each field: some value of it stops the tool, so cases avoid others */
    cli_buffer taken;   /* The latest answer on which the tool acted */
    cli_table sent;     /* The responses that have been tried, by their hash */
    bool acts_on_decline;

    /* Under --optional: the reply after a decline, if the tool then acts and always says the same;
     * and for each field, whether a value of it gave another reply. */
    cli_buffer default_reply;
    bool *shows_in_reply;

    cli_table ledger;
} test_form;

static inline const test_question *test_question_of(const test_form *form) {
    return &form->baseline->questions[form->position];
}

/* All zero is a pass. */
typedef struct test_verdict {
    cli_code code; /* Of the finding, or 0 */
    bool is_warning;
    bool follows_cancel; /* The tool asked again, and acted once the client had cancelled */
    test_doubt doubt;    /* It overrides the finding */
} test_verdict;

/* All but `form` may start as zero. */
typedef struct test_case {
    test_form *form;
    test_check check;
    elicit_label label;
    cli_buffer response; /* Empty if the response is that of the baseline */
    test_plan plan;      /* What else the case changes */
    bool is_random;

    /* Once it has been tried: */
    test_call *call;
    test_verdict verdict;
    cli_buffer replay;
} test_case;

/* Whether a sound tool acts in this case. */
static inline bool test_expects_action(const test_case *tried) {
    return test_is_valid_answer(&tried->label) &&
           (tried->check == TEST_CHECK_VALID || tried->check == TEST_CHECK_NO_CONTENT);
}

/* ---- judge.c ---- */

/* Returns a case that only sends this response. Its label is found out, unless one is given. */
test_case test_case_of_response(test_form *form, elicit_text response, const elicit_label *label);

/* The check under which the case is counted, which is `url` for any response to a URL. */
test_check test_counted_check(const test_case *tried);

/* Sets the verdict of a case that has its call. */
void test_judge(const test_run *run, test_case *tried);

/* Makes the case's call, and judges it. */
void test_try(test_run *run, test_case *next);

/* Softens `refused-valid` where the value of `label.field` may be a person's way to say no. */
void test_allow_for_no(test_case *tried);

void test_case_free(test_case *tried);

/* ---- concurrent.c ---- */

/* Tries a decline while another call is accepted. Returns whether both questions were open at once.
 */
bool test_try_beside_accept(test_run *run, test_case *next, bool is_accept_first);

/* ---- shrink.c ---- */

/* Replaces a case that gave a finding by the smallest that gives the same. If one field alone does,
 * `label.field` then names it. */
void test_shrink(test_run *run, test_case *failed);

/* ---- ledger.c: whether consent, and each rule of each field, has been judged ---- */

void test_ledger_add(test_run *run, const test_case *tried);

/* Whether the ledger has a case that breaks this rule of this field. */
bool test_ledger_has(const test_form *form, uint32_t field, elicit_code code);

/* Returns how many rules the tool let be broken, if it enforced none, and otherwise 0. */
size_t test_ledger_unchecked_rules(const test_form *form);

/* States what was not judged, and empties the ledger. */
void test_ledger_close(test_run *run, test_form *form);

/* ---- report.c ---- */

/* Puts a case that has been judged into the results. */
void test_report(test_run *run, const test_case *tried);

/* Whether the results have the case's finding already. */
bool test_is_reported(const test_run *run, const test_case *tried);

/* Completes the results for a form. */
void test_report_form(test_run *run, test_form *form);

/* ---- explore.c: finds the tool's forms, and a baseline for each ---- */

enum {
    TEST_MOST_FORMS = 64
};

/* Set `run`, and leave the rest zero. */
typedef struct test_forms {
    test_run *run;
    test_form list[TEST_MOST_FORMS];
    size_t count;
} test_forms;

/* Adds the forms of a first call. Returns false if there is nothing to test. */
bool test_explore(test_forms *forms);

/* Adds the forms that this call met, and that are new. */
void test_explore_branch(test_forms *forms, const test_call *call);

/* A tool may stop asking or acting after some calls, as with a remembered answer or a quota. Its
 * refusals then say nothing of the cases. This tries the form's baseline again, and returns true if
 * that now acts only on a new connection, which each call gets from then on. If it does not act
 * even then, the run stops. */
bool test_restart_if_changed(test_run *run, const test_form *form);

/* Adds a gap for each field of --no that no form has. */
void test_check_no_values(const test_forms *forms);

void test_forms_free(test_forms *forms);

/* ---- The two sources of cases: campaign.c and script.c ---- */

void test_run_campaign(test_run *run);
void test_run_script(test_run *run);

#endif
