#include "message/request.h"

#include "compile/cache.h"
#include "compile/lint/advice.h"
#include "compile/lint/instruction.h"
#include "message/client.h"
#include "message/url.h"

static HOT_INLINE void speculate_on_form(request_reader *reader) {
    speculation_begin(&reader->message, &reader->schema_speculation);
    reader->schema = read_form_at(&reader->message.context, &reader->source, reader->cache);
}

void elicit_request_read(request_reader *reader, rpc_message *call, uint32_t key,
                         const usual_reader *usual) {
    message_reader *const message = &reader->message;
    if (!FOR_SPEED || usual->payload_end == 0) {
        reader->schema_speculation = (speculation){0};
    }
    rpc_take_over(message, call, key, usual, MEMBER_BIT(REQUESTED_SCHEMA));
    while (elicit_rpc_next(
        message, call,
        speculation_wants(message, &reader->schema_speculation, MEMBER_BIT(REQUESTED_SCHEMA)))) {
        speculate_on_form(reader);
    }
}

/* Keeps a request whose view the caller fills in. NULL if the call has an error. */
static HOT_INLINE kept_request *keep_blank_request(call_context *context) {
    kept_request *const kept =
        context->status <= ELICIT_UNCHECKED ? context_keep(context, sizeof *kept) : NULL;
    if (kept != NULL) {
        kept->settings = *context->settings;
        kept->key_at = 0;
        kept->has_elicitation_id = false;
    }
    return kept;
}

static kept_request *keep_request(request_reader *reader, const elicit_request *view,
                                  const member_table *params, span at) {
    call_context *const context = &reader->message.context;
    elicit_check_needs(context, reader->client, view->needs, at);
    kept_request *const kept = keep_blank_request(context);
    if (kept != NULL) {
        kept->view = *view;
        kept->has_elicitation_id = members_get(params, MEMBER_ELICITATION_ID).kind == JSON_STRING;
        if (member_exists(params->whole)) {
            kept->view.params = span_text(reader->source.text, params->whole.at);
        }
    }
    return kept;
}

static HOT_INLINE void advise_form_message(call_context *context, const elicit_schema *schema,
                                           elicit_text message, span at) {
    elicit_advise_text(context, message, at);
    elicit_advise_message(context, schema, message, at);
}

/* Whether the client rules out a request for a form that stands in such an envelope. */
static HOT_INLINE bool client_may_object(const request_reader *reader, const usual_reader *usual) {
    return reader->client != NULL &&
           ((reader->client->capabilities & ELICIT_CAN_FORM) == 0 ||
            (usual_has(usual, USUAL_VERSION) &&
             settings_have(reader->message.context.settings, HAS_INPUT_REQUIRED)));
}

bool elicit_request_shortcut(request_reader *reader, usual_reader *usual, uint32_t key,
                             kept_request **kept) {
    const usual_parts required = USUAL_ELICIT | USUAL_PARAMS | USUAL_MESSAGE | USUAL_FORM;
    call_context *const context = &reader->message.context;
    usual_open(usual, &reader->message, required | USUAL_JSON_RPC | USUAL_MODE | USUAL_META,
               USUAL_FORM);
    if (UNLIKELY(!usual_reaches_payload(usual, &reader->message))) {
        return false;
    }
    speculate_on_form(reader);
    usual_read_rest(usual, &reader->message);
    if (UNLIKELY(!usual_is_whole(usual, required) || (key != 0 && usual_has(usual, USUAL_BARE)) ||
                 client_may_object(reader, usual))) {
        return false;
    }
    speculation_holds(&reader->message, &reader->schema_speculation);
    const elicit_text message = UNLIKELY(usual->string.escaped)
                                    ? elicit_member_text(context, usual->string)
                                    : span_text(reader->source.text, json_inside(usual->string.at));
    advise_form_message(context, reader->schema, message, usual->string.at);
    *kept = keep_blank_request(context);
    if (LIKELY(*kept != NULL)) {
        elicit_request *const view = &(*kept)->view;
        request_for_form(view, reader->schema);
        view->params = span_text(reader->source.text, usual->body);
        view->message = message;
    }
    return true;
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
    if (!member_exists(mode) || elicit_member_is_word(context, mode, TEXT_OF("form"))) {
        read_form_mode(reader, &view, params);
    } else if (elicit_member_is_word(context, mode, TEXT_OF("url"))) {
        read_url_mode(context, &view, params);
    } else {
        elicit_diagnose(context, CAUSE_BAD_MODE, mode.at);
    }
    if (member_exists(message) && view.kind == ELICIT_REQUEST_FORM) {
        advise_form_message(context, view.schema, view.message, message.at);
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
    const method_name name = elicit_member_method(context, method);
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

static OWN_REGISTERS kept_request *read_any_request(request_reader *reader,
                                                    const usual_reader *usual) {
    call_context *const context = &reader->message.context;
    rpc_message call;
    elicit_request_read(reader, &call, 0, usual);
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

static kept_request *read_request_document(request_reader *reader) {
    usual_reader usual;
    kept_request *kept = NULL;
    elicit_source_open(&reader->source, &reader->message.context);
    if (!FOR_SPEED || UNLIKELY(!elicit_request_shortcut(reader, &usual, 0, &kept))) {
        return read_any_request(reader, &usual);
    }
    json_finish(&reader->message.context.cursor);
    return kept;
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
    if (elicit_reader_open(&reader.message, json, &settings, arena, report)) {
        do {
            kept = read_request_document(&reader);
        } while (reader_must_repeat(&reader.message));
    }
    if (context_close(&reader.message.context, true) <= ELICIT_UNCHECKED && kept != NULL) {
        *out = &kept->view;
    }
    return reader.message.context.status;
}
