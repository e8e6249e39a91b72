/* Finds the input_required result, or round, that a retry follows. No id links the two.
 *
 * A round's key has these parts, and a retry can give all but the last:
 *
 *     method, target | state | least key of the requests | hash of the arguments | the forms
 *
 * The candidates for a retry are the rounds that share the most parts with it. Rounds that share
 * all parts take the same retries, so they are one entry that awaits several. */
#include "state.h"

#include <string.h>

typedef enum key_part {
    PART_CALL,
    PART_STATE,
    PART_LEAST_KEY,
    PART_ARGUMENTS,
    PART_COUNT
} key_part;

typedef struct round_key {
    cli_buffer bytes;
    size_t ends[PART_COUNT];
} round_key;

typedef struct best_fit {
    cli_pending *round;
    elicit_status status;
    size_t ties; /* The candidates that fit as well, itself included */
} best_fit;

static bool comes_before(elicit_text a, elicit_text b) {
    return a.len != b.len ? a.len < b.len : memcmp(a.ptr, b.ptr, a.len) < 0;
}

static elicit_text least_name(cli_followed *message, elicit_text object) {
    elicit_json_reader *const reader = cli_rpc_object(message->rpc, object);
    elicit_json_value member;
    elicit_text least = {0};
    while (elicit_json_next(&member, reader)) {
        if (least.ptr == NULL || comes_before(member.name, least)) {
            least = member.name;
        }
    }
    return least;
}

/* `entries` are the requests of a round, or the responses of a retry. */
static round_key key_of(cli_followed *message, const cli_pending *call, elicit_text entries) {
    round_key key = {0};
    cli_key_add(&key.bytes, call->method);
    cli_key_add(&key.bytes, call->target);
    key.ends[PART_CALL] = key.bytes.length;
    cli_key_add(&key.bytes, message->rpc->payload.request_state.string);
    key.ends[PART_STATE] = key.bytes.length;
    cli_key_add(&key.bytes, least_name(message, entries));
    key.ends[PART_LEAST_KEY] = key.bytes.length;
    cli_key_add_number(&key.bytes, call->arguments_hash);
    key.ends[PART_ARGUMENTS] = key.bytes.length;
    return key;
}

static void add_forms(cli_buffer *key, cli_followed *reply, const elicit_inputs *inputs) {
    cli_key_add_number(key, inputs != NULL);
    for (size_t i = 0; inputs != NULL && i < inputs->count; i++) {
        const elicit_request *const request = inputs->requests[i];
        cli_key_add(key, request->key);
        cli_key_add_number(key, request->kind);
        cli_key_add(key, cli_rpc_member(reply->rpc, request->params, "requestedSchema").json);
    }
}

void cli_open_round(cli_followed *reply, const cli_pending *call, cli_compiled *compiled) {
    round_key key = key_of(reply, call, reply->rpc->payload.input_requests.json);
    add_forms(&key.bytes, reply, compiled->inputs);
    /* A client is right not to retry a round that has an error, or a call that it cancelled. */
    const bool needs_retry = compiled->is_valid && !call->is_cancelled;
    cli_key_add_number(&key.bytes, needs_retry);
    cli_pending *const equal = cli_recall(reply, CLI_OPEN_ROUNDS, cli_buffer_text(&key.bytes));
    if (equal != NULL) {
        equal->awaited++;
        equal->is_retry |= call->is_retry;
        equal->id_key = (elicit_text){0};
    } else {
        const cli_pending round = {.origin = reply->origin,
                                   .compiled = compiled,
                                   .awaited = 1,
                                   .unanswered = needs_retry ? CLI_CAUSE_NO_RETRY : CLI_CAUSE_NONE,
                                   .id_key = call->id_key,
                                   .is_retry = call->is_retry,
                                   .arguments_hash = call->arguments_hash};
        cli_remember(reply, CLI_OPEN_ROUNDS, cli_buffer_text(&key.bytes), &round);
    }
    cli_buffer_free(&key.bytes);
}

static cli_range rounds_sharing(const cli_queue *rounds, const round_key *key, key_part last) {
    return cli_table_range(&rounds->table, (elicit_text){key->bytes.bytes, key->ends[last]});
}

/* Returns the rounds that share the most parts with a retry, and at least its state. */
static cli_range candidates_in(const cli_queue *rounds, const round_key *key) {
    cli_range candidates = {0};
    for (key_part last = PART_ARGUMENTS; last >= PART_STATE && candidates.count == 0; last--) {
        candidates = rounds_sharing(rounds, key, last);
    }
    return candidates;
}

static size_t count_tried(cli_range candidates) {
    return candidates.count < CLI_MOST_CANDIDATES ? candidates.count : CLI_MOST_CANDIDATES;
}

/* The round against which the retry has the fewest findings, which are left in the report. */
static best_fit find_best_fit(cli_followed *retry, cli_range candidates) {
    best_fit best = {candidates.entries[0], ELICIT_OK, 0};
    uint64_t least = UINT64_MAX;
    const size_t count = count_tried(candidates);
    for (size_t i = 0; i < count; i++) {
        cli_pending *const round = candidates.entries[i];
        const elicit_status status = cli_check_retry(retry, round->compiled);
        const uint64_t penalty =
            ((uint64_t)retry->reporter->report.errors << 32) + retry->reporter->report.total;
        if (penalty < least) {
            least = penalty;
            best = (best_fit){round, status, 1};
        } else if (penalty == least) {
            best.ties++;
            best.round = best.round->awaited > 0 ? best.round : round;
        }
    }
    if (best.round != candidates.entries[count - 1]) {
        best.status = cli_check_retry(retry, best.round->compiled);
    }
    return best;
}

static void report_retry(cli_followed *retry, const best_fit *best) {
    cli_report_diagnostics(retry, best->status, best->round->compiled->text);
    retry->is_envelope_checked |= best->round->compiled->inputs != NULL;
    if (best->ties == 1 && cli_repeats_id(best->round, retry)) {
        cli_report(retry, CLI_CAUSE_ID_OF_FIRST_CALL);
    }
}

/* An elicitation that has no response stays open. */
static void count_outcomes(cli_followed *retry, const cli_pending *round) {
    const elicit_inputs *const inputs = round->compiled->inputs;
    cli_table keys = {0};
    for (size_t i = 0; inputs != NULL && i < inputs->count && i < CLI_MOST_PENDING; i++) {
        if (cli_is_elicitation(inputs->requests[i])) {
            (void)cli_table_add(&keys, inputs->requests[i]->key, sizeof(cli_entry));
        }
    }
    elicit_json_reader *const responses =
        cli_rpc_object(retry->rpc, retry->rpc->payload.input_responses.json);
    for (elicit_json_value response; elicit_json_next(&response, responses);) {
        if (cli_table_find(&keys, response.name) != NULL) {
            const elicit_text action = cli_rpc_member(retry->rpc, response.json, "action").string;
            retry->conversation->setup.tally->outcomes[cli_outcome_of(action)]++;
        }
    }
    cli_table_free(&keys);
}

static void close_round(const cli_followed *retry, cli_pending *round) {
    round->id_key = (elicit_text){0};
    cli_remember(retry, CLI_CLOSED_ROUNDS, round->entry.key, round);
    cli_forget(retry, CLI_OPEN_ROUNDS, round);
}

/* A retry that fits several rounds may be counted for the wrong one. So that round stays a
 * candidate until all of them have had a retry, and a second retry that fits it is counted for
 * another. */
static void count_retry(const cli_followed *retry, cli_range candidates, const best_fit *best) {
    cli_pending *answered[CLI_MOST_CANDIDATES];
    size_t count = 0;
    bool is_counted = best->round->awaited > 0;
    const bool is_certain =
        is_counted && (best->ties == 1 || candidates.count > CLI_MOST_CANDIDATES);
    best->round->awaited -= is_counted;
    for (size_t i = 0; i < count_tried(candidates); i++) {
        cli_pending *const round = candidates.entries[i];
        if (!is_counted && round->awaited > 0) {
            round->awaited--;
            is_counted = true;
        }
        if (round->awaited == 0) {
            answered[count++] = round;
        }
    }
    const bool are_all_answered = count == count_tried(candidates);
    for (size_t i = 0; i < count; i++) {
        if (are_all_answered || (is_certain && answered[i] == best->round)) {
            close_round(retry, answered[i]);
        }
    }
}

/* Returns an open round of the same call with the same arguments, whatever its state. With
 * `is_later`, the round must be one that a retry got. */
static cli_range round_of_same_call(const cli_followed *retry, const round_key *key,
                                    const cli_pending *call, bool is_later) {
    const cli_range rounds = rounds_sharing(cli_queue_of(retry, CLI_OPEN_ROUNDS), key, PART_CALL);
    for (size_t i = 0; i < count_tried(rounds); i++) {
        const cli_pending *const round = rounds.entries[i];
        if (round->awaited > 0 && round->arguments_hash == call->arguments_hash &&
            (round->is_retry || !is_later)) {
            return (cli_range){&rounds.entries[i], 1};
        }
    }
    return (cli_range){0};
}

static bool is_state_of_other_call(const cli_followed *retry, elicit_text state) {
    CLI_EACH_RECENT (round, retry, CLI_OPEN_ROUNDS) {
        if (state.ptr != NULL && round->compiled->inputs != NULL &&
            cli_same_text(round->compiled->inputs->state, state)) {
            return true;
        }
    }
    return false;
}

/* State outlives a server, so a retry may follow a round from before this conversation. */
static void follow_lone_retry(cli_followed *retry) {
    const elicit_text state = retry->rpc->payload.request_state.string;
    const elicit_status status =
        cli_check_state(retry, is_state_of_other_call(retry, state) ? (elicit_text){0} : state);
    cli_report_diagnostics(retry, status, retry->rpc->text);
    retry->is_envelope_checked = true;
    if (status == ELICIT_OK) {
        cli_report(retry, CLI_CAUSE_UNSEEN_ROUND);
    }
}

static bool has_arguments(cli_range rounds, const cli_pending *call) {
    for (size_t i = 0; i < count_tried(rounds); i++) {
        if (((const cli_pending *)rounds.entries[i])->arguments_hash == call->arguments_hash) {
            return true;
        }
    }
    return false;
}

/* Returns the rounds that a retry may follow, and whether those have had their retry already. A
 * retry with the state of such a round is either sent a second time, or meant for a later round. */
static cli_range find_candidates(cli_followed *retry, const cli_pending *call, bool *is_repeated) {
    round_key key = key_of(retry, call, retry->rpc->payload.input_responses.json);
    cli_range candidates = candidates_in(cli_queue_of(retry, CLI_OPEN_ROUNDS), &key);
    if (!has_arguments(candidates, call)) {
        const cli_range closed = candidates_in(cli_queue_of(retry, CLI_CLOSED_ROUNDS), &key);
        const cli_range own = round_of_same_call(retry, &key, call, has_arguments(closed, call));
        *is_repeated = own.count == 0 && (candidates.count == 0 || has_arguments(closed, call));
        if (own.count > 0 || *is_repeated) {
            candidates = *is_repeated ? closed : own;
        }
    }
    cli_buffer_free(&key.bytes);
    return candidates;
}

/* A retry with no state that repeats an earlier answer may be a new call that was filled in. */
static bool changes_arguments(const cli_followed *retry, const cli_pending *call,
                              cli_range candidates, bool is_repeated) {
    return !has_arguments(candidates, call) && candidates.count <= CLI_MOST_CANDIDATES &&
           !cli_queue_of(retry, CLI_OPEN_ROUNDS)->is_incomplete &&
           (!is_repeated || cli_is_present(&retry->rpc->payload.request_state));
}

void cli_follow_retry(cli_followed *retry, const cli_pending *call) {
    bool is_repeated = false;
    const cli_range candidates = find_candidates(retry, call, &is_repeated);
    cli_unmask_entries(retry->rpc, retry->rpc->payload.input_responses.json);
    if (candidates.count == 0) {
        follow_lone_retry(retry);
        return;
    }
    if (changes_arguments(retry, call, candidates, is_repeated)) {
        cli_report(retry, CLI_CAUSE_OTHER_ARGUMENTS);
    }
    const best_fit best = find_best_fit(retry, candidates);
    if (best.status != ELICIT_OK && candidates.count > CLI_MOST_CANDIDATES) {
        cli_report(retry, CLI_CAUSE_TOO_MANY_ROUNDS);
    } else {
        report_retry(retry, &best);
    }
    if (!is_repeated) {
        count_outcomes(retry, best.round);
        count_retry(retry, candidates, &best);
    }
}
