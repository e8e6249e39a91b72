#include "run.h"

enum {
    MOST_LATE_FAILURES = 10,
    MOST_SHOWN_BYTES = 1024
};

/* ---- Findings about the server's messages ---- */

static void add_message_finding(test_run *run, verdict_finding finding) {
    finding.check = test_checks[TEST_CHECK_MESSAGES].name;
    const test_case_result result = test_results_add(run->results, &finding);
    if (run->messages != TEST_FAILED && result != TEST_PASSED) {
        run->messages = result;
    }
}

/* Where there is no message to point into, the finding shows the text itself. */
static void take_finding(test_run *run, verdict_finding finding) {
    const bool is_about_all =
        finding.code == ELICIT_CODE_JSON_SYNTAX || finding.code == ELICIT_CODE_BAD_MESSAGE;
    if (is_about_all && finding.parts[FINDING_POINTER].len == 0) {
        finding.parts[FINDING_RECEIVED] = cli_text_start(run->client.followed, MOST_SHOWN_BYTES);
    }
    finding.parts[FINDING_SUGGESTION] = (elicit_text){0};
    if (finding.code == ELICIT_CODE_CAPABILITY && run->is_seeking_path) {
        finding.severity = ELICIT_SEVERITY_WARNING; /* Such a client cannot make the tool act. */
        add_message_finding(run, finding);
    } else if (finding.code == ELICIT_CODE_CAPABILITY) {
        run->capability_errors += !run->settings->allowed[finding.code];
        finding.check = test_checks[TEST_CHECK_CAPABILITY].name;
        if (finding.count == 1) {
            (void)test_results_add(run->results, &finding);
        }
    } else if (finding.count == 1 &&
               (run->settings->selection.skip.checks >> TEST_CHECK_MESSAGES & 1) == 0) {
        add_message_finding(run, finding);
        run->messages = finding.code == ELICIT_CODE_NOT_CHECKED && run->messages == TEST_PASSED
                            ? TEST_NOT_JUDGED
                            : run->messages;
    }
}

/* What the client sent wrongly, late or not at all, it did on purpose. */
static void on_findings(void *context, const cli_findings *findings) {
    for (size_t i = 0;
         findings->sender == CLI_SERVER && findings->blamed == CLI_SERVER && i < findings->count;
         i++) {
        take_finding(context, findings->list[i]);
    }
}

/* ---- Connecting ---- */

static void stop_unconnected(test_run *run) {
    const bool is_first = !test_has_stopped(run);
    test_results_trouble(run->results, "%s", run->client.failure.bytes);
    if (is_first && !run->results->is_quiet) {
        test_show_log(&run->client);
    }
}

bool test_run_start(test_run *run, elicit_revision revision, bool may_lack_revision) {
    const test_settings *const settings = run->settings;
    run->tally.allowed = settings->allowed;
    run->first_failure.when = "in a call that prepared the cases";
    cli_buffer_set(&run->before_failure, elicit_string(""));
    run->consent = (test_consent){cli_buffer_text(&settings->target.name),
                                  cli_buffer_text(&settings->no_values)};
    run->caller = (test_caller){.client = &run->client, .consent = &run->consent};
    run->client = (test_client){.link = run->server->link,
                                .setup = {.options = settings->options,
                                          .tally = &run->tally,
                                          .on_findings = on_findings,
                                          .context = run},
                                .timeout_ms = settings->timeout_ms,
                                .modes = TEST_BOTH_MODES};
    if (!test_connect(&run->client, revision)) {
        if (!may_lack_revision || !run->client.lacks_revision) {
            stop_unconnected(run);
        }
        return false;
    }
    run->has_connected = true;
    run->results->revision = run->client.revision;
    return test_find_targets(run);
}

/* ---- Crashes and hangs that no case shows ---- */

static cli_code code_of(const test_failure *failure) {
    return failure->how.length > 0 ? CLI_CODE_CRASH : CLI_CODE_HANG;
}

static void describe_failure(test_failure *failure, const test_run *run, elicit_text how,
                             elicit_text log) {
    cli_buffer_set(&failure->how, how);
    cli_buffer_set(&failure->log, log);
    cli_buffer_set(&failure->replay, cli_buffer_text(&run->last_replay));
}

static void free_failure(test_failure *failure) {
    cli_buffer_free(&failure->how);
    cli_buffer_free(&failure->log);
    cli_buffer_free(&failure->replay);
}

static void report_failure(test_run *run, const test_failure *failure) {
    static const char hint[] = "the replay is of the last call alone; if it passes, earlier calls "
                               "had a part, so repeat the whole run";
    cli_buffer cause = {0};
    cli_buffer_printf(&cause, "the server %s %s",
                      failure->how.length > 0 ? failure->how.bytes : "stopped replying",
                      failure->when);
    add_message_finding(
        run, (verdict_finding){.code = code_of(failure),
                               .severity = ELICIT_SEVERITY_ERROR,
                               .parts = {[FINDING_CAUSE] = cli_buffer_text(&cause),
                                         [FINDING_HINT] = elicit_string(hint),
                                         [FINDING_LOG] = cli_buffer_text(&failure->log),
                                         [FINDING_REPLAY] = cli_buffer_text(&failure->replay)}});
    cli_buffer_free(&cause);
}

static void report_late_failure(test_run *run, elicit_text how, elicit_text log) {
    test_failure failure = {.when = "once a call was over"};
    describe_failure(&failure, run, how, log);
    report_failure(run, &failure);
    free_failure(&failure);
    if (++run->late_failures == MOST_LATE_FAILURES) {
        test_results_trouble(run->results, "the server failed between calls %d times",
                             MOST_LATE_FAILURES);
    }
}

/* The server crashed or hung during set-up. Report that, unless a case has reported the same. */
static void report_first_failure(test_run *run) {
    CLI_EACH (const test_kept_finding, kept, &run->results->findings) {
        if (kept->finding.code == code_of(&run->first_failure)) {
            return;
        }
    }
    report_failure(run, &run->first_failure);
}

/* Reports a server that has ended or stopped replying since its last call. */
static void check_alive(test_run *run) {
    test_client *const client = &run->client;
    if (!client->is_connected || run->caller.needs_new_link || run->last_replay.length == 0) {
        return;
    }
    const test_request *const request =
        test_request_now(client, test_tools.list_method, (elicit_text){0}, client->timeout_ms);
    if (request->state == TEST_SERVER_ENDED || request->state == TEST_GOT_NO_REPLY) {
        cli_buffer log = {0};
        test_add_log(&log, client);
        report_late_failure(run, cli_buffer_text(&request->reply), cli_buffer_text(&log));
        cli_buffer_free(&log);
    }
}

/* ---- Calls ---- */

/* Returns the check that replays a case which --answer cannot express, or TEST_CHECKS. */
static test_check unscripted_check(const test_plan *plan) {
    if (plan->withheld_modes != 0) {
        return TEST_CHECK_CAPABILITY;
    }
    if (plan->other_arguments.len > 0) {
        return TEST_CHECK_OTHER_ARGS;
    }
    if (plan->retry_change != TEST_RETRY_AS_ISSUED) {
        return plan->retry_change == TEST_RETRY_NO_STATE ? TEST_CHECK_NO_STATE
                                                         : TEST_CHECK_ALTERED_STATE;
    }
    if (plan->hold_ms > 0 && plan->baseline != NULL) {
        return plan->hold_ms == TEST_UNTIL_RELEASED ? TEST_CHECK_CONCURRENT : TEST_CHECK_SLOW;
    }
    return TEST_CHECKS;
}

static void write_replay(cli_buffer *replay, const test_run *run, const test_plan *plan,
                         const test_call *call) {
    const test_check check = unscripted_check(plan);
    const bool is_scripted = check == TEST_CHECKS && call->count > 0;
    cli_buffer input = {0};
    if (is_scripted) {
        test_add_script(&input, call);
    } else {
        cli_buffer_add(&input, cli_buffer_text(&run->settings->base));
    }
    replay->length = 0;
    if (input.length > 0) {
        cli_buffer_printf(replay, "printf %%s");
        cli_add_shell_word(replay, cli_buffer_text(&input));
        cli_buffer_printf(replay, " |");
    }
    cli_add_shell_word(replay, elicit_string(run->server->program));
    cli_buffer_printf(replay, " test%s", run->settings->replay.bytes);
    if (run->results->is_in_suite && run->settings->options.revision == ELICIT_REVISION_DEFAULT) {
        cli_buffer_printf(replay, " --revision %s", elicit_revision_name(run->client.revision));
    }
    if (check != TEST_CHECKS) {
        cli_buffer_printf(replay, " --only %s", test_checks[check].name);
    }
    cli_buffer_printf(replay, " %s%s %s", is_scripted ? "--answer -" : "--count 0",
                      input.length > 0 && !is_scripted ? " --base -" : "",
                      run->server->words.bytes);
    cli_buffer_free(&input);
}

/* A stateless client declares its modes in each call, and any other when it connects. */
static void connect_if_needed(test_run *run, uint32_t modes) {
    test_client *const client = &run->client;
    const uint32_t declared = test_is_stateless(client) ? TEST_BOTH_MODES : modes;
    const bool has_other_modes = !test_is_stateless(client) && client->modes != declared;
    const bool needs_new = !client->is_connected || run->caller.needs_new_link || has_other_modes ||
                           (run->restarts && run->last_replay.length > 0);
    if (needs_new) {
        check_alive(run);
    }
    client->modes = declared;
    run->caller.needs_new_link = false;
    if (needs_new && !test_connect(client, client->revision)) {
        stop_unconnected(run);
    }
    if (test_is_stateless(client)) {
        test_client_forget(client); /* The rounds that were left open would pile up. */
    }
}

test_call *test_run_begin_call(test_run *run, const test_plan *plan) {
    const uint32_t modes = TEST_BOTH_MODES & ~plan->withheld_modes;
    test_call *call = NULL;
    if (!test_has_stopped(run)) {
        connect_if_needed(run, modes);
    }
    if (!test_has_stopped(run)) {
        call = test_prepare(run);
    }
    if (call == NULL && test_has_stopped(run)) {
        call = cli_allocate(1, sizeof *call);
        call->is_over = true;
        call->outcome = TEST_NOT_MADE;
    }
    run->client.modes = modes;
    return call != NULL
               ? call
               : test_call_begin(&run->caller, &run->settings->target, run->asks_for_task, plan);
}

static void stop_if_interrupted(test_run *run) {
    const cli_link *const link = run->client.link;
    if (link->signal != 0 || link->trouble.length > 0) {
        test_results_trouble(run->results, "%s",
                             link->trouble.length > 0 ? link->trouble.bytes : "interrupted");
    }
}

void test_run_end_call(test_run *run, const test_plan *plan, const test_call *call) {
    stop_if_interrupted(run);
    if (call->target != &run->settings->target && !test_has_stopped(run)) {
        test_results_trouble(run->results,
                             "the call of '%s', which prepares each case, came to no end%s%s",
                             call->target->name.bytes,
                             call->outcome == TEST_CRASHED ? ": the server " : "; see --timeout",
                             call->outcome == TEST_CRASHED ? call->reply.bytes : "");
    }
    if (call->outcome == TEST_NOT_MADE) {
        return;
    }
    run->has_met_task |= test_is_task(call);
    write_replay(&run->last_replay, run, plan, call);
    if (test_has_broken_server(call) && call->count > 0 && run->first_failure.replay.length == 0) {
        describe_failure(&run->first_failure, run, cli_buffer_text(&call->reply),
                         cli_buffer_text(&call->log));
    }
    test_results_add_replay(run->results, cli_buffer_text(&run->last_replay));
    test_show_progress(run->results, ++run->calls);
}

static test_call *make_call(test_run *run, const test_plan *plan) {
    test_call *const call = test_run_begin_call(run, plan);
    test_call_finish(&run->caller, call);
    if (call->target == &run->settings->target) {
        test_observe(run, call, true);
    }
    return call;
}

static bool fails_before_asking(const test_call *call) {
    return call->count == 0 && test_has_broken_server(call);
}

test_call *test_run_call(test_run *run, const test_plan *plan) {
    const bool follows_another = run->client.is_connected && run->last_replay.length > 0;
    test_call *call = make_call(run, plan);
    /* If a new server gets further, it was the last call that broke the old one. */
    if (follows_another && fails_before_asking(call)) {
        test_call *const first = call;
        call = make_call(run, plan);
        if (!fails_before_asking(call)) {
            report_late_failure(run, cli_buffer_text(&first->reply), cli_buffer_text(&first->log));
        }
        test_call_free(first);
    }
    test_run_end_call(run, plan, call);
    return call;
}

/* ---- The second path ---- */

/* Under 2026-07-28 no list says whether a tool needs its task, so a call has to show that. */
static bool runs_without_task(test_run *run) {
    run->is_seeking_path = true;
    test_call *const call = test_run_call(run, &test_plan_to_cancel);
    const bool has_acted = call->has_acted && test_has_evidence(run->settings);
    const bool runs =
        !test_is_task(call) && (call->count > 0 || test_has_broken_server(call) || has_acted);
    run->is_seeking_path = false;
    test_call_free(call);
    return runs;
}

bool test_run_next_path(test_run *run) {
    if (run->is_on_second_path || test_has_stopped(run)) {
        return false;
    }
    run->is_on_second_path = true;
    if (!cli_revision_has(run->client.revision, HAS_TASK_INPUTS)) {
        run->asks_for_task = run->may_ask_for_task;
        return run->asks_for_task;
    }
    run->client.omits_tasks = run->has_met_task;
    return run->has_met_task && runs_without_task(run);
}

/* ---- The end ---- */

void test_run_finish(test_run *run) {
    test_results *const results = run->results;
    if (!test_has_stopped(run)) {
        check_alive(run);
    }
    if (run->first_failure.replay.length > 0) {
        report_first_failure(run);
    }
    if (run->client.has_had_near_id) {
        add_message_finding(
            run, (verdict_finding){
                     .code = ELICIT_CODE_BAD_MESSAGE,
                     .severity = ELICIT_SEVERITY_ERROR,
                     .parts = {[FINDING_POINTER] = elicit_string("/id"),
                               [FINDING_CAUSE] = elicit_string(
                                   "a reply's id only resembles that of its call, as \"2\" does 2"),
                               [FINDING_HINT] = elicit_string("send the id back as it came"),
                               [FINDING_REPLAY] = cli_buffer_text(&run->last_replay)}});
    }
    if (run->lacks_evidence) {
        test_propose_pattern(run);
    }
    stop_if_interrupted(run);
    const bool has_only_messages =
        run->settings->selection.only.checks == UINT32_C(1) << TEST_CHECK_MESSAGES;
    if (results->cases == 0 && !results->has_gap && !has_only_messages) {
        test_results_trouble(results, "--only and --skip leave no case for this %s", results->kind);
    }
    if (results->cases > 0 || !test_has_stopped(run)) {
        test_results_count(results, TEST_CHECK_MESSAGES, run->messages);
    }
    test_erase_progress(results);
    test_run_free(run);
}

void test_run_free(test_run *run) {
    test_client_free(&run->client);
    cli_tally_close(&run->tally, on_findings, run);
    free_failure(&run->first_failure);
    cli_buffer_free(&run->listed);
    cli_buffer_free(&run->last_replay);
    cli_buffer_free(&run->probed);
    cli_buffer_free(&run->before_failure);
    for (test_reply_kind kind = 0; kind < TEST_REPLY_KINDS; kind++) {
        cli_table_free(&run->replies[kind]);
    }
}
