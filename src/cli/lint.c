/* `mcp-elicit lint` */
#include "judge.h"

static cli_exit lint_document(void *context, const cli_document *document) {
    cli_judge *judge = context;
    cli_verdict verdict = {
        .report = &judge->report, .document = *document, .options = &judge->options};
    do {
        elicit_arena arena = cli_arena(&judge->memory, elicit_arena_size(document->text.len, 0));
        const elicit_schema *schema = NULL;
        verdict.status =
            elicit_compile(&schema, document->text, &judge->options, &arena, &judge->report);
        verdict.arena_bytes = elicit_arena_peak(&arena);
    } while (cli_judge_again(judge));
    return cli_judge_print(judge, &verdict);
}

static int run_lint(cli_args *args) {
    static const char *const kinds[] = {"schema", NULL};
    cli_judge judge = cli_judge_init(stdout);
    while (cli_next_option(args)) {
        if (cli_is(args, "--as")) {
            (void)cli_choice(args, kinds);
        } else if (!cli_judge_option(args, &judge)) {
            cli_unknown_option(args);
        }
    }
    cli_need_operands(args, 1, SIZE_MAX, "a FILE, or '-' for standard input");
    const cli_exit outcome = cli_judge_files(&judge, args->operands, lint_document, &judge);
    cli_judge_free(&judge);
    return (int)outcome;
}

const cli_command cli_lint_command = {"lint", "Check a form's schema",
                                      "Usage: mcp-elicit lint [OPTIONS] FILE...\n\n" CLI_JUDGE_HELP,
                                      run_lint};
