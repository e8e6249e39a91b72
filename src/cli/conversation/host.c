/* Judges the client of `mcp-elicit serve`. That server sends one request at a time in a message,
 * some of them wrong on purpose, and the request's id or key ends in its index.
 *
 *     The request                           The host
 *     is valid                              must answer, and its answer is checked
 *     has a near miss or an unsafe URL      may refuse; if it answers, that is checked
 *     has any other error                   must not accept */
#include "state.h"

#include <stdio.h>

static const elicit_request *request_in(const cli_compiled *compiled) {
    const elicit_inputs *const inputs = compiled->inputs;
    return inputs != NULL && inputs->count == 1 ? inputs->requests[0] : compiled->request;
}

static bool is_valid_form(const cli_compiled *compiled) {
    const elicit_request *const request = request_in(compiled);
    return compiled->is_valid && request != NULL && request->kind == ELICIT_REQUEST_FORM;
}

static bool must_be_refused(const cli_compiled *compiled) {
    const elicit_code code = compiled->fault.code;
    return code == ELICIT_CODE_CAPABILITY ||
           (code != ELICIT_CODE_NONE && request_in(compiled) == NULL);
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

void cli_count_test_request(cli_followed *message, cli_compiled *compiled, elicit_text name) {
    cli_host_counts *const counts = &message->conversation->setup.tally->host;
    compiled->is_valid &= compiled->fault.code != ELICIT_CODE_UNSAFE_URL;
    counts->requests++;
    counts->forms += is_valid_form(compiled);
    message->origin.subject = subject_of(name);
}

void cli_follow_host_response(const cli_followed *message, const cli_compiled *compiled,
                              elicit_text action) {
    cli_host_counts *const counts = &message->conversation->setup.tally->host;
    const bool accepts = cli_is_word(action, "accept");
    counts->responses++;
    counts->accepted_forms += accepts && is_valid_form(compiled);
    if (accepts && must_be_refused(compiled)) {
        cli_report_fault(message, CLI_CAUSE_ACCEPTED_FAULT, &compiled->fault, compiled->text);
    }
}

/* A round is kept under the key of its request, with its state as the `target`. A host refuses a
 * round by never retrying, so one that it may refuse awaits nothing. */
void cli_open_test_round(cli_followed *reply, const cli_pending *call, cli_compiled *compiled) {
    elicit_json_value request;
    if (!elicit_json_next(&request,
                          cli_rpc_object(reply->rpc, reply->rpc->payload.input_requests.json))) {
        return;
    }
    cli_count_test_request(reply, compiled, request.name);
    const cli_pending *const earlier = cli_recall(reply, CLI_OPEN_ROUNDS, request.name);
    const cli_pending round = {.origin = reply->origin,
                               .compiled = compiled,
                               .awaited = compiled->is_valid + (earlier ? earlier->awaited : 0),
                               .unanswered = CLI_CAUSE_NO_HOST_RETRY,
                               .target = reply->rpc->payload.request_state.string,
                               .id_key = call->id_key};
    cli_remember(reply, CLI_OPEN_ROUNDS, request.name, &round);
}

/* The round of the first response that has one. Without that, `response` is absent, and it is a
 * recent round with the retry's state, or NULL. */
static cli_pending *round_of_retry(cli_followed *retry, elicit_json_value *response) {
    elicit_json_reader *const responses =
        cli_rpc_object(retry->rpc, retry->rpc->payload.input_responses.json);
    while (elicit_json_next(response, responses)) {
        cli_pending *const round = cli_recall(retry, CLI_OPEN_ROUNDS, response->name);
        if (round != NULL) {
            return round;
        }
    }
    const elicit_text state = retry->rpc->payload.request_state.string;
    CLI_EACH_RECENT (round, retry, CLI_OPEN_ROUNDS) {
        if (state.ptr != NULL && cli_same_text(round->target, state)) {
            return round;
        }
    }
    return NULL;
}

void cli_follow_host_retry(cli_followed *retry) {
    elicit_json_value response;
    cli_pending *const round = round_of_retry(retry, &response);
    if (round == NULL) {
        cli_report(retry, CLI_CAUSE_UNSEEN_ROUND);
        return;
    }
    const cli_compiled *const compiled = round->compiled;
    const bool has_response = cli_is_present(&response);
    const elicit_text action = cli_rpc_member(retry->rpc, response.json, "action").string;
    cli_rpc_unmask(retry->rpc, response.json);
    const elicit_status status = compiled->inputs != NULL && (has_response || compiled->is_valid)
                                     ? cli_check_retry(retry, compiled)
                                     : cli_check_state(retry, round->target);
    retry->origin.subject = round->origin.subject;
    retry->is_envelope_checked = true;
    cli_report_diagnostics(retry, status, compiled->text);
    if (cli_repeats_id(round, retry)) {
        cli_report(retry, CLI_CAUSE_ID_OF_FIRST_CALL);
    }
    if (has_response) {
        round->awaited -= round->awaited > 0;
        cli_follow_host_response(retry, compiled, action);
    }
}
