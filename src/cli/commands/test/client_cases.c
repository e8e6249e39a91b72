/* The cases in which the client sends other state, waits, makes two calls, or cannot be asked. */
#include "campaign.h"

#include <stdlib.h>

enum {
    ALTERED_PLACES = 4
};

static test_case protocol_case(test_form *form, test_check check, elicit_code code,
                               test_plan plan) {
    return (test_case){.form = form,
                       .check = check,
                       .label = {.status = ELICIT_INVALID,
                                 .code = code,
                                 .field = ELICIT_NO_INDEX,
                                 .basis = ELICIT_BASIS_PROTOCOL},
                       .plan = plan};
}

/* ---- State ---- */

/* A refusal shows that the answer is bound to its arguments only if the tool acts on the others. */
static void run_other_arguments(test_campaign *campaign, test_form *form) {
    test_run *const run = campaign->run;
    const elicit_text arguments = cli_buffer_text(&run->settings->other_arguments);
    test_case next = protocol_case(
        form, TEST_CHECK_OTHER_ARGS, ELICIT_CODE_STATE_MISMATCH,
        (test_plan){.retry_change = TEST_RETRY_OTHER_ARGUMENTS, .other_arguments = arguments});
    if (arguments.len == 0 || !test_admit_case(campaign, &next)) {
        return;
    }
    test_try(run, &next);
    if (next.verdict.code == 0 && next.verdict.doubt == TEST_NO_DOUBT &&
        form->baseline_doubt == TEST_NO_DOUBT) {
        test_call *const control = test_run_call(
            run, &(test_plan){.baseline = form->baseline, .other_arguments = arguments});
        next.verdict.doubt = control->has_acted ? TEST_NO_DOUBT : TEST_DOUBT_OTHER_ARGS_REFUSED;
        test_call_free(control);
    }
    test_conclude_case(campaign, &next);
    test_case_free(&next);
}

/* The questions of one round share its state. */
void test_run_state_cases(test_campaign *campaign, test_form *form) {
    const test_question *const question = test_question_of(form);
    if (!question->has_state && campaign->run->settings->other_arguments.length > 0) {
        test_results_note(campaign->run->results,
                          "--other-args, where a question comes with no state");
    }
    if (!question->has_state || form->position >= form->baseline->answered ||
        (form->position > 0 && question[-1].round == question->round)) {
        return;
    }
    for (uint32_t place = 0; place < ALTERED_PLACES; place++) {
        test_run_case(campaign,
                      protocol_case(form, TEST_CHECK_ALTERED_STATE, ELICIT_CODE_STATE_MISMATCH,
                                    (test_plan){.retry_change = TEST_RETRY_ALTERED_STATE,
                                                .altered_place = place}));
    }
    test_run_case(campaign, protocol_case(form, TEST_CHECK_NO_STATE, ELICIT_CODE_STATE_MISMATCH,
                                          (test_plan){.retry_change = TEST_RETRY_NO_STATE}));
    run_other_arguments(campaign, form);
}

/* ---- Time ---- */

static test_case decline_case(test_form *form, test_check check) {
    test_case next = test_case_of_response(form, elicit_string(TEST_DECLINE), NULL);
    next.check = check;
    return next;
}

/* Returns whether the other order is worth a try. */
static bool run_beside_accept(test_campaign *campaign, test_form *form, bool is_accept_first) {
    test_case next = decline_case(form, TEST_CHECK_CONCURRENT);
    bool goes_on = false;
    if (test_admit_case(campaign, &next)) {
        goes_on =
            test_try_beside_accept(campaign->run, &next, is_accept_first) && next.verdict.code == 0;
        test_conclude_case(campaign, &next);
    }
    test_case_free(&next);
    return goes_on;
}

/* Both cases end in a decline, so they show nothing new of a tool that acts on that. */
void test_run_timing_cases(test_campaign *campaign, test_form *form) {
    const test_settings *const settings = campaign->run->settings;
    if (form->acts_on_decline && !settings->is_optional) {
        test_results_note(
            campaign->run->results,
            "a slow person and two calls at once, since a plain decline gave a finding");
        return;
    }
    if (settings->wait_ms > 0) {
        test_case slow = decline_case(form, TEST_CHECK_SLOW);
        slow.plan.hold_ms = settings->wait_ms;
        test_run_case(campaign, slow);
    }
    if (form->baseline_doubt == TEST_NO_DOUBT && run_beside_accept(campaign, form, true)) {
        (void)run_beside_accept(campaign, form, false);
    }
}

/* ---- Capabilities ---- */

/* The conversation reports a request that the client did not declare. */
static void run_without_modes(test_campaign *campaign, test_form *form, uint32_t modes) {
    test_run *const run = campaign->run;
    const size_t errors = run->capability_errors;
    test_case next = protocol_case(form, TEST_CHECK_CAPABILITY, ELICIT_CODE_CAPABILITY,
                                   (test_plan){.withheld_modes = modes});
    if (form == NULL || !test_admit_case(campaign, &next)) {
        return;
    }
    test_try(run, &next);
    if (run->capability_errors > errors && next.verdict.code == 0) {
        test_results_count(run->results, next.check, TEST_FAILED);
    } else {
        test_conclude_case(campaign, &next);
    }
    test_case_free(&next);
}

static test_form *first_form_in(test_forms *forms, bool is_url) {
    for (test_form *form = forms->list; form < forms->list + forms->count; form++) {
        if (test_question_of(form)->is_url == is_url) {
            return form;
        }
    }
    return NULL;
}

void test_run_capability_cases(test_campaign *campaign, test_form *first) {
    test_form no_form = {.baseline = cli_allocate(1, sizeof(test_call)),
                         .baseline_doubt = TEST_DOUBT_URL};
    run_without_modes(campaign, first != NULL ? first : &no_form, TEST_BOTH_MODES);
    if (cli_revision_has(campaign->run->client.revision, HAS_URL_MODE)) {
        run_without_modes(campaign, first_form_in(&campaign->forms, false), ELICIT_CAN_FORM);
        run_without_modes(campaign,
                          first != NULL ? first_form_in(&campaign->forms, true) : &no_form,
                          ELICIT_CAN_URL);
    }
    test_report_form(campaign->run, &no_form);
    free(no_form.baseline);
}
