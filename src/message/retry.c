/* The call that a client repeats, with its responses and the state that it was given. */
#include "message/envelope.h"
#include "message/inputs.h"
#include "message/request.h"
#include "message/response.h"

typedef struct retry_parts {
    span whole;
    message_value state;     /* As it came, of any kind */
    message_value responses; /* An object in which no name repeats, or absent */
} retry_parts;

static bool open_retry(call_context *context, retry_parts *out) {
    rpc_message call;
    if (!elicit_rpc_open_call(context, &call)) {
        return false;
    }
    out->whole = value_exists(call.body.whole) ? call.body.whole.at : call.whole;
    out->state = call.body.of[MEMBER_REQUEST_STATE];
    out->responses =
        elicit_value_expect(context, call.body.of[MEMBER_INPUT_RESPONSES], JSON_OBJECT);
    elicit_value_expect(context, out->state, JSON_STRING);
    if ((value_exists(out->state) || value_exists(out->responses)) &&
        value_exists(elicit_value_expect(context, call.method, JSON_STRING)) &&
        elicit_value_method(context, call.method) != METHOD_MAY_NEED_INPUT) {
        elicit_diagnose(context, CAUSE_NOT_RETRIABLE, call.method.at);
    }
    elicit_members_of_object(context, &call.body, out->responses);
    return !context_halted(context);
}

static bool string_equals(call_context *context, message_value string, elicit_text text) {
    const kept_mark mark = workspace_mark_kept(&context->workspace);
    const bool equal = text_equal(elicit_value_text(context, string), text);
    workspace_release_kept(&context->workspace, mark);
    return equal;
}

static uint32_t find_string(call_context *context, const name_set *names, message_value string) {
    const kept_mark mark = workspace_mark_kept(&context->workspace);
    const uint32_t index = elicit_names_find(names, elicit_value_text(context, string));
    workspace_release_kept(&context->workspace, mark);
    return index;
}

static void check_state(call_context *context, const retry_parts *retry, elicit_text issued) {
    if (!value_exists(retry->state)) {
        if (issued.ptr != NULL) {
            elicit_diagnose(context, CAUSE_STATE_DROPPED, retry->whole);
        }
    } else if (issued.ptr == NULL) {
        elicit_diagnose(context, CAUSE_STATE_INVENTED, retry->state.at);
    } else if (retry->state.kind == JSON_STRING && !string_equals(context, retry->state, issued)) {
        elicit_diagnose(context, CAUSE_STATE_CHANGED, retry->state.at);
    }
}

static void diagnose_missing_response(call_context *context, const elicit_request *request,
                                      span at) {
    context->field_name = request_kept(request)->key_at;
    elicit_diagnose(context, CAUSE_NO_RESPONSE, at);
    context_leave_field(context);
}

static void check_responses(call_context *context, elicit_response *out, const kept_inputs *inputs,
                            const retry_parts *retry) {
    const size_t count = inputs->view.count;
    bool *const answered = context_scratch(context, count * sizeof(bool));
    if (answered == NULL) {
        return;
    }
    memset(answered, 0, count * sizeof(bool));
    message_value entry;
    for (item_walk walk = elicit_walk_open(retry->responses);
         elicit_walk_next(context, &walk, &entry);) {
        const uint32_t index =
            find_string(context, &inputs->keys, elicit_value_key(context, entry));
        if (index == ELICIT_NO_INDEX) {
            continue;
        }
        answered[index] = true;
        if (value_exists(elicit_value_expect(context, entry, JSON_OBJECT))) {
            elicit_response_result(context, out != NULL ? &out[index] : NULL,
                                   inputs->view.requests[index], entry);
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (!answered[i]) {
            diagnose_missing_response(context, inputs->view.requests[i],
                                      value_exists(retry->responses) ? retry->responses.at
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
    call_context context;
    retry_parts parts;
    clear_responses(out, count);
    if (!arguments_are_usable(retry, arena, report) || inputs == NULL ||
        count != (out != NULL ? inputs->count : 0) ||
        !settings_have(&inputs_kept(inputs)->settings, HAS_INPUT_REQUIRED)) {
        return ELICIT_BAD_ARGUMENT;
    }
    if (context_open(&context, retry, &inputs_kept(inputs)->settings, arena, report) &&
        open_retry(&context, &parts)) {
        check_state(&context, &parts, inputs->state);
        check_responses(&context, out, inputs_kept(inputs), &parts);
    }
    if (context_close(&context, out != NULL) > ELICIT_UNCHECKED) {
        clear_responses(out, count);
    }
    return context.status;
}

static message_value find_response(call_context *context, message_value responses,
                                   elicit_text key) {
    message_value entry;
    for (item_walk walk = elicit_walk_open(responses); elicit_walk_next(context, &walk, &entry);) {
        if (string_equals(context, elicit_value_key(context, entry), key)) {
            return elicit_value_expect(context, entry, JSON_OBJECT);
        }
    }
    return (message_value){0};
}

elicit_status elicit_read_retry(elicit_retry *out, elicit_text json, elicit_text key,
                                const elicit_options *options, elicit_arena *arena,
                                elicit_report *report) {
    call_settings settings;
    call_context context;
    retry_parts parts;
    elicit_retry retry = {0};
    if (out != NULL) {
        *out = retry;
    }
    if (!arguments_are_usable(json, arena, report) || out == NULL || !text_is_usable(key) ||
        !elicit_settings_read(&settings, options)) {
        return ELICIT_BAD_ARGUMENT;
    }
    if (context_open(&context, json, &settings, arena, report) && open_retry(&context, &parts)) {
        retry.response = elicit_value_json(&context, find_response(&context, parts.responses, key));
        retry.state = elicit_value_text(&context, parts.state);
    }
    if (context_close(&context, true) <= ELICIT_UNCHECKED) {
        *out = retry;
    }
    return context.status;
}

elicit_status elicit_validate_state(elicit_text issued, elicit_text json,
                                    const elicit_options *options, elicit_arena *arena,
                                    elicit_report *report) {
    call_settings settings;
    call_context context;
    retry_parts parts;
    if (!arguments_are_usable(json, arena, report) || !text_is_usable(issued) ||
        !elicit_settings_read(&settings, options)) {
        return ELICIT_BAD_ARGUMENT;
    }
    if (context_open(&context, json, &settings, arena, report) && open_retry(&context, &parts)) {
        check_state(&context, &parts, issued);
    }
    return context_close(&context, false);
}
