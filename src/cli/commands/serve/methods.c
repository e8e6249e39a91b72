/* Settles the revision of each call, and handles the methods other than the tool. */
#include "state.h"

#include <stdio.h>

#define CAPABILITIES "\"capabilities\":{\"tools\":{}}"
#define SERVER_INFO "{\"name\":\"mcp-elicit\",\"version\":\"%s\"}"
#define CACHING "\"ttlMs\":0,\"cacheScope\":\"private\""

enum {
    MOST_DIAGNOSTICS = 8,
    MEMBERS_BYTES = 1024
};

/* Reads what the call declares into `call->client`. False if it had to be refused. */
static bool read_client(cli_serve_call *call, cli_outgoing *refusal) {
    cli_rpc *const rpc = call->rpc;
    elicit_diagnostic diagnostics[MOST_DIAGNOSTICS];
    elicit_report report = elicit_report_init(diagnostics, MOST_DIAGNOSTICS);
    elicit_status status = ELICIT_OK;
    do {
        status = elicit_read_client(&call->client, rpc->text, NULL, &rpc->memory.arena, &report);
    } while (cli_memory_retry(&rpc->memory, status));
    if (status > ELICIT_UNCHECKED) {
        *refusal = cli_serve_reply_report(call, CLI_RPC_INVALID_PARAMS, &report);
    }
    return status <= ELICIT_UNCHECKED;
}

/* A server that lacks the revision which a client offers names its own latest. */
static elicit_revision agreed_revision(const cli_serve_call *call) {
    const elicit_revision only = call->session->service->revision;
    if (only != ELICIT_REVISION_DEFAULT) {
        return only;
    }
    return call->client.revision == ELICIT_REVISION_2025_06_18 ? ELICIT_REVISION_2025_06_18
                                                               : ELICIT_REVISION_2025_11_25;
}

static cli_outgoing handle_initialize(cli_serve_call *call) {
    char members[MEMBERS_BYTES];
    cli_outgoing refusal = {0};
    if (call->session->service->revision == ELICIT_REVISION_2026_07_28) {
        return cli_serve_reply_versions(call);
    }
    if (!read_client(call, &refusal)) {
        return refusal;
    }
    call->client.revision = agreed_revision(call);
    call->session->client = call->client;
    (void)snprintf(members, sizeof members,
                   "\"protocolVersion\":\"%s\"," CAPABILITIES ",\"serverInfo\":" SERVER_INFO,
                   elicit_revision_name(call->client.revision), elicit_version());
    return cli_serve_reply(call, members);
}

static cli_outgoing handle_method(const cli_serve_call *call) {
    char members[MEMBERS_BYTES];
    const bool is_stateless = call->client.revision == ELICIT_REVISION_2026_07_28;
    if (cli_rpc_is_method(call->rpc, "tools/call")) {
        return cli_handle_tool_call(call);
    }
    if (cli_rpc_is_method(call->rpc, "tools/list")) {
        (void)snprintf(members, sizeof members, "%s%s", cli_tool_list,
                       is_stateless ? "," CACHING : "");
        return cli_serve_reply(call, members);
    }
    if (is_stateless && cli_rpc_is_method(call->rpc, "server/discover")) {
        (void)snprintf(members, sizeof members,
                       "\"supportedVersions\":[\"2026-07-28\"]," CAPABILITIES "," CACHING
                       ",\"_meta\":{\"io.modelcontextprotocol/serverInfo\":" SERVER_INFO "}",
                       elicit_version());
        return cli_serve_reply(call, members);
    }
    if (cli_rpc_is_method(call->rpc, "ping")) {
        return cli_serve_reply(call, "");
    }
    return cli_serve_reply_error(call, CLI_RPC_METHOD_NOT_FOUND, "Method not found");
}

static cli_outgoing handle_stateless_call(cli_serve_call *call) {
    cli_outgoing refusal = {0};
    const elicit_revision only = call->session->service->revision;
    if (only != ELICIT_REVISION_DEFAULT && only != ELICIT_REVISION_2026_07_28) {
        /* An error of 2026-07-28 would keep the client from falling back to `initialize`. */
        return cli_serve_reply_error(call, CLI_RPC_INVALID_REQUEST, "Send initialize first");
    }
    if (call->rpc->outline.revision != ELICIT_REVISION_2026_07_28) {
        return cli_serve_reply_versions(call);
    }
    return read_client(call, &refusal) ? handle_method(call) : refusal;
}

cli_outgoing cli_handle_call(cli_serve_call *call) {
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
