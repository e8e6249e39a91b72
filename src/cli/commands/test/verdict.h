/* Whether the tool did with a response what it should. */
#ifndef CLI_COMMANDS_TEST_VERDICT_H
#define CLI_COMMANDS_TEST_VERDICT_H

#include "run.h"

typedef enum test_finding {
    TEST_NO_FINDING,
    TEST_CRASH,
    TEST_HANG,
    TEST_TOOK_INVALID,
    TEST_REFUSED_VALID,
    TEST_ACTED_WITHOUT_CONSENT
} test_finding;

typedef struct test_verdict {
    test_finding finding;
    bool is_warning;
    const char
        *why_not_judged; /* NULL, or why the case could not be judged; it overrides the finding */
} test_verdict;

/* One response to one form. All but `form` starts as zero. */
typedef struct test_case {
    const test_form *form;
    elicit_label label;
    test_check check;
    cli_buffer response;
    uint32_t altered_place; /* As in test_plan */
    uint32_t withheld_modes;

    /* Once it has been tried: */
    test_call *call;
    test_verdict verdict;
    cli_buffer replay;
} test_case;

static inline bool test_is_valid_answer(const elicit_label *label) {
    return label->status == ELICIT_OK && label->action == ELICIT_ACTION_ACCEPT;
}

/* Whether the call ended in a result that shows that the tool acted. Without --acted, that is any
 * but the form's `declined` and `cancelled`. */
bool test_has_acted(test_run *run, const test_form *form, const test_call *call);

/* Without --acted, fills in what the form's tool replies when it does not act. `plan` leads to the
 * form, and `response` is where the plan has the response to it. */
void test_learn_refusals(test_run *run, test_form *form, const test_plan *plan,
                         elicit_text *response);

/* Drops from those what the tool also replies on the form's baseline. */
void test_compare_refusals(test_form *form);

/* The check that a case belongs to if all that it does is to send this response. */
test_check test_check_of_response(const elicit_label *label, elicit_text response);

/* Sets the verdict of a case that has its call. */
void test_judge(test_run *run, test_case *tried);

/* Makes the case's call, and judges it. */
void test_try(test_run *run, test_case *next);

/* Softens `refused-valid` where the value of `label.field` may be a person's way to say no. */
void test_allow_for_no(test_case *tried);

/* The check under which the case is counted, which is `url` for any response to a URL. */
test_check test_counted_check(const test_case *tried);

/* Replaces a case that gave a finding by the smallest that gives the same. If one field alone
 * does, `label.field` then names it. */
void test_shrink(test_run *run, test_case *failed);

/* Puts a case that has been judged into the results. */
void test_report(test_run *run, const test_case *tried);

void test_case_free(test_case *tried);

#endif
