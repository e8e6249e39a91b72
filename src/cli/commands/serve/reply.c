/* Writes the replies to a client's calls. */
#include "serve.h"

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

json_builder cli_serve_begin_result(const cli_serve_call *call) {
    return cli_rpc_begin_result(start_reply(call), id_of(call));
}

cli_outgoing cli_serve_end_result(const cli_serve_call *call, json_builder *json) {
    if (cli_is_stateless(call->client.revision)) {
        json_add_word(json, "resultType", "complete");
    }
    cli_rpc_end(json);
    return end_reply(call, CLI_RPC_OK);
}

cli_outgoing cli_serve_reply_error(const cli_serve_call *call, cli_rpc_error error,
                                   const char *message) {
    json_builder json = cli_rpc_begin_error(start_reply(call), id_of(call), error, message);
    cli_rpc_end(&json);
    return end_reply(call, error);
}

void cli_serve_add_versions(json_builder *json, const char *name, const cli_service *service,
                            bool (*passes)(elicit_revision)) {
    json_begin_array(json, name);
    for (size_t age = 0; cli_revision_by_age(age) != ELICIT_REVISION_DEFAULT; age++) {
        const elicit_revision revision = cli_revision_by_age(age);
        if ((service->revision == ELICIT_REVISION_DEFAULT || service->revision == revision) &&
            (passes == NULL || passes(revision))) {
            json_add_word(json, NULL, elicit_revision_name(revision));
        }
    }
    json_end_array(json);
}

cli_outgoing cli_serve_reply_versions(const cli_serve_call *call) {
    json_builder json =
        cli_rpc_begin_error(start_reply(call), id_of(call), CLI_RPC_UNSUPPORTED_VERSION,
                            "Unsupported protocol version");
    json_begin_object(&json, "data");
    cli_serve_add_versions(&json, "supported", call->session->service, NULL);
    json_add_string(&json, "requested", call->rpc->outline.version);
    json_end_object(&json);
    cli_rpc_end(&json);
    return end_reply(call, CLI_RPC_UNSUPPORTED_VERSION);
}

cli_outgoing cli_serve_reply_report(const cli_serve_call *call, cli_rpc_error error,
                                    const elicit_report *report) {
    const elicit_text document = call->rpc->text;
    cli_buffer object = {0};
    elicit_status status = ELICIT_OK;
    CLI_WRITE(status, &object, elicit_build_error, report, document, document,
              call->client.revision);
    cli_rpc_write_error(start_reply(call), id_of(call), cli_buffer_text(&object));
    cli_buffer_free(&object);
    return end_reply(call, error);
}

cli_outgoing cli_serve_reply_text(const cli_serve_call *call, bool is_error, const char *text) {
    json_builder json = cli_serve_begin_result(call);
    json_begin_array(&json, "content");
    json_begin_object(&json, NULL);
    json_add_word(&json, "type", "text");
    json_add_word(&json, "text", text);
    json_end_object(&json);
    json_end_array(&json);
    json_add_boolean(&json, "isError", is_error);
    return cli_serve_end_result(call, &json);
}
