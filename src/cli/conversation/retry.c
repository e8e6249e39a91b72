#include "retry.h"

/* The rounds that one retry could follow. */
typedef struct round_search {
    const cli_queue *rounds;
    const elicit_outline *call;
    elicit_text state;
    bool closed; /* Look among the closed rounds, and not the others */
} round_search;

/* A round has no method if the call that it replied to was not seen. */
static bool is_for_call(const cli_pending *round, const elicit_outline *call) {
    return round->method.ptr == NULL || (cli_same_text(round->method, call->method) &&
                                         cli_same_text(round->target, call->target));
}

static cli_pending *next_candidate(const round_search *search, cli_pending *round) {
    while (round != NULL &&
           !((round->stage == CLI_CLOSED) == search->closed && is_for_call(round, search->call) &&
             (round->is_unreadable || cli_same_text(round->state, search->state)))) {
        round = round->older;
    }
    return round;
}

static cli_pending *first_candidate(const round_search *search) {
    return next_candidate(search, search->rounds->newest);
}

static size_t penalty(const cli_checker *checker) {
    const elicit_report *const report = &checker->report;
    return report->errors * CLI_MAX_DIAGNOSTICS + report->total;
}

/* The round against which the retry has the fewest findings, which are left in the checker. */
static cli_pending *best_fit(cli_checker *checker, const round_search *search, elicit_text line) {
    cli_pending *best = NULL;
    size_t least = SIZE_MAX;
    for (cli_pending *round = first_candidate(search); round != NULL;
         round = next_candidate(search, round->older)) {
        cli_check_retry(checker, round, line);
        if (penalty(checker) == 0) {
            return round;
        }
        if (penalty(checker) < least) {
            least = penalty(checker);
            best = round;
        }
    }
    if (best != NULL) {
        cli_check_retry(checker, best, line);
    }
    return best;
}

/* The best fit may not be the round that the client meant. So equal rounds stay candidates until
 * there has been a retry for each, and then close together. */
static void count_retry(const round_search *search) {
    size_t open = 0;
    for (cli_pending *round = first_candidate(search); round != NULL;
         round = next_candidate(search, round->older)) {
        if (round->stage == CLI_OPEN && open++ == 0) {
            round->stage = CLI_ANSWERED;
        }
    }
    for (cli_pending *round = first_candidate(search); round != NULL && open <= 1;
         round = next_candidate(search, round->older)) {
        round->stage = CLI_CLOSED;
    }
}

/* No round issued this state. The retry is checked against the latest round that waits for this
 * call; if there is none, the retry must have no state. */
static void report_unknown_state(cli_checker *checker, const round_search *search,
                                 const cli_document *line) {
    const cli_pending *round = search->rounds->newest;
    while (round != NULL && (round->stage == CLI_CLOSED || !is_for_call(round, search->call))) {
        round = round->older;
    }
    if (round != NULL) {
        cli_check_retry(checker, round, line->text);
    } else {
        cli_check_no_state(checker, line->text);
    }
    cli_report_findings(checker, line, round);
}

void cli_follow_retry(cli_checker *checker, cli_queue *rounds, const elicit_outline *call,
                      const cli_document *line) {
    const elicit_text state = cli_check_lone_retry(checker, line->text);
    if (checker->status != ELICIT_OK) {
        cli_report_findings(checker, line, NULL);
        return;
    }
    cli_buffer kept = {0};
    cli_buffer_add(&kept, state);
    round_search search = {rounds, call, state.ptr != NULL ? cli_buffer_text(&kept) : state, false};
    search.closed = first_candidate(&search) == NULL;
    const cli_pending *const best = best_fit(checker, &search, line->text);
    if (best != NULL) {
        cli_report_findings(checker, line, best);
        count_retry(&search);
    } else if (rounds->forgotten == 0) {
        report_unknown_state(checker, &search, line);
    }
    cli_buffer_free(&kept);
}
