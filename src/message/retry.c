/* The calls that bring a client's responses: a retry, with the state that it was given, and a
 * task's update. */
#include "form/field.h"
#include "message/inputs.h"
#include "message/request.h"
#include "message/response.h"

_Static_assert(sizeof(elicit_retry) == 2 * sizeof(elicit_text) + 4 * sizeof(uintptr_t),
               "elicit_retry keeps the size that it has in release 1.0");

typedef struct retry_reader {
    message_reader message;
    /* What to do with `inputResponses`: check them against `inputs`, or look for one `key`. */
    const kept_inputs *inputs;
    const elicit_text *key;
    const elicit_request *request; /* What was asked under `key`, or NULL not to check it */
    elicit_response *responses;    /* One for each of `inputs` or for `request`; or NULL */
    /* elicit_response_result, if there is a request. A program that never has one does not link it.
     */
    result_evidence (*read_result)(call_context *, elicit_response *, const elicit_request *);
    /* What was found. */
    span whole;
    message_member state;    /* As it came, of any kind */
    message_member response; /* The one under `key`, if it is not checked */
    size_t answer_count;     /* The responses that something asked for */
    message_member arguments;
} retry_reader;

/* ---- The responses ---- */

static bool asked_by_task(const retry_reader *reader) {
    return reader->inputs != NULL && reader->inputs->view.task_id.ptr != NULL;
}

static size_t count_asked(const retry_reader *reader) {
    return reader->inputs != NULL ? reader->inputs->view.count : reader->key != NULL;
}

/* `answered` may be NULL, for none. An update may leave some requests for a later one. */
static void diagnose_missing_responses(retry_reader *reader, const bool *answered, span at) {
    call_context *const context = &reader->message.context;
    if (reader->request != NULL || asked_by_task(reader)) {
        if (reader->answer_count == 0) {
            elicit_diagnose(
                context, reader->request != NULL ? CAUSE_NO_FORM_RESPONSE : CAUSE_EMPTY_UPDATE, at);
        }
        return;
    }
    for (size_t i = 0; reader->inputs != NULL && i < reader->inputs->view.count; i++) {
        if (answered == NULL || !answered[i]) {
            context->field_name = request_kept(reader->inputs->view.requests[i])->key_at;
            context->request_index = (uint32_t)i;
            elicit_diagnose(context, CAUSE_NO_RESPONSE, at);
            context->request_index = ELICIT_NO_INDEX;
            context_leave_field(context);
        }
    }
}

/* Reads a response that the caller will check. By itself a response may be an envelope, an error or
 * a task handle, but here it is only ever a result, so those are refused now. */
static NOINLINE message_member read_unchecked_response(call_context *context, json_token key) {
    const member_set of_results = MEMBER_BIT(ACTION) | MEMBER_BIT(CONTENT) | MEMBER_BIT(ROOTS);
    const member_set of_others =
        MEMBER_BIT(RESULT) | MEMBER_BIT(ERROR) | MEMBER_BIT(CODE) | MEMBER_BIT(TASK);
    member_table response;
    elicit_members_read(context, &response, key.at.offset);
    if ((response.present & of_results) == 0 && (response.present & of_others) != 0) {
        elicit_diagnose(context, CAUSE_WRAPPED_RESPONSE, response.whole.at);
    }
    return member_expect(context, response.whole, JSON_OBJECT);
}

/* Which of the requests a key of `inputResponses` names, or ELICIT_NO_INDEX. */
static uint32_t find_asked(retry_reader *reader, json_token key) {
    call_context *const context = &reader->message.context;
    const scratch_mark mark = context_mark(context);
    const elicit_text name = elicit_context_string(context, key);
    uint32_t index = ELICIT_NO_INDEX;
    if (reader->inputs != NULL) {
        index = elicit_names_find(&reader->inputs->keys, name);
    } else if (reader->key != NULL && text_equal(name, *reader->key)) {
        index = 0;
    }
    context_release(context, mark);
    return index;
}

/* Reads the value of a member of `inputResponses`. */
static void read_one_response(retry_reader *reader, json_token key, bool *answered) {
    call_context *const context = &reader->message.context;
    const uint32_t index = find_asked(reader, key);
    /* A repeated key halts the call at the end of the object, and until then costs no memory. */
    if (index == ELICIT_NO_INDEX || answered[index]) {
        elicit_member_read(context, key.at.offset);
        return;
    }
    answered[index] = true;
    reader->answer_count++;
    const elicit_request *const request =
        reader->inputs != NULL ? reader->inputs->view.requests[index] : reader->request;
    context->request_index = reader->inputs != NULL ? index : ELICIT_NO_INDEX;
    if (request != NULL && json_container_ahead(&context->cursor) == JSON_OBJECT) {
        elicit_response *const out = reader->responses != NULL ? &reader->responses[index] : NULL;
        reader->read_result(context, out, request);
    } else {
        reader->response = read_unchecked_response(context, key);
    }
    context->request_index = ELICIT_NO_INDEX;
}

/* Reads the object `inputResponses`, at the cursor. */
static void read_responses(retry_reader *reader) {
    call_context *const context = &reader->message.context;
    const size_t count = count_asked(reader);
    const scratch_mark mark = context_mark(context);
    bool *const answered = context_scratch(context, count * sizeof(bool));
    if (answered == NULL) {
        return;
    }
    memset(answered, 0, count * sizeof(bool));
    const uint32_t start = json_open_directly(&context->cursor).at.offset;
    key_stack keys = context_stack(context);
    json_token key;
    while (json_member_directly(&context->cursor, &key)) {
        elicit_keys_push(context, &keys, key.at);
        read_one_response(reader, key, answered);
    }
    keys_close(context, &keys);
    diagnose_missing_responses(reader, answered, (span){start, context->cursor.at - start});
    context_release(context, mark);
}

/* ---- The call around them ---- */

/* A state or a task's id may be all that authorises a call, so the time that this takes must not
 * tell a client how much of its guess was right. */
static bool equal_in_constant_time(elicit_text a, elicit_text b) {
    if (a.len != b.len) {
        return false;
    }
    uint64_t difference = 0;
    size_t at = 0;
    for (; a.len - at >= sizeof difference; at += sizeof difference) {
        difference |= load64(a.ptr + at) ^ load64(b.ptr + at);
    }
    for (; at < a.len; at++) {
        difference |= (unsigned char)(a.ptr[at] ^ b.ptr[at]);
    }
    return difference == 0;
}

static bool member_decodes_to(call_context *context, message_member string, elicit_text text) {
    const scratch_mark mark = context_mark(context);
    const json_token token = {.at = string.at, .escaped = string.escaped};
    const bool is_equal = equal_in_constant_time(elicit_context_string(context, token), text);
    context_release(context, mark);
    return is_equal;
}

/* False if the update is not for the task that asked, whose forms then say nothing of it. */
static bool check_task_update(retry_reader *reader, const rpc_message *call) {
    call_context *const context = &reader->message.context;
    const message_member method = rpc_method(call);
    if (member_exists(method) && elicit_member_method(context, method) != METHOD_UPDATE_TASK) {
        elicit_diagnose(context, CAUSE_NOT_AN_UPDATE, method.at);
        return false;
    }
    if (!member_exists(call->body->whole)) {
        elicit_diagnose(context, CAUSE_NO_PARAMS, reader->whole);
        return false;
    }
    members_expect(context, call->body, MEMBER_META, JSON_OBJECT);
    const message_member id =
        members_need(context, call->body, MEMBER_TASK_ID, JSON_STRING, CAUSE_NO_TASK_ID);
    if (member_exists(id) && asked_by_task(reader) &&
        !member_decodes_to(context, id, reader->inputs->view.task_id)) {
        elicit_diagnose(context, CAUSE_OTHER_TASK, id.at);
        return false;
    }
    if (!members_have(call->body, MEMBER_INPUT_RESPONSES)) {
        elicit_diagnose(context, CAUSE_NO_INPUT_RESPONSES, reader->whole);
        return false;
    }
    return true;
}

static void check_retried_call(retry_reader *reader, const rpc_message *call, bool has_responses) {
    call_context *const context = &reader->message.context;
    const message_member method = rpc_method(call);
    reader->state = members_get(call->body, MEMBER_REQUEST_STATE);
    reader->arguments = members_get(call->body, MEMBER_ARGUMENTS);
    member_expect(context, reader->state, JSON_STRING);
    if ((member_exists(reader->state) || has_responses) &&
        member_exists(member_expect(context, method, JSON_STRING)) &&
        elicit_member_method(context, method) != METHOD_MAY_NEED_INPUT) {
        elicit_diagnose(context, CAUSE_NOT_RETRIABLE, method.at);
    }
}

/* What was asked decides how a call is read. Where that is not known, its method does. */
static bool reads_as_update(const retry_reader *reader, const rpc_message *call) {
    return reader->inputs != NULL ? asked_by_task(reader)
                                  : elicit_member_method(&reader->message.context,
                                                         rpc_method(call)) == METHOD_UPDATE_TASK;
}

/* The shortcut for a usual call of a tool. False if the general reader must take over. */
static HOT_INLINE bool read_usual_retry(retry_reader *reader, usual_reader *usual,
                                        speculation *early) {
    const usual_parts required = USUAL_CALL_TOOL | USUAL_PARAMS;
    message_reader *const message = &reader->message;
    usual_open(usual, message,
               required | USUAL_JSON_RPC | USUAL_NAME | USUAL_ARGUMENTS | USUAL_STATE | USUAL_META,
               USUAL_RESPONSES);
    if (usual_reaches_payload(usual, message)) {
        speculation_begin(message, early);
        read_responses(reader);
        usual_read_rest(usual, message);
    }
    if (!usual_is_whole(usual, required) || asked_by_task(reader)) {
        return false;
    }
    speculation_holds(message, early);
    json_finish(&message->context.cursor);
    reader->whole = usual->body;
    if (usual_has(usual, USUAL_STATE)) {
        reader->state = usual->string;
    }
    if (usual_has(usual, USUAL_ARGUMENTS)) {
        reader->arguments = usual->arguments;
    }
    if (!usual_has(usual, USUAL_RESPONSES)) {
        diagnose_missing_responses(reader, NULL, reader->whole);
    }
    return true;
}

static bool read_retry_document(retry_reader *reader) {
    message_reader *const message = &reader->message;
    call_context *const context = &message->context;
    speculation early = {0};
    usual_reader usual;
    rpc_message call;
    reader->response = reader->state = reader->arguments = (message_member){0};
    reader->answer_count = 0;
    clear_responses(reader->responses, count_asked(reader));
    if (read_usual_retry(reader, &usual, &early)) {
        return !context_halted(context);
    }
    rpc_take_over(message, &call, 0, &usual, MEMBER_BIT(INPUT_RESPONSES));
    while (elicit_rpc_next(message, &call,
                           speculation_wants(message, &early, MEMBER_BIT(INPUT_RESPONSES)))) {
        speculation_begin(message, &early);
        read_responses(reader);
    }
    if (!rpc_check_call(context, &call)) {
        return false;
    }
    const message_member responses =
        members_expect(context, call.body, MEMBER_INPUT_RESPONSES, JSON_OBJECT);
    reader->whole = member_exists(call.body->whole) ? call.body->whole.at : call.top.whole.at;
    if (!reads_as_update(reader, &call)) {
        check_retried_call(reader, &call, member_exists(responses));
    } else if (!check_task_update(reader, &call)) {
        return false;
    }
    if (!member_exists(responses)) {
        diagnose_missing_responses(reader, NULL, reader->whole);
    } else if (!speculation_confirm(message, &early, responses)) {
        read_responses(reader);
    }
    return !context_halted(context);
}

/* Opens the reader's context, which the caller closes. False if there is no call to look at. */
static bool read_retry_call(retry_reader *reader, elicit_text json, const call_settings *settings,
                            elicit_arena *arena, elicit_report *report) {
    bool is_call = false;
    if (elicit_reader_open(&reader->message, json, settings, arena, report)) {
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
    } else if (state.kind == JSON_STRING && !member_decodes_to(context, state, issued)) {
        elicit_diagnose(context, CAUSE_STATE_CHANGED, state.at);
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
    reader.request = NULL;
    reader.read_result = elicit_response_result;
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

elicit_status elicit_read_form_retry(elicit_response *out, const elicit_schema *schema,
                                     elicit_text json, elicit_text key, elicit_arena *arena,
                                     elicit_report *report) {
    clear_responses(out, 1);
    if (!arguments_are_usable(json, arena, report) || out == NULL || schema == NULL ||
        !text_is_usable(key)) {
        return ELICIT_BAD_ARGUMENT;
    }
    elicit_request request;
    retry_reader reader;
    request_for_form(&request, schema);
    reader.inputs = NULL;
    reader.responses = out;
    reader.key = &key;
    reader.request = &request;
    reader.read_result = elicit_response_result;
    read_retry_call(&reader, json, &schema->settings, arena, report);
    if (context_close(&reader.message.context, true) > ELICIT_UNCHECKED) {
        clear_responses(out, 1);
    }
    return reader.message.context.status;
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
