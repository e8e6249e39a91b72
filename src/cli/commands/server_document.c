#include "context.h"

#include "rpc/rpc.h"

bool cli_outline(elicit_outline *out, cli_context *context, const cli_document *document) {
    heap_arena *const memory = &context->memory;
    cli_verdict verdict = {.report = &context->report, .document = *document};
    heap_arena_reset(memory, 0, document->text.len);
    HEAP_CALL(
        verdict.status, memory,
        elicit_identify(out, document->text, &context->options, &memory->arena, &context->report));
    if (verdict.status <= ELICIT_UNCHECKED) {
        /* An entry of `inputRequests` has the method too, and may have an id, but no "jsonrpc". */
        context->is_elicitation_call =
            cli_is_word(out->method, "elicitation/create") &&
            cli_json_find(cli_json_object(memory, document->text), "jsonrpc").kind !=
                ELICIT_JSON_ABSENT;
        return true;
    }
    (void)cli_print_verdict(context, &verdict);
    return false;
}

static elicit_status read_as(cli_server_document *out, cli_context *context, elicit_text json,
                             elicit_document_kind kind, elicit_arena *arena) {
    const elicit_client *client = context->client_file != NULL ? &context->client : NULL;
    const elicit_options *options = &out->options;
    switch (kind) {
    case ELICIT_DOCUMENT_REQUEST:
        return elicit_read_request(&out->request, json, client, options, arena, &context->report);
    case ELICIT_DOCUMENT_INPUTS:
        return elicit_read_inputs(&out->inputs, json, elicit_string(NULL), client, options, arena,
                                  &context->report);
    default: return elicit_compile(&out->schema, json, options, arena, &context->report);
    }
}

cli_verdict cli_read_server_document(cli_server_document *out, cli_context *context,
                                     const cli_document *document, elicit_document_kind kind,
                                     heap_arena *memory) {
    cli_verdict verdict = {
        .report = &context->report, .document = *document, .options = &out->options};
    *out = (cli_server_document){.options = context->options};
    /* Only the revisions with sessions have elicitation/create as a call of its own. */
    if (context->is_elicitation_call && out->options.revision == ELICIT_REVISION_DEFAULT) {
        out->options.revision = cli_newest_revision(cli_is_stateful);
    }
    heap_arena_reset(memory, document->text.len, 0);
    HEAP_CALL(verdict.status, memory, read_as(out, context, document->text, kind, &memory->arena));
    verdict.arena_bytes = elicit_arena_peak(&memory->arena);
    out->kept_bytes = elicit_arena_mark(&memory->arena);
    if (out->request != NULL) {
        out->schema = out->request->schema;
    }
    /* The schema and the answer were probably named in the wrong order. */
    if (verdict.status == ELICIT_BAD_SCHEMA &&
        (kind == ELICIT_DOCUMENT_RESPONSE || kind == ELICIT_DOCUMENT_RETRY)) {
        verdict.remark = "looks like an answer";
    }
    return verdict;
}

bool cli_read_form(cli_server_document *out, cli_context *context, const cli_document *document) {
    elicit_outline outline;
    if (!cli_outline(&outline, context, document)) {
        return false;
    }
    const cli_verdict verdict =
        cli_read_server_document(out, context, document, outline.kind, &context->memory);
    if (out->inputs != NULL && out->inputs->count == 1) {
        out->request = out->inputs->requests[0];
        out->schema = out->request->schema;
    }
    return verdict.status == ELICIT_OK || cli_print_verdict(context, &verdict) == CLI_EXIT_OK;
}

cli_verdict cli_read_client(elicit_client *out, cli_context *context,
                            const cli_document *document) {
    heap_arena *const memory = &context->memory;
    cli_verdict verdict = {.report = &context->report, .document = *document};
    heap_arena_reset(memory, 0, document->text.len);
    HEAP_CALL(verdict.status, memory,
              elicit_read_client(out, document->text, &context->options, &memory->arena,
                                 &context->report));
    verdict.arena_bytes = elicit_arena_peak(&memory->arena);
    return verdict;
}

static cli_exit load_client(void *state, const cli_document *document) {
    cli_context *const context = state;
    const cli_verdict verdict = cli_read_client(&context->client, context, document);
    return verdict.status == ELICIT_OK ? CLI_EXIT_OK : cli_print_verdict(context, &verdict);
}

cli_exit cli_load_client(cli_context *context) {
    if (context->client_file == NULL) {
        return CLI_EXIT_OK;
    }
    const cli_exit outcome = cli_whole_document(context->client_file, load_client, context);
    if (context->client.revision != ELICIT_REVISION_DEFAULT) {
        /* The server's reply to `initialize` decides the revision; --revision stands in for it. */
        if (context->options.revision == ELICIT_REVISION_DEFAULT) {
            context->options.revision = context->client.revision;
        }
        context->client.revision = context->options.revision;
    }
    return outcome;
}
