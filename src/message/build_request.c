/* Writes a request, and the replies that hold requests. */
#include <elicit/write.h>

#include "message/client.h"
#include "message/envelope.h"
#include "write/builder.h"

static elicit_request_kind request_spec_kind(const elicit_request_spec *spec) {
    if (spec->kind != 0) {
        return spec->kind;
    }
    return spec->url.ptr != NULL ? ELICIT_REQUEST_URL : ELICIT_REQUEST_FORM;
}

static bool spec_member_fits(elicit_text member, bool is_taken) {
    return member.ptr != NULL ? is_taken : member.len == 0;
}

static bool request_spec_is_usable(const elicit_request_spec *spec) {
    const elicit_request_kind kind = request_spec_kind(spec);
    const bool elicits = kind == ELICIT_REQUEST_FORM || kind == ELICIT_REQUEST_URL;
    return (uint32_t)kind <= ELICIT_REQUEST_ROOTS && text_is_usable(spec->id) &&
           text_is_usable(spec->key) && spec_member_fits(spec->message, elicits) &&
           spec_member_fits(spec->schema, kind == ELICIT_REQUEST_FORM) &&
           spec_member_fits(spec->url, kind == ELICIT_REQUEST_URL) &&
           spec_member_fits(spec->elicitation_id, kind == ELICIT_REQUEST_URL) &&
           spec_member_fits(spec->params, !elicits) &&
           reserved_is_zero(spec->reserved, COUNT_OF(spec->reserved));
}

/* What is sent must suit every client, whatever the caller itself would read. */
static elicit_options strict_options(const elicit_options *options) {
    elicit_options strict = options != NULL ? *options : (elicit_options){0};
    strict.flags = 0;
    return strict;
}

static void write_text_member(writer *out, const char *name, elicit_text text) {
    if (text.ptr != NULL) {
        elicit_write_key(out, name);
        elicit_write_string(out, text);
    }
}

static void write_elicitation_params(json_builder *builder, const elicit_request_spec *spec,
                                     const call_settings *settings) {
    writer *const out = &builder->out;
    elicit_write_byte(out, '{');
    if (request_spec_kind(spec) == ELICIT_REQUEST_URL) {
        elicit_write_raw(out, "\"mode\":\"url\"");
    } else if (settings_have(settings, HAS_URL_MODE)) {
        elicit_write_raw(out, "\"mode\":\"form\"");
    }
    write_text_member(out, "message", spec->message);
    elicit_builder_member(builder, "requestedSchema", spec->schema);
    write_text_member(out, "url", spec->url);
    if (settings_have(settings, HAS_ELICITATION_ID)) {
        write_text_member(out, "elicitationId", spec->elicitation_id);
    }
    elicit_write_byte(out, '}');
}

static void write_method_and_params(json_builder *builder, const elicit_request_spec *spec,
                                    const call_settings *settings) {
    const elicit_request_kind kind = request_spec_kind(spec);
    if (kind == ELICIT_REQUEST_SAMPLING || kind == ELICIT_REQUEST_ROOTS) {
        write_text_member(&builder->out, "method",
                          kind == ELICIT_REQUEST_ROOTS ? TEXT_OF("roots/list")
                                                       : TEXT_OF("sampling/createMessage"));
        elicit_builder_member(builder, "params", spec->params);
    } else {
        write_text_member(&builder->out, "method", TEXT_OF("elicitation/create"));
        elicit_write_key(&builder->out, "params");
        write_elicitation_params(builder, spec, settings);
    }
}

static void write_envelope_start(json_builder *builder, elicit_text id) {
    elicit_write_raw(&builder->out, "{\"jsonrpc\":\"2.0\"");
    elicit_builder_member(builder, "id", id);
}

elicit_status elicit_build_request(const elicit_request_spec *request, const elicit_client *client,
                                   const elicit_options *options, elicit_arena *arena,
                                   elicit_report *report, char *buffer, size_t size,
                                   size_t *needed) {
    json_builder builder;
    call_settings settings;
    if (!elicit_builder_open(&builder, arena, report, buffer, size, needed) || request == NULL ||
        !request_spec_is_usable(request) || !elicit_client_settings(&settings, client, options) ||
        (request->id.ptr == NULL && request_spec_kind(request) > ELICIT_REQUEST_URL)) {
        return ELICIT_BAD_ARGUMENT;
    }
    if (request->id.ptr != NULL) {
        write_envelope_start(&builder, request->id);
        write_method_and_params(&builder, request, &settings);
        elicit_write_byte(&builder.out, '}');
    } else {
        write_elicitation_params(&builder, request, &settings);
    }
    if (elicit_builder_written(&builder)) {
        const elicit_options strict = strict_options(options);
        const elicit_request *unused = NULL;
        builder.status =
            elicit_read_request(&unused, builder_text(&builder), client, &strict, arena, report);
    }
    return elicit_builder_close(&builder);
}

/* ---- Requests inside a reply ---- */

static bool suits_url_required(const elicit_inputs_spec *spec, const call_settings *settings) {
    bool suits = settings_have(settings, HAS_URL_REQUIRED_ERROR) && spec->count != 0 &&
                 spec->state.ptr == NULL;
    for (size_t i = 0; suits && i < spec->count; i++) {
        suits = request_spec_kind(&spec->requests[i]) == ELICIT_REQUEST_URL;
    }
    return suits;
}

static bool inputs_spec_is_usable(const elicit_inputs_spec *spec, const call_settings *settings) {
    bool usable = text_is_usable(spec->id) && text_is_usable(spec->state) &&
                  reserved_is_zero(spec->reserved, COUNT_OF(spec->reserved));
    for (size_t i = 0; usable && i < spec->count; i++) {
        usable =
            spec->requests != NULL && request_spec_is_usable(&spec->requests[i]) &&
            (spec->requests[i].key.ptr != NULL || !settings_have(settings, HAS_INPUT_REQUIRED));
    }
    return usable;
}

static void write_url_required(json_builder *builder, const elicit_inputs_spec *spec,
                               const call_settings *settings) {
    elicit_write_raw(&builder->out, "{\"code\":");
    elicit_write_text(&builder->out, URL_REQUIRED_CODE);
    write_text_member(&builder->out, "message", TEXT_OF("URL elicitation required"));
    elicit_write_raw(&builder->out, ",\"data\":{\"elicitations\":[");
    for (size_t i = 0; i < spec->count; i++) {
        elicit_write_comma(&builder->out);
        write_elicitation_params(builder, &spec->requests[i], settings);
    }
    elicit_write_raw(&builder->out, "]}}");
}

static void write_input_required(json_builder *builder, const elicit_inputs_spec *spec,
                                 const call_settings *settings) {
    writer *const out = &builder->out;
    elicit_write_raw(out, "{\"resultType\":\"input_required\"");
    for (size_t i = 0; i < spec->count; i++) {
        elicit_write_raw(out, i == 0 ? ",\"inputRequests\":{" : ",");
        elicit_write_string(out, spec->requests[i].key);
        elicit_write_raw(out, ":{");
        write_method_and_params(builder, &spec->requests[i], settings);
        elicit_write_raw(out, i + 1 == spec->count ? "}}" : "}");
    }
    write_text_member(out, "requestState", spec->state);
    elicit_write_byte(out, '}');
}

elicit_status elicit_build_inputs(const elicit_inputs_spec *inputs, const elicit_client *client,
                                  const elicit_options *options, elicit_arena *arena,
                                  elicit_report *report, char *buffer, size_t size,
                                  size_t *needed) {
    json_builder builder;
    call_settings settings;
    if (!elicit_builder_open(&builder, arena, report, buffer, size, needed) || inputs == NULL ||
        !elicit_client_settings(&settings, client, options) ||
        !inputs_spec_is_usable(inputs, &settings)) {
        return ELICIT_BAD_ARGUMENT;
    }
    const bool is_error = suits_url_required(inputs, &settings);
    if (inputs->id.ptr != NULL) {
        write_envelope_start(&builder, inputs->id);
        elicit_write_key(&builder.out, is_error ? "error" : "result");
    }
    if (is_error) {
        write_url_required(&builder, inputs, &settings);
    } else {
        write_input_required(&builder, inputs, &settings);
    }
    elicit_write_raw(&builder.out, inputs->id.ptr != NULL ? "}" : "");
    if (elicit_builder_written(&builder)) {
        const elicit_options strict = strict_options(options);
        const elicit_inputs *unused = NULL;
        builder.status = elicit_read_inputs(&unused, builder_text(&builder), TEXT_OF(""), client,
                                            &strict, arena, report);
    }
    return elicit_builder_close(&builder);
}
