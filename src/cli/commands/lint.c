/* `mcp-elicit lint` */
#include "context.h"

#include "base/table.h"

#include <elicit/json.h>

typedef enum lint_kind {
    AS_SCHEMA,
    AS_REQUEST,
    AS_DETECTED
} lint_kind;

typedef struct lint_state {
    cli_context context;
    lint_kind as;
} lint_state;

static bool declares_capabilities(const elicit_outline *outline) {
    return outline->envelope == ELICIT_ENVELOPE_CALL &&
           (outline->version.ptr != NULL || cli_is_word(outline->method, "initialize"));
}

/* A JSON-RPC message that asks for nothing. It must not pass for one that was checked. */
static cli_exit lint_other_message(cli_context *context, const cli_document *document,
                                   const elicit_outline *outline) {
    if (outline->kind == ELICIT_DOCUMENT_RETRY || outline->envelope != ELICIT_ENVELOPE_CALL) {
        return cli_no_verdict(document, "this answers a request, so it needs that too: "
                                        "'mcp-elicit check REQUEST ANSWER'");
    }
    if (!declares_capabilities(outline)) {
        return cli_no_verdict(document, "this call is no elicitation, sampling or roots "
                                        "request, and declares no capabilities");
    }
    elicit_client client;
    cli_verdict verdict = cli_read_client(&client, context, document);
    verdict.remark = "as a client's capabilities";
    return cli_print_verdict(context, &verdict);
}

static elicit_json_value member_of(elicit_text object, const char *name, heap_arena *memory) {
    elicit_json_reader *reader = NULL;
    elicit_json_value member = {0};
    elicit_status status = ELICIT_OK;
    HEAP_CALL(status, memory, elicit_json_open(&reader, object, NULL, &memory->arena, NULL));
    (void)elicit_json_find(&member, reader, elicit_string(name));
    return member;
}

/* Whether the message is a task of 2026-07-28, which is checked even while it asks for nothing. A
 * task handle of 2025-11-25 is a response, and has no `resultType`. */
static bool is_server_task(const elicit_outline *outline, const cli_document *document,
                           cli_context *context) {
    if (outline->envelope != ELICIT_ENVELOPE_RESULT || outline->task_id.ptr == NULL) {
        return cli_is_word(outline->method, "notifications/tasks");
    }
    const elicit_text result = member_of(document->text, "result", &context->memory).json;
    return member_of(result, "resultType", &context->memory).kind != ELICIT_JSON_ABSENT;
}

static cli_exit lint_document(void *state, const cli_document *document) {
    lint_state *lint = state;
    cli_context *context = &lint->context;
    elicit_outline outline = {.kind = ELICIT_DOCUMENT_SCHEMA};
    if (lint->as != AS_SCHEMA && !cli_outline(&outline, context, document)) {
        return CLI_EXIT_FAILED;
    }
    if (outline.kind != ELICIT_DOCUMENT_REQUEST && outline.kind != ELICIT_DOCUMENT_INPUTS) {
        if (lint->as == AS_REQUEST) {
            outline.kind = ELICIT_DOCUMENT_REQUEST;
        } else if (is_server_task(&outline, document, context)) {
            outline.kind = ELICIT_DOCUMENT_INPUTS;
        } else if (outline.envelope != ELICIT_ENVELOPE_NONE) {
            return lint_other_message(context, document, &outline);
        }
    }
    cli_server_document server_document;
    cli_verdict verdict = cli_read_server_document(&server_document, context, document,
                                                   outline.kind, &context->memory);
    const elicit_inputs *const inputs = server_document.inputs;
    if (inputs != NULL && inputs->task_id.ptr != NULL && inputs->count == 0) {
        verdict.remark = "a task that asks for nothing";
    }
    return cli_print_verdict(context, &verdict);
}

enum {
    FLAG_AS = CLI_FLAG_OWN
};

static const struct option flags[] = {
    CLI_FLAG_WITH_VALUE("as", FLAG_AS),
    CLI_PORTABLE_ROW,
    CLI_VERDICT_ROWS,
    CLI_END_OF_FLAGS,
};

static int run_lint(cli_args *args) {
    static const char *const kinds[] = {[AS_SCHEMA] = "schema", [AS_REQUEST] = "request", NULL};
    lint_state lint = {.context = cli_context_init(stdout), .as = AS_DETECTED};
    while (cli_next_flag(args)) {
        if (args->flag->val == FLAG_AS) {
            lint.as = (lint_kind)cli_choice(args, kinds);
        } else {
            cli_context_apply_flag(&lint.context, args);
        }
    }
    cli_need_operands(args, 1, SIZE_MAX, "a FILE, or '-' for standard input");
    cli_exit outcome = cli_load_client(&lint.context);
    if (outcome == CLI_EXIT_OK) {
        outcome = cli_each_document(&lint.context, args->operands, lint_document, &lint);
    }
    cli_context_free(&lint.context);
    return (int)outcome;
}

const cli_command cli_lint_command = {
    "lint", "Check a form's schema, or a request that holds one",
    "Check what a server sends: a requestedSchema; an elicitation, sampling or roots request, as\n"
    "params or as a JSON-RPC message; an input_required result; or a task that holds requests.\n"
    "\n"
    "Usage: mcp-elicit lint [FLAGS] FILE...\n"
    "\n"
    "Flags:\n"
    "  --as schema|request  Say what each FILE is, instead of going by its members\n"
    "  --portable           Also warn of valid forms that known hosts mishandle\n" CLI_VERDICT_HELP,
    flags, run_lint};
