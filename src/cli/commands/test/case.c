/* The course of one case in a campaign. */
#include "campaign.h"

/* A check is given up after ten crashes or three hangs. */
enum {
    MOST_RESTART_COST = 30,
    CRASH_COST = 3,
    HANG_COST = 10
};

static unsigned cost_of(const test_run *run, const test_call *call) {
    if (call->outcome == TEST_CRASHED) {
        return CRASH_COST;
    }
    const bool has_timed_out = call->outcome == TEST_TIMED_OUT ||
                               call->outcome == TEST_STILL_WORKING ||
                               (call->outcome == TEST_AWAITS_URL && !run->client.is_connected);
    return has_timed_out ? HANG_COST : 0;
}

static bool is_repeat(test_case *next) {
    const uint64_t hash = cli_hash(cli_buffer_text(&next->response));
    const elicit_text key = {(const char *)&hash, sizeof hash};
    if (next->check > TEST_CHECK_MISSING_RESPONSE) {
        return false; /* The response is not all that it changes. */
    }
    if (cli_table_find(&next->form->sent, key) != NULL) {
        return true;
    }
    enum {
        MOST_REMEMBERED = 4096
    };
    (void)cli_table_put(&next->form->sent, key, sizeof(cli_entry), MOST_REMEMBERED);
    return false;
}

bool test_admit_case(test_campaign *campaign, test_case *next) {
    test_run *const run = campaign->run;
    const test_check check = test_counted_check(next);
    if (test_has_stopped(run) ||
        !cli_selection_has_check(&run->settings->selection, &next->label, check) ||
        (test_expects_action(next) && next->form->baseline_doubt != TEST_NO_DOUBT) ||
        is_repeat(next)) {
        return false;
    }
    if (campaign->restart_costs[check] >= MOST_RESTART_COST) {
        next->verdict.doubt = TEST_DOUBT_MANY_RESTARTS;
        test_report(run, next);
        return false;
    }
    return true;
}

static void learn_from_valid(test_campaign *campaign, const test_case *tried) {
    test_form *const form = tried->form;
    const test_call *const call = tried->call;
    const uint32_t field = tried->label.field;
    if (tried->verdict.code != 0 && field != ELICIT_NO_INDEX) {
        form->keeps_baseline[field] = true;
    }
    if (tried->verdict.code == 0 && tried->verdict.doubt == TEST_NO_DOUBT && !test_gave_up(call) &&
        !call->leaves_baseline && tried->check == TEST_CHECK_VALID) {
        cli_buffer reply = {0};
        test_write_reply_content(&reply, call);
        if (field != ELICIT_NO_INDEX && !tried->is_random) {
            form->shows_in_reply[field] |= !test_same(&reply, &form->default_reply);
        }
        cli_buffer_free(&reply);
        cli_buffer_set(&form->taken, cli_buffer_text(&tried->response));
    }
    if (call->leaves_baseline) {
        test_explore_branch(&campaign->forms, call);
    }
}

void test_conclude_case(test_campaign *campaign, test_case *tried) {
    test_run *const run = campaign->run;
    const bool is_valid = test_expects_action(tried);
    campaign->restart_costs[test_counted_check(tried)] += cost_of(run, tried->call);
    /* A fixed case is as small as it can be, except for the one that has every field. */
    const bool has_many_changes =
        tried->label.action == ELICIT_ACTION_ACCEPT &&
        (tried->is_random || (is_valid && tried->label.field == ELICIT_NO_INDEX));
    if (tried->verdict.code != 0 && !tried->verdict.follows_cancel && has_many_changes &&
        tried->check <= TEST_CHECK_INVALID && (is_valid || !test_is_reported(run, tried))) {
        test_shrink(run, tried);
    }
    if (is_valid) {
        learn_from_valid(campaign, tried);
    }
    if (tried->check == TEST_CHECK_DECLINE && tried->verdict.code != 0 &&
        !test_has_content(cli_buffer_text(&tried->response))) {
        tried->form->acts_on_decline = true;
    }
    test_allow_for_no(tried);
    test_report(run, tried);
}

void test_run_case(test_campaign *campaign, test_case next) {
    test_run *const run = campaign->run;
    if (test_admit_case(campaign, &next)) {
        test_try(run, &next);
        const bool may_be_due_to_state = next.verdict.code == CLI_CODE_REFUSED_VALID ||
                                         next.verdict.doubt == TEST_DOUBT_NOT_ASKED;
        if (may_be_due_to_state && test_restart_if_changed(run, next.form)) {
            test_try(run, &next);
        }
        test_conclude_case(campaign, &next);
    }
    test_case_free(&next);
}
