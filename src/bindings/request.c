/* A whole request, for a host that is to show it and for a guard that is to send it. */
#include "reason.h"
#include "workspace.h"

#include <elicit/json.h>
#include <elicit/message.h>

static void put_message(flat_workspace *workspace, json_builder *json, elicit_text message) {
    heap_buffer shown = {0};
    elicit_status status = ELICIT_OK;
    HEAP_WRITE(status, &shown, elicit_display, message, ELICIT_MANY_LINES);
    workspace->is_out_of_memory |= status != ELICIT_OK;
    json_add_string(json, "message", heap_buffer_text(&shown));
    heap_buffer_free(&shown);
}

static void put_schema(flat_workspace *workspace, json_builder *json, elicit_text params) {
    heap_arena *const scratch = &workspace->scratch;
    elicit_json_reader *members = NULL;
    elicit_json_value schema;
    elicit_status status = ELICIT_OK;
    HEAP_CALL(status, scratch, elicit_json_open(&members, params, NULL, &scratch->arena, NULL));
    workspace->is_out_of_memory |= status != ELICIT_OK;
    (void)elicit_json_find(&schema, members, elicit_string("requestedSchema"));
    json_add_string_if_present(json, "schema", schema.json);
}

static void put_risks(json_builder *json, const elicit_report *report) {
    json_begin_array(json, "risks");
    for (size_t i = 0; i < report->count; i++) {
        if (report->diagnostics[i].code == ELICIT_CODE_UNSAFE_URL) {
            json_begin_object(json, NULL);
            reason_put_members(json, &(elicit_problem){.reason = report->diagnostics[i].cause});
            json_end_object(json);
        }
    }
    json_end_array(json);
}

static void put_request(flat_workspace *workspace, const elicit_request *request) {
    json_builder json = workspace_document(workspace);
    json_begin_object(&json, NULL);
    if (request->kind == ELICIT_REQUEST_FORM) {
        json_add_word(&json, "mode", "form");
        put_message(workspace, &json, request->message);
        put_schema(workspace, &json, request->params);
    } else if (request->kind == ELICIT_REQUEST_URL) {
        json_add_word(&json, "mode", "url");
        put_message(workspace, &json, request->message);
        json_add_string_if_present(&json, "url", request->url);
        json_add_string_if_present(&json, "host", request->host);
        json_add_string_if_present(&json, "elicitationId", request->elicitation_id);
        put_risks(&json, &workspace->report);
    }
    json_end_object(&json);
}

static flat_reply refusal_reply(flat_workspace *workspace, elicit_status status,
                                elicit_text document, elicit_revision revision) {
    elicit_status written = ELICIT_OK;
    HEAP_WRITE(written, &workspace->document, elicit_build_error, &workspace->report, document,
               document, revision);
    return workspace_verdict(workspace, status, document, document);
}

flat_reply flat_read_request(flat_workspace *workspace, elicit_text request, elicit_text client,
                             const elicit_options *options) {
    workspace_begin(workspace, request.len, client.len);
    heap_arena *const scratch = &workspace->scratch;
    elicit_report *const report = &workspace->report;
    const elicit_options caching = workspace_caching(workspace, options);
    elicit_client declared = {0};
    elicit_status status = ELICIT_OK;
    if (client.len > 0) {
        HEAP_CALL(status, scratch,
                  elicit_read_client(&declared, client, &caching, &scratch->arena, report));
    }
    if (status != ELICIT_OK) {
        return refusal_reply(workspace, status, client, caching.revision);
    }
    const elicit_request *read = NULL;
    HEAP_CALL(status, scratch,
              elicit_read_request(&read, request, client.len > 0 ? &declared : NULL, &caching,
                                  &scratch->arena, report));
    if (status != ELICIT_OK) {
        return refusal_reply(workspace, status, request, caching.revision);
    }
    put_request(workspace, read);
    return workspace_verdict(workspace, status, request, request);
}

flat_reply flat_display(flat_workspace *workspace, elicit_text text) {
    workspace_begin(workspace, 0, 0);
    elicit_status status = ELICIT_OK;
    HEAP_WRITE(status, &workspace->document, elicit_display, text, ELICIT_MANY_LINES);
    return workspace_reply(workspace, status);
}
