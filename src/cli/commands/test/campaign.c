/* Runs the fixed cases of each form, then the random ones, then those of time and capabilities. */
#include "campaign.h"

#include <stdlib.h>

typedef void batch_fn(test_campaign *campaign, test_form *form);

/* The refusals of a batch count only if the tool still acts on the baseline after them. If it does
 * so only on a new connection, the batch runs again, with one for each call. */
static void run_batch(test_campaign *campaign, test_form *form, batch_fn *run_cases) {
    test_run *const run = campaign->run;
    for (bool is_due = !test_has_stopped(run); is_due;) {
        const test_results before = *run->results;
        const bool had_restarts = run->restarts;
        run_cases(campaign, form);
        if (form != NULL && run->results->cases > before.cases) {
            (void)test_restart_if_changed(run, form);
        }
        is_due = run->restarts != had_restarts && !test_has_stopped(run);
        if (is_due || test_has_stopped(run)) {
            test_results_drop_passes(run->results, &before);
        }
    }
}

static void run_fixed_cases(test_campaign *campaign, test_form *form) {
    cli_table_free(&form->sent);
    cli_table_free(&form->ledger);
    test_run_response_cases(campaign, form);
    test_run_state_cases(campaign, form);
}

static bool has_random_cases(const test_campaign *campaign) {
    return campaign->random_cases < campaign->run->settings->count &&
           !test_has_stopped(campaign->run) &&
           memchr(campaign->has_no_random_case, false, 2 * campaign->forms.count) != NULL;
}

/* The forms take turns, and so do valid and invalid answers, until one leads to a new form. */
static void run_random_cases(test_campaign *campaign, test_form *first) {
    const size_t count = campaign->forms.count;
    while (count > 0 && campaign->forms.count == count && has_random_cases(campaign)) {
        const uint64_t index = campaign->next_index++;
        bool *const has_none = &campaign->has_no_random_case[index % (2 * count)];
        *has_none = *has_none || !test_run_random_case(campaign, first + index / 2 % count, index);
        campaign->random_cases += !*has_none;
    }
}

/* The tool's last question is the one after which it acts. */
static test_form *last_step(test_forms *forms) {
    test_form *form = forms->list;
    while (form + 1 < forms->list + forms->count && form[1].baseline == form->baseline) {
        form++;
    }
    return form;
}

static void run_forms(test_campaign *campaign) {
    test_forms *const forms = &campaign->forms;
    size_t finished = 0;
    while (finished < forms->count || has_random_cases(campaign)) {
        if (finished < forms->count) {
            run_batch(campaign, &forms->list[finished++], run_fixed_cases);
        } else {
            run_batch(campaign, forms->list, run_random_cases);
        }
    }
    if (forms->count > 0) {
        run_batch(campaign, last_step(forms), test_run_timing_cases);
    }
    run_batch(campaign, forms->count > 0 ? forms->list : NULL, test_run_capability_cases);
    if (!test_has_stopped(campaign->run)) {
        test_check_no_values(forms);
    }
}

void test_run_campaign(test_run *run) {
    test_campaign *const campaign = cli_allocate(1, sizeof *campaign);
    test_forms *const forms = &campaign->forms;
    campaign->run = forms->run = run;
    if (test_explore(forms)) {
        run_forms(campaign);
    }
    for (test_form *form = forms->list; form < forms->list + forms->count; form++) {
        test_report_form(run, form);
    }
    test_forms_free(forms);
    free(campaign);
}
