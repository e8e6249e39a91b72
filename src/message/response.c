#include "message/response.h"

#include "answer/result.h"
#include "form/field.h"
#include "form/format.h"
#include "message/envelope.h"
#include "message/request.h"
#include "message/url.h"

static void check_sample(call_context *context, message_value result) {
    member_table sample;
    elicit_members_of_object(context, &sample, result);
    elicit_members_need(context, &sample, MEMBER_MODEL, JSON_STRING, CAUSE_NO_MODEL);
    const message_value role =
        elicit_members_need(context, &sample, MEMBER_ROLE, JSON_STRING, CAUSE_NO_ROLE);
    if (value_exists(role) && !elicit_value_is_word(context, role, "assistant") &&
        !elicit_value_is_word(context, role, "user")) {
        elicit_diagnose(context, CAUSE_BAD_ROLE, role.at);
    }
    if (sample.of[MEMBER_CONTENT].kind != JSON_ARRAY ||
        !settings_have(context->settings, HAS_SAMPLING_TOOLS)) {
        elicit_members_need(context, &sample, MEMBER_CONTENT, JSON_OBJECT, CAUSE_NO_SAMPLE);
    }
}

static elicit_root read_client_root(call_context *context, message_value entry) {
    member_table root;
    elicit_members_of_object(context, &root, elicit_value_expect(context, entry, JSON_OBJECT));
    const message_value uri =
        elicit_members_need(context, &root, MEMBER_URI, JSON_STRING, CAUSE_NO_ROOT_URI);
    const message_value name = elicit_value_expect(context, root.of[MEMBER_NAME], JSON_STRING);
    const elicit_text text = elicit_value_text(context, uri);
    elicit_text rest;
    if (value_exists(uri) && !(elicit_after_file_scheme(&rest, text) && elicit_is_uri(text))) {
        elicit_diagnose(context, CAUSE_ROOT_NOT_FILE, uri.at);
    }
    return (elicit_root){.uri = text, .name = elicit_value_text(context, name)};
}

static message_value roots_of(call_context *context, message_value result) {
    member_table members;
    elicit_members_of_object(context, &members, result);
    return elicit_members_need(context, &members, MEMBER_ROOTS, JSON_ARRAY, CAUSE_NO_ROOTS);
}

/* The first pass checks and counts, so that only sound roots take memory. */
static void read_client_roots(call_context *context, elicit_response *out, message_value result) {
    const message_value list = roots_of(context, result);
    const kept_mark mark = workspace_mark_kept(&context->workspace);
    size_t count = 0;
    message_value entry;
    for (item_walk walk = elicit_walk_open(list); elicit_walk_next(context, &walk, &entry);
         count++) {
        read_client_root(context, entry);
        workspace_release_kept(&context->workspace, mark);
    }
    if (out == NULL || context->status > ELICIT_UNCHECKED) {
        return;
    }
    elicit_root *const roots = context_keep(context, count * sizeof *roots);
    out->roots = roots;
    for (item_walk walk = elicit_walk_open(list);
         roots != NULL && elicit_walk_next(context, &walk, &entry);) {
        roots[out->root_count++] = read_client_root(context, entry);
    }
}

void elicit_response_result(call_context *context, elicit_response *out,
                            const elicit_request *request, message_value result) {
    elicit_action action = ELICIT_ACTION_NONE;
    if (request->kind == ELICIT_REQUEST_SAMPLING) {
        check_sample(context, result);
    } else if (request->kind == ELICIT_REQUEST_ROOTS) {
        read_client_roots(context, out, result);
    } else {
        value_visit(context, result);
        action = elicit_result_at(context, request->schema, out != NULL ? &out->answer : NULL);
    }
    if (out != NULL) {
        out->kind = ELICIT_RESPONSE_RESULT;
        out->action = action;
        out->json = elicit_value_json(context, result);
    }
}

static bool is_task_handle(const call_context *context, const elicit_request *request,
                           const member_table *result) {
    return settings_have(context->settings, HAS_TASK_HANDLES) &&
           request->kind != ELICIT_REQUEST_ROOTS && members_has(result, MEMBER_TASK) &&
           !members_has(result, MEMBER_ACTION) && !members_has(result, MEMBER_CONTENT);
}

static void check_task_handle(call_context *context, message_value value) {
    static const member_name strings[] = {MEMBER_TASK_ID, MEMBER_STATUS, MEMBER_CREATED_AT,
                                          MEMBER_LAST_UPDATED_AT};
    member_table handle;
    elicit_members_of_object(context, &handle, elicit_value_expect(context, value, JSON_OBJECT));
    bool complete = members_has(&handle, MEMBER_TTL);
    for (size_t i = 0; i < COUNT_OF(strings); i++) {
        complete = complete && members_has(&handle, strings[i]);
        elicit_value_expect(context, handle.of[strings[i]], JSON_STRING);
    }
    if (handle.of[MEMBER_TTL].kind != JSON_NULL) {
        elicit_value_expect(context, handle.of[MEMBER_TTL], JSON_NUMBER);
    }
    if (!complete && value_exists(handle.whole)) {
        elicit_diagnose(context, CAUSE_SHORT_TASK, value.at);
    }
}

static void read_response_document(call_context *context, elicit_response *out,
                                   const elicit_request *request) {
    rpc_message reply;
    if (!elicit_rpc_open_reply(context, &reply)) {
        return;
    }
    if (elicit_rpc_is_error(&reply)) {
        out->kind = ELICIT_RESPONSE_ERROR;
        elicit_check_error(context, &reply.body);
    } else if (is_task_handle(context, request, &reply.body)) {
        out->kind = ELICIT_RESPONSE_TASK;
        check_task_handle(context, reply.body.of[MEMBER_TASK]);
    } else {
        elicit_response_result(context, out, request, reply.body.whole);
        return;
    }
    out->json = elicit_value_json(context, reply.body.whole);
}

elicit_status elicit_read_response(elicit_response *out, const elicit_request *request,
                                   elicit_text json, elicit_arena *arena, elicit_report *report) {
    call_context context;
    elicit_response response = {0};
    if (out != NULL) {
        *out = response;
    }
    if (!arguments_are_usable(json, arena, report) || out == NULL || request == NULL) {
        return ELICIT_BAD_ARGUMENT;
    }
    if (context_open(&context, json, &request_kept(request)->settings, arena, report)) {
        read_response_document(&context, &response, request);
    }
    if (context_close(&context, true) <= ELICIT_UNCHECKED) {
        *out = response;
    }
    return context.status;
}

elicit_status elicit_read_form_response(elicit_response *out, const elicit_schema *schema,
                                        elicit_text json, elicit_arena *arena,
                                        elicit_report *report) {
    if (schema == NULL) {
        return elicit_read_response(out, NULL, json, arena, report);
    }
    const kept_request request = {.view = {.kind = ELICIT_REQUEST_FORM, .schema = schema},
                                  .settings = schema->settings};
    return elicit_read_response(out, &request.view, json, arena, report);
}
