#include "message/envelope.h"
#include "json/writer.h"

static bool asks_for_input(const call_context *context, const rpc_message *reply) {
    const member_table *const body = &reply->body;
    if (elicit_rpc_is_error(reply)) {
        return elicit_value_is_number(context, body->of[MEMBER_CODE], URL_REQUIRED_CODE);
    }
    /* Extensions put `inputRequests` in results of other types, and under other rules. */
    return members_has(body, MEMBER_RESULT_TYPE)
               ? elicit_value_is_word(context, body->of[MEMBER_RESULT_TYPE], "input_required")
               : members_has(body, MEMBER_INPUT_REQUESTS);
}

static bool looks_like_retry(const member_table *params) {
    return members_has(params, MEMBER_INPUT_RESPONSES) || members_has(params, MEMBER_REQUEST_STATE);
}

/* The more telling a name is, the earlier it is tried. */
static elicit_document_kind guess_bare_kind(const call_context *context,
                                            const rpc_message *message) {
    const member_table *const top = &message->body;
    if (members_has(top, MEMBER_REQUESTED_SCHEMA)) {
        return ELICIT_DOCUMENT_REQUEST;
    }
    if (asks_for_input(context, message)) {
        return ELICIT_DOCUMENT_INPUTS;
    }
    if (looks_like_retry(top)) {
        return ELICIT_DOCUMENT_RETRY;
    }
    if (top->of[MEMBER_PROPERTIES].kind == JSON_OBJECT ||
        elicit_value_is_word(context, top->of[MEMBER_TYPE], "object")) {
        return ELICIT_DOCUMENT_SCHEMA;
    }
    if (members_has(top, MEMBER_ACTION) || elicit_rpc_is_error(message)) {
        return ELICIT_DOCUMENT_RESPONSE;
    }
    if (members_has(top, MEMBER_MESSAGE) || members_has(top, MEMBER_MODE) ||
        members_has(top, MEMBER_MESSAGES) || members_has(top, MEMBER_MAX_TOKENS)) {
        return ELICIT_DOCUMENT_REQUEST;
    }
    if (top->of[MEMBER_TASK].kind == JSON_OBJECT || top->of[MEMBER_ROOTS].kind == JSON_ARRAY ||
        (members_has(top, MEMBER_ROLE) && members_has(top, MEMBER_CONTENT))) {
        return ELICIT_DOCUMENT_RESPONSE;
    }
    return ELICIT_DOCUMENT_OTHER;
}

/* A peer may decode an id and spell it anew in its reply. */
static elicit_text plain_id(call_context *context, message_value id) {
    if (!id.escaped) {
        return elicit_value_json(context, id);
    }
    const elicit_text decoded = elicit_value_text(context, id);
    writer out;
    elicit_writer_open(&out, NULL, 0, NULL);
    elicit_write_string(&out, decoded);
    const size_t size = out.length;
    char *const kept = context_keep(context, size);
    elicit_writer_open(&out, kept, size, NULL);
    elicit_write_string(&out, decoded);
    return (elicit_text){kept, size};
}

/* A member of an object that is itself a member. */
static message_value inner_member(call_context *context, message_value object, member_name name) {
    member_table inner;
    elicit_members_of_object(context, &inner, object);
    return inner.of[name];
}

static void outline_version(call_context *context, elicit_outline *out, message_value version) {
    out->version = elicit_value_text(context, version);
    out->revision = elicit_value_revision(context, version);
}

static void outline_call(call_context *context, elicit_outline *out, const rpc_message *call) {
    const member_table *const params = &call->body;
    const method_name method = elicit_value_method(context, call->method);
    if (method == METHOD_ELICIT || method == METHOD_SAMPLE || method == METHOD_LIST_ROOTS) {
        out->kind = ELICIT_DOCUMENT_REQUEST;
    } else if (method == METHOD_MAY_NEED_INPUT && looks_like_retry(params)) {
        out->kind = ELICIT_DOCUMENT_RETRY;
    }
    out->method = elicit_value_text(context, call->method);
    out->target = elicit_value_text(
        context, params->of[members_has(params, MEMBER_NAME) ? MEMBER_NAME : MEMBER_URI]);
    out->task_id = elicit_value_text(context, params->of[MEMBER_TASK_ID]);
    outline_version(context, out,
                    method == METHOD_INITIALIZE
                        ? params->of[MEMBER_PROTOCOL_VERSION]
                        : inner_member(context, params->of[MEMBER_META], MEMBER_META_VERSION));
}

static void outline_reply(call_context *context, elicit_outline *out, const rpc_message *reply) {
    const member_table *const body = &reply->body;
    out->kind = asks_for_input(context, reply) ? ELICIT_DOCUMENT_INPUTS : ELICIT_DOCUMENT_RESPONSE;
    if (reply->envelope == ELICIT_ENVELOPE_RESULT) {
        out->task_id = elicit_value_text(
            context, inner_member(context, body->of[MEMBER_TASK], MEMBER_TASK_ID));
        outline_version(context, out, body->of[MEMBER_PROTOCOL_VERSION]);
    }
}

static void outline_document(call_context *context, elicit_outline *out) {
    rpc_message message;
    elicit_rpc_peek(context, &message);
    out->envelope = message.envelope;
    out->id = plain_id(context, message.id);
    if (message.envelope == ELICIT_ENVELOPE_NONE) {
        out->kind = guess_bare_kind(context, &message);
    } else if (message.envelope == ELICIT_ENVELOPE_CALL) {
        outline_call(context, out, &message);
    } else {
        outline_reply(context, out, &message);
    }
}

elicit_status elicit_identify(elicit_outline *out, elicit_text json, const elicit_options *options,
                              elicit_arena *arena, elicit_report *report) {
    call_settings settings;
    call_context context;
    elicit_outline outline = {0};
    if (out != NULL) {
        *out = outline;
    }
    if (!arguments_are_usable(json, arena, report) || out == NULL ||
        !elicit_settings_read(&settings, options)) {
        return ELICIT_BAD_ARGUMENT;
    }
    if (context_open(&context, json, &settings, arena, report)) {
        outline_document(&context, &outline);
    }
    if (context_close(&context, true) <= ELICIT_UNCHECKED) {
        *out = outline;
    }
    return context.status;
}
