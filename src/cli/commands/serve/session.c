/* Passes each message to the transcript, to the conversation and to what handles its kind. */
#include "conversation/mask.h"
#include "state.h"

#include <stdlib.h>

cli_serve_session *cli_serve_open(cli_service *service, const char *name) {
    cli_serve_session *const session = cli_allocate(1, sizeof *session);
    cli_conversation_setup setup = cli_gate_setup(&service->gate);
    setup.name = name;
    setup.tests_host = true;
    session->service = service;
    session->conversation = cli_conversation_open(&setup);
    session->next_index = service->campaign.start;
    if (service->files.transcript.sink != NULL) {
        session->recording = cli_recording_start_host_test(service->files.transcript.sink);
    }
    return session;
}

void cli_serve_close(cli_serve_session *session) {
    if (session->recording.sink != NULL) {
        cli_recording_end(&session->recording);
    }
    cli_conversation_close(session->conversation);
    cli_table_free(&session->waiting);
    cli_buffer_free(&session->text);
    free(session);
}

static void observe(cli_serve_session *session, cli_side sender, elicit_text text,
                    uint64_t channel) {
    const cli_message message = {
        .sender = sender, .line = ++session->lines[sender], .text = text, .channel = channel};
    if (session->recording.sink != NULL) {
        cli_record(&session->recording, &message);
    }
    cli_conversation_add(session->conversation, &message);
    session->service->has_failed |= !cli_report_files_flush(&session->service->files);
}

/* What the library refuses and JSON allows is masked in `copy`. The conversation has reported it,
 * and the host should still get its reply. */
static elicit_json_reader *open_message(cli_rpc *rpc, cli_buffer *copy) {
    elicit_status status = ELICIT_OK;
    elicit_json_reader *const reader = cli_rpc_open(rpc, &status, NULL);
    if (reader != NULL || rpc->text.len > ELICIT_MAX_BYTES) {
        return reader;
    }
    cli_buffer_add(copy, rpc->text);
    cli_mask(copy->bytes, copy->length);
    rpc->text = cli_buffer_text(copy);
    return cli_rpc_open(rpc, &status, NULL);
}

static cli_outgoing handle_message(cli_serve_call *call, elicit_json_reader *reader) {
    cli_rpc *const rpc = call->rpc;
    const cli_envelope *const envelope = &rpc->envelope;
    if (reader == NULL) {
        return cli_serve_reply_error(call, CLI_RPC_PARSE_ERROR, "Parse error");
    }
    const elicit_status status =
        reader->kind == ELICIT_JSON_OBJECT ? cli_rpc_read(rpc, reader, NULL) : ELICIT_INVALID;
    const bool has_id = cli_is_present(&envelope->id);
    if (!cli_is_present(&envelope->method) && (has_id || cli_is_present(&envelope->error))) {
        return cli_handle_response(call->session, rpc);
    }
    call->id = rpc->id_key.length > 0 ? envelope->id.json : (elicit_text){0};
    if (status > ELICIT_UNCHECKED || envelope->method.kind != ELICIT_JSON_STRING ||
        (has_id && call->id.ptr == NULL)) {
        return cli_serve_reply_error(call, CLI_RPC_INVALID_REQUEST, "Invalid request");
    }
    if (has_id) {
        call->session->service->probes += cli_rpc_is_method(rpc, "server/discover");
        return cli_handle_call(call);
    }
    return cli_rpc_is_method(rpc, "notifications/cancelled")
               ? cli_handle_cancellation(call->session, rpc)
               : (cli_outgoing){0};
}

cli_outgoing cli_serve_receive(cli_serve_session *session, const cli_incoming *incoming) {
    cli_rpc rpc =
        cli_rpc_init(&(cli_origin){.sender = CLI_CLIENT}, incoming->channel, incoming->text);
    cli_serve_call call = {.session = session, .rpc = &rpc, .route = incoming->route};
    cli_buffer copy = {0};
    session->service->messages++;
    observe(session, CLI_CLIENT, incoming->text, incoming->channel);
    const cli_outgoing outgoing = handle_message(&call, open_message(&rpc, &copy));
    cli_rpc_free(&rpc);
    cli_buffer_free(&copy);
    if (outgoing.text.len > 0) {
        observe(session, CLI_SERVER, outgoing.text, incoming->channel);
    }
    return outgoing;
}
