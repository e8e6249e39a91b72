#include "message/envelope.h"

#define BODY_MEMBERS (MEMBER_BIT(PARAMS) | MEMBER_BIT(RESULT) | MEMBER_BIT(ERROR))

/* ---- Reading ---- */

void elicit_rpc_open(message_reader *reader, rpc_message *message, uint32_t key) {
    elicit_members_open(&reader->context, &message->top_reader, &message->top, key);
    message->inner_reader.ended = true;
    message->inner.whole = (message_member){0};
}

bool elicit_rpc_next(message_reader *reader, rpc_message *message, member_set wanted) {
    call_context *const context = &reader->context;
    while (message->inner_reader.ended ||
           !elicit_members_next(context, &message->inner_reader, wanted, JSON_OBJECT)) {
        /* The first object that may be the body is taken for it. That reports nothing, so it needs
         * no confirming. */
        const bool enters = reader->may_speculate && !member_exists(message->inner.whole);
        if (!elicit_members_next(context, &message->top_reader,
                                 wanted | (enters ? BODY_MEMBERS : 0), JSON_OBJECT)) {
            return false;
        }
        const member_name name = message->top_reader.name;
        if ((wanted >> name & 1) != 0) {
            break;
        }
        elicit_members_open(context, &message->inner_reader, &message->inner,
                            message->top.by_name[name].key);
    }
    return true;
}

static bool has_object(const member_table *table, member_name name) {
    return members_get(table, name).kind == JSON_OBJECT;
}

/* A form may have a field named "method" or "result", but never an object as its value. */
static elicit_envelope envelope_of(const call_context *context, const member_table *top) {
    const bool declared = members_have(top, MEMBER_JSONRPC);
    if (members_have(top, MEMBER_METHOD) &&
        (declared || has_object(top, MEMBER_PARAMS) ||
         elicit_member_method(context, members_get(top, MEMBER_METHOD)) != METHOD_OTHER)) {
        return ELICIT_ENVELOPE_CALL;
    }
    /* A task that has ended holds a result or an error of its own. */
    if (!declared && members_have(top, MEMBER_TASK_ID) && members_have(top, MEMBER_STATUS)) {
        return ELICIT_ENVELOPE_NONE;
    }
    if (declared ? members_have(top, MEMBER_RESULT) : has_object(top, MEMBER_RESULT)) {
        return ELICIT_ENVELOPE_RESULT;
    }
    if (declared ? members_have(top, MEMBER_ERROR) : has_object(top, MEMBER_ERROR)) {
        return ELICIT_ENVELOPE_ERROR;
    }
    return ELICIT_ENVELOPE_NONE;
}

void elicit_rpc_finish(call_context *context, rpc_message *message) {
    json_finish(&context->cursor);
    message->envelope = envelope_of(context, &message->top);
}

void elicit_rpc_enter(call_context *context, rpc_message *message, message_member body) {
    if (body.kind != JSON_OBJECT || body.at.offset != message->inner.whole.at.offset) {
        elicit_members_revisit(context, &message->inner, body);
    }
    message->body = &message->inner;
}

void elicit_rpc_unwrap(call_context *context, rpc_message *message) {
    static const member_name bodies[] = {
        [ELICIT_ENVELOPE_CALL] = MEMBER_PARAMS,
        [ELICIT_ENVELOPE_RESULT] = MEMBER_RESULT,
        [ELICIT_ENVELOPE_ERROR] = MEMBER_ERROR,
    };
    if (message->envelope == ELICIT_ENVELOPE_NONE) {
        message->body = &message->top;
    } else {
        elicit_rpc_enter(context, message, members_get(&message->top, bodies[message->envelope]));
    }
}

/* ---- Checking ---- */

static void check_id(call_context *context, const rpc_message *message) {
    const message_member id = rpc_id(message);
    /* An error may answer a call whose id could not be read. */
    const bool is_error = message->envelope == ELICIT_ENVELOPE_ERROR;
    if (!member_exists(id)) {
        if (!is_error || !settings_have(context->settings, HAS_ERROR_WITHOUT_ID)) {
            elicit_diagnose(context, CAUSE_NO_ID, message->top.whole.at);
        }
    } else if (id.kind == JSON_NUMBER) {
        member_expect(context, id, JSON_NUMBER);
    } else if (id.kind != JSON_STRING && !(is_error && id.kind == JSON_NULL)) {
        elicit_diagnose(context, CAUSE_BAD_ID, id.at);
    }
}

static void check_version_and_id(call_context *context, const rpc_message *message, rpc_role role) {
    const member_table *const top = &message->top;
    const message_member version = members_get(top, MEMBER_JSONRPC);
    /* An entry of `inputRequests` is no JSON-RPC call, and an `id` means nothing in it. */
    const bool may_be_entry = message->envelope == ELICIT_ENVELOPE_CALL &&
                              settings_have(context->settings, HAS_INPUT_REQUIRED);
    if (member_exists(version)) {
        if (!elicit_member_is_word(context, version, TEXT_OF("2.0"))) {
            elicit_diagnose(context, CAUSE_BAD_JSONRPC, version.at);
        }
        if (role != RPC_NOTIFICATION) {
            check_id(context, message);
        }
    } else if (members_have(top, MEMBER_ID) && !may_be_entry) {
        elicit_diagnose(context, CAUSE_NO_JSONRPC, top->whole.at);
    }
}

/* A member of the body that stands in the envelope would let the sender choose between two readings
 * of the message: the caller might take it as bare while this library checks the body. */
static void check_no_stray_member(call_context *context, const member_table *top) {
    const member_set of_bodies =
        MEMBER_BIT(MESSAGE) | MEMBER_BIT(REQUESTED_SCHEMA) | MEMBER_BIT(URL) |
        MEMBER_BIT(MESSAGES) | MEMBER_BIT(ACTION) | MEMBER_BIT(CONTENT) | MEMBER_BIT(ROOTS) |
        MEMBER_BIT(CAPABILITIES) | MEMBER_BIT(INPUT_REQUESTS) | MEMBER_BIT(INPUT_RESPONSES) |
        MEMBER_BIT(REQUEST_STATE) | MEMBER_BIT(DATA);
    for (member_set rest = top->present & of_bodies; rest != 0; rest &= rest - 1) {
        elicit_diagnose(context, CAUSE_STRAY_MEMBER,
                        elicit_member_key(context, top->by_name[lowest_bit(rest)]));
    }
}

bool elicit_rpc_check_finished(call_context *context, const rpc_message *message, rpc_role role) {
    const member_table *const top = &message->top;
    const bool is_call = role != RPC_REPLY;
    if (message->envelope == ELICIT_ENVELOPE_NONE && !members_have(top, MEMBER_JSONRPC)) {
        return true;
    }
    const member_set kinds =
        top->present & (MEMBER_BIT(METHOD) | MEMBER_BIT(RESULT) | MEMBER_BIT(ERROR));
    if (kinds == 0 || (kinds & (kinds - 1)) != 0) {
        elicit_diagnose(context, CAUSE_NOT_ONE_BODY, top->whole.at);
        return false;
    }
    if (is_call != (message->envelope == ELICIT_ENVELOPE_CALL)) {
        elicit_diagnose(context, is_call ? CAUSE_NOT_A_CALL : CAUSE_NOT_A_REPLY, top->whole.at);
        return false;
    }
    check_version_and_id(context, message, role);
    check_no_stray_member(context, top);
    return true;
}

bool elicit_rpc_check_body(call_context *context, rpc_message *message) {
    elicit_rpc_unwrap(context, message);
    const message_member body = message->body->whole;
    return (!member_exists(body) || member_exists(member_expect(context, body, JSON_OBJECT))) &&
           !context_halted(context);
}

bool elicit_rpc_is_error(const rpc_message *reply) {
    const member_set of_results =
        MEMBER_BIT(ACTION) | MEMBER_BIT(CONTENT) | MEMBER_BIT(ROOTS) | MEMBER_BIT(RESULT_TYPE);
    const member_table *const body = reply->body;
    if (reply->envelope != ELICIT_ENVELOPE_NONE) {
        return reply->envelope == ELICIT_ENVELOPE_ERROR;
    }
    return members_get(body, MEMBER_CODE).kind == JSON_NUMBER &&
           members_have(body, MEMBER_MESSAGE) && (body->present & of_results) == 0;
}

void elicit_check_error(call_context *context, const member_table *error) {
    members_need(context, error, MEMBER_CODE, JSON_NUMBER, CAUSE_NO_ERROR_CODE);
    members_need(context, error, MEMBER_MESSAGE, JSON_STRING, CAUSE_NO_ERROR_MESSAGE);
}
