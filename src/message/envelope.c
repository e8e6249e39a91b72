#include "message/envelope.h"

/* A form may have a field named "method" or "result", but never an object as its value. */
static elicit_envelope envelope_of(const job *task, const inventory *top) {
    const bool declared = inventory_has(top, MEMBER_JSONRPC);
    if (inventory_has(top, MEMBER_METHOD) &&
        (declared || top->of[MEMBER_PARAMS].kind == JSON_OBJECT ||
         elicit_datum_method(task, top->of[MEMBER_METHOD]) != METHOD_OTHER)) {
        return ELICIT_ENVELOPE_CALL;
    }
    if (declared ? inventory_has(top, MEMBER_RESULT) : top->of[MEMBER_RESULT].kind == JSON_OBJECT) {
        return ELICIT_ENVELOPE_RESULT;
    }
    if (declared ? inventory_has(top, MEMBER_ERROR) : top->of[MEMBER_ERROR].kind == JSON_OBJECT) {
        return ELICIT_ENVELOPE_ERROR;
    }
    return ELICIT_ENVELOPE_NONE;
}

/* Until parcel_unwrap, `body` lists the top of the document. */
static void parcel_read_top(job *task, parcel *out) {
    const inventory *const top = &out->body;
    elicit_list_document(task, &out->body);
    out->envelope = envelope_of(task, top);
    out->is_jsonrpc = inventory_has(top, MEMBER_JSONRPC);
    out->whole = top->whole.at;
    out->id = out->envelope != ELICIT_ENVELOPE_NONE ? top->of[MEMBER_ID] : (datum){0};
    out->method = out->envelope == ELICIT_ENVELOPE_CALL ? top->of[MEMBER_METHOD] : (datum){0};
}

static void parcel_unwrap(job *task, parcel *message) {
    static const member_name bodies[] = {
        [ELICIT_ENVELOPE_CALL] = MEMBER_PARAMS,
        [ELICIT_ENVELOPE_RESULT] = MEMBER_RESULT,
        [ELICIT_ENVELOPE_ERROR] = MEMBER_ERROR,
    };
    if (message->envelope != ELICIT_ENVELOPE_NONE) {
        elicit_list_object(task, &message->body, message->body.of[bodies[message->envelope]]);
    }
}

void elicit_parcel_peek(job *task, parcel *out) {
    parcel_read_top(task, out);
    parcel_unwrap(task, out);
}

static void check_id(job *task, const parcel *message) {
    const datum id = message->id;
    /* An error may answer a call whose id could not be read. */
    const bool is_error = message->envelope == ELICIT_ENVELOPE_ERROR;
    if (!datum_exists(id)) {
        if (!is_error || task->given->revision == ELICIT_REVISION_2025_06_18) {
            elicit_job_note(task, CAUSE_NO_ID, message->whole);
        }
    } else if (id.kind == JSON_NUMBER) {
        elicit_datum_expect(task, id, JSON_NUMBER);
    } else if (id.kind != JSON_STRING && !(is_error && id.kind == JSON_NULL)) {
        elicit_job_note(task, CAUSE_BAD_ID, id.at);
    }
}

/* The caller knows whether it passed an envelope, and the sender must not be able to make this
 * library check the other reading. */
static void check_no_stray_member(job *task, const inventory *top) {
    static const member_name of_bodies[] = {
        MEMBER_MESSAGE,        MEMBER_REQUESTED_SCHEMA, MEMBER_URL,           MEMBER_MESSAGES,
        MEMBER_ACTION,         MEMBER_CONTENT,          MEMBER_ROOTS,         MEMBER_CAPABILITIES,
        MEMBER_INPUT_REQUESTS, MEMBER_INPUT_RESPONSES,  MEMBER_REQUEST_STATE, MEMBER_DATA,
    };
    for (size_t i = 0; i < COUNT_OF(of_bodies); i++) {
        if (inventory_has(top, of_bodies[i])) {
            elicit_job_note(task, CAUSE_STRAY_MEMBER,
                            elicit_datum_key(task, top->of[of_bodies[i]]).at);
        }
    }
}

static void check_envelope(job *task, const parcel *message) {
    const inventory *const top = &message->body;
    /* An entry of `inputRequests` is no JSON-RPC call, and an `id` means nothing in it. */
    const bool may_be_entry = message->envelope == ELICIT_ENVELOPE_CALL &&
                              task->given->revision >= ELICIT_REVISION_2026_07_28;
    if (message->is_jsonrpc) {
        if (!elicit_datum_is_word(task, top->of[MEMBER_JSONRPC], "2.0")) {
            elicit_job_note(task, CAUSE_BAD_JSONRPC, top->of[MEMBER_JSONRPC].at);
        }
        check_id(task, message);
    } else if (datum_exists(message->id) && !may_be_entry) {
        elicit_job_note(task, CAUSE_NO_JSONRPC, message->whole);
    }
    check_no_stray_member(task, top);
}

static bool parcel_open(job *task, parcel *out, bool want_call) {
    const inventory *const top = &out->body;
    parcel_read_top(task, out);
    if (out->is_jsonrpc || out->envelope != ELICIT_ENVELOPE_NONE) {
        const int bodies = inventory_has(top, MEMBER_METHOD) + inventory_has(top, MEMBER_RESULT) +
                           inventory_has(top, MEMBER_ERROR);
        if (bodies != 1) {
            elicit_job_note(task, CAUSE_NOT_ONE_BODY, out->whole);
            return false;
        }
        if (want_call != (out->envelope == ELICIT_ENVELOPE_CALL)) {
            elicit_job_note(task, want_call ? CAUSE_NOT_A_CALL : CAUSE_NOT_A_REPLY, out->whole);
            return false;
        }
        check_envelope(task, out);
    }
    parcel_unwrap(task, out);
    const datum body = out->body.whole;
    const bool fits =
        !datum_exists(body) || datum_exists(elicit_datum_expect(task, body, JSON_OBJECT));
    return fits && !job_halted(task);
}

bool elicit_parcel_open_call(job *task, parcel *out) {
    return parcel_open(task, out, true);
}

bool elicit_parcel_open_reply(job *task, parcel *out) {
    return parcel_open(task, out, false);
}

bool elicit_parcel_is_error(const parcel *reply) {
    const inventory *const body = &reply->body;
    if (reply->envelope != ELICIT_ENVELOPE_NONE) {
        return reply->envelope == ELICIT_ENVELOPE_ERROR;
    }
    return body->of[MEMBER_CODE].kind == JSON_NUMBER && inventory_has(body, MEMBER_MESSAGE) &&
           !inventory_has(body, MEMBER_ACTION) && !inventory_has(body, MEMBER_CONTENT) &&
           !inventory_has(body, MEMBER_ROOTS) && !inventory_has(body, MEMBER_RESULT_TYPE);
}

void elicit_check_error(job *task, const inventory *error) {
    elicit_inventory_need(task, error, MEMBER_CODE, JSON_NUMBER, CAUSE_NO_ERROR_CODE);
    elicit_inventory_need(task, error, MEMBER_MESSAGE, JSON_STRING, CAUSE_NO_ERROR_MESSAGE);
}
