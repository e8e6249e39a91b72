/* Names the cause when a tool cannot be tested at all. Each function that returns a bool tries one
 * cause, and stops the run if that is the one. */
#include "run.h"

enum {
    MOST_SHOWN_BYTES = 400,
    LEAST_WAIT_MS = 1000 /* A server that takes so long has probably waited for an answer */
};

/* Stops the run with the cause, what became of the call, and the advice. */
static bool stop(test_run *run, const test_call *call, const char *cause, const char *advice) {
    heap_arena heap = {0};
    const elicit_text reply = call->outcome == TEST_CRASHED ? cli_buffer_text(&call->reply)
                                                            : test_reply_text(&heap, call);
    const elicit_text shown = cli_text_start(reply, MOST_SHOWN_BYTES);
    const char *const lead = call->outcome == TEST_CRASHED ? "the server " : "the reply was: ";
    test_results_trouble(run->results, "%s%s; %s (%s%.*s%s)", cause, run->before_failure.bytes,
                         advice, shown.len > 0 ? lead : "the call did not end in time",
                         (int)shown.len, shown.len > 0 ? shown.ptr : "",
                         shown.len < reply.len ? "..." : "");
    heap_arena_free(&heap);
    test_show_log(&run->client);
    return true;
}

static bool reply_has(const test_call *call, const char *words) {
    return call->reply.length > 0 && strstr(call->reply.bytes, words) != NULL;
}

static bool is_request_wrapped(test_run *run, const test_call *call) {
    if (reply_has(call, "input_required") &&
        (reply_has(call, "inputRequests") || reply_has(call, "input_requests"))) {
        return stop(run, call,
                    "the tool's input_required result is wrapped in an ordinary result, so no "
                    "client shows its form",
                    "return it as the result itself, and not as content");
    }
    return (reply_has(call, "-32042") || reply_has(call, "URL elicitation")) &&
           stop(run, call,
                "the error -32042, which asks for a URL elicitation, is wrapped in an ordinary "
                "result, so no client shows its URL",
                "let it reach the client as a JSON-RPC error");
}

static bool is_capability_refused(test_run *run, const test_call *call) {
    heap_arena heap = {0};
    const int64_t code =
        cli_json_integer(cli_json_member(&heap, cli_buffer_text(&call->reply), "code"));
    heap_arena_free(&heap);
    return code == CLI_RPC_MISSING_CAPABILITY &&
           stop(run, call,
                "the server refuses the client's capabilities, which have every mode of "
                "elicitation, sampling and roots",
                "check what the tool requires");
}

static bool lacks_arguments(test_run *run, const test_call *call) {
    cli_buffer names = {0};
    cli_buffer cause = {0};
    test_add_missing_arguments(&names, run);
    const bool lacks = names.length > 0 && call->outcome == TEST_FAILURE;
    if (lacks) {
        cli_buffer_printf(&cause, "the %s requires a value for %s", run->results->kind,
                          names.bytes);
        (void)stop(run, call, cause.bytes, "give that with --args");
    }
    cli_buffer_free(&names);
    cli_buffer_free(&cause);
    return lacks;
}

/* ---- HTTP, where the server's request and the answer travel apart from the call ---- */

static bool has_session_revision(const test_run *run) {
    return run->client.link->is_http && !test_is_stateless(&run->client);
}

static bool has_waited(const test_call *call) {
    return call->outcome == TEST_TIMED_OUT || call->ended_ms >= LEAST_WAIT_MS;
}

static bool stop_for_no_session(test_run *run, const test_call *call) {
    return stop(run, call,
                "the server gives no session, so it cannot tell which client can be asked, or "
                "which call an answer belongs to",
                "turn its stateless mode off, or serve revision 2026-07-28");
}

static const char buffer_advice[] =
    "flush each event, and turn off buffering and compression in any proxy";

static bool is_request_lost(test_run *run, const test_call *call) {
    const cli_link *const link = run->client.link;
    if (!has_session_revision(run)) {
        return false;
    }
    if (link->replies_in_json && (has_waited(call) || reply_has(call, "back-channel"))) {
        return stop(run, call,
                    "the server replies in JSON mode, which has no event stream on which its "
                    "question could come",
                    "turn JSON responses off, or serve revision 2026-07-28");
    }
    if (!link->has_session && (has_waited(call) || reply_has(call, "licitation"))) {
        return stop_for_no_session(run, call);
    }
    return call->outcome == TEST_TIMED_OUT && stop(run, call,
                                                   "no event came on the call's stream, so the "
                                                   "tool hangs, or a buffer holds the stream back",
                                                   buffer_advice);
}

void test_explain_lost_answer(test_run *run, const test_call *call) {
    const bool has_waited_out =
        call->outcome == TEST_TIMED_OUT || call->ended_ms >= run->client.timeout_ms / 2;
    if (!has_session_revision(run) || (call->has_acted && test_has_evidence(run->settings))) {
        return;
    }
    if (call->is_holding && call->asked_ms >= LEAST_WAIT_MS) {
        (void)stop(run, call,
                   "the call's event stream is held back in a buffer, so its question came only "
                   "when the call had ended",
                   buffer_advice);
    } else if (!run->client.link->has_session &&
               ((has_waited_out && !call->has_acted) || call->was_refused)) {
        (void)stop_for_no_session(run, call);
    } else if (call->was_refused) {
        (void)stop(run, call, "the server refuses the POST that has a valid answer",
                   "send all of a session's requests to the same process");
    }
    if (test_has_stopped(run)) {
        run->first_failure.replay.length = 0; /* The cause has been named, and is no hang. */
    }
}

/* ---- A tool that does not ask ---- */

/* Makes one call in a run of its own, and cancels whatever it asks. */
static bool asks_under(const test_run *run, elicit_revision revision) {
    test_results results = {
        .kind = run->results->kind, .allowed = run->settings->allowed, .is_quiet = true};
    test_run other = {.server = run->server, .settings = run->settings, .results = &results};
    test_call *const call =
        test_run_start(&other, revision, true) ? test_run_call(&other, &test_plan_to_cancel) : NULL;
    const bool asks = call != NULL && (call->count > 0 || call->outcome == TEST_AWAITS_URL);
    test_call_free(call);
    test_run_free(&other);
    test_results_free(&results);
    return asks;
}

/* A tool that has acted without asking is not called again. */
static bool needs_other_revision(test_run *run, const test_call *call) {
    cli_buffer *const log = &run->client.link->log;
    const bool has_acted = call->has_acted && test_has_evidence(run->settings);
    cli_buffer own_log = {0};
    elicit_revision found = ELICIT_REVISION_DEFAULT;
    cli_buffer_add(&own_log, cli_buffer_text(log));
    for (size_t age = 0; !has_acted && found == ELICIT_REVISION_DEFAULT &&
                         cli_revision_by_age(age) != ELICIT_REVISION_DEFAULT;
         age++) {
        const elicit_revision revision = cli_revision_by_age(age);
        found = revision != run->client.revision && asks_under(run, revision) ? revision : found;
    }
    cli_buffer_set(log, cli_buffer_text(&own_log));
    cli_buffer_free(&own_log);
    if (found == ELICIT_REVISION_DEFAULT) {
        return false;
    }
    if (has_session_revision(run) && !run->client.link->has_session) {
        return stop_for_no_session(run, call);
    }
    char cause[128];
    char advice[128];
    (void)snprintf(cause, sizeof cause, "the %s asks for input under revision %s, but not under %s",
                   run->results->kind, elicit_revision_name(found),
                   elicit_revision_name(run->client.revision));
    (void)snprintf(advice, sizeof advice,
                   "clients of that revision cannot use it; to test it, give --revision %s",
                   elicit_revision_name(found));
    return stop(run, call, cause, advice);
}

void test_explain_no_question(test_run *run, const test_call *call) {
    if (test_has_stopped(run) || is_request_wrapped(run, call) ||
        is_capability_refused(run, call) || lacks_arguments(run, call) ||
        is_request_lost(run, call) || needs_other_revision(run, call)) {
        return;
    }
    if (call->outcome == TEST_RESULT) {
        (void)stop(
            run, call, "the tool did not ask for input",
            "if it asks only for some arguments or once data exists, give --args or --before");
    } else if (call->outcome == TEST_FAILURE || call->outcome == TEST_CRASHED) {
        (void)stop(run, call, "the tool failed before it asked for input",
                   "check --args, or give --before if it needs data");
    } else {
        (void)stop(run, call, "the tool did not ask for input", "see --timeout");
    }
}
