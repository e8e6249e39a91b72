#include "message/request.h"

#include "message/client.h"
#include "message/envelope.h"
#include "message/url.h"
#include "schema/advice.h"
#include "schema/compile.h"

static kept_request *keep_request(request_reader *reader, elicit_request view, datum params,
                                  span at) {
    job *const task = &reader->task;
    elicit_check_needs(task, reader->client, view.needs, at);
    if (task->status > ELICIT_UNCHECKED) {
        return NULL;
    }
    if (datum_exists(params)) {
        view.params = span_text(reader->from.text, params.at);
    }
    kept_request *const kept = job_keep(task, sizeof *kept);
    if (kept != NULL) {
        *kept = (kept_request){view, *task->given, 0};
    }
    return kept;
}

static void read_form_mode(request_reader *reader, elicit_request *view, const inventory *params) {
    job *const task = &reader->task;
    view->kind = ELICIT_REQUEST_FORM;
    view->needs = ELICIT_CAN_FORM;
    if (inventory_has(params, MEMBER_REQUESTED_SCHEMA)) {
        datum_visit(task, params->of[MEMBER_REQUESTED_SCHEMA]);
        view->schema = elicit_compile_at(task, &reader->from);
    } else {
        elicit_job_note(task, CAUSE_NO_REQUESTED_SCHEMA, params->whole.at);
    }
}

static void read_url_mode(job *task, elicit_request *view, const inventory *params) {
    if (task->given->revision == ELICIT_REVISION_2025_06_18) {
        elicit_job_note(task, CAUSE_EARLY_URL_MODE, params->of[MEMBER_MODE].at);
        return;
    }
    view->kind = ELICIT_REQUEST_URL;
    view->needs = ELICIT_CAN_URL;
    const datum url = elicit_inventory_need(task, params, MEMBER_URL, JSON_STRING, CAUSE_NO_URL);
    if (datum_exists(url)) {
        view->url = elicit_datum_text(task, url);
        view->host = elicit_check_url(task, view->url, url.at);
    }
    if (task->given->revision == ELICIT_REVISION_2025_11_25) {
        view->elicitation_id =
            elicit_datum_text(task, elicit_inventory_need(task, params, MEMBER_ELICITATION_ID,
                                                          JSON_STRING, CAUSE_NO_ELICITATION_ID));
    }
}

static void check_common_params(job *task, const inventory *params) {
    elicit_datum_expect(task, params->of[MEMBER_META], JSON_OBJECT);
    if (task->given->revision == ELICIT_REVISION_2025_11_25) {
        elicit_datum_expect(task, params->of[MEMBER_TASK], JSON_OBJECT);
    }
}

kept_request *elicit_request_elicitation(request_reader *reader, const inventory *params) {
    job *const task = &reader->task;
    const datum mode = params->of[MEMBER_MODE];
    const datum message =
        elicit_inventory_need(task, params, MEMBER_MESSAGE, JSON_STRING, CAUSE_NO_MESSAGE);
    elicit_request view = {.message = elicit_datum_text(task, message)};
    check_common_params(task, params);
    if (!datum_exists(mode) || elicit_datum_is_word(task, mode, "form")) {
        read_form_mode(reader, &view, params);
    } else if (elicit_datum_is_word(task, mode, "url")) {
        read_url_mode(task, &view, params);
    } else {
        elicit_job_note(task, CAUSE_BAD_MODE, mode.at);
    }
    if (datum_exists(message) && view.kind == ELICIT_REQUEST_FORM) {
        elicit_advise_text(task, view.message, message.at);
    } else if (datum_exists(message)) {
        elicit_advise_hidden(task, view.message, message.at);
    }
    return keep_request(reader, view, params->whole,
                        datum_exists(mode) ? mode.at : params->whole.at);
}

static kept_request *request_sampling(request_reader *reader, const inventory *params) {
    job *const task = &reader->task;
    elicit_request view = {.kind = ELICIT_REQUEST_SAMPLING, .needs = ELICIT_CAN_SAMPLING};
    check_common_params(task, params);
    elicit_inventory_need(task, params, MEMBER_MESSAGES, JSON_ARRAY, CAUSE_NO_MESSAGES);
    elicit_inventory_need(task, params, MEMBER_MAX_TOKENS, JSON_NUMBER, CAUSE_NO_MAX_TOKENS);
    elicit_datum_expect(task, params->of[MEMBER_TOOLS], JSON_ARRAY);
    elicit_datum_expect(task, params->of[MEMBER_TOOL_CHOICE], JSON_OBJECT);
    if (inventory_has(params, MEMBER_TOOLS) || inventory_has(params, MEMBER_TOOL_CHOICE)) {
        view.needs |= ELICIT_CAN_SAMPLING_TOOLS;
    }
    return keep_request(reader, view, params->whole, params->whole.at);
}

kept_request *elicit_request_call(request_reader *reader, datum method, const inventory *params,
                                  span whole) {
    job *const task = &reader->task;
    const method_name name = elicit_datum_method(task, method);
    if (name == METHOD_LIST_ROOTS) {
        const elicit_request view = {.kind = ELICIT_REQUEST_ROOTS, .needs = ELICIT_CAN_ROOTS};
        elicit_datum_expect(task, params->of[MEMBER_META], JSON_OBJECT);
        return keep_request(reader, view, params->whole, method.at);
    }
    if (name != METHOD_ELICIT && name != METHOD_SAMPLE) {
        elicit_job_note(task, CAUSE_OTHER_METHOD, method.at);
        return NULL;
    }
    if (!datum_exists(params->whole)) {
        elicit_job_note(task, CAUSE_NO_PARAMS, whole);
        return NULL;
    }
    return name == METHOD_ELICIT ? elicit_request_elicitation(reader, params)
                                 : request_sampling(reader, params);
}

static bool only_sampling_fits(const inventory *params) {
    return (inventory_has(params, MEMBER_MESSAGES) || inventory_has(params, MEMBER_MAX_TOKENS)) &&
           !inventory_has(params, MEMBER_MESSAGE) &&
           !inventory_has(params, MEMBER_REQUESTED_SCHEMA) && !inventory_has(params, MEMBER_URL);
}

static kept_request *read_request_document(request_reader *reader) {
    job *const task = &reader->task;
    parcel call;
    if (!elicit_parcel_open_call(task, &call)) {
        return NULL;
    }
    if (call.envelope == ELICIT_ENVELOPE_NONE) {
        return only_sampling_fits(&call.body) ? request_sampling(reader, &call.body)
                                              : elicit_request_elicitation(reader, &call.body);
    }
    if (!datum_exists(elicit_datum_expect(task, call.method, JSON_STRING))) {
        return NULL;
    }
    if (reader->client != NULL && call.is_jsonrpc &&
        task->given->revision >= ELICIT_REVISION_2026_07_28) {
        elicit_job_note(task, CAUSE_SERVER_CALL, call.method.at);
    }
    return elicit_request_call(reader, call.method, &call.body, call.whole);
}

elicit_status elicit_read_request(const elicit_request **out, elicit_text json,
                                  const elicit_client *client, const elicit_options *options,
                                  elicit_arena *arena, elicit_report *report) {
    settings given;
    request_reader reader = {.client = client};
    const kept_request *kept = NULL;
    if (out != NULL) {
        *out = NULL;
    }
    if (!job_arguments_fit(json, arena, report) || out == NULL ||
        !elicit_client_settings(&given, client, options)) {
        return ELICIT_BAD_ARGUMENT;
    }
    if (job_open(&reader.task, json, &given, arena, report) &&
        elicit_source_open(&reader.from, &reader.task)) {
        kept = read_request_document(&reader);
    }
    if (job_close(&reader.task, true) <= ELICIT_UNCHECKED && kept != NULL) {
        *out = &kept->view;
    }
    return reader.task.status;
}
