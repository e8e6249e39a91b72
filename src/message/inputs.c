/* Replies that hold requests: the input_required result, and the error -32042. */
#include "message/inputs.h"

#include "message/client.h"
#include "message/envelope.h"
#include "message/request.h"
#include "report/keys.h"
#include "json/string.h"

typedef kept_request *entry_reader(request_reader *reader, const inventory *entry);

static kept_request *read_input_request(request_reader *reader, const inventory *entry) {
    job *const task = &reader->task;
    const datum method =
        elicit_inventory_need(task, entry, MEMBER_METHOD, JSON_STRING, CAUSE_NO_METHOD);
    inventory params;
    elicit_list_object(task, &params,
                       elicit_datum_expect(task, entry->of[MEMBER_PARAMS], JSON_OBJECT));
    if (!datum_exists(method) ||
        datum_exists(params.whole) != inventory_has(entry, MEMBER_PARAMS)) {
        return NULL;
    }
    return elicit_request_call(reader, method, &params, entry->whole.at);
}

static kept_request *read_url_elicitation(request_reader *reader, const inventory *entry) {
    if (!elicit_datum_is_word(&reader->task, entry->of[MEMBER_MODE], "url")) {
        elicit_job_note(&reader->task, CAUSE_NOT_URL_MODE, entry->whole.at);
        return NULL;
    }
    return elicit_request_elicitation(reader, entry);
}

static uint32_t count_entries(job *task, datum container) {
    uint32_t count = 0;
    datum entry;
    for (item_walk walk = elicit_walk_open(container); elicit_walk_next(task, &walk, &entry);) {
        count++;
    }
    return count;
}

/* Keeps the decoded keys side by side, and halts the job if one repeats. */
static void index_input_keys(job *task, name_set *keys, datum requests) {
    size_t bytes = 0;
    datum entry;
    for (item_walk walk = elicit_walk_open(requests); elicit_walk_next(task, &walk, &entry);) {
        bytes += elicit_datum_key(task, entry).at.length;
        keys->count++;
    }
    char *const decoded = job_keep(task, bytes);
    span *const names = job_keep(task, keys->count * sizeof(span));
    keys->slots = job_keep(task, names_slot_bytes(keys->count));
    span *const places = job_scratch(task, keys->count * sizeof(span));
    if (decoded == NULL || names == NULL || keys->slots == NULL || places == NULL) {
        return;
    }
    item_walk walk = elicit_walk_open(requests);
    for (uint32_t i = 0, at = 0; elicit_walk_next(task, &walk, &entry); at += names[i++].length) {
        places[i] = elicit_datum_key(task, entry).at;
        const elicit_text raw = span_text(task->json.text, json_inside(places[i]));
        names[i] = (span){at, elicit_string_decode(decoded + at, raw)};
    }
    keys->base = decoded;
    keys->names = names;
    const uint32_t repeat = job_halted(task) ? ELICIT_NO_INDEX : elicit_names_index(keys);
    if (repeat != ELICIT_NO_INDEX) {
        keys_repeated(task, places[repeat]);
    }
}

static void read_input_entries(request_reader *reader, kept_inputs *kept, datum container,
                               entry_reader *read_one) {
    job *const task = &reader->task;
    const elicit_request **const requests = job_keep(task, kept->view.count * sizeof(void *));
    kept->view.requests = requests;
    item_walk walk = elicit_walk_open(container);
    datum entry;
    for (size_t i = 0; requests != NULL && elicit_walk_next(task, &walk, &entry); i++) {
        inventory members;
        elicit_list_object(task, &members, elicit_datum_expect(task, entry, JSON_OBJECT));
        kept_request *const request =
            datum_exists(members.whole) ? read_one(reader, &members) : NULL;
        if (request != NULL && walk.in_object) {
            request->view.key = span_text(kept->keys.base, kept->keys.names[i]);
            request->key_at = entry.key;
        }
        requests[i] = request != NULL ? &request->view : NULL;
    }
}

static void read_input_required(request_reader *reader, kept_inputs *kept, const inventory *result,
                                elicit_text method) {
    job *const task = &reader->task;
    const datum type = result->of[MEMBER_RESULT_TYPE];
    const span type_at = datum_exists(type) ? type.at : result->whole.at;
    if (!elicit_datum_is_word(task, type, "input_required")) {
        elicit_job_note(task, CAUSE_NOT_INPUT_REQUIRED, type_at);
        return;
    }
    if (task->given->revision < ELICIT_REVISION_2026_07_28) {
        elicit_job_note(task, CAUSE_EARLY_INPUT_REQUIRED, type_at);
        return;
    }
    if (method.len != 0 && elicit_method_name(method) != METHOD_MAY_NEED_INPUT) {
        elicit_job_note(task, CAUSE_INPUT_NOT_ALLOWED, type_at);
    }
    const datum state = result->of[MEMBER_REQUEST_STATE];
    const datum requests =
        elicit_datum_expect(task, result->of[MEMBER_INPUT_REQUESTS], JSON_OBJECT);
    kept->view.state = elicit_datum_text(task, elicit_datum_expect(task, state, JSON_STRING));
    unsigned char *const high = task->space.high;
    index_input_keys(task, &kept->keys, requests);
    task->space.high = high;
    kept->view.count = kept->keys.count;
    if (kept->view.count == 0 && !datum_exists(state) &&
        datum_exists(requests) == inventory_has(result, MEMBER_INPUT_REQUESTS)) {
        elicit_job_note(task, CAUSE_NOTHING_ASKED, result->whole.at);
    }
    read_input_entries(reader, kept, requests, read_input_request);
}

static datum elicitations_of(job *task, const inventory *error) {
    inventory data;
    elicit_list_object(
        task, &data,
        elicit_inventory_need(task, error, MEMBER_DATA, JSON_OBJECT, CAUSE_NO_ELICITATIONS));
    return elicit_inventory_need(task, &data, MEMBER_ELICITATIONS, JSON_ARRAY,
                                 CAUSE_NO_ELICITATIONS);
}

static void read_url_required(request_reader *reader, kept_inputs *kept, const inventory *error) {
    job *const task = &reader->task;
    const datum code = error->of[MEMBER_CODE];
    elicit_check_error(task, error);
    if (!elicit_datum_is_number(task, code, URL_REQUIRED_CODE)) {
        elicit_job_note(task, CAUSE_NOT_URL_REQUIRED, error->whole.at);
    } else if (task->given->revision != ELICIT_REVISION_2025_11_25) {
        elicit_job_note(task, CAUSE_UNTIMELY_URL_REQUIRED, code.at);
    } else {
        const datum list = elicitations_of(task, error);
        kept->view.count = count_entries(task, list);
        read_input_entries(reader, kept, list, read_url_elicitation);
    }
}

static kept_inputs *read_inputs_document(request_reader *reader, elicit_text method) {
    job *const task = &reader->task;
    parcel reply;
    kept_inputs *const kept =
        elicit_parcel_open_reply(task, &reply) ? job_keep(task, sizeof *kept) : NULL;
    if (kept == NULL) {
        return NULL;
    }
    *kept = (kept_inputs){.given = *task->given};
    if (elicit_parcel_is_error(&reply)) {
        read_url_required(reader, kept, &reply.body);
    } else {
        read_input_required(reader, kept, &reply.body, method);
    }
    return kept;
}

elicit_status elicit_read_inputs(const elicit_inputs **out, elicit_text json, elicit_text method,
                                 const elicit_client *client, const elicit_options *options,
                                 elicit_arena *arena, elicit_report *report) {
    settings given;
    request_reader reader = {.client = client};
    const kept_inputs *kept = NULL;
    if (out != NULL) {
        *out = NULL;
    }
    if (!job_arguments_fit(json, arena, report) || out == NULL || !text_is_usable(method) ||
        !elicit_client_settings(&given, client, options)) {
        return ELICIT_BAD_ARGUMENT;
    }
    if (job_open(&reader.task, json, &given, arena, report) &&
        elicit_source_open(&reader.from, &reader.task)) {
        kept = read_inputs_document(&reader, method);
    }
    if (job_close(&reader.task, true) <= ELICIT_UNCHECKED && kept != NULL) {
        *out = &kept->view;
    }
    return reader.task.status;
}
