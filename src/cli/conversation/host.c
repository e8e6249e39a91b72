/* Judges the client of `mcp-elicit serve`. Some of that server's requests are wrong on purpose, and
 * those come one at a time. A request's id or key ends in its index.
 *
 *     The request                           The host
 *     is valid                              must answer, and its answer is checked
 *     has a near miss or an unsafe URL      may refuse; if it answers, that is checked
 *     has any other error                   must not accept */
#include "state.h"

#include <stdio.h>

/* Returns the request with this key, or else the message's first, or NULL if it could not be read.
 */
static const elicit_request *request_in(const cli_compiled *compiled, elicit_text key) {
    const elicit_inputs *const inputs = compiled->inputs;
    if (inputs == NULL || inputs->count == 0) {
        return compiled->request;
    }
    size_t i = (inputs->count < CLI_MOST_CANDIDATES ? inputs->count : CLI_MOST_CANDIDATES) - 1;
    while (i > 0 && !cli_same_text(inputs->requests[i]->key, key)) {
        i--;
    }
    return inputs->requests[i];
}

static bool is_valid_form(const cli_compiled *compiled, elicit_text key) {
    const elicit_request *const request = request_in(compiled, key);
    return compiled->is_valid && request != NULL && request->kind == ELICIT_REQUEST_FORM;
}

static bool must_be_refused(const cli_compiled *compiled) {
    const elicit_code code = compiled->fault.code;
    return code == ELICIT_CODE_CAPABILITY ||
           (code != ELICIT_CODE_NONE && request_in(compiled, (elicit_text){0}) == NULL);
}

static cli_subject subject_of(elicit_text name) {
    cli_subject subject = {.kind = "request", .is_generated = true};
    size_t start = name.len;
    while (start > 0 && name.ptr[start - 1] >= '0' && name.ptr[start - 1] <= '9') {
        start--;
    }
    if (start < name.len) {
        (void)snprintf(subject.name, sizeof subject.name, "%.*s", (int)(name.len - start),
                       name.ptr + start);
    }
    return subject;
}

static void count_request(cli_followed *message, cli_compiled *compiled, elicit_text name) {
    cli_host_counts *const counts = &message->conversation->setup.tally->host;
    compiled->is_valid &= compiled->fault.code != ELICIT_CODE_UNSAFE_URL;
    counts->requests++;
    counts->forms += is_valid_form(compiled, name);
    message->origin.subject = subject_of(name);
}

static void count_response(const cli_followed *message, const cli_compiled *compiled,
                           elicit_text key, elicit_text action, bool is_in_time) {
    cli_host_counts *const counts = &message->conversation->setup.tally->host;
    const bool accepts = cli_is_word(action, "accept");
    counts->responses++;
    counts->accepted_forms += accepts && is_in_time && is_valid_form(compiled, key);
    if (accepts && must_be_refused(compiled)) {
        cli_report_fault(message, CLI_CAUSE_ACCEPTED_FAULT, &compiled->fault, compiled->text);
    }
}

void cli_follow_test_request(cli_followed *request, cli_compiled *compiled) {
    count_request(request, compiled, request->rpc->id.json);
}

void cli_follow_host_response(const cli_followed *response, const cli_compiled *compiled,
                              bool is_in_time) {
    count_response(response, compiled, (elicit_text){0}, response->rpc->payload.action.string,
                   is_in_time);
}

/* ---- Rounds ---- */

/* A round is kept under the key of each of its requests, with its state as the `target`. A host
 * refuses a round by never retrying, so one that it may refuse awaits nothing. */
void cli_open_test_round(cli_followed *reply, const cli_pending *call, cli_compiled *compiled) {
    elicit_json_reader *const requests =
        cli_rpc_object(reply->rpc, reply->rpc->payload.input_requests.json);
    for (elicit_json_value request; elicit_json_next(&request, requests);) {
        count_request(reply, compiled, request.name);
        const cli_pending *const earlier = cli_recall(reply, CLI_OPEN_ROUNDS, request.name);
        const cli_pending round = {.origin = reply->origin,
                                   .compiled = compiled,
                                   .awaited = compiled->is_valid + (earlier ? earlier->awaited : 0),
                                   .unanswered = CLI_CAUSE_NO_HOST_RETRY,
                                   .target = reply->rpc->payload.request_state.string,
                                   .id_key = call->id_key,
                                   .arguments_hash = call->arguments_hash,
                                   .needs_outcome = true};
        cli_remember(reply, CLI_OPEN_ROUNDS, request.name, &round);
    }
}

static elicit_json_reader *responses_of(cli_followed *retry) {
    return cli_rpc_object(retry->rpc, retry->rpc->payload.input_responses.json);
}

/* Returns the round that a response names, and prefers one that still waits, since a host may
 * repeat its responses to an earlier round. If none is named, returns a recent round with the
 * retry's state, or NULL. */
static const cli_pending *round_of_retry(cli_followed *retry, bool *has_response) {
    const cli_pending *named = NULL;
    elicit_json_reader *const responses = responses_of(retry);
    for (elicit_json_value response; elicit_json_next(&response, responses);) {
        const cli_pending *const round = cli_recall(retry, CLI_OPEN_ROUNDS, response.name);
        named = named == NULL || (round != NULL && round->awaited > named->awaited) ? round : named;
    }
    *has_response = named != NULL;
    const elicit_text state = retry->rpc->payload.request_state.string;
    CLI_EACH_RECENT (round, retry, CLI_OPEN_ROUNDS) {
        named = named == NULL && state.ptr != NULL && cli_same_text(round->target, state) ? round
                                                                                          : named;
    }
    return named;
}

static void count_responses(cli_followed *retry, const cli_compiled *compiled) {
    elicit_json_reader *const responses = responses_of(retry);
    for (elicit_json_value response; elicit_json_next(&response, responses);) {
        cli_pending *const round = cli_recall(retry, CLI_OPEN_ROUNDS, response.name);
        if (round != NULL && round->compiled == compiled) {
            const elicit_text action = cli_rpc_member(retry->rpc, response.json, "action").string;
            /* The same index may be open several times. */
            round->needs_outcome |= round->awaited > 0;
            round->awaited -= round->awaited > 0;
            cli_count_outcome(retry, round, cli_outcome_of(action));
            count_response(retry, compiled, response.name, action, true);
        }
    }
}

static void follow_retry(cli_followed *retry, const cli_pending *call) {
    bool has_response = false;
    const cli_pending *const round = round_of_retry(retry, &has_response);
    if (round == NULL) {
        cli_report(retry, CLI_CAUSE_UNSEEN_ROUND);
        return;
    }
    const cli_compiled *const compiled = round->compiled;
    retry->origin.subject = round->origin.subject;
    retry->is_envelope_checked = true;
    /* A host may have the same index open twice, once by its argument and once by its turn. */
    if (round->arguments_hash != call->arguments_hash && round->awaited <= 1) {
        cli_report(retry, CLI_CAUSE_OTHER_ARGUMENTS);
    }
    if (cli_repeats_id(round, retry)) {
        cli_report(retry, CLI_CAUSE_ID_OF_FIRST_CALL);
    }
    count_responses(retry, compiled);
    cli_rpc_unmask(retry->rpc, retry->rpc->payload.input_responses.json);
    const elicit_status status = compiled->inputs != NULL && (has_response || compiled->is_valid)
                                     ? cli_check_retry(retry, compiled)
                                     : cli_check_state(retry, round->target);
    cli_report_diagnostics(retry, status, compiled->text);
}

/* ---- The error -32042, after which a host repeats the call as it was ---- */

static elicit_text key_of_arguments(const cli_pending *call) {
    return (elicit_text){(const char *)&call->arguments_hash, sizeof call->arguments_hash};
}

void cli_follow_test_urls(cli_followed *error, const cli_pending *call,
                          const cli_compiled *compiled) {
    const elicit_request *const request = request_in(compiled, (elicit_text){0});
    if (request != NULL) {
        error->conversation->setup.tally->host.requests++;
        error->origin.subject = subject_of(request->elicitation_id);
        cli_remember(error, CLI_REQUIRED_URLS, key_of_arguments(call),
                     &(cli_pending){.origin = error->origin,
                                    .awaited = 1,
                                    .unanswered = CLI_CAUSE_NO_URL_RETRY,
                                    .target = request->elicitation_id});
    }
}

void cli_follow_host_call(cli_followed *call, const cli_pending *pending) {
    cli_pending *const url = cli_recall(call, CLI_REQUIRED_URLS, key_of_arguments(pending));
    if (pending->is_retry) {
        follow_retry(call, pending);
    } else if (url != NULL && cli_rpc_is_method(call->rpc, "tools/call")) {
        const cli_pending *const issued = cli_recall(call, CLI_ELICITATION_IDS, url->target);
        if (issued != NULL && issued->awaited > 0) {
            call->origin.subject = url->origin.subject;
            cli_report(call, CLI_CAUSE_EARLY_URL_RETRY);
        } else {
            call->conversation->setup.tally->host.responses++;
        }
        cli_forget(call, CLI_REQUIRED_URLS, url);
    }
}
