/* Writes the replies to a client's calls. */
#include "state.h"

#include <elicit/write.h>

static cli_buffer *start_reply(const cli_serve_call *call) {
    call->session->text.length = 0;
    return &call->session->text;
}

static elicit_text id_of(const cli_serve_call *call) {
    return call->id.ptr != NULL ? call->id : elicit_string("null");
}

static cli_outgoing end_reply(const cli_serve_call *call, cli_rpc_error error) {
    return (cli_outgoing){.text = cli_buffer_text(&call->session->text),
                          .route = call->route,
                          .is_last = true,
                          .error = error};
}

cli_outgoing cli_serve_reply(const cli_serve_call *call, const char *members) {
    cli_buffer result = {0};
    cli_buffer_printf(&result, "{%s", members);
    if (call->client.revision == ELICIT_REVISION_2026_07_28) {
        cli_buffer_printf(&result, "%s\"resultType\":\"complete\"", members[0] != '\0' ? "," : "");
    }
    cli_buffer_printf(&result, "}");
    cli_envelope_result(start_reply(call), id_of(call), cli_buffer_text(&result));
    cli_buffer_free(&result);
    return end_reply(call, CLI_RPC_OK);
}

cli_outgoing cli_serve_reply_error(const cli_serve_call *call, cli_rpc_error error,
                                   const char *message) {
    cli_envelope_refusal(start_reply(call), id_of(call), error, message, (elicit_text){0});
    return end_reply(call, error);
}

cli_outgoing cli_serve_reply_versions(const cli_serve_call *call) {
    const elicit_text version = call->rpc->outline.version;
    const bool speaks_all = call->session->service->revision == ELICIT_REVISION_DEFAULT;
    cli_buffer data = {0};
    cli_buffer_printf(&data, "{\"supported\":[\"2026-07-28\"%s],\"requested\":",
                      speaks_all ? ",\"2025-11-25\",\"2025-06-18\"" : "");
    cli_buffer_add_quoted(&data, version.ptr != NULL ? version : elicit_string(""));
    cli_buffer_printf(&data, "}");
    cli_envelope_refusal(start_reply(call), id_of(call), CLI_RPC_UNSUPPORTED_VERSION,
                         "Unsupported protocol version", cli_buffer_text(&data));
    cli_buffer_free(&data);
    return end_reply(call, CLI_RPC_UNSUPPORTED_VERSION);
}

cli_outgoing cli_serve_reply_report(const cli_serve_call *call, cli_rpc_error error,
                                    const elicit_report *report) {
    const elicit_text document = call->rpc->text;
    cli_buffer object = {0};
    elicit_status status = ELICIT_OK;
    size_t needed = 0;
    do {
        status = elicit_build_error(report, document, document, call->client.revision, object.bytes,
                                    object.capacity, &needed);
    } while (cli_buffer_retry(&object, status, needed));
    cli_envelope_error(start_reply(call), id_of(call), cli_buffer_text(&object));
    cli_buffer_free(&object);
    return end_reply(call, error);
}

cli_outgoing cli_serve_reply_text(const cli_serve_call *call, bool is_error, const char *text) {
    cli_buffer members = {0};
    cli_buffer_printf(&members, "\"content\":[{\"type\":\"text\",\"text\":");
    cli_buffer_add_quoted(&members, elicit_string(text));
    cli_buffer_printf(&members, "}],\"isError\":%s", is_error ? "true" : "false");
    const cli_outgoing outgoing = cli_serve_reply(call, members.bytes);
    cli_buffer_free(&members);
    return outgoing;
}
