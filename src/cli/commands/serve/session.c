/* Has each message recorded and judged, settles the revision of a call, and handles every method
 * but the tool. */
#include "serve.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_DIAGNOSTICS = 8
};

/* ---- Methods ---- */

/* Reads what the call declares into `call->client`. Returns false if the call had to be refused. */
static bool read_client(cli_serve_call *call, cli_outgoing *refusal) {
    cli_rpc *const rpc = call->rpc;
    elicit_diagnostic diagnostics[MOST_DIAGNOSTICS];
    elicit_report report = elicit_report_init(diagnostics, MOST_DIAGNOSTICS);
    elicit_status status = ELICIT_OK;
    HEAP_CALL(status, &rpc->heap,
              elicit_read_client(&call->client, rpc->text, NULL, &rpc->heap.arena, &report));
    if (status > ELICIT_UNCHECKED) {
        *refusal = cli_serve_reply_report(call, CLI_RPC_INVALID_PARAMS, &report);
    }
    return status <= ELICIT_UNCHECKED;
}

static void add_server_info(json_builder *json, const char *name) {
    json_begin_object(json, name);
    json_add_word(json, "name", "mcp-elicit");
    json_add_word(json, "version", elicit_version());
    json_end_object(json);
}

static void add_capabilities(json_builder *json) {
    json_add_verbatim(json, "capabilities", elicit_string("{\"tools\":{}}"));
}

static void forbid_caching(json_builder *json) {
    json_add_count(json, "ttlMs", 0);
    json_add_word(json, "cacheScope", "private");
}

static cli_outgoing handle_initialize(cli_serve_call *call) {
    const elicit_revision only = call->session->service->revision;
    cli_outgoing refusal = {0};
    if (cli_is_stateless(only)) {
        return cli_serve_reply_versions(call);
    }
    if (!read_client(call, &refusal)) {
        return refusal;
    }
    /* A server that lacks the revision which a client offers names its own latest. */
    if (only != ELICIT_REVISION_DEFAULT) {
        call->client.revision = only;
    } else if (!cli_is_stateful(call->client.revision)) {
        call->client.revision = cli_newest_revision(cli_is_stateful);
    }
    call->session->client = call->client;
    json_builder json = cli_serve_begin_result(call);
    json_add_word(&json, "protocolVersion", elicit_revision_name(call->client.revision));
    add_capabilities(&json);
    add_server_info(&json, "serverInfo");
    return cli_serve_end_result(call, &json);
}

static cli_outgoing handle_method(const cli_serve_call *call) {
    const bool is_stateless = cli_is_stateless(call->client.revision);
    if (cli_rpc_is_method(call->rpc, "tools/call")) {
        return cli_handle_tool_call(call);
    }
    json_builder json = cli_serve_begin_result(call);
    if (cli_rpc_is_method(call->rpc, "tools/list")) {
        json_add_verbatim(&json, "tools", elicit_string(cli_tool_list));
        if (is_stateless) {
            forbid_caching(&json);
        }
    } else if (is_stateless && cli_rpc_is_method(call->rpc, "server/discover")) {
        cli_serve_add_versions(&json, "supportedVersions", call->session->service,
                               cli_is_stateless);
        add_capabilities(&json);
        forbid_caching(&json);
        json_begin_object(&json, "_meta");
        add_server_info(&json, "io.modelcontextprotocol/serverInfo");
        json_end_object(&json);
    } else if (!cli_rpc_is_method(call->rpc, "ping")) {
        return cli_serve_reply_error(call, CLI_RPC_METHOD_NOT_FOUND, "Method not found");
    }
    return cli_serve_end_result(call, &json);
}

static cli_outgoing handle_stateless_call(cli_serve_call *call) {
    cli_outgoing refusal = {0};
    const elicit_revision only = call->session->service->revision;
    if (cli_is_stateful(only)) {
        /* The error of a stateless revision would keep the client from falling back to
         * `initialize`. */
        return cli_serve_reply_error(call, CLI_RPC_INVALID_REQUEST, "Send initialize first");
    }
    const elicit_revision named = call->rpc->outline.revision;
    if (!cli_is_stateless(named) || (only != ELICIT_REVISION_DEFAULT && only != named)) {
        return cli_serve_reply_versions(call);
    }
    return read_client(call, &refusal) ? handle_method(call) : refusal;
}

static cli_outgoing handle_call(cli_serve_call *call) {
    const elicit_outline *const outline = &call->rpc->outline;
    const elicit_client *const client = &call->session->client;
    const bool is_initialized = client->revision != ELICIT_REVISION_DEFAULT;
    if (cli_rpc_is_method(call->rpc, "initialize")) {
        return handle_initialize(call);
    }
    if (outline->version.ptr != NULL &&
        !(is_initialized && outline->revision == client->revision)) {
        return handle_stateless_call(call);
    }
    if (!is_initialized && !cli_rpc_is_method(call->rpc, "ping")) {
        return cli_serve_reply_error(
            call, CLI_RPC_INVALID_PARAMS,
            "Send initialize first, or name the protocol version in _meta");
    }
    call->client = *client;
    return handle_method(call);
}

/* ---- Messages ---- */

bool cli_service_begin(cli_service *service) {
    if (!cli_report_files_open(&service->gate.files)) {
        return false;
    }
    if (service->log_path != NULL && (service->log = fopen(service->log_path, "a")) == NULL) {
        cli_error("cannot write to %s: %s", service->log_path, strerror(errno));
        return false;
    }
    return cli_report_files_begin(&service->gate.files);
}

cli_serve_session *cli_serve_open(cli_service *service, const char *name) {
    cli_serve_session *const session = cli_allocate(1, sizeof *session);
    cli_conversation_setup setup = cli_gate_setup(&service->gate);
    setup.name = name;
    setup.tests_host = true;
    session->service = service;
    session->live = cli_live_open(&setup, service->gate.files.transcript.sink);
    session->next_index = service->campaign.start;
    return session;
}

void cli_serve_close(cli_serve_session *session) {
    cli_live_close(&session->live);
    cli_table_free(&session->waiting);
    cli_table_free(&session->call_ids);
    cli_table_free(&session->timers);
    cli_table_free(&session->completed);
    cli_buffer_free(&session->text);
    free(session);
}

static cli_outgoing handle_message(cli_serve_call *call) {
    const cli_rpc *const rpc = call->rpc;
    const bool has_id = cli_is_present(&rpc->id);
    if (rpc->kind == ELICIT_JSON_ABSENT) {
        return cli_serve_reply_error(call, CLI_RPC_PARSE_ERROR, "Parse error");
    }
    if (!cli_is_present(&rpc->method) && (has_id || cli_is_present(&rpc->error))) {
        return cli_handle_response(call->session, rpc);
    }
    call->id = rpc->id_key.key.length > 0 ? rpc->id.json : (elicit_text){0};
    if (rpc->status > ELICIT_UNCHECKED || rpc->method.kind != ELICIT_JSON_STRING ||
        (has_id && call->id.ptr == NULL)) {
        return cli_serve_reply_error(call, CLI_RPC_INVALID_REQUEST, "Invalid request");
    }
    if (has_id) {
        call->session->service->probes += cli_rpc_is_method(rpc, "server/discover");
        return handle_call(call);
    }
    return cli_rpc_is_method(rpc, "notifications/cancelled")
               ? cli_handle_cancellation(call->session, rpc)
               : (cli_outgoing){0};
}

/* A message that the transport cannot send is recorded too, since the host is judged by its time.
 */
static void follow_outgoing(cli_serve_session *session, const cli_outgoing *outgoing,
                            uint64_t channel) {
    if (outgoing->text.len > 0) {
        cli_live_add(&session->live,
                     (cli_message){.sender = CLI_SERVER,
                                   .text = outgoing->text,
                                   .channel = channel,
                                   .is_implied = outgoing->route == CLI_ROUTE_OF_SESSION &&
                                                 session->lacks_own_route});
    }
    session->service->has_failed |= !cli_report_files_flush(&session->service->gate.files);
}

bool cli_serve_take_due(cli_serve_session *session, cli_outgoing *outgoing) {
    if (cli_serve_wait_ms(session) != 0) {
        return false;
    }
    *outgoing = cli_handle_timer(session);
    follow_outgoing(session, outgoing, 0);
    return true;
}

cli_outgoing cli_serve_receive(cli_serve_session *session, const cli_incoming *incoming) {
    cli_serve_call call = {.session = session, .rpc = incoming->rpc, .route = incoming->route};
    session->service->messages++;
    cli_live_add(&session->live, (cli_message){.sender = CLI_CLIENT,
                                               .text = call.rpc->sent,
                                               .rpc = call.rpc,
                                               .channel = incoming->channel});
    const cli_outgoing outgoing = handle_message(&call);
    follow_outgoing(session, &outgoing, incoming->channel);
    return outgoing;
}
