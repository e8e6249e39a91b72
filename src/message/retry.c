/* The call that a client repeats, with its responses and the state that it was given. */
#include "message/inputs.h"
#include "message/request.h"
#include "message/response.h"

_Static_assert(sizeof(elicit_retry) == 2 * sizeof(elicit_text) + 4 * sizeof(uintptr_t),
               "elicit_retry keeps the size that it has in release 1.0");

typedef struct retry_reader {
    message_reader message;
    /* What to do with `inputResponses`: check them against `inputs`, or look for one `key`. */
    const kept_inputs *inputs;
    elicit_response *responses; /* One for each of `inputs`, or NULL */
    const elicit_text *key;
    /* What was found. */
    span whole;
    message_member state;    /* As it came, of any kind */
    message_member response; /* The one under `key` */
    message_member arguments;
} retry_reader;

/* ---- The responses ---- */

/* `answered` may be NULL, for none. */
static void diagnose_missing_responses(retry_reader *reader, const bool *answered, span at) {
    call_context *const context = &reader->message.context;
    for (size_t i = 0; reader->inputs != NULL && i < reader->inputs->view.count; i++) {
        if (answered == NULL || !answered[i]) {
            context->field_name = request_kept(reader->inputs->view.requests[i])->key_at;
            elicit_diagnose(context, CAUSE_NO_RESPONSE, at);
            context_leave_field(context);
        }
    }
}

/* Reads the value of a member of `inputResponses`. */
static void read_one_response(retry_reader *reader, json_token key, bool *answered) {
    call_context *const context = &reader->message.context;
    const scratch_mark mark = context_mark(context);
    const elicit_text name = elicit_context_string(context, key);
    const bool is_wanted = reader->key != NULL && text_equal(name, *reader->key);
    const uint32_t index =
        reader->inputs != NULL ? elicit_names_find(&reader->inputs->keys, name) : ELICIT_NO_INDEX;
    context_release(context, mark);
    /* A repeated key halts the call at the end of the object, and until then costs no memory. */
    const bool is_asked = index != ELICIT_NO_INDEX && !answered[index];
    if (is_asked) {
        answered[index] = true;
    }
    if (is_asked && json_container_ahead(&context->cursor) == JSON_OBJECT) {
        elicit_response_result(context,
                               reader->responses != NULL ? &reader->responses[index] : NULL,
                               reader->inputs->view.requests[index]);
        return;
    }
    const message_member response = elicit_member_read(context, key.at.offset);
    if (is_asked || is_wanted) {
        reader->response = member_expect(context, response, JSON_OBJECT);
    }
}

/* Reads the object `inputResponses`, at the cursor. */
static void read_responses(retry_reader *reader) {
    call_context *const context = &reader->message.context;
    const size_t count = reader->inputs != NULL ? reader->inputs->view.count : 0;
    const scratch_mark mark = context_mark(context);
    bool *const answered = context_scratch(context, count * sizeof(bool));
    if (answered == NULL) {
        return;
    }
    memset(answered, 0, count * sizeof(bool));
    const uint32_t start = json_first_value(&context->cursor).at.offset;
    key_stack keys = context_stack(context);
    json_token key;
    while (json_member(&context->cursor, &key)) {
        elicit_keys_push(context, &keys, key.at);
        read_one_response(reader, key, answered);
    }
    keys_close(context, &keys);
    diagnose_missing_responses(reader, answered, (span){start, context->cursor.at - start});
    context_release(context, mark);
}

/* ---- The call around them ---- */

static bool read_retry_document(retry_reader *reader) {
    message_reader *const message = &reader->message;
    call_context *const context = &message->context;
    value_guess guess = {0};
    rpc_message call;
    reader->response = (message_member){0};
    clear_responses(reader->responses, reader->inputs != NULL ? reader->inputs->view.count : 0);
    elicit_rpc_open(message, &call, 0);
    while (elicit_rpc_next(message, &call,
                           guess_wants(message, &guess, MEMBER_BIT(INPUT_RESPONSES)))) {
        guess_begin(message, &guess);
        read_responses(reader);
    }
    if (!rpc_check_call(context, &call)) {
        return false;
    }
    const message_member responses =
        members_expect(context, call.body, MEMBER_INPUT_RESPONSES, JSON_OBJECT);
    const message_member method = rpc_method(&call);
    reader->whole = member_exists(call.body->whole) ? call.body->whole.at : call.top.whole.at;
    reader->state = members_get(call.body, MEMBER_REQUEST_STATE);
    reader->arguments = members_get(call.body, MEMBER_ARGUMENTS);
    member_expect(context, reader->state, JSON_STRING);
    if ((member_exists(reader->state) || member_exists(responses)) &&
        member_exists(member_expect(context, method, JSON_STRING)) &&
        elicit_member_method(context, method) != METHOD_MAY_NEED_INPUT) {
        elicit_diagnose(context, CAUSE_NOT_RETRIABLE, method.at);
    }
    if (!member_exists(responses)) {
        diagnose_missing_responses(reader, NULL, reader->whole);
    } else if (!guess_confirm(message, &guess, responses)) {
        read_responses(reader);
    }
    return !context_halted(context);
}

/* Opens the reader's context, which the caller closes. False if there is no call to look at. */
static bool read_retry_call(retry_reader *reader, elicit_text json, const call_settings *settings,
                            elicit_arena *arena, elicit_report *report) {
    bool is_call = false;
    if (reader_open(&reader->message, json, settings, arena, report)) {
        do {
            is_call = read_retry_document(reader);
        } while (reader_must_repeat(&reader->message));
    }
    return is_call;
}

static void check_state(retry_reader *reader, elicit_text issued) {
    call_context *const context = &reader->message.context;
    const message_member state = reader->state;
    if (!member_exists(state)) {
        if (issued.ptr != NULL) {
            elicit_diagnose(context, CAUSE_STATE_DROPPED, reader->whole);
        }
    } else if (issued.ptr == NULL) {
        elicit_diagnose(context, CAUSE_STATE_INVENTED, state.at);
    } else if (state.kind == JSON_STRING) {
        const scratch_mark mark = context_mark(context);
        const json_token string = {.at = state.at, .escaped = state.escaped};
        if (!text_equal(elicit_context_string(context, string), issued)) {
            elicit_diagnose(context, CAUSE_STATE_CHANGED, state.at);
        }
        context_release(context, mark);
    }
}

elicit_status elicit_read_input_responses(elicit_response *out, size_t count,
                                          const elicit_inputs *inputs, elicit_text retry,
                                          elicit_arena *arena, elicit_report *report) {
    if (!arguments_are_usable(retry, arena, report) || inputs == NULL ||
        count != (out != NULL ? inputs->count : 0) ||
        !settings_have(&inputs_kept(inputs)->settings, HAS_INPUT_REQUIRED)) {
        clear_responses(out, count);
        return ELICIT_BAD_ARGUMENT;
    }
    retry_reader reader;
    reader.inputs = inputs_kept(inputs);
    reader.responses = out;
    reader.key = NULL;
    if (read_retry_call(&reader, retry, &reader.inputs->settings, arena, report)) {
        check_state(&reader, inputs->state);
    }
    if (context_close(&reader.message.context, out != NULL) > ELICIT_UNCHECKED) {
        clear_responses(out, count);
    }
    return reader.message.context.status;
}

elicit_status elicit_read_retry(elicit_retry *out, elicit_text json, elicit_text key,
                                const elicit_options *options, elicit_arena *arena,
                                elicit_report *report) {
    call_settings settings;
    retry_reader reader = {.key = &key};
    call_context *const context = &reader.message.context;
    elicit_retry retry = {0};
    if (out != NULL) {
        *out = retry;
    }
    if (!arguments_are_usable(json, arena, report) || out == NULL || !text_is_usable(key) ||
        !elicit_settings_read(&settings, options)) {
        return ELICIT_BAD_ARGUMENT;
    }
    if (read_retry_call(&reader, json, &settings, arena, report)) {
        retry.response = elicit_member_json(context, reader.response);
        retry.state = elicit_member_text(context, reader.state);
        retry.arguments = member_exists(reader.arguments)
                              ? elicit_member_json(context, reader.arguments)
                              : TEXT_OF("{}");
    }
    if (context_close(context, true) <= ELICIT_UNCHECKED) {
        *out = retry;
    }
    return context->status;
}

elicit_status elicit_validate_state(elicit_text issued, elicit_text json,
                                    const elicit_options *options, elicit_arena *arena,
                                    elicit_report *report) {
    call_settings settings;
    retry_reader reader = {0};
    if (!arguments_are_usable(json, arena, report) || !text_is_usable(issued) ||
        !elicit_settings_read(&settings, options)) {
        return ELICIT_BAD_ARGUMENT;
    }
    if (read_retry_call(&reader, json, &settings, arena, report)) {
        check_state(&reader, issued);
    }
    return context_close(&reader.message.context, false);
}
