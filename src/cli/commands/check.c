/* `mcp-elicit check` */
#include "context.h"

#include <elicit/json.h>

/* What an answer is read as. The first two are the values of --as. */
typedef enum answer_kind {
    ANSWER_CONTENT,
    ANSWER_RESULT,
    ANSWER_MESSAGE, /* It has a JSON-RPC envelope */
    ANSWER_UNKNOWN
} answer_kind;

typedef struct check_state {
    cli_context context;
    answer_kind as;
    char *const *answer_paths;

    /* The SCHEMA operand: its text, what was read from it, and the memory that holds that. */
    cli_document schema_document;
    cli_server_document server_document;
    heap_arena schema_memory;
    size_t schema_peak_bytes;
} check_state;

static const char *remark_on(const elicit_response *response) {
    static const char *const actions[] = {[ELICIT_ACTION_ACCEPT] = "accepted",
                                          [ELICIT_ACTION_DECLINE] = "declined",
                                          [ELICIT_ACTION_CANCEL] = "cancelled"};
    if (response->kind == ELICIT_RESPONSE_ERROR) {
        return "an error with no answer";
    }
    return response->kind == ELICIT_RESPONSE_TASK ? "a task with no answer yet"
                                                  : actions[response->action];
}

static elicit_status validate(elicit_response *response, const cli_server_document *server_document,
                              answer_kind kind, elicit_text json, elicit_arena *arena,
                              elicit_report *report) {
    const elicit_schema *schema = server_document->schema;
    if (kind == ANSWER_CONTENT) {
        return elicit_validate(schema, json, arena, report);
    }
    if (server_document->inputs != NULL) {
        return elicit_read_input_responses(NULL, 0, server_document->inputs, json, arena, report);
    }
    if (server_document->request != NULL) {
        return elicit_read_response(response, server_document->request, json, arena, report);
    }
    if (kind == ANSWER_MESSAGE) {
        return elicit_read_form_response(response, schema, json, arena, report);
    }
    return elicit_validate_result(&response->action, schema, json, arena, report);
}

static cli_exit check_as(check_state *check, answer_kind kind, const cli_document *document) {
    cli_context *context = &check->context;
    cli_verdict verdict = {
        .report = &context->report, .document = *document, .schema = check->schema_document};
    heap_arena *const memory = &context->memory;
    elicit_response response = {0};
    heap_arena_reset(memory, 0, document->text.len);
    HEAP_CALL(verdict.status, memory,
              validate(&response, &check->server_document, kind, document->text, &memory->arena,
                       &context->report));
    const size_t in_all = check->server_document.kept_bytes + elicit_arena_peak(&memory->arena);
    verdict.arena_bytes = in_all > check->schema_peak_bytes ? in_all : check->schema_peak_bytes;
    verdict.remark = remark_on(&response);
    return cli_print_verdict(context, &verdict);
}

static bool has_field(const check_state *check, const char *name) {
    return elicit_field_find(check->server_document.schema, elicit_string(name)) != ELICIT_NO_INDEX;
}

#define AMBIGUOUS(name)                                                                            \
    "the form has a field named \"" name "\", so this may be content or a result; "                \
    "pass --as content or --as result"

/* Whether the value is an object, or an array that holds more than strings. */
static elicit_status fits_no_field(bool *out, const elicit_json_value *value, elicit_arena *arena,
                                   elicit_report *report) {
    elicit_json_reader *array = NULL;
    const elicit_status status = value->kind == ELICIT_JSON_ARRAY
                                     ? elicit_json_open(&array, value->json, NULL, arena, report)
                                     : ELICIT_OK;
    *out = value->kind == ELICIT_JSON_OBJECT;
    for (elicit_json_value element; !*out && elicit_json_next(&element, array);) {
        *out = element.kind != ELICIT_JSON_STRING;
    }
    return status;
}

/* An answer with no envelope is a result if it has an `action`. One that lacks it is a broken
 * result if its `content` could not be a field's value, and otherwise content. */
static elicit_status kind_of_bare_answer(answer_kind *kind, check_state *check, elicit_text json,
                                         elicit_arena *arena) {
    elicit_report *report = &check->context.report;
    elicit_json_reader *answer = NULL;
    elicit_json_value member;
    elicit_status status = elicit_json_open(&answer, json, NULL, arena, report);
    if (status != ELICIT_OK) {
        return status;
    }
    if (elicit_json_find(&member, answer, elicit_string("action"))) {
        *kind = has_field(check, "action") ? ANSWER_UNKNOWN : ANSWER_RESULT;
        return status;
    }
    bool is_result = false;
    if (!has_field(check, "content") &&
        elicit_json_find(&member, answer, elicit_string("content"))) {
        status = fits_no_field(&is_result, &member, arena, report);
    }
    *kind = is_result ? ANSWER_RESULT : ANSWER_CONTENT;
    return status;
}

static cli_exit check_bare_answer(check_state *check, const cli_document *document) {
    cli_context *context = &check->context;
    heap_arena *const memory = &context->memory;
    cli_verdict verdict = {.report = &context->report, .document = *document};
    answer_kind kind = ANSWER_UNKNOWN;
    heap_arena_reset(memory, 0, document->text.len);
    HEAP_CALL(verdict.status, memory,
              kind_of_bare_answer(&kind, check, document->text, &memory->arena));
    if (verdict.status != ELICIT_OK) {
        return cli_print_verdict(context, &verdict);
    }
    return kind == ANSWER_UNKNOWN ? cli_no_verdict(document, AMBIGUOUS("action"))
                                  : check_as(check, kind, document);
}

static cli_exit check_document(void *state, const cli_document *document) {
    check_state *check = state;
    if (check->server_document.schema == NULL || check->as == ANSWER_CONTENT) {
        return check_as(check, check->as, document);
    }
    elicit_outline outline;
    if (!cli_outline(&outline, &check->context, document)) {
        return CLI_EXIT_FAILED;
    }
    /* A call never answers a form, so if the form has a field named `method`, this is that field.
     */
    if (outline.envelope == ELICIT_ENVELOPE_NONE ||
        (outline.envelope == ELICIT_ENVELOPE_CALL && has_field(check, "method"))) {
        return check->as == ANSWER_RESULT ? check_as(check, ANSWER_RESULT, document)
                                          : check_bare_answer(check, document);
    }
    if (outline.kind == ELICIT_DOCUMENT_RETRY) {
        return cli_no_verdict(document, "this is a retry or a task's update; check it against the "
                                        "input_required result or the task that it follows");
    }
    if (check->as == ANSWER_UNKNOWN && has_field(check, "jsonrpc")) {
        return cli_no_verdict(document, AMBIGUOUS("jsonrpc"));
    }
    return check_as(check, ANSWER_MESSAGE, document);
}

static cli_exit check_files(void *state, const cli_document *document) {
    check_state *const check = state;
    cli_context *context = &check->context;
    check->schema_document = *document;
    elicit_outline outline;
    if (!cli_outline(&outline, context, document)) {
        return CLI_EXIT_FAILED;
    }
    const cli_verdict verdict = cli_read_server_document(&check->server_document, context, document,
                                                         outline.kind, &check->schema_memory);
    check->schema_peak_bytes = verdict.arena_bytes;
    if (verdict.status != ELICIT_OK) {
        return cli_print_verdict(context, &verdict);
    }
    if (check->as == ANSWER_CONTENT && check->server_document.schema == NULL) {
        return cli_no_verdict(document, "--as content needs a schema, or one request in form mode");
    }
    return cli_each_document(context, check->answer_paths, check_document, check);
}

enum {
    FLAG_AS = CLI_FLAG_OWN
};

static const struct option flags[] = {
    CLI_FLAG_WITH_VALUE("as", FLAG_AS),
    CLI_VERDICT_ROWS,
    CLI_END_OF_FLAGS,
};

static int run_check(cli_args *args) {
    static const char *const kinds[] = {
        [ANSWER_CONTENT] = "content", [ANSWER_RESULT] = "result", NULL};
    check_state check = {.context = cli_context_init(stdout), .as = ANSWER_UNKNOWN};
    while (cli_next_flag(args)) {
        if (args->flag->val == FLAG_AS) {
            check.as = (answer_kind)cli_choice(args, kinds);
        } else {
            cli_context_apply_flag(&check.context, args);
        }
    }
    cli_need_operands(args, 2, SIZE_MAX, "a SCHEMA and an ANSWER");
    cli_exit outcome = cli_load_client(&check.context);
    if (outcome == CLI_EXIT_OK) {
        check.answer_paths = args->operands + 1;
        outcome = cli_whole_document(args->operands[0], check_files, &check);
    }
    heap_arena_free(&check.schema_memory);
    cli_context_free(&check.context);
    return (int)outcome;
}

const cli_command cli_check_command = {
    "check", "Check answers against their form or request",
    "Check what a client sends back. SCHEMA is a requestedSchema, a request, an input_required\n"
    "result or a task. Each ANSWER is a form's content, a result, a JSON-RPC response, a retry or\n"
    "a task's update. A decline is well formed, so it is ok.\n"
    "\n"
    "Usage: mcp-elicit check [FLAGS] SCHEMA ANSWER...\n"
    "\n"
    "Flags:\n"
    "  --as content|result  Say what each ANSWER is, instead of going by its "
    "members\n" CLI_VERDICT_HELP,
    flags, run_check};
