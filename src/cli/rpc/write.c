#include "rpc.h"

#include <string.h>

static json_builder begin_message(cli_buffer *out, elicit_text id, const char *method) {
    json_builder json = cli_json_to_buffer(out);
    json_begin_object(&json, NULL);
    json_add_word(&json, "jsonrpc", "2.0");
    json_add_verbatim(&json, "id", id);
    if (method != NULL) {
        json_add_word(&json, "method", method);
    }
    return json;
}

static json_builder begin_payload(json_builder json, const char *name) {
    json_begin_object(&json, name);
    return json;
}

json_builder cli_rpc_begin_call(cli_buffer *out, elicit_text id, const char *method) {
    return begin_payload(begin_message(out, id, method), "params");
}

json_builder cli_rpc_begin_result(cli_buffer *out, elicit_text id) {
    return begin_payload(begin_message(out, id, NULL), "result");
}

json_builder cli_rpc_begin_error(cli_buffer *out, elicit_text id, cli_rpc_error code,
                                 const char *message) {
    json_builder json = begin_payload(begin_message(out, id, NULL), "error");
    json_add_integer(&json, "code", code);
    json_add_word(&json, "message", message);
    return json;
}

void cli_rpc_end(json_builder *json) {
    json_end_object(json);
    json_end_object(json);
}

static void end_with_payload(json_builder json, const char *name, elicit_text payload) {
    json_add_verbatim(&json, name, payload);
    json_end_object(&json);
}

void cli_rpc_write_call(cli_buffer *out, elicit_text id, const char *method, elicit_text params) {
    end_with_payload(begin_message(out, id, method), "params", params);
}

void cli_rpc_write_result(cli_buffer *out, elicit_text id, elicit_text result) {
    end_with_payload(begin_message(out, id, NULL), "result", result);
}

void cli_rpc_write_error(cli_buffer *out, elicit_text id, elicit_text error) {
    end_with_payload(begin_message(out, id, NULL), "error", error);
}

void cli_json_add_compact(json_builder *json, const char *name, elicit_text value) {
    cli_buffer compact = {0};
    char *const room = cli_buffer_room(&compact, value.len);
    bool is_quoted = false;
    bool is_escaped = false;
    for (size_t i = 0; i < value.len; i++) {
        const char byte = value.ptr[i];
        if (is_quoted || strchr(" \t\r\n", byte) == NULL) {
            room[compact.length++] = byte;
        }
        is_quoted ^= byte == '"' && !is_escaped;
        is_escaped = byte == '\\' && !is_escaped;
    }
    json_add_verbatim(json, name, cli_buffer_text(&compact));
    cli_buffer_free(&compact);
}
