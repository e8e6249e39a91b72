/* Replies that hold requests: the input_required result, and the error -32042. */
#include "message/inputs.h"

#include "message/client.h"
#include "message/envelope.h"
#include "message/request.h"
#include "report/keys.h"
#include "json/string.h"

typedef kept_request *entry_reader(request_reader *reader, const member_table *entry);

static kept_request *read_input_request(request_reader *reader, const member_table *entry) {
    call_context *const context = &reader->context;
    const message_value method =
        elicit_members_need(context, entry, MEMBER_METHOD, JSON_STRING, CAUSE_NO_METHOD);
    member_table params;
    elicit_members_of_object(context, &params,
                             elicit_value_expect(context, entry->of[MEMBER_PARAMS], JSON_OBJECT));
    if (!value_exists(method) || value_exists(params.whole) != members_has(entry, MEMBER_PARAMS)) {
        return NULL;
    }
    return elicit_request_call(reader, method, &params, entry->whole.at);
}

static kept_request *read_url_elicitation(request_reader *reader, const member_table *entry) {
    if (!elicit_value_is_word(&reader->context, entry->of[MEMBER_MODE], "url")) {
        elicit_diagnose(&reader->context, CAUSE_NOT_URL_MODE, entry->whole.at);
        return NULL;
    }
    return elicit_request_elicitation(reader, entry);
}

static uint32_t count_entries(call_context *context, message_value container) {
    uint32_t count = 0;
    message_value entry;
    for (item_walk walk = elicit_walk_open(container); elicit_walk_next(context, &walk, &entry);) {
        count++;
    }
    return count;
}

/* Keeps the decoded keys side by side, and halts the call if one repeats. */
static void index_input_keys(call_context *context, name_set *keys, message_value requests) {
    size_t bytes = 0;
    message_value entry;
    for (item_walk walk = elicit_walk_open(requests); elicit_walk_next(context, &walk, &entry);) {
        bytes += elicit_value_key(context, entry).at.length;
        keys->count++;
    }
    char *const decoded = context_keep(context, bytes);
    span *const names = context_keep(context, keys->count * sizeof(span));
    keys->slots = context_keep(context, names_slot_bytes(keys->count));
    span *const places = context_scratch(context, keys->count * sizeof(span));
    if (decoded == NULL || names == NULL || keys->slots == NULL || places == NULL) {
        return;
    }
    item_walk walk = elicit_walk_open(requests);
    for (uint32_t i = 0, at = 0; elicit_walk_next(context, &walk, &entry);
         at += names[i++].length) {
        places[i] = elicit_value_key(context, entry).at;
        const elicit_text raw = span_text(context->cursor.text, json_inside(places[i]));
        names[i] = (span){at, elicit_string_decode(decoded + at, raw)};
    }
    keys->base = decoded;
    keys->names = names;
    const uint32_t repeat = context_halted(context) ? ELICIT_NO_INDEX : elicit_names_index(keys);
    if (repeat != ELICIT_NO_INDEX) {
        keys_repeated(context, places[repeat]);
    }
}

static void read_input_entries(request_reader *reader, kept_inputs *kept, message_value container,
                               entry_reader *read_one) {
    call_context *const context = &reader->context;
    const elicit_request **const requests =
        context_keep(context, kept->view.count * sizeof(void *));
    kept->view.requests = requests;
    item_walk walk = elicit_walk_open(container);
    message_value entry;
    for (size_t i = 0; requests != NULL && elicit_walk_next(context, &walk, &entry); i++) {
        member_table members;
        elicit_members_of_object(context, &members,
                                 elicit_value_expect(context, entry, JSON_OBJECT));
        kept_request *const request =
            value_exists(members.whole) ? read_one(reader, &members) : NULL;
        if (request != NULL && walk.in_object) {
            request->view.key = span_text(kept->keys.base, kept->keys.names[i]);
            request->key_at = entry.key;
        }
        requests[i] = request != NULL ? &request->view : NULL;
    }
}

static void read_input_required(request_reader *reader, kept_inputs *kept,
                                const member_table *result, elicit_text method) {
    call_context *const context = &reader->context;
    const message_value type = result->of[MEMBER_RESULT_TYPE];
    const span type_at = value_exists(type) ? type.at : result->whole.at;
    if (!elicit_value_is_word(context, type, "input_required")) {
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
    const message_value state = result->of[MEMBER_REQUEST_STATE];
    const message_value requests =
        elicit_value_expect(context, result->of[MEMBER_INPUT_REQUESTS], JSON_OBJECT);
    kept->view.state = elicit_value_text(context, elicit_value_expect(context, state, JSON_STRING));
    const scratch_mark mark = context_mark(context);
    index_input_keys(context, &kept->keys, requests);
    context_release(context, mark);
    kept->view.count = kept->keys.count;
    if (kept->view.count == 0 && !value_exists(state) &&
        value_exists(requests) == members_has(result, MEMBER_INPUT_REQUESTS)) {
        elicit_diagnose(context, CAUSE_NOTHING_ASKED, result->whole.at);
    }
    read_input_entries(reader, kept, requests, read_input_request);
}

static message_value elicitations_of(call_context *context, const member_table *error) {
    member_table data;
    elicit_members_of_object(
        context, &data,
        elicit_members_need(context, error, MEMBER_DATA, JSON_OBJECT, CAUSE_NO_ELICITATIONS));
    return elicit_members_need(context, &data, MEMBER_ELICITATIONS, JSON_ARRAY,
                               CAUSE_NO_ELICITATIONS);
}

static void read_url_required(request_reader *reader, kept_inputs *kept,
                              const member_table *error) {
    call_context *const context = &reader->context;
    const message_value code = error->of[MEMBER_CODE];
    elicit_check_error(context, error);
    if (!elicit_value_is_number(context, code, URL_REQUIRED_CODE)) {
        elicit_diagnose(context, CAUSE_NOT_URL_REQUIRED, error->whole.at);
    } else if (!settings_have(context->settings, HAS_URL_REQUIRED_ERROR)) {
        elicit_diagnose(context, CAUSE_UNTIMELY_URL_REQUIRED, code.at);
    } else {
        const message_value list = elicitations_of(context, error);
        kept->view.count = count_entries(context, list);
        read_input_entries(reader, kept, list, read_url_elicitation);
    }
}

static kept_inputs *read_inputs_document(request_reader *reader, elicit_text method) {
    call_context *const context = &reader->context;
    rpc_message reply;
    kept_inputs *const kept =
        elicit_rpc_open_reply(context, &reply) ? context_keep(context, sizeof *kept) : NULL;
    if (kept == NULL) {
        return NULL;
    }
    *kept = (kept_inputs){.settings = *context->settings};
    if (elicit_rpc_is_error(&reply)) {
        read_url_required(reader, kept, &reply.body);
    } else {
        read_input_required(reader, kept, &reply.body, method);
    }
    return kept;
}

elicit_status elicit_read_inputs(const elicit_inputs **out, elicit_text json, elicit_text method,
                                 const elicit_client *client, const elicit_options *options,
                                 elicit_arena *arena, elicit_report *report) {
    call_settings settings;
    request_reader reader = {.client = client};
    const kept_inputs *kept = NULL;
    if (out != NULL) {
        *out = NULL;
    }
    if (!arguments_are_usable(json, arena, report) || out == NULL || !text_is_usable(method) ||
        !elicit_client_settings(&settings, client, options)) {
        return ELICIT_BAD_ARGUMENT;
    }
    if (context_open(&reader.context, json, &settings, arena, report) &&
        elicit_source_open(&reader.source, &reader.context)) {
        kept = read_inputs_document(&reader, method);
    }
    if (context_close(&reader.context, true) <= ELICIT_UNCHECKED && kept != NULL) {
        *out = &kept->view;
    }
    return reader.context.status;
}
