/* The calls that give a verdict. */
#include "workspace.h"

#include <elicit/form.h>

#include <stdlib.h>

flat_reply flat_lint(flat_workspace *workspace, elicit_text schema, const elicit_options *options) {
    workspace_begin(workspace, schema.len, 0);
    heap_arena *const scratch = &workspace->scratch;
    const elicit_schema *compiled = NULL;
    elicit_status status = ELICIT_OK;
    HEAP_CALL(status, scratch,
              elicit_compile(&compiled, schema, options, &scratch->arena, &workspace->report));
    return workspace_verdict(workspace, status, schema, schema);
}

flat_reply flat_fix(flat_workspace *workspace, elicit_text schema, const elicit_options *options) {
    workspace_begin(workspace, schema.len, 0);
    heap_arena *const scratch = &workspace->scratch;
    elicit_status status = ELICIT_OK;
    (void)heap_buffer_room(&workspace->document, schema.len <= ELICIT_MAX_BYTES ? schema.len : 0);
    HEAP_CALL_AND_WRITE(status, scratch, &workspace->document, elicit_rewrite, schema, options,
                        &scratch->arena, &workspace->report);
    return workspace_verdict(workspace, status, schema, schema);
}

static elicit_match match_for_form(void *context, elicit_text pattern, elicit_text subject,
                                   uint64_t *work) {
    const flat_form *const form = context;
    return form->match(form->match_context, pattern, subject,
                       form->shared_work != NULL ? form->shared_work : work);
}

static elicit_status compile_form(flat_form *form, elicit_text schema, elicit_options options,
                                  elicit_report *report) {
    *form = (flat_form){.memory = heap_arena_init(schema.len, 0),
                        .match = options.match,
                        .match_context = options.match_context};
    options.flags |= ELICIT_COPY;
    options.match = options.match != NULL ? match_for_form : NULL;
    options.match_context = form;
    elicit_status status = ELICIT_OK;
    HEAP_CALL(status, &form->memory,
              elicit_compile(&form->schema, schema, &options, &form->memory.arena, report));
    if (status == ELICIT_OK) {
        form_index_fields(form);
    }
    return status;
}

flat_reply flat_compile(flat_form **out, flat_workspace *workspace, elicit_text schema,
                        const elicit_options *options) {
    workspace_begin(workspace, 0, 0);
    *out = malloc(sizeof **out);
    const elicit_status status =
        *out != NULL ? compile_form(*out, schema, options != NULL ? *options : (elicit_options){0},
                                    &workspace->report)
                     : ELICIT_NO_MEMORY;
    const flat_reply reply = workspace_verdict(workspace, status, schema, schema);
    if (reply.status != ELICIT_OK) {
        flat_form_free(*out);
        *out = NULL;
    }
    return reply;
}

void flat_form_free(flat_form *form) {
    if (form != NULL) {
        heap_arena_free(&form->memory);
        free(form->fields);
        free(form);
    }
}

size_t flat_form_size(const flat_form *form) {
    return sizeof *form + form->memory.arena.size;
}

/* The answer is a whole result if there is an `action` to set. */
static flat_reply answer_reply(elicit_action *action, flat_workspace *workspace,
                               const elicit_schema *schema, elicit_text answer) {
    heap_arena *const scratch = &workspace->scratch;
    elicit_report *const report = &workspace->report;
    elicit_status status = ELICIT_OK;
    HEAP_CALL(status, scratch,
              action != NULL
                  ? elicit_validate_result(action, schema, answer, &scratch->arena, report)
                  : elicit_validate(schema, answer, &scratch->arena, report));
    return workspace_verdict(workspace, status, answer, elicit_schema_text(schema));
}

static flat_reply result_reply(flat_workspace *workspace, const elicit_schema *schema,
                               elicit_text result) {
    elicit_action action = ELICIT_ACTION_NONE;
    flat_reply reply = answer_reply(&action, workspace, schema, result);
    reply.action = reply.status <= ELICIT_UNCHECKED ? action : ELICIT_ACTION_NONE;
    return reply;
}

flat_reply flat_validate(flat_workspace *workspace, const flat_form *form, elicit_text content) {
    workspace_begin(workspace, 0, content.len);
    return answer_reply(NULL, workspace, form->schema, content);
}

flat_reply flat_validate_result(flat_workspace *workspace, const flat_form *form,
                                elicit_text result) {
    workspace_begin(workspace, 0, result.len);
    return result_reply(workspace, form->schema, result);
}

flat_reply flat_validate_response(flat_workspace *workspace, elicit_text schema, elicit_text result,
                                  const elicit_options *options) {
    workspace_begin(workspace, schema.len, result.len);
    heap_arena *const scratch = &workspace->scratch;
    const elicit_options caching = workspace_caching(workspace, options);
    const elicit_schema *compiled = NULL;
    elicit_status status = ELICIT_OK;
    HEAP_CALL(status, scratch,
              elicit_compile(&compiled, schema, &caching, &scratch->arena, &workspace->report));
    return status == ELICIT_OK ? result_reply(workspace, compiled, result)
                               : workspace_verdict(workspace, status, schema, schema);
}
