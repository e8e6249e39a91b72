#include "message/request.h"

#include "compile/cache.h"
#include "compile/lint/advice.h"
#include "compile/lint/instruction.h"
#include "message/client.h"

#include "message/url.h"

void elicit_request_read(request_reader *reader, rpc_message *call, uint32_t key) {
    message_reader *const message = &reader->message;
    reader->schema_speculation = (speculation){0};
    rpc_open(message, call, key);
    while (elicit_rpc_next(
        message, call,
        speculation_wants(message, &reader->schema_speculation, MEMBER_BIT(REQUESTED_SCHEMA)))) {
        speculation_begin(message, &reader->schema_speculation);
        reader->schema = read_form_at(&message->context, &reader->source, reader->cache);
    }
}

static kept_request *keep_request(request_reader *reader, const elicit_request *view,
                                  const member_table *params, span at) {
    call_context *const context = &reader->message.context;
    elicit_check_needs(context, reader->client, view->needs, at);
    if (context->status > ELICIT_UNCHECKED) {
        return NULL;
    }
    kept_request *const kept = context_keep(context, sizeof *kept);
    if (kept != NULL) {
        kept->view = *view;
        kept->settings = *context->settings;
        kept->key_at = 0;
        kept->has_elicitation_id = members_get(params, MEMBER_ELICITATION_ID).kind == JSON_STRING;
        if (member_exists(params->whole)) {
            kept->view.params = span_text(reader->source.text, params->whole.at);
        }
    }
    return kept;
}

static void read_form_mode(request_reader *reader, elicit_request *view,
                           const member_table *params) {
    call_context *const context = &reader->message.context;
    view->kind = ELICIT_REQUEST_FORM;
    view->needs = ELICIT_CAN_FORM;
    const message_member schema = members_get(params, MEMBER_REQUESTED_SCHEMA);
    if (!member_exists(schema)) {
        elicit_diagnose(context, CAUSE_NO_REQUESTED_SCHEMA, params->whole.at);
    } else if (speculation_confirm(&reader->message, &reader->schema_speculation, schema)) {
        view->schema = reader->schema;
    } else {
        view->schema = read_form_at(context, &reader->source, reader->cache);
    }
}

static void read_url_mode(call_context *context, elicit_request *view, const member_table *params) {
    if (!settings_have(context->settings, HAS_URL_MODE)) {
        elicit_diagnose(context, CAUSE_EARLY_URL_MODE, members_get(params, MEMBER_MODE).at);
        return;
    }
    view->kind = ELICIT_REQUEST_URL;
    view->needs = ELICIT_CAN_URL;
    const message_member url = members_need(context, params, MEMBER_URL, JSON_STRING, CAUSE_NO_URL);
    if (member_exists(url)) {
        view->url = elicit_member_text(context, url);
        view->host = elicit_check_url(context, view->url, url.at);
    }
    if (settings_have(context->settings, HAS_ELICITATION_ID)) {
        view->elicitation_id =
            elicit_member_text(context, members_need(context, params, MEMBER_ELICITATION_ID,
                                                     JSON_STRING, CAUSE_NO_ELICITATION_ID));
    }
}

static void check_common_params(call_context *context, const member_table *params) {
    members_expect(context, params, MEMBER_META, JSON_OBJECT);
    if (settings_have(context->settings, HAS_TASK_HANDLES)) {
        members_expect(context, params, MEMBER_TASK, JSON_OBJECT);
    }
}

kept_request *elicit_request_elicitation(request_reader *reader, const member_table *params) {
    call_context *const context = &reader->message.context;
    const message_member mode = members_get(params, MEMBER_MODE);
    const message_member message =
        members_need(context, params, MEMBER_MESSAGE, JSON_STRING, CAUSE_NO_MESSAGE);
    elicit_request view = {.message = elicit_member_text(context, message)};
    check_common_params(context, params);
    if (!member_exists(mode) || member_is_usual_word(context, mode, TEXT_OF("form"))) {
        read_form_mode(reader, &view, params);
    } else if (elicit_member_is_word(context, mode, TEXT_OF("url"))) {
        read_url_mode(context, &view, params);
    } else {
        elicit_diagnose(context, CAUSE_BAD_MODE, mode.at);
    }
    if (member_exists(message) && view.kind == ELICIT_REQUEST_FORM) {
        elicit_advise_text(context, view.message, message.at);
        elicit_advise_message(context, view.schema, view.message, message.at);
    } else if (member_exists(message)) {
        elicit_advise_hidden(context, view.message, message.at);
    }
    return keep_request(reader, &view, params, member_exists(mode) ? mode.at : params->whole.at);
}

static kept_request *request_sampling(request_reader *reader, const member_table *params) {
    call_context *const context = &reader->message.context;
    elicit_request view = {.kind = ELICIT_REQUEST_SAMPLING, .needs = ELICIT_CAN_SAMPLING};
    check_common_params(context, params);
    members_need(context, params, MEMBER_MESSAGES, JSON_ARRAY, CAUSE_NO_MESSAGES);
    members_need(context, params, MEMBER_MAX_TOKENS, JSON_NUMBER, CAUSE_NO_MAX_TOKENS);
    members_expect(context, params, MEMBER_TOOLS, JSON_ARRAY);
    members_expect(context, params, MEMBER_TOOL_CHOICE, JSON_OBJECT);
    if (members_have(params, MEMBER_TOOLS) || members_have(params, MEMBER_TOOL_CHOICE)) {
        view.needs |= ELICIT_CAN_SAMPLING_TOOLS;
    }
    return keep_request(reader, &view, params, params->whole.at);
}

kept_request *elicit_request_call(request_reader *reader, message_member method,
                                  const member_table *params, span whole) {
    call_context *const context = &reader->message.context;
    const method_name name = member_method(context, method);
    if (name == METHOD_LIST_ROOTS) {
        const elicit_request view = {.kind = ELICIT_REQUEST_ROOTS, .needs = ELICIT_CAN_ROOTS};
        members_expect(context, params, MEMBER_META, JSON_OBJECT);
        return keep_request(reader, &view, params, method.at);
    }
    if (name != METHOD_ELICIT && name != METHOD_SAMPLE) {
        elicit_diagnose(context, CAUSE_OTHER_METHOD, method.at);
        return NULL;
    }
    if (!member_exists(params->whole)) {
        elicit_diagnose(context, CAUSE_NO_PARAMS, whole);
        return NULL;
    }
    return name == METHOD_ELICIT ? elicit_request_elicitation(reader, params)
                                 : request_sampling(reader, params);
}

static bool only_sampling_fits(const member_table *params) {
    return (members_have(params, MEMBER_MESSAGES) || members_have(params, MEMBER_MAX_TOKENS)) &&
           !members_have(params, MEMBER_MESSAGE) &&
           !members_have(params, MEMBER_REQUESTED_SCHEMA) && !members_have(params, MEMBER_URL);
}

static kept_request *read_request_document(request_reader *reader) {
    call_context *const context = &reader->message.context;
    rpc_message call;
    elicit_source_open(&reader->source, context);
    elicit_request_read(reader, &call, 0);
    if (!rpc_check_call(context, &call)) {
        return NULL;
    }
    if (call.envelope == ELICIT_ENVELOPE_NONE) {
        return only_sampling_fits(call.body) ? request_sampling(reader, call.body)
                                             : elicit_request_elicitation(reader, call.body);
    }
    if (!member_exists(member_expect(context, rpc_method(&call), JSON_STRING))) {
        return NULL;
    }
    if (reader->client != NULL && members_have(&call.top, MEMBER_JSONRPC) &&
        settings_have(context->settings, HAS_INPUT_REQUIRED)) {
        elicit_diagnose(context, CAUSE_SERVER_CALL, rpc_method(&call).at);
    }
    return elicit_request_call(reader, rpc_method(&call), call.body, call.top.whole.at);
}

elicit_status elicit_read_request(const elicit_request **out, elicit_text json,
                                  const elicit_client *client, const elicit_options *options,
                                  elicit_arena *arena, elicit_report *report) {
    call_settings settings;
    request_reader reader;
    const kept_request *kept = NULL;
    if (out != NULL) {
        *out = NULL;
    }
    if (!arguments_are_usable(json, arena, report) || out == NULL ||
        !elicit_client_settings(&settings, client, options)) {
        return ELICIT_BAD_ARGUMENT;
    }
    reader.client = client;
    reader.cache = options_cache(options);
    if (reader_open(&reader.message, json, &settings, arena, report)) {
        do {
            kept = read_request_document(&reader);
        } while (reader_must_repeat(&reader.message));
    }
    if (context_close(&reader.message.context, true) <= ELICIT_UNCHECKED && kept != NULL) {
        *out = &kept->view;
    }
    return reader.message.context.status;
}
