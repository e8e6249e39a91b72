/* The tool `ask`: each call sends one request, and ends when the response has come. */
#include "serve.h"

#include <errno.h>
#include <string.h>

enum {
    MOST_WAITING = 4096,
    LONGEST_CALL_ID = 1024 /* Of a call that has to wait, in bytes */
};

const char cli_tool_list[] =
    "[{\"name\":\"ask\","
    "\"description\":\"Sends the next generated elicitation request, to test this host.\","
    "\"inputSchema\":{\"type\":\"object\",\"properties\":{\"index\":{\"type\":\"integer\","
    "\"minimum\":0,\"maximum\":4294967295,"
    "\"description\":\"Send the request with this index, and not the next\"}}}}]";

/* Under a revision with sessions, a call that waits for the response to its request. */
typedef struct waiting_call {
    cli_entry entry;
    uint64_t route;
    bool is_cancelled;
    elicit_text id; /* As JSON */
    elicit_text id_key;
    char text[];
} waiting_call;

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

/* Gives NULL, or why the call cannot wait. */
static const char *start_waiting(const cli_serve_call *call, uint32_t index) {
    cli_table *const table = &call->session->waiting;
    const elicit_text id = call->id;
    const elicit_text id_key = cli_buffer_text(&call->rpc->id_key.key);
    if (table->count == MOST_WAITING || id.len > LONGEST_CALL_ID) {
        return "At most 4,096 calls can wait at once, with ids of at most 1,024 bytes.";
    }
    cli_buffer key = cli_id_of_number(index).key;
    const bool is_open = cli_table_find(table, cli_buffer_text(&key)) != NULL;
    if (!is_open) {
        waiting_call *const waiting =
            cli_table_add(table, cli_buffer_text(&key), sizeof *waiting + id.len + id_key.len);
        char *room = waiting->text;
        waiting->route = call->route;
        waiting->id = cli_copy_text(&room, id);
        waiting->id_key = cli_copy_text(&room, id_key);
    }
    cli_buffer_free(&key);
    return is_open ? "The request with this index is still open." : NULL;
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

static cli_outgoing ask(const cli_serve_call *call, uint32_t index) {
    cli_serve_session *const session = call->session;
    const bool is_stateless = cli_is_stateless(call->client.revision);
    cli_case request = {0};
    const char *obstacle = NULL;
    if (!cli_campaign_request(&request, &session->service->campaign, &call->client, index,
                              call->id)) {
        obstacle = "--only and --skip leave no request for this client.";
    } else if (!is_stateless) {
        obstacle = start_waiting(call, index);
    }
    if (obstacle != NULL) {
        cli_buffer_free(&request.document);
        return cli_serve_reply_text(call, true, obstacle);
    }
    log_request(session->service, index, &request);
    cli_buffer_free(&session->text);
    session->text = request.document;
    return (cli_outgoing){
        .text = cli_buffer_text(&session->text), .route = call->route, .is_last = is_stateless};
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
        return cli_serve_reply_text(call, false, "The response arrived.");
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

/* An id that nearly matches is a finding, but it ends the call too, so that the host goes on. */
cli_outgoing cli_handle_response(cli_serve_session *session, const cli_rpc *response) {
    const elicit_text prefix = {response->id_key.key.bytes, response->id_key.near_length};
    const cli_range near =
        prefix.len > 0 ? cli_table_range(&session->waiting, prefix) : (cli_range){0};
    if (near.count == 0) {
        return (cli_outgoing){0};
    }
    waiting_call *const waiting = near.entries[0];
    const cli_serve_call call = {
        .session = session, .id = waiting->id, .route = waiting->route, .client = session->client};
    const bool is_error = response->outline.envelope == ELICIT_ENVELOPE_ERROR;
    const cli_outgoing outgoing =
        waiting->is_cancelled
            ? (cli_outgoing){0}
            : cli_serve_reply_text(&call, false,
                                   is_error ? "An error arrived." : "The response arrived.");
    cli_table_remove(&session->waiting, &waiting->entry);
    return outgoing;
}

/* The request stays open: a host that gave up on the call has still not answered it. */
cli_outgoing cli_handle_cancellation(cli_serve_session *session, const cli_rpc *notification) {
    cli_outgoing outgoing = {0};
    cli_buffer key = cli_id_of(&notification->payload.request_id).key;
    for (cli_entry *entry = session->waiting.newest; entry != NULL && outgoing.route == 0;
         entry = entry->older) {
        waiting_call *const waiting = (void *)entry;
        if (!waiting->is_cancelled && cli_same_text(waiting->id_key, cli_buffer_text(&key))) {
            waiting->is_cancelled = true;
            outgoing = (cli_outgoing){.route = waiting->route, .is_last = true};
        }
    }
    cli_buffer_free(&key);
    return outgoing;
}
