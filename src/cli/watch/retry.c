#include "retry.h"

/* The rounds that one retry could follow. */
typedef struct search {
    const watch_list *rounds;
    const elicit_outline *call;
    elicit_text state;
    bool closed; /* Look among the closed rounds, and not the others */
} search;

/* A round has no method if the call that it replied to was not seen. */
static bool is_for_call(const watch_pending *round, const elicit_outline *call) {
    return round->method.ptr == NULL ||
           (watch_same(round->method, call->method) && watch_same(round->target, call->target));
}

static watch_pending *candidate_from(const search *among, watch_pending *round) {
    while (round != NULL &&
           !((round->stage == WATCH_CLOSED) == among->closed && is_for_call(round, among->call) &&
             (round->is_unreadable || watch_same(round->state, among->state)))) {
        round = round->older;
    }
    return round;
}

static watch_pending *first_candidate(const search *among) {
    return candidate_from(among, among->rounds->newest);
}

static size_t misfit(const watch_checker *checker) {
    const elicit_report *const report = &checker->report;
    return report->errors * CLI_MAX_DIAGNOSTICS + report->total;
}

/* Leaves the findings for that round in the checker. */
static watch_pending *best_fit(watch_checker *checker, const search *among, elicit_text line) {
    watch_pending *best = NULL;
    size_t least = SIZE_MAX;
    for (watch_pending *round = first_candidate(among); round != NULL;
         round = candidate_from(among, round->older)) {
        watch_check_retry(checker, round, line);
        if (misfit(checker) == 0) {
            return round;
        }
        if (misfit(checker) < least) {
            least = misfit(checker);
            best = round;
        }
    }
    if (best != NULL) {
        watch_check_retry(checker, best, line);
    }
    return best;
}

/* The best fit may not be the round that the client meant. So like rounds stay candidates until
 * there has been a retry for each, and then close together. */
static void count_retry(const search *among) {
    size_t open = 0;
    for (watch_pending *round = first_candidate(among); round != NULL;
         round = candidate_from(among, round->older)) {
        if (round->stage == WATCH_OPEN && open++ == 0) {
            round->stage = WATCH_ANSWERED;
        }
    }
    for (watch_pending *round = first_candidate(among); round != NULL && open <= 1;
         round = candidate_from(among, round->older)) {
        round->stage = WATCH_CLOSED;
    }
}

/* No round issued this state. It is held against the latest that waits for this call, or else
 * against a round that asks for nothing and has another state. */
static void report_stray(watch_checker *checker, const search *among, const cli_document *line) {
    const watch_pending other = {
        .terms = {.client = {.revision = ELICIT_REVISION_2026_07_28}, .is_known = true},
        .message.text = elicit_string(
            among->state.len != 0 ? "{\"resultType\":\"input_required\",\"requestState\":\"\"}"
                                  : "{\"resultType\":\"input_required\",\"requestState\":\"-\"}")};
    const watch_pending *round = among->rounds->newest;
    while (round != NULL && (round->stage == WATCH_CLOSED || !is_for_call(round, among->call))) {
        round = round->older;
    }
    if (round != NULL || among->state.ptr != NULL) {
        watch_check_retry(checker, round != NULL ? round : &other, line->text);
        watch_report(checker, line, round);
    }
}

void watch_follow_retry(watch_checker *checker, watch_list *rounds, const elicit_outline *call,
                        const cli_document *line) {
    const elicit_text state = watch_check_lone_retry(checker, line->text);
    if (checker->status != ELICIT_OK) {
        watch_report(checker, line, NULL);
        return;
    }
    cli_buffer kept = {0};
    cli_buffer_add(&kept, state);
    search among = {rounds, call, state.ptr != NULL ? cli_buffer_text(&kept) : state, false};
    among.closed = first_candidate(&among) == NULL;
    const watch_pending *const best = best_fit(checker, &among, line->text);
    if (best != NULL) {
        watch_report(checker, line, best);
        count_retry(&among);
    } else if (rounds->forgotten == 0) {
        report_stray(checker, &among, line);
    }
    cli_buffer_free(&kept);
}
