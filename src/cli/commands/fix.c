/* `mcp-elicit fix` */
#include "context.h"
#include "output/json.h"

typedef struct fix_state {
    cli_context context;
    cli_buffer fixed;
    cli_buffer printed;
} fix_state;

/* Lays the schema out in `printed`. False if it is then too long to be read back. */
static bool lay_out(fix_state *fix, bool indents) {
    const size_t room = ELICIT_MAX_BYTES + 1;
    fix->printed.length = 0;
    FILE *stream = fmemopen(cli_buffer_room(&fix->printed, room), room, "w");
    if (stream == NULL) {
        return false;
    }
    (indents ? cli_put_indented_json : cli_put_json)(stream, cli_buffer_text(&fix->fixed));
    (void)fputc('\n', stream);
    const bool written = fflush(stream) == 0 && !ferror(stream);
    fix->printed.length = (size_t)ftell(stream);
    (void)fclose(stream);
    return written && fix->printed.length <= ELICIT_MAX_BYTES;
}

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
    heap_arena *const memory = &context->memory;
    heap_arena_reset(memory, document->text.len, 0);
    (void)cli_buffer_room(&fix->fixed, document->text.len);
    HEAP_CALL_AND_WRITE(verdict.status, memory, &fix->fixed, elicit_rewrite, document->text,
                        &context->options, &memory->arena, &context->report);

    /* Indentation is left out where it alone would take the schema past the limit. */
    if (verdict.status == ELICIT_OK && !(document->line == 0 && lay_out(fix, true)) &&
        !lay_out(fix, false)) {
        (void)cli_no_verdict(document,
                             "once written, the schema would be over the limit of 64 MiB");
        return CLI_EXIT_FAILED;
    }
    if (verdict.status == ELICIT_OK) {
        verdict.remark = context->report.total > 0 ? "rewritten" : "nothing to change";
        verdict.options = &context->options;
    } else {
        verdict.remark = "not written";
    }
    (void)fflush(stdout);
    const cli_exit outcome = cli_print_verdict(context, &verdict);
    if (verdict.status == ELICIT_OK) {
        (void)fwrite(fix->printed.bytes, 1, fix->printed.length, stdout);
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
    cli_buffer_free(&fix.printed);
    return (int)outcome;
}

const cli_command cli_fix_command = {
    "fix", "Rewrite a schema into the strict subset",
    "Rewrite a schema into the strict subset of a revision. The schema goes to standard output,\n"
    "and each change to standard error. FILE itself is never written.\n"
    "\n"
    "Usage: mcp-elicit fix [FLAGS] FILE\n"
    "\n"
    "Flags:\n" CLI_REVISION_HELP "  --format text|json   How to report the changes\n"
    "  --lines              Read and write one schema on each line, as for a .jsonl file\n"
    "\n"
    "'-' is standard input. The exit status is 0 if every schema was written, 1 if one cannot be\n"
    "mended, and 2 on wrong usage, an unreadable file, lines that hold no document, or a "
    "message.\n",
    flags, run_fix};
