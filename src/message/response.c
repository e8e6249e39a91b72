#include "message/response.h"

#include "answer/result.h"
#include "form/field.h"
#include "message/envelope.h"
#include "message/request.h"
#include "message/url.h"

static NOINLINE result_evidence check_sample(call_context *context) {
    member_table sample;
    elicit_members_read(context, &sample, 0);
    members_need(context, &sample, MEMBER_MODEL, JSON_STRING, CAUSE_NO_MODEL);
    const message_member role =
        members_need(context, &sample, MEMBER_ROLE, JSON_STRING, CAUSE_NO_ROLE);
    if (member_exists(role) && !elicit_member_is_word(context, role, TEXT_OF("assistant")) &&
        !elicit_member_is_word(context, role, TEXT_OF("user"))) {
        elicit_diagnose(context, CAUSE_BAD_ROLE, role.at);
    }
    if (members_get(&sample, MEMBER_CONTENT).kind != JSON_ARRAY ||
        !settings_have(context->settings, HAS_SAMPLING_TOOLS)) {
        members_need(context, &sample, MEMBER_CONTENT, JSON_OBJECT, CAUSE_NO_SAMPLE);
    }
    return members_have(&sample, MEMBER_CONTENT) ? SURELY_A_RESULT : MAYBE_A_RESULT;
}

static elicit_root read_client_root(call_context *context) {
    member_table root;
    elicit_members_read(context, &root, 0);
    member_expect(context, root.whole, JSON_OBJECT);
    const message_member uri =
        members_need(context, &root, MEMBER_URI, JSON_STRING, CAUSE_NO_ROOT_URI);
    const message_member name = members_expect(context, &root, MEMBER_NAME, JSON_STRING);
    const elicit_text text = elicit_member_text(context, uri);
    if (member_exists(uri)) {
        elicit_check_root_uri(context, text, uri.at);
    }
    return (elicit_root){.uri = text, .name = elicit_member_text(context, name)};
}

/* Reads the array at the cursor. Only the roots of a valid response take memory. */
static void read_client_roots(call_context *context, elicit_response *out) {
    scratch_stack found = context_stack(context);
    json_first_value(&context->cursor);
    while (elicit_json_element(&context->cursor)) {
        const kept_mark mark = workspace_mark_kept(&context->workspace);
        const elicit_root root = read_client_root(context);
        elicit_root *const item = out != NULL && context->status <= ELICIT_UNCHECKED
                                      ? context_push(context, &found, sizeof root)
                                      : NULL;
        if (item != NULL) {
            *item = root;
        } else {
            workspace_release_kept(&context->workspace, mark);
        }
    }
    elicit_root *const roots =
        out != NULL ? context_keep(context, found.count * sizeof *roots) : NULL;
    if (roots != NULL) {
        for (uint32_t i = 0; i < found.count; i++) {
            roots[i] = *(const elicit_root *)stack_item(&found, i, sizeof *roots);
        }
        out->roots = roots;
        out->root_count = found.count;
    }
    context_release(context, found.start);
}

static NOINLINE void read_roots_result(call_context *context, elicit_response *out) {
    member_table result;
    member_reader reader;
    elicit_members_open(context, &reader, &result, 0);
    while (elicit_members_next(context, &reader, MEMBER_BIT(ROOTS), JSON_ARRAY)) {
        read_client_roots(context, out);
    }
    members_need(context, &result, MEMBER_ROOTS, JSON_ARRAY, CAUSE_NO_ROOTS);
}

result_evidence elicit_response_result(call_context *context, elicit_response *out,
                                       const elicit_request *request) {
    const uint32_t start = json_ahead(&context->cursor);
    result_evidence evidence = SURELY_A_RESULT;
    result_summary result = {0};
    if (request->kind == ELICIT_REQUEST_SAMPLING) {
        evidence = check_sample(context);
    } else if (request->kind == ELICIT_REQUEST_ROOTS) {
        read_roots_result(context, out);
    } else {
        result = elicit_result_at(context, request->schema, out != NULL ? &out->answer : NULL);
        if (result.action == ELICIT_ACTION_NONE) {
            evidence = MAYBE_A_RESULT;
        } else if (!result.may_be_envelope) {
            evidence = ONLY_A_RESULT;
        }
    }
    if (out != NULL && !context_halted(context)) {
        const message_member whole = {.at = {start, context->cursor.at - start},
                                      .kind = JSON_OBJECT};
        out->kind = ELICIT_RESPONSE_RESULT;
        out->action = result.action;
        out->json = elicit_member_json(context, whole);
    }
    return evidence;
}

static bool is_task_handle(const call_context *context, const elicit_request *request,
                           const member_table *result) {
    return settings_have(context->settings, HAS_TASK_HANDLES) &&
           request->kind != ELICIT_REQUEST_ROOTS && members_have(result, MEMBER_TASK) &&
           !members_have(result, MEMBER_ACTION) && !members_have(result, MEMBER_CONTENT);
}

static NOINLINE void check_task_handle(call_context *context, message_member value) {
    static const member_name strings[] = {MEMBER_TASK_ID, MEMBER_STATUS, MEMBER_CREATED_AT,
                                          MEMBER_LAST_UPDATED_AT};
    member_table handle;
    elicit_members_revisit(context, &handle, member_expect(context, value, JSON_OBJECT));
    bool complete = members_have(&handle, MEMBER_TTL);
    for (size_t i = 0; i < COUNT_OF(strings); i++) {
        complete = complete && members_have(&handle, strings[i]);
        member_expect(context, members_get(&handle, strings[i]), JSON_STRING);
    }
    if (members_get(&handle, MEMBER_TTL).kind != JSON_NULL) {
        members_expect(context, &handle, MEMBER_TTL, JSON_NUMBER);
    }
    if (!complete && member_exists(handle.whole)) {
        elicit_diagnose(context, CAUSE_SHORT_TASK, value.at);
    }
}

/* Reads the whole document as a result. The members before its action or content are read again. */
static void speculate_bare_result(message_reader *reader, elicit_response *out,
                                  const elicit_request *request) {
    speculation early;
    elicit_json_seek(&reader->context.cursor, (json_place){0, reader->context.settings->max_depth});
    speculation_begin(reader, &early);
    if (elicit_response_result(&reader->context, out, request) == ONLY_A_RESULT) {
        speculation_holds(reader, &early);
    }
    json_finish(&reader->context.cursor);
}

static void check_reply_body(call_context *context, elicit_response *out,
                             const elicit_request *request, const rpc_message *reply) {
    if (elicit_rpc_is_error(reply)) {
        out->kind = ELICIT_RESPONSE_ERROR;
        elicit_check_error(context, reply->body);
    } else if (is_task_handle(context, request, reply->body)) {
        out->kind = ELICIT_RESPONSE_TASK;
        check_task_handle(context, members_get(reply->body, MEMBER_TASK));
    } else {
        json_revisit(&context->cursor, reply->body->whole.at.offset);
        elicit_response_result(context, out, request);
        return;
    }
    out->json = elicit_member_json(context, reply->body->whole);
}

/* The `result` of a reply, if it has been read on speculation. */
typedef struct early_result {
    speculation early;
    result_evidence evidence;
} early_result;

static HOT_INLINE void speculate_on_result(message_reader *reader, early_result *result,
                                           elicit_response *out, const elicit_request *request) {
    speculation_begin(reader, &result->early);
    result->evidence = elicit_response_result(&reader->context, out, request);
}

static bool is_elicitation(const elicit_request *request) {
    return request->kind == ELICIT_REQUEST_FORM || request->kind == ELICIT_REQUEST_URL;
}

static OWN_REGISTERS void read_any_response(message_reader *reader, elicit_response *out,
                                            const elicit_request *request,
                                            const usual_reader *usual, early_result *result) {
    call_context *const context = &reader->context;
    const member_set wanted =
        MEMBER_BIT(RESULT) | (is_elicitation(request) ? MEMBER_BIT(CONTENT) : 0);
    rpc_message reply;
    rpc_take_over(reader, &reply, 0, usual, MEMBER_BIT(RESULT));
    while (elicit_rpc_next(reader, &reply, speculation_wants(reader, &result->early, wanted))) {
        const member_reader *const open =
            reply.inner_reader.ended ? &reply.top_reader : &reply.inner_reader;
        if (open->name == MEMBER_RESULT) {
            speculate_on_result(reader, result, out, request);
        } else if (member_exists(reply.inner.whole) || members_have(&reply.top, MEMBER_JSONRPC) ||
                   members_have(&reply.top, MEMBER_METHOD)) {
            elicit_json_whole_value(&context->cursor); /* This content is no bare result's */
        } else {
            context_release(context, reply.top_reader.other_keys.start);
            speculate_bare_result(reader, out, request);
            return;
        }
    }
    if (!rpc_check_envelope(context, &reply, RPC_REPLY) ||
        (result->evidence != MAYBE_A_RESULT && reply.envelope == ELICIT_ENVELOPE_RESULT &&
         speculation_confirm(reader, &result->early, members_get(&reply.top, MEMBER_RESULT)))) {
        return;
    }
    if (elicit_rpc_check_body(context, &reply)) {
        check_reply_body(context, out, request, &reply);
    }
}

static void read_response_document(message_reader *reader, elicit_response *out,
                                   const elicit_request *request) {
    early_result result = {.evidence = MAYBE_A_RESULT};
    usual_reader usual;
    usual_open(&usual, reader, USUAL_JSON_RPC,
               USUAL_RESULT | (is_elicitation(request) ? USUAL_ANSWER : 0));
    if (LIKELY(usual_reaches_payload(&usual, reader))) {
        if (usual_has(&usual, USUAL_BARE)) {
            speculate_bare_result(reader, out, request);
            return;
        }
        speculate_on_result(reader, &result, out, request);
        usual_read_rest(&usual, reader);
        if (LIKELY(usual_is_whole(&usual, USUAL_RESULT) && result.evidence != MAYBE_A_RESULT)) {
            speculation_holds(reader, &result.early);
            json_finish(&reader->context.cursor);
            return;
        }
    }
    read_any_response(reader, out, request, &usual, &result);
}

elicit_status elicit_read_response(elicit_response *out, const elicit_request *request,
                                   elicit_text json, elicit_arena *arena, elicit_report *report) {
    message_reader reader;
    if (!arguments_are_usable(json, arena, report) || out == NULL || request == NULL) {
        clear_responses(out, 1);
        return ELICIT_BAD_ARGUMENT;
    }
    if (elicit_reader_open(&reader, json, &request_kept(request)->settings, arena, report)) {
        do {
            clear_responses(out, 1);
            read_response_document(&reader, out, request);
        } while (reader_must_repeat(&reader));
    }
    if (context_close(&reader.context, true) > ELICIT_UNCHECKED) {
        clear_responses(out, 1);
    }
    return reader.context.status;
}

elicit_status elicit_read_form_response(elicit_response *out, const elicit_schema *schema,
                                        elicit_text json, elicit_arena *arena,
                                        elicit_report *report) {
    if (schema == NULL) {
        return elicit_read_response(out, NULL, json, arena, report);
    }
    kept_request request;
    request_for_form(&request.view, schema);
    request.settings = schema->settings;
    return elicit_read_response(out, &request.view, json, arena, report);
}
