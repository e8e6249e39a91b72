/* Writes the JSON-RPC reply to a call. */
#include <elicit/write.h>

#include "message/envelope.h"
#include "write/builder.h"

static bool reply_has_roots(const elicit_reply_spec *spec) {
    return spec->result.ptr == NULL && spec->error.ptr == NULL;
}

static bool reply_spec_is_usable(const elicit_reply_spec *spec) {
    bool usable = text_is_usable(spec->id) && text_is_usable(spec->result) &&
                  text_is_usable(spec->error) &&
                  reserved_is_zero(spec->reserved, COUNT_OF(spec->reserved));
    if (!reply_has_roots(spec)) {
        return usable && spec->id.ptr != NULL && spec->root_count == 0 &&
               (spec->result.ptr == NULL || spec->error.ptr == NULL);
    }
    for (size_t i = 0; usable && i < spec->root_count; i++) {
        usable = spec->roots != NULL && text_is_usable(spec->roots[i].uri) &&
                 text_is_usable(spec->roots[i].name);
    }
    return usable && spec->request != NULL && spec->request->kind == ELICIT_REQUEST_ROOTS;
}

static void write_roots_result(writer *out, const elicit_reply_spec *spec) {
    elicit_write_raw(out, "{\"roots\":[");
    for (size_t i = 0; i < spec->root_count; i++) {
        elicit_write_comma(out);
        elicit_write_raw(out, "{\"uri\":");
        elicit_write_string(out, spec->roots[i].uri);
        if (spec->roots[i].name.ptr != NULL) {
            elicit_write_key(out, "name");
            elicit_write_string(out, spec->roots[i].name);
        }
        elicit_write_byte(out, '}');
    }
    elicit_write_raw(out, "]}");
}

static void write_reply(json_builder *builder, const elicit_reply_spec *spec) {
    elicit_write_raw(&builder->out, "{\"jsonrpc\":\"2.0\"");
    elicit_builder_member(builder, "id", spec->id);
    elicit_builder_member(builder, "result", spec->result);
    elicit_builder_member(builder, "error", spec->error);
    if (reply_has_roots(spec)) {
        elicit_write_key(&builder->out, "result");
        write_roots_result(&builder->out, spec);
    }
    elicit_write_byte(&builder->out, '}');
}

static elicit_status check_any_reply(const json_builder *builder) {
    call_settings settings;
    message_reader reader;
    rpc_message reply;
    elicit_settings_read(&settings, NULL);
    if (elicit_reader_open(&reader, builder_text(builder), &settings, builder->arena,
                           builder->report)) {
        do {
            rpc_read(&reader, &reply);
            if (rpc_check_envelope(&reader.context, &reply, RPC_REPLY) &&
                elicit_rpc_check_body(&reader.context, &reply) && elicit_rpc_is_error(&reply)) {
                elicit_check_error(&reader.context, reply.body);
            }
        } while (reader_must_repeat(&reader));
    }
    return context_close(&reader.context, false);
}

elicit_status elicit_build_reply(const elicit_reply_spec *reply, elicit_arena *arena,
                                 elicit_report *report, char *buffer, size_t size, size_t *needed) {
    json_builder builder;
    if (!elicit_builder_open(&builder, arena, report, buffer, size, needed) || reply == NULL ||
        !reply_spec_is_usable(reply)) {
        return ELICIT_BAD_ARGUMENT;
    }
    if (reply->id.ptr != NULL) {
        write_reply(&builder, reply);
    } else {
        write_roots_result(&builder.out, reply);
    }
    if (elicit_builder_written(&builder)) {
        elicit_response unused;
        builder.status = reply->request != NULL
                             ? elicit_read_response(&unused, reply->request, builder_text(&builder),
                                                    arena, report)
                             : check_any_reply(&builder);
    }
    return elicit_builder_close(&builder);
}
