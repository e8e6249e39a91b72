/* `mcp-elicit lint` */
#include "asking.h"

#include <string.h>

typedef enum lint_kind {
    AS_SCHEMA,
    AS_REQUEST,
    AS_IT_LOOKS
} lint_kind;

typedef struct linter {
    cli_judge judge;
    lint_kind as;
} linter;

static bool declares_capabilities(const elicit_outline *outline) {
    static const char initialize[] = "initialize";
    const elicit_text method = outline->method;
    return outline->envelope == ELICIT_ENVELOPE_CALL &&
           (outline->version.ptr != NULL || (method.len == sizeof initialize - 1 &&
                                             memcmp(method.ptr, initialize, method.len) == 0));
}

/* A JSON-RPC message that asks for nothing. It must not pass for one that was checked. */
static cli_exit lint_other_message(cli_judge *judge, const cli_document *document,
                                   const elicit_outline *outline) {
    if (outline->kind == ELICIT_DOCUMENT_RETRY || outline->envelope != ELICIT_ENVELOPE_CALL) {
        return cli_cannot_judge(document, "this answers a request, so it needs that too: "
                                          "'mcp-elicit check REQUEST ANSWER'");
    }
    if (!declares_capabilities(outline)) {
        return cli_cannot_judge(document, "this call is no elicitation, sampling or roots "
                                          "request, and declares no capabilities");
    }
    elicit_client client;
    cli_verdict verdict = cli_read_client(&client, judge, document);
    verdict.remark = "as a client's capabilities";
    return cli_judge_print(judge, &verdict);
}

static cli_exit lint_document(void *context, const cli_document *document) {
    linter *l = context;
    cli_judge *judge = &l->judge;
    elicit_outline outline = {.kind = ELICIT_DOCUMENT_SCHEMA};
    if (l->as != AS_SCHEMA && !cli_outline(&outline, judge, document)) {
        return CLI_EXIT_FINDINGS;
    }
    if (outline.kind != ELICIT_DOCUMENT_REQUEST && outline.kind != ELICIT_DOCUMENT_INPUTS) {
        if (l->as == AS_REQUEST) {
            outline.kind = ELICIT_DOCUMENT_REQUEST;
        } else if (outline.envelope != ELICIT_ENVELOPE_NONE) {
            return lint_other_message(judge, document, &outline);
        }
    }
    cli_asking asking;
    const cli_verdict verdict =
        cli_read_asking(&asking, judge, document, outline.kind, &judge->memory);
    return cli_judge_print(judge, &verdict);
}

static int run_lint(cli_args *args) {
    static const char *const kinds[] = {[AS_SCHEMA] = "schema", [AS_REQUEST] = "request", NULL};
    linter l = {.judge = cli_judge_init(stdout), .as = AS_IT_LOOKS};
    while (cli_next_option(args)) {
        if (cli_is(args, "--as")) {
            l.as = (lint_kind)cli_choice(args, kinds);
        } else if (!cli_judge_option(args, &l.judge)) {
            cli_unknown_option(args);
        }
    }
    cli_need_operands(args, 1, SIZE_MAX, "a FILE, or '-' for standard input");
    cli_exit outcome = cli_load_client(&l.judge);
    if (outcome == CLI_EXIT_OK) {
        outcome = cli_judge_files(&l.judge, args->operands, lint_document, &l);
    }
    cli_judge_free(&l.judge);
    return (int)outcome;
}

const cli_command cli_lint_command = {
    "lint", "Check a form's schema, or a request that holds one",
    "Check what a server sends: a requestedSchema; an elicitation, sampling or roots request, as\n"
    "params or as a JSON-RPC message; or an input_required result.\n"
    "\n"
    "Usage: mcp-elicit lint [OPTIONS] FILE...\n"
    "\n"
    "Options:\n"
    "  --as schema|request  Say what each FILE is, instead of going by its "
    "members\n" CLI_JUDGE_HELP,
    run_lint};
