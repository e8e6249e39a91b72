/* The call that a client repeats, with its responses and the state that it was given. */
#include "message/envelope.h"
#include "message/inputs.h"
#include "message/request.h"
#include "message/response.h"

typedef struct retry_parts {
    span whole;
    datum state;     /* As it came, of any kind */
    datum responses; /* An object in which no name repeats, or absent */
} retry_parts;

static bool open_retry(job *task, retry_parts *out) {
    parcel call;
    if (!elicit_parcel_open_call(task, &call)) {
        return false;
    }
    out->whole = datum_exists(call.body.whole) ? call.body.whole.at : call.whole;
    out->state = call.body.of[MEMBER_REQUEST_STATE];
    out->responses = elicit_datum_expect(task, call.body.of[MEMBER_INPUT_RESPONSES], JSON_OBJECT);
    elicit_datum_expect(task, out->state, JSON_STRING);
    if ((datum_exists(out->state) || datum_exists(out->responses)) &&
        datum_exists(elicit_datum_expect(task, call.method, JSON_STRING)) &&
        elicit_datum_method(task, call.method) != METHOD_MAY_NEED_INPUT) {
        elicit_job_note(task, CAUSE_NOT_RETRIABLE, call.method.at);
    }
    elicit_list_object(task, &call.body, out->responses);
    return !job_halted(task);
}

/* Decoded text that is good until the job next keeps something. */
static elicit_text glance_at(job *task, datum string) {
    unsigned char *const low = task->space.low;
    const elicit_text text = elicit_datum_text(task, string);
    task->space.low = low;
    return text;
}

static void check_state(job *task, const retry_parts *retry, elicit_text issued) {
    if (!datum_exists(retry->state)) {
        if (issued.ptr != NULL) {
            elicit_job_note(task, CAUSE_STATE_DROPPED, retry->whole);
        }
    } else if (issued.ptr == NULL) {
        elicit_job_note(task, CAUSE_STATE_INVENTED, retry->state.at);
    } else if (retry->state.kind == JSON_STRING &&
               !text_equal(glance_at(task, retry->state), issued)) {
        elicit_job_note(task, CAUSE_STATE_CHANGED, retry->state.at);
    }
}

static void note_missing_response(job *task, const elicit_request *request, span at) {
    task->field_name = request_kept(request)->key_at;
    elicit_job_note(task, CAUSE_NO_RESPONSE, at);
    job_leave_field(task);
}

static void check_responses(job *task, elicit_response *out, const kept_inputs *inputs,
                            const retry_parts *retry) {
    const size_t count = inputs->view.count;
    bool *const answered = job_scratch(task, count * sizeof(bool));
    if (answered == NULL) {
        return;
    }
    memset(answered, 0, count * sizeof(bool));
    datum entry;
    for (item_walk walk = elicit_walk_open(retry->responses);
         elicit_walk_next(task, &walk, &entry);) {
        const uint32_t index =
            elicit_names_find(&inputs->keys, glance_at(task, elicit_datum_key(task, entry)));
        if (index == ELICIT_NO_INDEX) {
            continue;
        }
        answered[index] = true;
        if (datum_exists(elicit_datum_expect(task, entry, JSON_OBJECT))) {
            elicit_response_result(task, out != NULL ? &out[index] : NULL,
                                   inputs->view.requests[index], entry);
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (!answered[i]) {
            note_missing_response(task, inputs->view.requests[i],
                                  datum_exists(retry->responses) ? retry->responses.at
                                                                 : retry->whole);
        }
    }
}

static void clear_responses(elicit_response *out, size_t count) {
    for (size_t i = 0; out != NULL && i < count; i++) {
        out[i] = (elicit_response){0};
    }
}

elicit_status elicit_read_input_responses(elicit_response *out, size_t count,
                                          const elicit_inputs *inputs, elicit_text retry,
                                          elicit_arena *arena, elicit_report *report) {
    job task;
    retry_parts parts;
    clear_responses(out, count);
    if (!job_arguments_fit(retry, arena, report) || inputs == NULL ||
        count != (out != NULL ? inputs->count : 0) ||
        inputs_kept(inputs)->given.revision < ELICIT_REVISION_2026_07_28) {
        return ELICIT_BAD_ARGUMENT;
    }
    if (job_open(&task, retry, &inputs_kept(inputs)->given, arena, report) &&
        open_retry(&task, &parts)) {
        check_state(&task, &parts, inputs->state);
        check_responses(&task, out, inputs_kept(inputs), &parts);
    }
    if (job_close(&task, out != NULL) > ELICIT_UNCHECKED) {
        clear_responses(out, count);
    }
    return task.status;
}

static datum find_response(job *task, datum responses, elicit_text key) {
    datum entry;
    for (item_walk walk = elicit_walk_open(responses); elicit_walk_next(task, &walk, &entry);) {
        if (text_equal(glance_at(task, elicit_datum_key(task, entry)), key)) {
            return elicit_datum_expect(task, entry, JSON_OBJECT);
        }
    }
    return (datum){0};
}

elicit_status elicit_read_retry(elicit_retry *out, elicit_text json, elicit_text key,
                                const elicit_options *options, elicit_arena *arena,
                                elicit_report *report) {
    settings given;
    job task;
    retry_parts parts;
    elicit_retry retry = {0};
    if (out != NULL) {
        *out = retry;
    }
    if (!job_arguments_fit(json, arena, report) || out == NULL || !text_is_usable(key) ||
        !elicit_settings_read(&given, options)) {
        return ELICIT_BAD_ARGUMENT;
    }
    if (job_open(&task, json, &given, arena, report) && open_retry(&task, &parts)) {
        retry.response = elicit_datum_json(&task, find_response(&task, parts.responses, key));
        retry.state = elicit_datum_text(&task, parts.state);
    }
    if (job_close(&task, true) <= ELICIT_UNCHECKED) {
        *out = retry;
    }
    return task.status;
}
