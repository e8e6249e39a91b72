#include "message/envelope.h"
#include "message/task.h"
#include "json/writer.h"

static bool asks_for_input(const call_context *context, const rpc_message *reply) {
    const member_table *const body = reply->body;
    if (elicit_rpc_is_error(reply)) {
        return elicit_member_is_number(context, members_get(body, MEMBER_CODE), URL_REQUIRED_CODE);
    }
    if (elicit_task_recognize(context, body)) {
        return elicit_task_asks(context, body);
    }
    /* Other extensions may put `inputRequests` in results of other types, and under other rules. */
    return members_have(body, MEMBER_RESULT_TYPE)
               ? elicit_member_is_word(context, members_get(body, MEMBER_RESULT_TYPE),
                                       TEXT_OF("input_required"))
               : members_have(body, MEMBER_INPUT_REQUESTS);
}

static bool looks_like_retry(const member_table *params) {
    return members_have(params, MEMBER_INPUT_RESPONSES) ||
           members_have(params, MEMBER_REQUEST_STATE);
}

/* The more telling a name is, the earlier it is tried. */
static elicit_document_kind likely_bare_kind(const call_context *context,
                                             const rpc_message *message) {
    const member_table *const top = message->body;
    if (members_have(top, MEMBER_REQUESTED_SCHEMA)) {
        return ELICIT_DOCUMENT_REQUEST;
    }
    if (asks_for_input(context, message)) {
        return ELICIT_DOCUMENT_INPUTS;
    }
    if (looks_like_retry(top)) {
        return ELICIT_DOCUMENT_RETRY;
    }
    if (members_get(top, MEMBER_PROPERTIES).kind == JSON_OBJECT ||
        elicit_member_is_word(context, members_get(top, MEMBER_TYPE), TEXT_OF("object"))) {
        return ELICIT_DOCUMENT_SCHEMA;
    }
    if (members_have(top, MEMBER_ACTION) || elicit_rpc_is_error(message)) {
        return ELICIT_DOCUMENT_RESPONSE;
    }
    if (members_have(top, MEMBER_MESSAGE) || members_have(top, MEMBER_MODE) ||
        members_have(top, MEMBER_MESSAGES) || members_have(top, MEMBER_MAX_TOKENS)) {
        return ELICIT_DOCUMENT_REQUEST;
    }
    if (members_get(top, MEMBER_TASK).kind == JSON_OBJECT ||
        members_get(top, MEMBER_ROOTS).kind == JSON_ARRAY ||
        (members_have(top, MEMBER_ROLE) && members_have(top, MEMBER_CONTENT))) {
        return ELICIT_DOCUMENT_RESPONSE;
    }
    return ELICIT_DOCUMENT_OTHER;
}

/* A peer may decode an id and spell it anew in its reply. */
static elicit_text plain_id(call_context *context, message_member id) {
    if (!id.escaped) {
        return elicit_member_json(context, id);
    }
    const elicit_text decoded = elicit_member_text(context, id);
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
static message_member inner_member(call_context *context, message_member object, member_name name) {
    member_table inner;
    elicit_members_revisit(context, &inner, object);
    return members_get(&inner, name);
}

static void outline_version(call_context *context, elicit_outline *out, message_member version) {
    out->version = elicit_member_text(context, version);
    out->revision = elicit_member_revision(context, version);
}

static void outline_call(call_context *context, elicit_outline *out, const rpc_message *call) {
    const member_table *const params = call->body;
    const method_name method = elicit_member_method(context, rpc_method(call));
    if (method == METHOD_ELICIT || method == METHOD_SAMPLE || method == METHOD_LIST_ROOTS) {
        out->kind = ELICIT_DOCUMENT_REQUEST;
    } else if ((method == METHOD_MAY_NEED_INPUT && looks_like_retry(params)) ||
               method == METHOD_UPDATE_TASK) {
        out->kind = ELICIT_DOCUMENT_RETRY;
    } else if (method == METHOD_NOTIFY_TASK && elicit_task_asks(context, params)) {
        out->kind = ELICIT_DOCUMENT_INPUTS;
    }
    out->method = elicit_member_text(context, rpc_method(call));
    out->target = elicit_member_text(
        context, members_get(params, members_have(params, MEMBER_NAME) ? MEMBER_NAME : MEMBER_URI));
    out->task_id = elicit_member_text(context, members_get(params, MEMBER_TASK_ID));
    outline_version(
        context, out,
        method == METHOD_INITIALIZE
            ? members_get(params, MEMBER_PROTOCOL_VERSION)
            : inner_member(context, members_get(params, MEMBER_META), MEMBER_META_VERSION));
}

static void outline_reply(call_context *context, elicit_outline *out, const rpc_message *reply) {
    const member_table *const body = reply->body;
    out->kind = asks_for_input(context, reply) ? ELICIT_DOCUMENT_INPUTS : ELICIT_DOCUMENT_RESPONSE;
    if (reply->envelope == ELICIT_ENVELOPE_RESULT) {
        out->task_id = elicit_member_text(
            context, elicit_task_recognize(context, body)
                         ? members_get(body, MEMBER_TASK_ID)
                         : inner_member(context, members_get(body, MEMBER_TASK), MEMBER_TASK_ID));
        outline_version(context, out, members_get(body, MEMBER_PROTOCOL_VERSION));
    }
}

static void outline_document(message_reader *reader, elicit_outline *out) {
    call_context *const context = &reader->context;
    rpc_message message;
    rpc_read(reader, &message);
    elicit_rpc_finish(context, &message);
    elicit_rpc_unwrap(context, &message);
    *out =
        (elicit_outline){.envelope = message.envelope, .id = plain_id(context, rpc_id(&message))};
    if (message.envelope == ELICIT_ENVELOPE_NONE) {
        out->kind = likely_bare_kind(context, &message);
    } else if (message.envelope == ELICIT_ENVELOPE_CALL) {
        outline_call(context, out, &message);
    } else {
        outline_reply(context, out, &message);
    }
}

elicit_status elicit_identify(elicit_outline *out, elicit_text json, const elicit_options *options,
                              elicit_arena *arena, elicit_report *report) {
    call_settings settings;
    message_reader reader;
    elicit_outline outline = {0};
    if (out != NULL) {
        *out = outline;
    }
    if (!arguments_are_usable(json, arena, report) || out == NULL ||
        !elicit_settings_read(&settings, options)) {
        return ELICIT_BAD_ARGUMENT;
    }
    if (elicit_reader_open(&reader, json, &settings, arena, report)) {
        do {
            outline_document(&reader, &outline);
        } while (reader_must_repeat(&reader));
    }
    if (context_close(&reader.context, true) <= ELICIT_UNCHECKED) {
        *out = outline;
    }
    return reader.context.status;
}
