/* `mcp-elicit fix` */
#include "output/json.h"
#include "server_document.h"

typedef struct fix_state {
    cli_context context;
    cli_buffer fixed;
} fix_state;

static cli_exit fix_document(void *state, const cli_document *document) {
    fix_state *fix = state;
    cli_context *context = &fix->context;
    elicit_outline outline;
    if (!cli_outline(&outline, context, document)) {
        return CLI_EXIT_FAILED;
    }
    if (outline.envelope != ELICIT_ENVELOPE_NONE || outline.kind == ELICIT_DOCUMENT_REQUEST ||
        outline.kind == ELICIT_DOCUMENT_INPUTS) {
        return cli_no_verdict(document, "this is a message; fix takes its requestedSchema alone");
    }
    cli_verdict verdict = {.report = &context->report, .document = *document};
    size_t needed = 0;
    (void)cli_buffer_room(&fix->fixed, document->text.len);
    do {
        elicit_arena arena = cli_arena(&context->memory, elicit_arena_size(document->text.len, 0));
        verdict.status = elicit_rewrite(document->text, &context->options, &arena, &context->report,
                                        fix->fixed.bytes, fix->fixed.capacity, &needed);
    } while (cli_buffer_retry(&fix->fixed, verdict.status, needed));

    if (verdict.status == ELICIT_OK) {
        verdict.remark = context->report.total > 0 ? "rewritten" : "nothing to change";
        verdict.options = &context->options;
    } else {
        verdict.remark = "not written";
    }
    (void)fflush(stdout);
    const cli_exit outcome = cli_print_verdict(context, &verdict);
    if (verdict.status == ELICIT_OK) {
        if (document->line > 0) {
            cli_put_json(stdout, cli_buffer_text(&fix->fixed));
        } else {
            cli_put_indented_json(stdout, cli_buffer_text(&fix->fixed));
        }
        (void)putchar('\n');
    }
    return outcome;
}

static const struct option flags[] = {
    CLI_REVISION_ROW,
    CLI_FORMAT_ROW,
    CLI_LINES_ROW,
    CLI_END_OF_FLAGS,
};

static int run_fix(cli_args *args) {
    fix_state fix = {.context = cli_context_init(stderr)};
    while (cli_next_flag(args)) {
        cli_context_apply_flag(&fix.context, args);
    }
    cli_need_operands(args, 1, 1, "one FILE");
    fix.context.printer.lists_changes = true;
    const cli_exit outcome = cli_each_document(&fix.context, args->operands, fix_document, &fix);
    cli_context_free(&fix.context);
    cli_buffer_free(&fix.fixed);
    return (int)outcome;
}

const cli_command cli_fix_command = {
    "fix", "Rewrite a schema into the strict subset",
    "Rewrite a schema into the strict subset of a revision. The schema goes to standard output,\n"
    "and each change to standard error. FILE itself is never written.\n"
    "\n"
    "Usage: mcp-elicit fix [FLAGS] FILE\n"
    "\n"
    "Flags:\n"
    "  --revision DATE      2025-06-18, 2025-11-25 or 2026-07-28 (the default)\n"
    "  --format text|json   How to report the changes\n"
    "  --lines              Read and write one schema on each line, as for a .jsonl file\n"
    "\n"
    "'-' is standard input. The exit status is 0 if every schema was written, 1 if one cannot be\n"
    "mended, and 2 on wrong usage, an unreadable file, lines that hold no document, or a "
    "message.\n",
    flags, run_fix};
