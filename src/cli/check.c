/* `mcp-elicit check` */
#include "judge.h"

typedef struct checker {
    cli_judge judge;
    bool is_result;
    cli_document form;
    const elicit_schema *schema;
} checker;

static cli_exit check_document(void *context, const cli_document *document) {
    checker *c = context;
    elicit_report *report = &c->judge.report;
    cli_verdict verdict = {.report = report, .document = *document, .schema = c->form};
    do {
        elicit_arena arena =
            cli_arena(&c->judge.memory, elicit_arena_size(c->form.text.len, document->text.len));
        elicit_action action = ELICIT_ACTION_NONE;
        verdict.status = c->is_result ? elicit_validate_result(&action, c->schema, document->text,
                                                               &arena, report)
                                      : elicit_validate(c->schema, document->text, &arena, report);
    } while (cli_judge_again(&c->judge));
    return cli_judge_print(&c->judge, &verdict);
}

static int run_check(cli_args *args) {
    static const char *const kinds[] = {"content", "result", NULL};
    checker c = {.judge = cli_judge_init(stdout)};
    while (cli_next_option(args)) {
        if (cli_is(args, "--as")) {
            c.is_result = cli_choice(args, kinds) == 1;
        } else if (!cli_judge_option(args, &c.judge)) {
            cli_unknown_option(args);
        }
    }
    cli_need_operands(args, 2, SIZE_MAX, "a SCHEMA and an ANSWER");
    cli_exit outcome = CLI_EXIT_TROUBLE;
    cli_buffer memory = {0};
    cli_input input;
    if (cli_input_whole(&input, args->operands[0])) {
        c.form = input.document;
        elicit_arena arena = cli_arena(&memory, elicit_arena_size(c.form.text.len, 0));
        cli_verdict verdict = {.report = &c.judge.report, .document = c.form};
        verdict.status =
            elicit_compile(&c.schema, c.form.text, &c.judge.options, &arena, &c.judge.report);
        outcome = verdict.status == ELICIT_OK
                      ? cli_judge_files(&c.judge, args->operands + 1, check_document, &c)
                      : cli_judge_print(&c.judge, &verdict);
    }
    (void)cli_input_close(&input);
    cli_buffer_free(&memory);
    cli_judge_free(&c.judge);
    return (int)outcome;
}

const cli_command cli_check_command = {
    "check", "Check answers against their form",
    "Usage: mcp-elicit check [OPTIONS] SCHEMA ANSWER...\n\n" CLI_JUDGE_HELP, run_check};
