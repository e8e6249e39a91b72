/* `mcp-elicit check` */
#include "server_document.h"

#include <string.h>

typedef enum check_kind {
    AS_CONTENT,
    AS_RESULT,
    AS_DETECTED
} check_kind;

/* What answers are checked against. */
typedef struct question {
    cli_document document;
    cli_server_document server_document;
    size_t added_lines;
    size_t peak_bytes;
    cli_buffer memory;
} question;

typedef struct checker {
    cli_context context;
    check_kind as;
    question given;
    /* A JSON-RPC response is checked against a request, so a bare schema is put into one. */
    question wrapped;
    cli_buffer wrapped_text;
} checker;

static cli_verdict read_question(question *q, cli_context *context, elicit_document_kind kind) {
    const cli_verdict verdict =
        cli_read_server_document(&q->server_document, context, &q->document, kind, &q->memory);
    q->peak_bytes = verdict.arena_bytes;
    return verdict;
}

/* NULL if the wrapping takes the schema past a limit. */
static const question *as_request(checker *c) {
    if (c->given.server_document.request != NULL) {
        return &c->given;
    }
    if (c->wrapped_text.length == 0) {
        cli_buffer_add(&c->wrapped_text, elicit_string("{\"message\":\"\",\"requestedSchema\":\n"));
        cli_buffer_add(&c->wrapped_text, c->given.document.text);
        cli_buffer_add(&c->wrapped_text, elicit_string("\n}"));
        c->wrapped.document = c->given.document;
        c->wrapped.document.text = cli_buffer_text(&c->wrapped_text);
        c->wrapped.added_lines = 1;
        cli_context *context = &c->context;
        context->client_file = NULL; /* No client was sent this request */
        (void)read_question(&c->wrapped, context, ELICIT_DOCUMENT_REQUEST);
    }
    return c->wrapped.server_document.request != NULL ? &c->wrapped : NULL;
}

static const char *remark_on(const elicit_response *response) {
    switch (response->action) {
    case ELICIT_ACTION_ACCEPT: return "accepted";
    case ELICIT_ACTION_DECLINE: return "declined";
    case ELICIT_ACTION_CANCEL: return "cancelled";
    default: break;
    }
    switch (response->kind) {
    case ELICIT_RESPONSE_ERROR: return "an error with no answer";
    case ELICIT_RESPONSE_TASK: return "a task with no answer yet";
    default: return NULL;
    }
}

static elicit_status validate(elicit_response *response, const cli_server_document *server_document,
                              check_kind as, elicit_text json, elicit_arena *arena,
                              elicit_report *report) {
    if (as == AS_CONTENT) {
        return elicit_validate(server_document->schema, json, arena, report);
    }
    if (server_document->inputs != NULL) {
        return elicit_read_input_responses(NULL, 0, server_document->inputs, json, arena, report);
    }
    if (server_document->request != NULL) {
        return elicit_read_response(response, server_document->request, json, arena, report);
    }
    return elicit_validate_result(&response->action, server_document->schema, json, arena, report);
}

static cli_verdict judge_answer(cli_context *context, const question *q, check_kind as,
                                const cli_document *document) {
    cli_verdict verdict = {.report = &context->report,
                           .document = *document,
                           .schema = q->document,
                           .added_lines = q->added_lines};
    elicit_response response = {0};
    do {
        elicit_arena arena = cli_arena(&context->memory,
                                       elicit_arena_size(q->document.text.len, document->text.len));
        verdict.status =
            validate(&response, &q->server_document, as, document->text, &arena, &context->report);
        const size_t in_all = q->server_document.kept_bytes + elicit_arena_peak(&arena);
        verdict.arena_bytes = in_all > q->peak_bytes ? in_all : q->peak_bytes;
    } while (cli_grow_report(context));
    verdict.remark = remark_on(&response);
    return verdict;
}

/* Whether the document is an object with an `action`, of any value. Read as a result, it is then
 * not refused as a whole. */
static bool has_action(checker *c, const cli_document *document) {
    const elicit_text json = document->text;
    elicit_arena arena =
        cli_arena(&c->context.memory, elicit_arena_size(c->given.document.text.len, json.len));
    elicit_diagnostic first;
    elicit_report report = elicit_report_init(&first, 1);
    elicit_action action = ELICIT_ACTION_NONE;
    if (elicit_validate_result(&action, c->given.server_document.schema, json, &arena, &report) !=
        ELICIT_INVALID) {
        return action != ELICIT_ACTION_NONE;
    }
    size_t pointer_bytes = 0;
    (void)elicit_describe(&first, ELICIT_PART_POINTER, json, c->given.document.text, NULL, 0,
                          &pointer_bytes);
    return pointer_bytes > sizeof "" || first.code == ELICIT_CODE_REQUIRED;
}

/* Whether what was read as content has a `content` that no field could have, and so is a result
 * that lacks its action. */
static bool holds_content(const cli_verdict *verdict) {
    for (size_t i = 0; i < verdict->report->count; i++) {
        const elicit_diagnostic *found = &verdict->report->diagnostics[i];
        char pointer[sizeof "/content"];
        if (found->code == ELICIT_CODE_TYPE && found->field == ELICIT_NO_INDEX) {
            return elicit_describe(found, ELICIT_PART_POINTER, verdict->document.text,
                                   verdict->schema.text, pointer, sizeof pointer,
                                   NULL) == ELICIT_OK &&
                   strcmp(pointer, "/content") == 0;
        }
    }
    return false;
}

static bool has_field(const checker *c, const char *name) {
    return elicit_field_find(c->given.server_document.schema, elicit_string(name)) !=
           ELICIT_NO_INDEX;
}

static cli_exit check_as(checker *c, const question *q, check_kind as,
                         const cli_document *document) {
    const cli_verdict verdict = judge_answer(&c->context, q, as, document);
    return cli_print_verdict(&c->context, &verdict);
}

#define AMBIGUOUS(name)                                                                            \
    "the form has a field named \"" name "\", so this may be content or a result; "                \
    "pass --as content or --as result"

static cli_exit check_bare_answer(checker *c, const cli_document *document) {
    if (c->as == AS_DETECTED && !has_action(c, document)) {
        const cli_verdict verdict = judge_answer(&c->context, &c->given, AS_CONTENT, document);
        if (has_field(c, "content") || !holds_content(&verdict)) {
            return cli_print_verdict(&c->context, &verdict);
        }
        return check_as(c, &c->given, AS_RESULT, document);
    }
    if (c->as == AS_DETECTED && has_field(c, "action")) {
        return cli_no_verdict(document, AMBIGUOUS("action"));
    }
    return check_as(c, &c->given, AS_RESULT, document);
}

static cli_exit check_message(checker *c, const cli_document *document) {
    if (c->as == AS_DETECTED && has_field(c, "jsonrpc")) {
        return cli_no_verdict(document, AMBIGUOUS("jsonrpc"));
    }
    const question *q = as_request(c);
    return q != NULL
               ? check_as(c, q, AS_RESULT, document)
               : cli_no_verdict(&c->given.document, "this is too large or too deep for a request");
}

static cli_exit check_document(void *state, const cli_document *document) {
    checker *c = state;
    if (c->given.server_document.schema == NULL || c->as == AS_CONTENT) {
        return check_as(c, &c->given, c->as, document);
    }
    elicit_outline outline;
    if (!cli_outline(&outline, &c->context, document)) {
        return CLI_EXIT_FAILED;
    }
    /* No call answers a form, so a `method` that the form asked for is that field. */
    if (outline.envelope == ELICIT_ENVELOPE_NONE ||
        (outline.envelope == ELICIT_ENVELOPE_CALL && has_field(c, "method"))) {
        return check_bare_answer(c, document);
    }
    if (outline.kind == ELICIT_DOCUMENT_RETRY) {
        return cli_no_verdict(document, "this is a retry; check it against the input_required "
                                        "result that it follows");
    }
    return check_message(c, document);
}

static cli_exit check_files(checker *c, char *const *paths) {
    elicit_outline outline;
    if (!cli_outline(&outline, &c->context, &c->given.document)) {
        return CLI_EXIT_FAILED;
    }
    const cli_verdict verdict = read_question(&c->given, &c->context, outline.kind);
    if (verdict.status != ELICIT_OK) {
        return cli_print_verdict(&c->context, &verdict);
    }
    if (c->as == AS_CONTENT && c->given.server_document.schema == NULL) {
        return cli_no_verdict(&c->given.document,
                              "--as content needs a schema, or one request in form mode");
    }
    return cli_each_document(&c->context, paths, check_document, c);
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
    static const char *const kinds[] = {[AS_CONTENT] = "content", [AS_RESULT] = "result", NULL};
    checker c = {.context = cli_context_init(stdout), .as = AS_DETECTED};
    while (cli_next_flag(args)) {
        if (args->flag->val == FLAG_AS) {
            c.as = (check_kind)cli_choice(args, kinds);
        } else {
            cli_context_apply_flag(&c.context, args);
        }
    }
    cli_need_operands(args, 2, SIZE_MAX, "a SCHEMA and an ANSWER");
    cli_exit outcome = cli_load_client(&c.context);
    if (outcome == CLI_EXIT_OK) {
        cli_input input;
        outcome = CLI_EXIT_TROUBLE;
        if (cli_input_whole(&input, args->operands[0])) {
            c.given.document = input.document;
            outcome = check_files(&c, args->operands + 1);
        }
        (void)cli_input_close(&input);
    }
    cli_buffer_free(&c.given.memory);
    cli_buffer_free(&c.wrapped.memory);
    cli_buffer_free(&c.wrapped_text);
    cli_context_free(&c.context);
    return (int)outcome;
}

const cli_command cli_check_command = {
    "check", "Check answers against their form or request",
    "Check what a client sends back. SCHEMA is a requestedSchema, a request or an input_required\n"
    "result. Each ANSWER is a form's content, a result, a JSON-RPC response or a retry. A decline\n"
    "is well formed, so it is ok.\n"
    "\n"
    "Usage: mcp-elicit check [FLAGS] SCHEMA ANSWER...\n"
    "\n"
    "Flags:\n"
    "  --as content|result  Say what each ANSWER is, instead of going by its "
    "members\n" CLI_VERDICT_HELP,
    flags, run_check};
