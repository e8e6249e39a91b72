#include "message/request.h"

#include "compile/compile.h"
#include "compile/lint/advice.h"
#include "message/client.h"
#include "message/envelope.h"
#include "message/url.h"

static kept_request *keep_request(request_reader *reader, elicit_request view, message_value params,
                                  span at) {
    call_context *const context = &reader->context;
    elicit_check_needs(context, reader->client, view.needs, at);
    if (context->status > ELICIT_UNCHECKED) {
        return NULL;
    }
    if (value_exists(params)) {
        view.params = span_text(reader->source.text, params.at);
    }
    kept_request *const kept = context_keep(context, sizeof *kept);
    if (kept != NULL) {
        *kept = (kept_request){view, *context->settings, 0};
    }
    return kept;
}

static void read_form_mode(request_reader *reader, elicit_request *view,
                           const member_table *params) {
    call_context *const context = &reader->context;
    view->kind = ELICIT_REQUEST_FORM;
    view->needs = ELICIT_CAN_FORM;
    if (members_has(params, MEMBER_REQUESTED_SCHEMA)) {
        value_visit(context, params->of[MEMBER_REQUESTED_SCHEMA]);
        view->schema = elicit_compile_at(context, &reader->source);
    } else {
        elicit_diagnose(context, CAUSE_NO_REQUESTED_SCHEMA, params->whole.at);
    }
}

static void read_url_mode(call_context *context, elicit_request *view, const member_table *params) {
    if (!settings_have(context->settings, HAS_URL_MODE)) {
        elicit_diagnose(context, CAUSE_EARLY_URL_MODE, params->of[MEMBER_MODE].at);
        return;
    }
    view->kind = ELICIT_REQUEST_URL;
    view->needs = ELICIT_CAN_URL;
    const message_value url =
        elicit_members_need(context, params, MEMBER_URL, JSON_STRING, CAUSE_NO_URL);
    if (value_exists(url)) {
        view->url = elicit_value_text(context, url);
        view->host = elicit_check_url(context, view->url, url.at);
    }
    if (settings_have(context->settings, HAS_ELICITATION_ID)) {
        view->elicitation_id =
            elicit_value_text(context, elicit_members_need(context, params, MEMBER_ELICITATION_ID,
                                                           JSON_STRING, CAUSE_NO_ELICITATION_ID));
    }
}

static void check_common_params(call_context *context, const member_table *params) {
    elicit_value_expect(context, params->of[MEMBER_META], JSON_OBJECT);
    if (settings_have(context->settings, HAS_TASK_HANDLES)) {
        elicit_value_expect(context, params->of[MEMBER_TASK], JSON_OBJECT);
    }
}

kept_request *elicit_request_elicitation(request_reader *reader, const member_table *params) {
    call_context *const context = &reader->context;
    const message_value mode = params->of[MEMBER_MODE];
    const message_value message =
        elicit_members_need(context, params, MEMBER_MESSAGE, JSON_STRING, CAUSE_NO_MESSAGE);
    elicit_request view = {.message = elicit_value_text(context, message)};
    check_common_params(context, params);
    if (!value_exists(mode) || elicit_value_is_word(context, mode, "form")) {
        read_form_mode(reader, &view, params);
    } else if (elicit_value_is_word(context, mode, "url")) {
        read_url_mode(context, &view, params);
    } else {
        elicit_diagnose(context, CAUSE_BAD_MODE, mode.at);
    }
    if (value_exists(message) && view.kind == ELICIT_REQUEST_FORM) {
        elicit_advise_text(context, view.message, message.at);
    } else if (value_exists(message)) {
        elicit_advise_hidden(context, view.message, message.at);
    }
    return keep_request(reader, view, params->whole,
                        value_exists(mode) ? mode.at : params->whole.at);
}

static kept_request *request_sampling(request_reader *reader, const member_table *params) {
    call_context *const context = &reader->context;
    elicit_request view = {.kind = ELICIT_REQUEST_SAMPLING, .needs = ELICIT_CAN_SAMPLING};
    check_common_params(context, params);
    elicit_members_need(context, params, MEMBER_MESSAGES, JSON_ARRAY, CAUSE_NO_MESSAGES);
    elicit_members_need(context, params, MEMBER_MAX_TOKENS, JSON_NUMBER, CAUSE_NO_MAX_TOKENS);
    elicit_value_expect(context, params->of[MEMBER_TOOLS], JSON_ARRAY);
    elicit_value_expect(context, params->of[MEMBER_TOOL_CHOICE], JSON_OBJECT);
    if (members_has(params, MEMBER_TOOLS) || members_has(params, MEMBER_TOOL_CHOICE)) {
        view.needs |= ELICIT_CAN_SAMPLING_TOOLS;
    }
    return keep_request(reader, view, params->whole, params->whole.at);
}

kept_request *elicit_request_call(request_reader *reader, message_value method,
                                  const member_table *params, span whole) {
    call_context *const context = &reader->context;
    const method_name name = elicit_value_method(context, method);
    if (name == METHOD_LIST_ROOTS) {
        const elicit_request view = {.kind = ELICIT_REQUEST_ROOTS, .needs = ELICIT_CAN_ROOTS};
        elicit_value_expect(context, params->of[MEMBER_META], JSON_OBJECT);
        return keep_request(reader, view, params->whole, method.at);
    }
    if (name != METHOD_ELICIT && name != METHOD_SAMPLE) {
        elicit_diagnose(context, CAUSE_OTHER_METHOD, method.at);
        return NULL;
    }
    if (!value_exists(params->whole)) {
        elicit_diagnose(context, CAUSE_NO_PARAMS, whole);
        return NULL;
    }
    return name == METHOD_ELICIT ? elicit_request_elicitation(reader, params)
                                 : request_sampling(reader, params);
}

static bool only_sampling_fits(const member_table *params) {
    return (members_has(params, MEMBER_MESSAGES) || members_has(params, MEMBER_MAX_TOKENS)) &&
           !members_has(params, MEMBER_MESSAGE) && !members_has(params, MEMBER_REQUESTED_SCHEMA) &&
           !members_has(params, MEMBER_URL);
}

static kept_request *read_request_document(request_reader *reader) {
    call_context *const context = &reader->context;
    rpc_message call;
    if (!elicit_rpc_open_call(context, &call)) {
        return NULL;
    }
    if (call.envelope == ELICIT_ENVELOPE_NONE) {
        return only_sampling_fits(&call.body) ? request_sampling(reader, &call.body)
                                              : elicit_request_elicitation(reader, &call.body);
    }
    if (!value_exists(elicit_value_expect(context, call.method, JSON_STRING))) {
        return NULL;
    }
    if (reader->client != NULL && call.is_jsonrpc &&
        settings_have(context->settings, HAS_INPUT_REQUIRED)) {
        elicit_diagnose(context, CAUSE_SERVER_CALL, call.method.at);
    }
    return elicit_request_call(reader, call.method, &call.body, call.whole);
}

elicit_status elicit_read_request(const elicit_request **out, elicit_text json,
                                  const elicit_client *client, const elicit_options *options,
                                  elicit_arena *arena, elicit_report *report) {
    call_settings settings;
    request_reader reader = {.client = client};
    const kept_request *kept = NULL;
    if (out != NULL) {
        *out = NULL;
    }
    if (!arguments_are_usable(json, arena, report) || out == NULL ||
        !elicit_client_settings(&settings, client, options)) {
        return ELICIT_BAD_ARGUMENT;
    }
    if (context_open(&reader.context, json, &settings, arena, report) &&
        elicit_source_open(&reader.source, &reader.context)) {
        kept = read_request_document(&reader);
    }
    if (context_close(&reader.context, true) <= ELICIT_UNCHECKED && kept != NULL) {
        *out = &kept->view;
    }
    return reader.context.status;
}
