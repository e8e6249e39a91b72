/* `mcp-elicit fix` */
#include "asking.h"

typedef struct fixer {
    cli_judge judge;
    cli_buffer fixed;
} fixer;

/* Lays it out as JSON.stringify and json.dumps do with an indent of 2. */
static void put_indented(elicit_text json) {
    int depth = 0;
    for (size_t at = 0; at < json.len;) {
        const elicit_text token = {json.ptr + at, cli_json_token_length(json.ptr + at)};
        const int mark = token.len == 1 ? token.ptr[0] : 0;
        if (mark == '}' || mark == ']') {
            (void)printf("\n%*s", 2 * --depth, "");
        }
        cli_put_json(stdout, token);
        if (mark == '{' || mark == '[' || mark == ',') {
            depth += mark != ',';
            (void)printf("\n%*s", 2 * depth, "");
        } else if (mark == ':') {
            (void)putchar(' ');
        }
        at += token.len;
    }
}

static cli_exit fix_document(void *context, const cli_document *document) {
    fixer *f = context;
    cli_judge *judge = &f->judge;
    elicit_outline outline;
    if (!cli_outline(&outline, judge, document)) {
        return CLI_EXIT_FINDINGS;
    }
    if (outline.envelope != ELICIT_ENVELOPE_NONE || outline.kind == ELICIT_DOCUMENT_REQUEST ||
        outline.kind == ELICIT_DOCUMENT_INPUTS) {
        return cli_cannot_judge(document, "this is a message; fix takes its requestedSchema alone");
    }
    cli_verdict verdict = {.report = &judge->report, .document = *document};
    size_t needed = 0;
    (void)cli_buffer_room(&f->fixed, document->text.len);
    do {
        elicit_arena arena = cli_arena(&judge->memory, elicit_arena_size(document->text.len, 0));
        verdict.status = elicit_rewrite(document->text, &judge->options, &arena, &judge->report,
                                        f->fixed.bytes, f->fixed.capacity, &needed);
    } while (cli_buffer_retry(&f->fixed, verdict.status, needed));

    if (verdict.status == ELICIT_OK) {
        verdict.remark = judge->report.total > 0 ? "rewritten" : "nothing to change";
        verdict.options = &judge->options;
    } else {
        verdict.remark = "not written";
    }
    (void)fflush(stdout);
    const cli_exit outcome = cli_judge_print(judge, &verdict);
    if (verdict.status == ELICIT_OK) {
        if (document->line > 0) {
            cli_put_json(stdout, cli_buffer_text(&f->fixed));
        } else {
            put_indented(cli_buffer_text(&f->fixed));
        }
        (void)putchar('\n');
    }
    return outcome;
}

static int run_fix(cli_args *args) {
    fixer f = {.judge = cli_judge_init(stderr)};
    while (cli_next_option(args)) {
        if (cli_is(args, "--lines")) {
            f.judge.by_line = true;
        } else if (!cli_revision_option(args, &f.judge.options) &&
                   !cli_format_option(args, &f.judge.printer)) {
            cli_unknown_option(args);
        }
    }
    cli_need_operands(args, 1, 1, "one FILE");
    f.judge.printer.lists_changes = true;
    const cli_exit outcome = cli_judge_files(&f.judge, args->operands, fix_document, &f);
    cli_judge_free(&f.judge);
    cli_buffer_free(&f.fixed);
    return (int)outcome;
}

const cli_command cli_fix_command = {
    "fix", "Rewrite a schema into the strict subset",
    "Rewrite a schema into the strict subset of a revision. The schema goes to standard output,\n"
    "and each change to standard error. FILE itself is never written.\n"
    "\n"
    "Usage: mcp-elicit fix [OPTIONS] FILE\n"
    "\n"
    "Options:\n"
    "  --revision DATE      2025-06-18, 2025-11-25 or 2026-07-28 (the default)\n"
    "  --format text|json   How to report the changes\n"
    "  --lines              Read and write one schema on each line, as for a .jsonl file\n"
    "\n"
    "'-' is standard input. The exit status is 0 if every schema was written, 1 if one cannot be\n"
    "mended, and 2 on wrong usage, an unreadable file, lines that hold no document, or a "
    "message.\n",
    run_fix};
