#include "envelope.h"

static void add_member(cli_buffer *out, const char *name, elicit_text json) {
    if (json.ptr != NULL) {
        cli_buffer_printf(out, ",\"%s\":", name);
        cli_buffer_add(out, json);
    }
}

static void add_message(cli_buffer *out, elicit_text id, const char *method, const char *name,
                        elicit_text body) {
    cli_buffer_printf(out, "{\"jsonrpc\":\"2.0\"");
    add_member(out, "id", id);
    if (method != NULL) {
        cli_buffer_printf(out, ",\"method\":");
        cli_buffer_add_quoted(out, elicit_string(method));
    }
    add_member(out, name, body);
    cli_buffer_printf(out, "}");
}

void cli_envelope_call(cli_buffer *out, elicit_text id, const char *method, elicit_text params) {
    add_message(out, id, method, "params", params);
}

void cli_envelope_result(cli_buffer *out, elicit_text id, elicit_text result) {
    add_message(out, id, NULL, "result", result);
}

void cli_envelope_error(cli_buffer *out, elicit_text id, elicit_text error) {
    add_message(out, id, NULL, "error", error);
}

void cli_envelope_refusal(cli_buffer *out, elicit_text id, cli_rpc_error code, const char *message,
                          elicit_text data) {
    cli_buffer error = {0};
    cli_buffer_printf(&error, "{\"code\":%d,\"message\":", code);
    cli_buffer_add_quoted(&error, elicit_string(message));
    add_member(&error, "data", data);
    cli_buffer_printf(&error, "}");
    cli_envelope_error(out, id, cli_buffer_text(&error));
    cli_buffer_free(&error);
}
