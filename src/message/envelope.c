#include "message/envelope.h"

/* A form may have a field named "method" or "result", but never an object as its value. */
static elicit_envelope envelope_of(const call_context *context, const member_table *top) {
    const bool declared = members_has(top, MEMBER_JSONRPC);
    if (members_has(top, MEMBER_METHOD) &&
        (declared || top->of[MEMBER_PARAMS].kind == JSON_OBJECT ||
         elicit_value_method(context, top->of[MEMBER_METHOD]) != METHOD_OTHER)) {
        return ELICIT_ENVELOPE_CALL;
    }
    if (declared ? members_has(top, MEMBER_RESULT) : top->of[MEMBER_RESULT].kind == JSON_OBJECT) {
        return ELICIT_ENVELOPE_RESULT;
    }
    if (declared ? members_has(top, MEMBER_ERROR) : top->of[MEMBER_ERROR].kind == JSON_OBJECT) {
        return ELICIT_ENVELOPE_ERROR;
    }
    return ELICIT_ENVELOPE_NONE;
}

/* Until rpc_unwrap, `body` lists the top of the document. */
static void rpc_read_top(call_context *context, rpc_message *out) {
    const member_table *const top = &out->body;
    elicit_members_of_document(context, &out->body);
    out->envelope = envelope_of(context, top);
    out->is_jsonrpc = members_has(top, MEMBER_JSONRPC);
    out->whole = top->whole.at;
    out->id = out->envelope != ELICIT_ENVELOPE_NONE ? top->of[MEMBER_ID] : (message_value){0};
    out->method =
        out->envelope == ELICIT_ENVELOPE_CALL ? top->of[MEMBER_METHOD] : (message_value){0};
}

static void rpc_unwrap(call_context *context, rpc_message *message) {
    static const member_name bodies[] = {
        [ELICIT_ENVELOPE_CALL] = MEMBER_PARAMS,
        [ELICIT_ENVELOPE_RESULT] = MEMBER_RESULT,
        [ELICIT_ENVELOPE_ERROR] = MEMBER_ERROR,
    };
    if (message->envelope != ELICIT_ENVELOPE_NONE) {
        elicit_members_of_object(context, &message->body,
                                 message->body.of[bodies[message->envelope]]);
    }
}

void elicit_rpc_peek(call_context *context, rpc_message *out) {
    rpc_read_top(context, out);
    rpc_unwrap(context, out);
}

static void check_id(call_context *context, const rpc_message *message) {
    const message_value id = message->id;
    /* An error may answer a call whose id could not be read. */
    const bool is_error = message->envelope == ELICIT_ENVELOPE_ERROR;
    if (!value_exists(id)) {
        if (!is_error || !settings_have(context->settings, HAS_ERROR_WITHOUT_ID)) {
            elicit_diagnose(context, CAUSE_NO_ID, message->whole);
        }
    } else if (id.kind == JSON_NUMBER) {
        elicit_value_expect(context, id, JSON_NUMBER);
    } else if (id.kind != JSON_STRING && !(is_error && id.kind == JSON_NULL)) {
        elicit_diagnose(context, CAUSE_BAD_ID, id.at);
    }
}

/* The caller knows whether it passed an envelope, and the sender must not be able to make this
 * library check the other reading. */
static void check_no_stray_member(call_context *context, const member_table *top) {
    static const member_name of_bodies[] = {
        MEMBER_MESSAGE,        MEMBER_REQUESTED_SCHEMA, MEMBER_URL,           MEMBER_MESSAGES,
        MEMBER_ACTION,         MEMBER_CONTENT,          MEMBER_ROOTS,         MEMBER_CAPABILITIES,
        MEMBER_INPUT_REQUESTS, MEMBER_INPUT_RESPONSES,  MEMBER_REQUEST_STATE, MEMBER_DATA,
    };
    for (size_t i = 0; i < COUNT_OF(of_bodies); i++) {
        if (members_has(top, of_bodies[i])) {
            elicit_diagnose(context, CAUSE_STRAY_MEMBER,
                            elicit_value_key(context, top->of[of_bodies[i]]).at);
        }
    }
}

static void check_envelope(call_context *context, const rpc_message *message) {
    const member_table *const top = &message->body;
    /* An entry of `inputRequests` is no JSON-RPC call, and an `id` means nothing in it. */
    const bool may_be_entry = message->envelope == ELICIT_ENVELOPE_CALL &&
                              settings_have(context->settings, HAS_INPUT_REQUIRED);
    if (message->is_jsonrpc) {
        if (!elicit_value_is_word(context, top->of[MEMBER_JSONRPC], "2.0")) {
            elicit_diagnose(context, CAUSE_BAD_JSONRPC, top->of[MEMBER_JSONRPC].at);
        }
        check_id(context, message);
    } else if (value_exists(message->id) && !may_be_entry) {
        elicit_diagnose(context, CAUSE_NO_JSONRPC, message->whole);
    }
    check_no_stray_member(context, top);
}

static bool rpc_open(call_context *context, rpc_message *out, bool want_call) {
    const member_table *const top = &out->body;
    rpc_read_top(context, out);
    if (out->is_jsonrpc || out->envelope != ELICIT_ENVELOPE_NONE) {
        const int bodies = members_has(top, MEMBER_METHOD) + members_has(top, MEMBER_RESULT) +
                           members_has(top, MEMBER_ERROR);
        if (bodies != 1) {
            elicit_diagnose(context, CAUSE_NOT_ONE_BODY, out->whole);
            return false;
        }
        if (want_call != (out->envelope == ELICIT_ENVELOPE_CALL)) {
            elicit_diagnose(context, want_call ? CAUSE_NOT_A_CALL : CAUSE_NOT_A_REPLY, out->whole);
            return false;
        }
        check_envelope(context, out);
    }
    rpc_unwrap(context, out);
    const message_value body = out->body.whole;
    const bool fits =
        !value_exists(body) || value_exists(elicit_value_expect(context, body, JSON_OBJECT));
    return fits && !context_halted(context);
}

bool elicit_rpc_open_call(call_context *context, rpc_message *out) {
    return rpc_open(context, out, true);
}

bool elicit_rpc_open_reply(call_context *context, rpc_message *out) {
    return rpc_open(context, out, false);
}

bool elicit_rpc_is_error(const rpc_message *reply) {
    const member_table *const body = &reply->body;
    if (reply->envelope != ELICIT_ENVELOPE_NONE) {
        return reply->envelope == ELICIT_ENVELOPE_ERROR;
    }
    return body->of[MEMBER_CODE].kind == JSON_NUMBER && members_has(body, MEMBER_MESSAGE) &&
           !members_has(body, MEMBER_ACTION) && !members_has(body, MEMBER_CONTENT) &&
           !members_has(body, MEMBER_ROOTS) && !members_has(body, MEMBER_RESULT_TYPE);
}

void elicit_check_error(call_context *context, const member_table *error) {
    elicit_members_need(context, error, MEMBER_CODE, JSON_NUMBER, CAUSE_NO_ERROR_CODE);
    elicit_members_need(context, error, MEMBER_MESSAGE, JSON_STRING, CAUSE_NO_ERROR_MESSAGE);
}
