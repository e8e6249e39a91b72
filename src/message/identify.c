#include "message/envelope.h"
#include "json/writer.h"

static bool asks_for_input(const job *task, const parcel *reply) {
    const inventory *const body = &reply->body;
    if (elicit_parcel_is_error(reply)) {
        return elicit_datum_is_number(task, body->of[MEMBER_CODE], URL_REQUIRED_CODE);
    }
    /* Extensions put `inputRequests` in results of other types, and under other rules. */
    return inventory_has(body, MEMBER_RESULT_TYPE)
               ? elicit_datum_is_word(task, body->of[MEMBER_RESULT_TYPE], "input_required")
               : inventory_has(body, MEMBER_INPUT_REQUESTS);
}

static bool looks_like_retry(const inventory *params) {
    return inventory_has(params, MEMBER_INPUT_RESPONSES) ||
           inventory_has(params, MEMBER_REQUEST_STATE);
}

/* The more telling a name is, the earlier it is tried. */
static elicit_document_kind guess_bare_kind(const job *task, const parcel *message) {
    const inventory *const top = &message->body;
    if (inventory_has(top, MEMBER_REQUESTED_SCHEMA)) {
        return ELICIT_DOCUMENT_REQUEST;
    }
    if (asks_for_input(task, message)) {
        return ELICIT_DOCUMENT_INPUTS;
    }
    if (looks_like_retry(top)) {
        return ELICIT_DOCUMENT_RETRY;
    }
    if (top->of[MEMBER_PROPERTIES].kind == JSON_OBJECT ||
        elicit_datum_is_word(task, top->of[MEMBER_TYPE], "object")) {
        return ELICIT_DOCUMENT_SCHEMA;
    }
    if (inventory_has(top, MEMBER_ACTION) || elicit_parcel_is_error(message)) {
        return ELICIT_DOCUMENT_RESPONSE;
    }
    if (inventory_has(top, MEMBER_MESSAGE) || inventory_has(top, MEMBER_MODE) ||
        inventory_has(top, MEMBER_MESSAGES) || inventory_has(top, MEMBER_MAX_TOKENS)) {
        return ELICIT_DOCUMENT_REQUEST;
    }
    if (top->of[MEMBER_TASK].kind == JSON_OBJECT || top->of[MEMBER_ROOTS].kind == JSON_ARRAY ||
        (inventory_has(top, MEMBER_ROLE) && inventory_has(top, MEMBER_CONTENT))) {
        return ELICIT_DOCUMENT_RESPONSE;
    }
    return ELICIT_DOCUMENT_OTHER;
}

/* A peer may decode an id and spell it anew in its reply. */
static elicit_text plain_id(job *task, datum id) {
    if (!id.escaped) {
        return elicit_datum_json(task, id);
    }
    const elicit_text decoded = elicit_datum_text(task, id);
    writer out;
    elicit_writer_open(&out, NULL, 0, NULL);
    elicit_write_string(&out, decoded);
    const size_t size = out.length;
    char *const kept = job_keep(task, size);
    elicit_writer_open(&out, kept, size, NULL);
    elicit_write_string(&out, decoded);
    return (elicit_text){kept, size};
}

/* A member of an object that is itself a member. */
static datum inner_member(job *task, datum object, member_name name) {
    inventory inner;
    elicit_list_object(task, &inner, object);
    return inner.of[name];
}

static void outline_version(job *task, elicit_outline *out, datum version) {
    out->version = elicit_datum_text(task, version);
    out->revision = elicit_datum_revision(task, version);
}

static void outline_call(job *task, elicit_outline *out, const parcel *call) {
    const inventory *const params = &call->body;
    const method_name method = elicit_datum_method(task, call->method);
    if (method == METHOD_ELICIT || method == METHOD_SAMPLE || method == METHOD_LIST_ROOTS) {
        out->kind = ELICIT_DOCUMENT_REQUEST;
    } else if (method == METHOD_MAY_NEED_INPUT && looks_like_retry(params)) {
        out->kind = ELICIT_DOCUMENT_RETRY;
    }
    out->method = elicit_datum_text(task, call->method);
    out->target = elicit_datum_text(
        task, params->of[inventory_has(params, MEMBER_NAME) ? MEMBER_NAME : MEMBER_URI]);
    out->task_id = elicit_datum_text(task, params->of[MEMBER_TASK_ID]);
    outline_version(task, out,
                    method == METHOD_INITIALIZE
                        ? params->of[MEMBER_PROTOCOL_VERSION]
                        : inner_member(task, params->of[MEMBER_META], MEMBER_META_VERSION));
}

static void outline_reply(job *task, elicit_outline *out, const parcel *reply) {
    const inventory *const body = &reply->body;
    out->kind = asks_for_input(task, reply) ? ELICIT_DOCUMENT_INPUTS : ELICIT_DOCUMENT_RESPONSE;
    if (reply->envelope == ELICIT_ENVELOPE_RESULT) {
        out->task_id =
            elicit_datum_text(task, inner_member(task, body->of[MEMBER_TASK], MEMBER_TASK_ID));
        outline_version(task, out, body->of[MEMBER_PROTOCOL_VERSION]);
    }
}

static void outline_document(job *task, elicit_outline *out) {
    parcel message;
    elicit_parcel_peek(task, &message);
    out->envelope = message.envelope;
    out->id = plain_id(task, message.id);
    if (message.envelope == ELICIT_ENVELOPE_NONE) {
        out->kind = guess_bare_kind(task, &message);
    } else if (message.envelope == ELICIT_ENVELOPE_CALL) {
        outline_call(task, out, &message);
    } else {
        outline_reply(task, out, &message);
    }
}

elicit_status elicit_identify(elicit_outline *out, elicit_text json, const elicit_options *options,
                              elicit_arena *arena, elicit_report *report) {
    settings given;
    job task;
    elicit_outline outline = {0};
    if (out != NULL) {
        *out = outline;
    }
    if (!job_arguments_fit(json, arena, report) || out == NULL ||
        !elicit_settings_read(&given, options)) {
        return ELICIT_BAD_ARGUMENT;
    }
    if (job_open(&task, json, &given, arena, report)) {
        outline_document(&task, &outline);
    }
    if (job_close(&task, true) <= ELICIT_UNCHECKED) {
        *out = outline;
    }
    return task.status;
}
