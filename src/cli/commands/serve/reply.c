/* Writes the replies to a client's calls. */
#include "state.h"

#include <elicit/write.h>

static cli_buffer *start_reply(const cli_serve_call *call, const char *body) {
    cli_buffer *const text = &call->session->text;
    text->length = 0;
    cli_buffer_printf(text, "{\"jsonrpc\":\"2.0\",\"id\":");
    cli_buffer_add(text, call->id.ptr != NULL ? call->id : elicit_string("null"));
    cli_buffer_printf(text, ",\"%s\":", body);
    return text;
}

static cli_outgoing end_reply(const cli_serve_call *call, cli_rpc_error error) {
    cli_buffer *const text = &call->session->text;
    cli_buffer_printf(text, "}");
    return (cli_outgoing){
        .text = cli_buffer_text(text), .route = call->route, .is_last = true, .error = error};
}

cli_outgoing cli_serve_reply(const cli_serve_call *call, const char *members) {
    cli_buffer *const text = start_reply(call, "result");
    cli_buffer_printf(text, "{%s", members);
    if (call->client.revision == ELICIT_REVISION_2026_07_28) {
        cli_buffer_printf(text, "%s\"resultType\":\"complete\"", members[0] != '\0' ? "," : "");
    }
    cli_buffer_printf(text, "}");
    return end_reply(call, CLI_RPC_OK);
}

cli_outgoing cli_serve_reply_error(const cli_serve_call *call, cli_rpc_error error,
                                   const char *message) {
    cli_buffer_printf(start_reply(call, "error"), "{\"code\":%d,\"message\":\"%s\"}", error,
                      message);
    return end_reply(call, error);
}

cli_outgoing cli_serve_reply_versions(const cli_serve_call *call) {
    const elicit_text version = call->rpc->outline.version;
    const bool speaks_all = call->session->service->revision == ELICIT_REVISION_DEFAULT;
    cli_buffer *const text = start_reply(call, "error");
    cli_buffer_printf(text,
                      "{\"code\":%d,\"message\":\"Unsupported protocol version\","
                      "\"data\":{\"supported\":[\"2026-07-28\"%s],\"requested\":",
                      CLI_RPC_UNSUPPORTED_VERSION,
                      speaks_all ? ",\"2025-11-25\",\"2025-06-18\"" : "");
    cli_buffer_add_quoted(text, version.ptr != NULL ? version : elicit_string(""));
    cli_buffer_printf(text, "}}");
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
    cli_buffer_add(start_reply(call, "error"), cli_buffer_text(&object));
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
