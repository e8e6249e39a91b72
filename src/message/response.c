#include "message/response.h"

#include "answer/validate.h"
#include "message/envelope.h"
#include "message/request.h"
#include "message/url.h"
#include "value/format.h"

static void check_sample(job *task, datum result) {
    inventory sample;
    elicit_list_object(task, &sample, result);
    elicit_inventory_need(task, &sample, MEMBER_MODEL, JSON_STRING, CAUSE_NO_MODEL);
    const datum role =
        elicit_inventory_need(task, &sample, MEMBER_ROLE, JSON_STRING, CAUSE_NO_ROLE);
    if (datum_exists(role) && !elicit_datum_is_word(task, role, "assistant") &&
        !elicit_datum_is_word(task, role, "user")) {
        elicit_job_note(task, CAUSE_BAD_ROLE, role.at);
    }
    if (sample.of[MEMBER_CONTENT].kind != JSON_ARRAY ||
        task->given->revision == ELICIT_REVISION_2025_06_18) {
        elicit_inventory_need(task, &sample, MEMBER_CONTENT, JSON_OBJECT, CAUSE_NO_SAMPLE);
    }
}

static elicit_root read_client_root(job *task, datum entry) {
    inventory root;
    elicit_list_object(task, &root, elicit_datum_expect(task, entry, JSON_OBJECT));
    const datum uri =
        elicit_inventory_need(task, &root, MEMBER_URI, JSON_STRING, CAUSE_NO_ROOT_URI);
    const datum name = elicit_datum_expect(task, root.of[MEMBER_NAME], JSON_STRING);
    const elicit_text text = elicit_datum_text(task, uri);
    elicit_text rest;
    if (datum_exists(uri) && !(elicit_after_file_scheme(&rest, text) && elicit_is_uri(text))) {
        elicit_job_note(task, CAUSE_ROOT_NOT_FILE, uri.at);
    }
    return (elicit_root){.uri = text, .name = elicit_datum_text(task, name)};
}

static datum roots_of(job *task, datum result) {
    inventory members;
    elicit_list_object(task, &members, result);
    return elicit_inventory_need(task, &members, MEMBER_ROOTS, JSON_ARRAY, CAUSE_NO_ROOTS);
}

/* The first pass checks and counts, so that only sound roots take memory. */
static void read_client_roots(job *task, elicit_response *out, datum result) {
    const datum list = roots_of(task, result);
    unsigned char *const low = task->space.low;
    size_t count = 0;
    datum entry;
    for (item_walk walk = elicit_walk_open(list); elicit_walk_next(task, &walk, &entry); count++) {
        read_client_root(task, entry);
        task->space.low = low;
    }
    if (out == NULL || task->status > ELICIT_UNCHECKED) {
        return;
    }
    elicit_root *const roots = job_keep(task, count * sizeof *roots);
    out->roots = roots;
    for (item_walk walk = elicit_walk_open(list);
         roots != NULL && elicit_walk_next(task, &walk, &entry);) {
        roots[out->root_count++] = read_client_root(task, entry);
    }
}

void elicit_response_result(job *task, elicit_response *out, const elicit_request *request,
                            datum result) {
    elicit_action action = ELICIT_ACTION_NONE;
    if (request->kind == ELICIT_REQUEST_SAMPLING) {
        check_sample(task, result);
    } else if (request->kind == ELICIT_REQUEST_ROOTS) {
        read_client_roots(task, out, result);
    } else {
        datum_visit(task, result);
        action = elicit_result_at(task, request->schema, out != NULL ? &out->answer : NULL);
    }
    if (out != NULL) {
        out->kind = ELICIT_RESPONSE_RESULT;
        out->action = action;
        out->json = elicit_datum_json(task, result);
    }
}

static bool is_task_handle(const job *task, const elicit_request *request,
                           const inventory *result) {
    return task->given->revision == ELICIT_REVISION_2025_11_25 &&
           request->kind != ELICIT_REQUEST_ROOTS && inventory_has(result, MEMBER_TASK) &&
           !inventory_has(result, MEMBER_ACTION) && !inventory_has(result, MEMBER_CONTENT);
}

static void check_task_handle(job *task, datum value) {
    static const member_name strings[] = {MEMBER_TASK_ID, MEMBER_STATUS, MEMBER_CREATED_AT,
                                          MEMBER_LAST_UPDATED_AT};
    inventory handle;
    elicit_list_object(task, &handle, elicit_datum_expect(task, value, JSON_OBJECT));
    bool complete = inventory_has(&handle, MEMBER_TTL);
    for (size_t i = 0; i < COUNT_OF(strings); i++) {
        complete = complete && inventory_has(&handle, strings[i]);
        elicit_datum_expect(task, handle.of[strings[i]], JSON_STRING);
    }
    if (handle.of[MEMBER_TTL].kind != JSON_NULL) {
        elicit_datum_expect(task, handle.of[MEMBER_TTL], JSON_NUMBER);
    }
    if (!complete && datum_exists(handle.whole)) {
        elicit_job_note(task, CAUSE_SHORT_TASK, value.at);
    }
}

static void read_response_document(job *task, elicit_response *out, const elicit_request *request) {
    parcel reply;
    if (!elicit_parcel_open_reply(task, &reply)) {
        return;
    }
    if (elicit_parcel_is_error(&reply)) {
        out->kind = ELICIT_RESPONSE_ERROR;
        elicit_check_error(task, &reply.body);
    } else if (is_task_handle(task, request, &reply.body)) {
        out->kind = ELICIT_RESPONSE_TASK;
        check_task_handle(task, reply.body.of[MEMBER_TASK]);
    } else {
        elicit_response_result(task, out, request, reply.body.whole);
        return;
    }
    out->json = elicit_datum_json(task, reply.body.whole);
}

elicit_status elicit_read_response(elicit_response *out, const elicit_request *request,
                                   elicit_text json, elicit_arena *arena, elicit_report *report) {
    job task;
    elicit_response response = {0};
    if (out != NULL) {
        *out = response;
    }
    if (!job_arguments_fit(json, arena, report) || out == NULL || request == NULL) {
        return ELICIT_BAD_ARGUMENT;
    }
    if (job_open(&task, json, &request_kept(request)->given, arena, report)) {
        read_response_document(&task, &response, request);
    }
    if (job_close(&task, true) <= ELICIT_UNCHECKED) {
        *out = response;
    }
    return task.status;
}
