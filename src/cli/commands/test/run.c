#include "run.h"

#include "base/terminal.h"
#include "client.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_LATE_FAILURES = 10,
    MOST_SHOWN_BYTES = 1024
};

const cli_name_row test_checks[TEST_CHECKS + 1] = {
#define CHECK(id, name, description, meaning) {name, meaning},
#include "checks.def"
#undef CHECK
};

static const char failure_hint[] =
    "the replay is of the last call alone; if it passes, earlier calls had a part, so repeat the "
    "whole run";

/* Where there is no message to point into, the finding shows the text itself. */
static void add_finding(test_run *run, test_check check, verdict_finding finding) {
    const bool is_about_all =
        finding.code == ELICIT_CODE_JSON_SYNTAX || finding.code == ELICIT_CODE_BAD_MESSAGE;
    if (is_about_all && finding.parts[FINDING_POINTER].len == 0) {
        finding.parts[FINDING_RECEIVED] = cli_text_start(run->client.followed, MOST_SHOWN_BYTES);
    }
    finding.check = test_checks[check].name;
    finding.parts[FINDING_SUGGESTION] = (elicit_text){0};
    cli_results_add(&run->results, &finding);
}

/* What the client sent wrongly or left unanswered, it did on purpose. */
static void on_findings(void *context, const cli_findings *findings) {
    test_run *const run = context;
    const bool is_skipped = (run->selection.skip.checks >> TEST_CHECK_MESSAGES & 1) != 0;
    for (size_t i = 0; findings->sender == CLI_SERVER && i < findings->count; i++) {
        const verdict_finding *const finding = &findings->list[i];
        if (finding->code == ELICIT_CODE_UNANSWERED || finding->code == ELICIT_CODE_CLIENT_ERROR) {
            continue;
        }
        const bool is_capability = finding->code == ELICIT_CODE_CAPABILITY;
        if (is_skipped && !is_capability) {
            continue;
        }
        run->capability_errors += is_capability;
        if (!is_capability &&
            (finding->severity == ELICIT_SEVERITY_ERROR || run->results.denies_warnings)) {
            run->messages = CLI_CASE_FAILED;
        } else if (finding->code == ELICIT_CODE_NOT_CHECKED && run->messages == CLI_CASE_PASSED) {
            run->messages = CLI_CASE_NOT_JUDGED;
        }
        if (finding->count == 1) {
            add_finding(run, is_capability ? TEST_CHECK_CAPABILITY : TEST_CHECK_MESSAGES, *finding);
        }
    }
}

bool test_run_start(test_run *run, cli_link *link) {
    test_client *const client = &run->client;
    client->link = link;
    client->setup.tally = &run->tally;
    client->setup.on_findings = on_findings;
    client->setup.context = run;
    cli_results_fact(&run->results, "tool", run->tool.name);
    if (!test_connect(client, TEST_BOTH_MODES, &run->results)) {
        return false;
    }
    cli_results_fact(&run->results, "revision", elicit_revision_name(client->revision));
    return test_find_tool(client, run->tool.name, &run->tool.needs_task, &run->results);
}

/* --answer cannot give other capabilities or state, so those cases are replayed by their code. */
static void write_replay(cli_buffer *replay, const test_run *run, const test_plan *plan,
                         const test_call *call) {
    const char *flags = "--count 0";
    if (plan->withheld_modes != 0) {
        flags = "--only capability";
    } else if (plan->altered_place != 0) {
        flags = "--only state-mismatch";
    }
    const bool is_scripted = call->count > 0 && plan->withheld_modes + plan->altered_place == 0;
    cli_buffer input = {0};
    if (is_scripted) {
        test_add_script(&input, call);
    } else {
        cli_buffer_add(&input, cli_buffer_text(&run->base));
    }
    replay->length = 0;
    if (input.length > 0) {
        cli_buffer_printf(replay, "printf %%s");
        cli_add_shell_word(replay, cli_buffer_text(&input));
        cli_buffer_printf(replay, " | ");
    }
    cli_buffer_printf(replay, "%s %s%s %s", run->command.bytes, is_scripted ? "--answer -" : flags,
                      input.length > 0 && !is_scripted ? " --base -" : "", run->server.bytes);
    cli_buffer_free(&input);
}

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

static void report_failure(test_run *run, const test_failure *failure, const char *when) {
    cli_buffer cause = {0};
    cli_buffer_printf(&cause, "the server %s %s",
                      failure->how.length > 0 ? failure->how.bytes : "stopped replying", when);
    run->messages = CLI_CASE_FAILED;
    cli_results_add(
        &run->results,
        &(verdict_finding){.code = code_of(failure),
                           .check = test_checks[TEST_CHECK_MESSAGES].name,
                           .severity = ELICIT_SEVERITY_ERROR,
                           .parts = {[FINDING_CAUSE] = cli_buffer_text(&cause),
                                     [FINDING_HINT] = elicit_string(failure_hint),
                                     [FINDING_LOG] = cli_buffer_text(&failure->log),
                                     [FINDING_REPLAY] = cli_buffer_text(&failure->replay)}});
    cli_buffer_free(&cause);
}

static void report_late_failure(test_run *run, elicit_text how, elicit_text log) {
    test_failure failure = {0};
    describe_failure(&failure, run, how, log);
    report_failure(run, &failure, "once a call was over");
    free_failure(&failure);
    if (++run->late_failures == MOST_LATE_FAILURES) {
        cli_results_trouble(&run->results, "the server failed between calls %d times",
                            MOST_LATE_FAILURES);
    }
}

/* The server crashed or hung during set-up. Report that, unless a case has reported the same. */
static void report_first_failure(test_run *run) {
    for (const cli_entry *entry = run->results.findings.oldest; entry != NULL;
         entry = entry->newer) {
        if (((const cli_kept_finding *)entry)->finding.code == code_of(&run->first_failure)) {
            return;
        }
    }
    report_failure(run, &run->first_failure, "in a call that prepared the cases");
}

void test_check_alive(test_run *run) {
    test_client *const client = &run->client;
    if (!client->is_connected || run->last_replay.length == 0) {
        return;
    }
    const test_reply reply =
        test_request(client, "tools/list", (elicit_text){0}, client->timeout_ms);
    if (reply.kind == TEST_REPLY_ENDED || reply.kind == TEST_REPLY_TIMED_OUT) {
        cli_buffer log = {0};
        test_add_log(&log, client);
        report_late_failure(run, reply.text, cli_buffer_text(&log));
        cli_buffer_free(&log);
    }
}

static bool fails_before_asking(const test_call *call) {
    return call->count == 0 && (call->outcome == TEST_ENDED || call->outcome == TEST_TIMED_OUT);
}

static test_call *connect_and_call(test_run *run, const test_plan *plan) {
    test_client *const client = &run->client;
    const uint32_t modes = TEST_BOTH_MODES & ~plan->withheld_modes;
    if (test_is_stateless(client)) {
        client->modes = modes;
    }
    if (!test_has_stopped(run) && (!client->is_connected || client->modes != modes ||
                                   (run->restarts && run->last_replay.length > 0))) {
        test_check_alive(run);
        (void)test_connect(client, modes, &run->results);
    }
    if (!test_has_stopped(run)) {
        return test_call_tool(client, &run->tool, plan);
    }
    test_call *const call = cli_allocate(1, sizeof *call);
    call->outcome = TEST_NOT_MADE;
    return call;
}

test_call *test_run_call(test_run *run, const test_plan *plan) {
    const bool follows_another = run->client.is_connected && run->last_replay.length > 0;
    test_call *call = connect_and_call(run, plan);
    /* If a new server gets further, it was the last call that broke the old one. */
    if (follows_another && fails_before_asking(call)) {
        test_call *const first = call;
        call = connect_and_call(run, plan);
        if (!fails_before_asking(call)) {
            report_late_failure(run, cli_buffer_text(&first->reply), cli_buffer_text(&first->log));
        }
        test_call_free(first);
    }
    if (call->outcome == TEST_NOT_MADE) {
        cli_results_trouble(&run->results, "%s", test_why_interrupted(&run->client));
        return call;
    }
    write_replay(&run->last_replay, run, plan, call);
    if ((call->outcome == TEST_ENDED || call->outcome == TEST_TIMED_OUT) && call->count > 0 &&
        run->first_failure.replay.length == 0) {
        describe_failure(&run->first_failure, run, cli_buffer_text(&call->reply),
                         cli_buffer_text(&call->log));
    }
    cli_results_add_replay(&run->results, cli_buffer_text(&run->last_replay));
    return call;
}

void test_never_asked(test_run *run, const test_call *call) {
    test_reply reply = {TEST_REPLY_RESULT, cli_buffer_text(&call->reply)};
    if (call->outcome == TEST_ENDED || call->outcome == TEST_TIMED_OUT) {
        reply.kind = call->outcome == TEST_ENDED ? TEST_REPLY_ENDED : TEST_REPLY_TIMED_OUT;
    }
    if (call->outcome != TEST_NOT_MADE) {
        test_trouble(&run->client,
                     call->outcome == TEST_FAILURE
                         ? "the tool failed before it asked for input; check --args"
                         : "the tool did not ask for input",
                     reply, &run->results);
    }
}

static void report_near_id(test_run *run) {
    run->messages = CLI_CASE_FAILED;
    cli_results_add(
        &run->results,
        &(verdict_finding){
            .code = ELICIT_CODE_BAD_MESSAGE,
            .check = test_checks[TEST_CHECK_MESSAGES].name,
            .severity = ELICIT_SEVERITY_ERROR,
            .parts = {[FINDING_POINTER] = elicit_string("/id"),
                      [FINDING_CAUSE] = elicit_string(
                          "a reply's id only resembles that of its call, as \"2\" does 2"),
                      [FINDING_HINT] = elicit_string("send the id back as it came"),
                      [FINDING_REPLAY] = cli_buffer_text(&run->last_replay)}});
}

int test_run_finish(test_run *run) {
    cli_results *const results = &run->results;
    if (!test_has_stopped(run)) {
        test_check_alive(run);
    }
    if (run->first_failure.replay.length > 0) {
        report_first_failure(run);
    }
    if (run->client.has_had_near_id) {
        report_near_id(run);
    }
    const int interruption = run->client.link->signal;
    if (interruption != 0 || run->client.link->trouble.length > 0) {
        cli_results_trouble(results, "%s", test_why_interrupted(&run->client));
    }
    if (results->cases == 0) {
        cli_results_trouble(results, "--only and --skip leave no case for this tool");
    } else {
        cli_results_count(results, test_checks[TEST_CHECK_MESSAGES].name, run->messages);
    }
    if (run->responses > 0 && run->judged_responses == 0 &&
        cli_results_status(results) == CLI_EXIT_OK) {
        cli_results_trouble(results, "no response could be judged");
    }
    test_client_free(&run->client);
    return interruption;
}

void test_run_free(test_run *run) {
    for (test_form *form = run->forms; form < run->forms + run->form_count; form++) {
        test_call_free(form->owns_baseline ? form->baseline : NULL);
        free(form->keeps_baseline);
        cli_buffer_free(&form->declined);
        cli_buffer_free(&form->cancelled);
    }
    cli_tally_close(&run->tally, on_findings, run);
    cli_results_free(&run->results);
    cli_buffer_free(&run->base);
    free_failure(&run->first_failure);
    cli_buffer_free(&run->command);
    cli_buffer_free(&run->server);
    cli_buffer_free(&run->last_replay);
    cli_buffer_free(&run->tool.arguments);
}
