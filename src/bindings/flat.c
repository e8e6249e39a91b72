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
    workspace_begin(workspace);
    arena_sizes sizes = arena_sizes_for(schema.len, 0);
    elicit_status status = ELICIT_OK;
    do {
        elicit_arena arena = workspace_arena(workspace, sizes.size);
        const elicit_schema *compiled = NULL;
        status = elicit_compile(&compiled, schema, options, &arena, &workspace->report);
    } while (arena_sizes_retry(&sizes, status));
    return verdict_reply(workspace, status, schema, schema);
}

flat_reply flat_lint_request(flat_workspace *workspace, elicit_text request, elicit_text client,
                             const elicit_options *options) {
    workspace_begin(workspace);
    elicit_report *const report = &workspace->report;
    arena_sizes sizes = arena_sizes_for(request.len, client.len);
    elicit_status status = ELICIT_OK;
    elicit_text judged = client;
    do {
        elicit_arena arena = workspace_arena(workspace, sizes.size);
        elicit_client declared = {0};
        status = client.len > 0 ? elicit_read_client(&declared, client, options, &arena, report)
                                : ELICIT_OK;
        if (status == ELICIT_OK) {
            const elicit_request *read = NULL;
            judged = request;
            status = elicit_read_request(&read, request, client.len > 0 ? &declared : NULL, options,
                                         &arena, report);
        }
    } while (arena_sizes_retry(&sizes, status));
    return verdict_reply(workspace, status, judged, judged);
}

flat_reply flat_fix(flat_workspace *workspace, elicit_text schema, const elicit_options *options) {
    workspace_begin(workspace);
    arena_sizes sizes = arena_sizes_for(schema.len, 0);
    elicit_status status = ELICIT_OK;
    size_t needed = 0;
    do {
        elicit_arena arena = workspace_arena(workspace, sizes.size);
        status = elicit_rewrite(schema, options, &arena, &workspace->report,
                                workspace->document.bytes, workspace->document.capacity, &needed);
    } while (workspace_retry_document(workspace, status, needed) ||
             arena_sizes_retry(&sizes, status));
    return verdict_reply(workspace, status, schema, schema);
}

/* An arena cannot move, so a form is compiled in the block that it keeps. */
static elicit_status compile_form(flat_form **out, size_t size, elicit_text schema,
                                  const elicit_options *options, elicit_report *report) {
    flat_form *const form = malloc(sizeof *form + size);
    if (form == NULL) {
        return ELICIT_NO_MEMORY;
    }
    form->size = sizeof *form + size;
    elicit_arena arena = elicit_arena_init(form->memory, size);
    const elicit_status status = elicit_compile(&form->schema, schema, options, &arena, report);
    if (status == ELICIT_OK) {
        *out = form;
    } else {
        free(form);
    }
    return status;
}

flat_reply flat_compile(flat_form **out, flat_workspace *workspace, elicit_text schema,
                        const elicit_options *options) {
    workspace_begin(workspace);
    elicit_options copying = options != NULL ? *options : (elicit_options){0};
    copying.flags |= ELICIT_COPY;
    arena_sizes sizes = arena_sizes_for(schema.len, 0);
    elicit_status status = ELICIT_OK;
    *out = NULL;
    do {
        status = compile_form(out, sizes.size, schema, &copying, &workspace->report);
    } while (arena_sizes_retry(&sizes, status));
    const flat_reply reply = verdict_reply(workspace, status, schema, schema);
    if (reply.status != ELICIT_OK) {
        flat_form_free(*out);
        *out = NULL;
    }
    return reply;
}

void flat_form_free(flat_form *form) {
    free(form);
}

size_t flat_form_size(const flat_form *form) {
    return form->size;
}

/* The answer is a whole result if there is an `action` to set. */
static flat_reply validate_answer(elicit_action *action, flat_workspace *workspace,
                                  const flat_form *form, elicit_text answer) {
    workspace_begin(workspace);
    elicit_report *const report = &workspace->report;
    const elicit_text schema = elicit_schema_text(form->schema);
    arena_sizes sizes = arena_sizes_for(0, schema.len + answer.len);
    elicit_status status = ELICIT_OK;
    do {
        elicit_arena arena = workspace_arena(workspace, sizes.size);
        status = action != NULL
                     ? elicit_validate_result(action, form->schema, answer, &arena, report)
                     : elicit_validate(form->schema, answer, &arena, report);
    } while (arena_sizes_retry(&sizes, status));
    return verdict_reply(workspace, status, answer, schema);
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
