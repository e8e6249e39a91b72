/* The calls that give a verdict. */
#include "workspace.h"

#include <elicit/message.h>

#include <stdlib.h>

static flat_reply verdict_reply(flat_workspace *workspace, elicit_status status,
                                elicit_text document, elicit_text schema) {
    if (status < ELICIT_NO_MEMORY && workspace->report.total > 0) {
        json_builder json = workspace_json(workspace);
        const verdict_source source = {.status = status,
                                       .report = &workspace->report,
                                       .document = document,
                                       .schema = schema,
                                       .unit = workspace->unit};
        json_begin_object(&json, NULL);
        if (!verdict_put_members(&json, &source)) {
            workspace->is_out_of_memory = true;
        }
        json_end_object(&json);
    }
    return workspace_reply(workspace, status);
}

flat_reply flat_lint(flat_workspace *workspace, elicit_text schema, const elicit_options *options) {
    workspace_begin(workspace, schema.len, 0);
    heap_arena *const scratch = &workspace->scratch;
    const elicit_schema *compiled = NULL;
    elicit_status status = ELICIT_OK;
    HEAP_CALL(status, scratch,
              elicit_compile(&compiled, schema, options, &scratch->arena, &workspace->report));
    return verdict_reply(workspace, status, schema, schema);
}

flat_reply flat_lint_request(flat_workspace *workspace, elicit_text request, elicit_text client,
                             const elicit_options *options) {
    workspace_begin(workspace, request.len, client.len);
    heap_arena *const scratch = &workspace->scratch;
    elicit_report *const report = &workspace->report;
    elicit_client declared = {0};
    elicit_status status = ELICIT_OK;
    if (client.len > 0) {
        HEAP_CALL(status, scratch,
                  elicit_read_client(&declared, client, options, &scratch->arena, report));
    }
    if (status != ELICIT_OK) {
        return verdict_reply(workspace, status, client, client);
    }
    const elicit_request *read = NULL;
    HEAP_CALL(status, scratch,
              elicit_read_request(&read, request, client.len > 0 ? &declared : NULL, options,
                                  &scratch->arena, report));
    return verdict_reply(workspace, status, request, request);
}

flat_reply flat_fix(flat_workspace *workspace, elicit_text schema, const elicit_options *options) {
    workspace_begin(workspace, schema.len, 0);
    heap_arena *const scratch = &workspace->scratch;
    elicit_status status = ELICIT_OK;
    (void)heap_buffer_room(&workspace->document, schema.len <= ELICIT_MAX_BYTES ? schema.len : 0);
    HEAP_CALL_AND_WRITE(status, scratch, &workspace->document, elicit_rewrite, schema, options,
                        &scratch->arena, &workspace->report);
    return verdict_reply(workspace, status, schema, schema);
}

flat_reply flat_compile(flat_form **out, flat_workspace *workspace, elicit_text schema,
                        const elicit_options *options) {
    workspace_begin(workspace, 0, 0);
    elicit_options copying = options != NULL ? *options : (elicit_options){0};
    copying.flags |= ELICIT_COPY;
    flat_form *const form = *out = malloc(sizeof *form);
    elicit_status status = ELICIT_NO_MEMORY;
    if (form != NULL) {
        form->memory = heap_arena_init(schema.len, 0);
        HEAP_CALL(status, &form->memory,
                  elicit_compile(&form->schema, schema, &copying, &form->memory.arena,
                                 &workspace->report));
    }
    const flat_reply reply = verdict_reply(workspace, status, schema, schema);
    if (reply.status != ELICIT_OK) {
        flat_form_free(*out);
        *out = NULL;
    }
    return reply;
}

void flat_form_free(flat_form *form) {
    if (form != NULL) {
        heap_arena_free(&form->memory);
        free(form);
    }
}

size_t flat_form_size(const flat_form *form) {
    return sizeof *form + form->memory.arena.size;
}

/* The answer is a whole result if there is an `action` to set. */
static flat_reply validate_answer(elicit_action *action, flat_workspace *workspace,
                                  const flat_form *form, elicit_text answer) {
    workspace_begin(workspace, 0, answer.len);
    heap_arena *const scratch = &workspace->scratch;
    elicit_report *const report = &workspace->report;
    elicit_status status = ELICIT_OK;
    HEAP_CALL(status, scratch,
              action != NULL
                  ? elicit_validate_result(action, form->schema, answer, &scratch->arena, report)
                  : elicit_validate(form->schema, answer, &scratch->arena, report));
    return verdict_reply(workspace, status, answer, elicit_schema_text(form->schema));
}

flat_reply flat_validate(flat_workspace *workspace, const flat_form *form, elicit_text content) {
    return validate_answer(NULL, workspace, form, content);
}

flat_reply flat_validate_result(flat_workspace *workspace, const flat_form *form,
                                elicit_text result) {
    elicit_action action = ELICIT_ACTION_NONE;
    flat_reply reply = validate_answer(&action, workspace, form, result);
    reply.action = reply.status <= ELICIT_UNCHECKED ? action : ELICIT_ACTION_NONE;
    return reply;
}
