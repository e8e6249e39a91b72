/* Messages that hold requests: the input_required result, a task, and the error -32042. */
#include "message/inputs.h"

#include "compile/cache.h"
#include "message/client.h"
#include "message/request.h"
#include "message/task.h"

/* ---- The entries ---- */

static kept_request *check_input_request(request_reader *reader, rpc_message *entry) {
    call_context *const context = &reader->message.context;
    const member_table *const top = &entry->top;
    const message_member method =
        members_need(context, top, MEMBER_METHOD, JSON_STRING, CAUSE_NO_METHOD);
    elicit_rpc_enter(context, entry, members_expect(context, top, MEMBER_PARAMS, JSON_OBJECT));
    if (!member_exists(method) ||
        member_exists(entry->body->whole) != members_have(top, MEMBER_PARAMS)) {
        return NULL;
    }
    return elicit_request_call(reader, method, entry->body, top->whole.at);
}

static kept_request *check_url_elicitation(request_reader *reader, const member_table *params) {
    call_context *const context = &reader->message.context;
    if (!elicit_member_is_word(context, members_get(params, MEMBER_MODE), TEXT_OF("url"))) {
        elicit_diagnose(context, CAUSE_NOT_URL_MODE, params->whole.at);
        return NULL;
    }
    return elicit_request_elicitation(reader, params);
}

/* Reads the value at the cursor: a member of `inputRequests`, or with no key a URL elicitation. */
static kept_request *read_entry(request_reader *reader, uint32_t key) {
    call_context *const context = &reader->message.context;
    kept_request *request = NULL;
    usual_reader usual;
    rpc_message entry;
    usual_open(&usual, &reader->message, 0, 0);
    if (FOR_SPEED && key != 0 && elicit_request_shortcut(reader, &usual, key, &request)) {
        return request;
    }
    elicit_request_read(reader, &entry, key, &usual);
    const json_place end = json_here(&context->cursor);
    if (member_exists(member_expect(context, entry.top.whole, JSON_OBJECT))) {
        request = key != 0 ? check_input_request(reader, &entry)
                           : check_url_elicitation(reader, &entry.top);
    }
    elicit_json_seek(&context->cursor, end);
    return request;
}

typedef struct named_request {
    _Alignas(WORKSPACE_ALIGN) span name;
    kept_request *request; /* NULL if the call has an error */
} named_request;

static void keep_entries(request_reader *reader, kept_inputs *kept, const scratch_stack *entries,
                         bool has_keys) {
    call_context *const context = &reader->message.context;
    const uint32_t key_count = has_keys ? entries->count : 0;
    const elicit_request **const requests = context_keep(context, entries->count * sizeof(void *));
    span *const names = context_keep(context, key_count * sizeof(span));
    kept->keys = (name_set){.names = names,
                            .slots = context_keep(context, names_slot_bytes(key_count)),
                            .count = key_count};
    kept->view.requests = requests;
    kept->view.count = entries->count;
    for (uint32_t i = 0; i < entries->count && !context_halted(context); i++) {
        const named_request *const entry = stack_item(entries, i, sizeof *entry);
        requests[i] = entry->request != NULL ? &entry->request->view : NULL;
        if (has_keys) {
            names[i] = entry->name;
        }
        if (has_keys && entry->request != NULL) {
            entry->request->view.key = span_text(reader->source.decoded, entry->name);
            entry->request->key_at = entry->name.offset - 1;
        }
    }
    elicit_source_index_keys(&reader->source, context, &kept->keys);
}

/* Reads the value at the cursor: the object `inputRequests`, or the array `elicitations`. */
static void read_input_entries(request_reader *reader, kept_inputs *kept) {
    call_context *const context = &reader->message.context;
    json_cursor *const cursor = &context->cursor;
    const bool has_keys = json_open_directly(cursor).kind == JSON_OBJECT;
    scratch_stack entries = context_stack(context);
    json_token key = {0};
    while (has_keys ? json_member_directly(cursor, &key) : elicit_json_element(cursor)) {
        named_request *const entry = context_push(context, &entries, sizeof *entry);
        if (entry != NULL) {
            entry->name = has_keys ? source_decode_token(&reader->source, context, key) : key.at;
            context->request_index = entries.count - 1;
            entry->request = read_entry(reader, key.at.offset);
            context->request_index = ELICIT_NO_INDEX;
        }
    }
    keep_entries(reader, kept, &entries, has_keys);
    context_release(context, entries.start);
}

static void keep_no_entries(request_reader *reader, kept_inputs *kept) {
    const scratch_stack none = context_stack(&reader->message.context);
    keep_entries(reader, kept, &none, true);
}

/* ---- The message around them ---- */

/* Gives the member, which may be absent. */
static message_member keep_input_requests(request_reader *reader, kept_inputs *kept,
                                          const member_table *body, const speculation *early) {
    const message_member requests =
        members_expect(&reader->message.context, body, MEMBER_INPUT_REQUESTS, JSON_OBJECT);
    if (!member_exists(requests)) {
        keep_no_entries(reader, kept);
    } else if (!speculation_confirm(&reader->message, early, requests)) {
        read_input_entries(reader, kept);
    }
    return requests;
}

static void check_task_inputs(request_reader *reader, kept_inputs *kept, const member_table *task,
                              const speculation *early, elicit_text method) {
    call_context *const context = &reader->message.context;
    if (!settings_have(context->settings, HAS_TASK_INPUTS)) {
        elicit_diagnose(context, CAUSE_EARLY_TASK, task->whole.at);
        return;
    }
    elicit_check_needs(context, reader->client, ELICIT_CAN_TASKS, task->whole.at);
    kept->view.task_id = elicit_member_text(context, elicit_task_check(context, task, method));
    const message_member requests = keep_input_requests(reader, kept, task, early);
    if (kept->view.count != 0 && !task_needs_input(context, task)) {
        elicit_diagnose(context, CAUSE_IDLE_TASK_REQUESTS, elicit_member_key(context, requests));
    }
}

static void check_input_required(request_reader *reader, kept_inputs *kept,
                                 const member_table *result, const speculation *early,
                                 elicit_text method) {
    call_context *const context = &reader->message.context;
    const message_member type = members_get(result, MEMBER_RESULT_TYPE);
    const span type_at = member_exists(type) ? type.at : result->whole.at;
    if (!elicit_member_is_word(context, type, TEXT_OF("input_required"))) {
        elicit_diagnose(context, CAUSE_NOT_INPUT_REQUIRED, type_at);
        return;
    }
    if (!settings_have(context->settings, HAS_INPUT_REQUIRED)) {
        elicit_diagnose(context, CAUSE_EARLY_INPUT_REQUIRED, type_at);
        return;
    }
    if (method.len != 0 && elicit_method_name(method) != METHOD_MAY_NEED_INPUT) {
        elicit_diagnose(context, CAUSE_INPUT_NOT_ALLOWED, type_at);
    }
    kept->view.state = elicit_member_text(
        context, members_expect(context, result, MEMBER_REQUEST_STATE, JSON_STRING));
    const message_member requests = keep_input_requests(reader, kept, result, early);
    if (kept->view.count == 0 && !members_have(result, MEMBER_REQUEST_STATE) &&
        member_exists(requests) == members_have(result, MEMBER_INPUT_REQUESTS)) {
        elicit_diagnose(context, CAUSE_NOTHING_ASKED, result->whole.at);
    }
}

static NOINLINE message_member elicitations_of(call_context *context, const member_table *error) {
    member_table data;
    elicit_members_revisit(
        context, &data,
        members_need(context, error, MEMBER_DATA, JSON_OBJECT, CAUSE_NO_ELICITATIONS));
    return members_need(context, &data, MEMBER_ELICITATIONS, JSON_ARRAY, CAUSE_NO_ELICITATIONS);
}

static void check_url_required(request_reader *reader, kept_inputs *kept,
                               const member_table *error) {
    call_context *const context = &reader->message.context;
    const message_member code = members_get(error, MEMBER_CODE);
    elicit_check_error(context, error);
    if (!elicit_member_is_number(context, code, URL_REQUIRED_CODE)) {
        elicit_diagnose(context, CAUSE_NOT_URL_REQUIRED, error->whole.at);
        return;
    }
    if (!settings_have(context->settings, HAS_URL_REQUIRED_ERROR)) {
        elicit_diagnose(context, CAUSE_UNTIMELY_URL_REQUIRED, code.at);
        return;
    }
    const message_member elicitations = elicitations_of(context, error);
    if (member_exists(elicitations)) {
        json_revisit(&context->cursor, elicitations.at.offset);
        read_input_entries(reader, kept);
    }
}

/* The shortcut for a usual input_required result. False if the general reader must take over. */
static HOT_INLINE bool read_usual_inputs(request_reader *reader, usual_reader *usual,
                                         kept_inputs *kept, speculation *early,
                                         elicit_text method) {
    const usual_parts required = USUAL_RESULT | USUAL_INPUT_REQUIRED | USUAL_REQUESTS;
    message_reader *const message = &reader->message;
    call_context *const context = &message->context;
    usual_open(usual, message,
               required | USUAL_JSON_RPC | USUAL_STATE | USUAL_META | USUAL_NO_CONTENT,
               USUAL_REQUESTS);
    if (!usual_reaches_payload(usual, message)) {
        return false;
    }
    speculation_begin(message, early);
    read_input_entries(reader, kept);
    usual_read_rest(usual, message);
    if (!usual_is_whole(usual, required) || kept->view.count == 0 ||
        !settings_have(context->settings, HAS_INPUT_REQUIRED) ||
        (method.len != 0 && elicit_method_name(method) != METHOD_MAY_NEED_INPUT)) {
        return false;
    }
    speculation_holds(message, early);
    json_finish(&context->cursor);
    if (usual_has(usual, USUAL_STATE)) {
        kept->view.state = elicit_member_text(context, usual->string);
    }
    return true;
}

static kept_inputs *read_inputs_document(request_reader *reader, elicit_text method) {
    message_reader *const message = &reader->message;
    call_context *const context = &message->context;
    speculation early = {0};
    usual_reader usual;
    rpc_message reply;
    elicit_source_open(&reader->source, context);
    kept_inputs *const kept = context_keep(context, sizeof *kept);
    if (kept == NULL) {
        return NULL;
    }
    kept->view = (elicit_inputs){0};
    kept->settings = *context->settings;
    if (read_usual_inputs(reader, &usual, kept, &early, method)) {
        return kept;
    }
    rpc_take_over(message, &reply, 0, &usual, MEMBER_BIT(INPUT_REQUESTS));
    while (elicit_rpc_next(message, &reply,
                           speculation_wants(message, &early, MEMBER_BIT(INPUT_REQUESTS)))) {
        speculation_begin(message, &early);
        read_input_entries(reader, kept);
    }
    elicit_rpc_finish(context, &reply);
    const bool notifies = elicit_member_method(context, rpc_method(&reply)) == METHOD_NOTIFY_TASK;
    if (!elicit_rpc_check_finished(context, &reply, notifies ? RPC_NOTIFICATION : RPC_REPLY) ||
        !elicit_rpc_check_body(context, &reply)) {
        return NULL;
    }
    const method_name name = elicit_method_name(method);
    if (notifies && !member_exists(reply.body->whole)) {
        elicit_diagnose(context, CAUSE_NO_PARAMS, reply.top.whole.at);
    } else if (elicit_rpc_is_error(&reply)) {
        check_url_required(reader, kept, reply.body);
    } else if (notifies || name == METHOD_GET_TASK || name == METHOD_NOTIFY_TASK ||
               elicit_task_recognize(context, reply.body)) {
        check_task_inputs(reader, kept, reply.body, &early,
                          notifies ? TEXT_OF("notifications/tasks") : method);
    } else {
        check_input_required(reader, kept, reply.body, &early, method);
    }
    return kept;
}

elicit_status elicit_read_inputs(const elicit_inputs **out, elicit_text json, elicit_text method,
                                 const elicit_client *client, const elicit_options *options,
                                 elicit_arena *arena, elicit_report *report) {
    call_settings settings;
    request_reader reader;
    const kept_inputs *kept = NULL;
    if (out != NULL) {
        *out = NULL;
    }
    if (!arguments_are_usable(json, arena, report) || out == NULL || !text_is_usable(method) ||
        !elicit_client_settings(&settings, client, options)) {
        return ELICIT_BAD_ARGUMENT;
    }
    reader.client = client;
    reader.cache = options_cache(options);
    if (elicit_reader_open(&reader.message, json, &settings, arena, report)) {
        do {
            kept = read_inputs_document(&reader, method);
        } while (reader_must_repeat(&reader.message));
    }
    if (context_close(&reader.message.context, true) <= ELICIT_UNCHECKED && kept != NULL) {
        *out = &kept->view;
    }
    return reader.message.context.status;
}
