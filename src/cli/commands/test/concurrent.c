/* Two calls at once. Both responses are held until both questions are open. The accept then goes
 * first, so a server that gives it to the wrong call acts for a person who has not agreed. */
#include "case.h"

enum {
    LEAST_PATIENCE_MS = 500
};

typedef struct call_pair {
    test_run *run;
    test_call *accepted;
    test_call *declined;
    int64_t patience_ms; /* For a server that may be waiting for the other call */
} call_pair;

static bool is_over(const test_call *call) {
    return call->is_over;
}

static bool is_waiting(const test_call *call) {
    return call->is_over || call->is_holding;
}

static bool has_begun(const test_call *call) {
    return call->is_over || call->count > 0 || test_is_task(call);
}

static bool wait_until(bool (*holds)(const test_call *), const call_pair *pair,
                       const test_call *call, int64_t deadline) {
    while (!holds(call) && cli_now_ms() < deadline) {
        test_caller_step(&pair->run->caller, deadline);
    }
    return holds(call);
}

static bool wait_briefly(bool (*holds)(const test_call *), const call_pair *pair,
                         const test_call *call) {
    return wait_until(holds, pair, call, cli_now_ms() + pair->patience_ms);
}

static void finish(const call_pair *pair, test_call *call, bool may_probe) {
    test_call_release(&pair->run->caller, call);
    test_call_finish(&pair->run->caller, call);
    test_observe(pair->run, call, may_probe);
}

/* The probe can tell the two calls apart only if the accepted one ends first. */
static void end_side_by_side(const call_pair *pair) {
    test_caller *const caller = &pair->run->caller;
    test_call_release(caller, pair->accepted);
    const bool ends_first = wait_briefly(is_over, pair, pair->accepted);
    if (ends_first) {
        finish(pair, pair->accepted, true);
    }
    caller->asked = pair->declined;
    finish(pair, pair->declined, ends_first && !pair->declined->is_over);
    if (pair->declined->has_acted && test_has_evidence(pair->run->settings)) {
        test_call_abandon(caller, pair->accepted);
    } else {
        test_call_finish(caller, pair->accepted);
    }
}

/* The accepted call came first, and the server has not got to the other's question. */
static void end_in_turn(const call_pair *pair) {
    test_call_release(&pair->run->caller, pair->accepted);
    test_call_finish(&pair->run->caller, pair->accepted);
    if (wait_briefly(has_begun, pair, pair->declined)) {
        finish(pair, pair->declined, false);
    }
}

bool test_try_beside_accept(test_run *run, test_case *next, bool is_accept_first) {
    const test_plan accept = {.baseline = next->form->baseline,
                              .position = next->form->position,
                              .hold_ms = TEST_UNTIL_RELEASED};
    test_plan decline = accept;
    decline.response = cli_buffer_text(&next->response);
    call_pair pair = {.run = run};
    test_call *const first = test_run_begin_call(run, is_accept_first ? &accept : &decline);
    (void)wait_until(is_waiting, &pair, first, INT64_MAX);
    if (first->is_over) {
        test_call_finish(&run->caller, first);
        next->call = first;
        test_run_end_call(run, &decline, first);
        test_judge(run, next);
        next->verdict.doubt = next->verdict.code == 0 ? TEST_DOUBT_NOT_ASKED : TEST_NO_DOUBT;
        return false;
    }
    test_call *const second = test_call_begin(&run->caller, first->target, run->asks_for_task,
                                              is_accept_first ? &decline : &accept);
    pair = (call_pair){run, is_accept_first ? first : second, is_accept_first ? second : first,
                       LEAST_PATIENCE_MS + 4 * (cli_now_ms() - first->progress.began_at)};
    (void)wait_briefly(is_waiting, &pair, second);
    second->plan.hold_ms = 0;
    const bool are_both_open =
        first->is_holding && second->is_holding && !first->is_over && !second->is_over;
    if (are_both_open) {
        end_side_by_side(&pair);
    } else if (is_accept_first) {
        end_in_turn(&pair);
    }
    test_call_abandon(&run->caller, pair.declined);
    test_call_abandon(&run->caller, pair.accepted);

    const bool blames_accepted = test_has_broken_server(pair.accepted) && !pair.declined->has_acted;
    next->call = blames_accepted ? pair.accepted : pair.declined;
    test_call_free(blames_accepted ? pair.declined : pair.accepted);
    test_run_end_call(run, &decline, next->call);
    test_judge(run, next);
    if (next->call->outcome == TEST_NOT_MADE) {
        next->verdict.doubt = TEST_DOUBT_SECOND_CALL_LOST;
    }
    return are_both_open;
}
