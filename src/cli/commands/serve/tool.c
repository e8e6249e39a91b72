/* The tool `ask`: each call sends the request of one index, and ends when the response has come. */
#include "serve.h"

#include <errno.h>
#include <string.h>

const char cli_tool_list[] =
    "[{\"name\":\"ask\","
    "\"description\":\"Sends the next generated elicitation request, to test this host.\","
    "\"inputSchema\":{\"type\":\"object\",\"properties\":{\"index\":{\"type\":\"integer\","
    "\"minimum\":0,\"maximum\":4294967295,"
    "\"description\":\"Send the request with this index, and not the next\"}}}}]";

/* False if the argument `index` is there and is no index. */
static bool read_index(uint64_t *index, const cli_serve_call *call) {
    const elicit_json_value given =
        cli_rpc_member(call->rpc, call->rpc->payload.arguments.json, "index");
    int64_t number = -1;
    if (given.kind == ELICIT_JSON_ABSENT || given.kind == ELICIT_JSON_NULL) {
        *index = call->session->next_index++;
        return true;
    }
    const elicit_value value = {.kind = ELICIT_VALUE_NUMBER, .text = given.json};
    const bool is_integer =
        given.kind == ELICIT_JSON_NUMBER && elicit_value_int64(&number, &value) == ELICIT_OK;
    *index = (uint64_t)number;
    return is_integer && *index <= UINT32_MAX;
}

static void log_request(cli_service *service, uint32_t index, const cli_case *request) {
    if (service->log == NULL) {
        return;
    }
    cli_put_labelled_case(service->log, request,
                          &(cli_case_origin){.seed = service->campaign.seed, .index = index});
    if (fflush(service->log) != 0 || ferror(service->log)) {
        cli_error("cannot write to %s: %s", service->log_path, strerror(errno));
        service->has_failed = true;
    }
}

static cli_asking asking_of(const cli_serve_call *call, uint32_t index) {
    return (cli_asking){&call->session->service->campaign, &call->client, index, call->id};
}

/* Takes over the request's document. */
static cli_outgoing send_request(const cli_serve_call *call, uint32_t index,
                                 const cli_case *request, bool is_reply) {
    cli_serve_session *const session = call->session;
    log_request(session->service, index, request);
    cli_buffer_free(&session->text);
    session->text = request->document;
    return (cli_outgoing){
        .text = cli_buffer_text(&session->text), .route = call->route, .is_last = is_reply};
}

static cli_outgoing ask(const cli_serve_call *call, uint32_t index) {
    const cli_asking asking = asking_of(call, index);
    cli_case request = {0};
    cli_flow flow = CLI_FLOW_NONE;
    const char *obstacle = cli_begin_flow(&request, &flow, &asking)
                               ? NULL
                               : "--only and --skip leave no request for this client.";
    const bool is_reply = cli_is_stateless(call->client.revision) || flow == CLI_FLOW_URL_ERROR;
    if (flow == CLI_FLOW_URL_ERROR) {
        cli_require_url(call, index);
    } else {
        cli_forget_required_url(call);
    }
    if (obstacle == NULL && !is_reply) {
        obstacle = cli_await_response(call, index, flow == CLI_FLOW_WITHDRAWAL);
    }
    if (obstacle != NULL) {
        cli_buffer_free(&request.document);
        return cli_serve_reply_text(call, true, obstacle);
    }
    return send_request(call, index, &request, is_reply);
}

static cli_outgoing handle_retry(const cli_serve_call *call) {
    cli_asking asking = asking_of(call, 0);
    cli_case request = {0};
    if (cli_answers_first_round(&asking.index, call->rpc) &&
        cli_write_second_round(&request, &asking)) {
        return send_request(call, asking.index, &request, true);
    }
    cli_buffer_free(&request.document);
    return cli_serve_reply_text(call, false, "The response arrived.");
}

static cli_outgoing refuse_client(const cli_serve_call *call) {
    elicit_diagnostic diagnostic;
    elicit_report report = elicit_report_init(&diagnostic, 1);
    if (!cli_revision_has(call->client.revision, HAS_CAPABILITY_ERROR)) {
        return cli_serve_reply_text(call, true,
                                    "This tool needs a client that declares elicitation.");
    }
    (void)elicit_may_ask(&call->client, ELICIT_CAN_FORM, &report);
    return cli_serve_reply_report(call, CLI_RPC_MISSING_CAPABILITY, &report);
}

cli_outgoing cli_handle_tool_call(const cli_serve_call *call) {
    uint64_t index = 0;
    if (!cli_is_word(call->rpc->outline.target, "ask")) {
        cli_outgoing refusal =
            cli_serve_reply_error(call, CLI_RPC_INVALID_PARAMS, "The only tool is ask");
        refusal.error = CLI_RPC_OK; /* The call itself is well formed. */
        return refusal;
    }
    if (cli_is_stateless(call->client.revision) &&
        call->rpc->outline.kind == ELICIT_DOCUMENT_RETRY) {
        return handle_retry(call);
    }
    if (cli_take_completed_url(call)) {
        return cli_serve_reply_text(call, false,
                                    "The call was repeated once its URL was complete.");
    }
    if (!elicit_may_ask(&call->client, ELICIT_CAN_FORM, NULL) &&
        !elicit_may_ask(&call->client, ELICIT_CAN_URL, NULL)) {
        return refuse_client(call);
    }
    if (!read_index(&index, call) || index > UINT32_MAX) {
        return cli_serve_reply_text(call, true, "An index is an integer from 0 to 4294967295.");
    }
    return ask(call, (uint32_t)index);
}
