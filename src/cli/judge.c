#include "judge.h"

#include <stdlib.h>
#include <string.h>

static void make_report(cli_judge *judge, size_t capacity) {
    free(judge->report.diagnostics);
    judge->report = elicit_report_init(cli_allocate(capacity, sizeof(elicit_diagnostic)), capacity);
}

cli_judge cli_judge_init(FILE *stream) {
    cli_judge judge = {.options = cli_default_options(),
                       .printer = {.stream = stream, .palette = cli_palette_for(stream)}};
    make_report(&judge, CLI_MAX_DIAGNOSTICS);
    return judge;
}

void cli_judge_free(cli_judge *judge) {
    free(judge->report.diagnostics);
    cli_buffer_free(&judge->memory);
}

bool cli_judge_option(cli_args *args, cli_judge *judge) {
    if (cli_is(args, "--lines")) {
        judge->by_line = true;
        return true;
    }
    if (cli_is(args, "--client")) {
        judge->client_file = cli_value(args);
        if (strcmp(judge->client_file, "-") == 0) {
            cli_usage_error(args, "--client takes a file, not standard input");
        }
        return true;
    }
    return cli_schema_option(args, &judge->options) || cli_printer_option(args, &judge->printer);
}

bool cli_judge_again(cli_judge *judge) {
    const elicit_report *report = &judge->report;
    if (report->total <= report->capacity || report->total == report->errors) {
        return false;
    }
    for (size_t code = 0; code < CLI_MAX_CODES; code++) {
        if (judge->printer.allowed[code]) {
            make_report(judge, report->total);
            return true;
        }
    }
    return false;
}

cli_exit cli_judge_print(const cli_judge *judge, const cli_verdict *verdict) {
    return cli_print(&judge->printer, verdict) ? CLI_EXIT_OK : CLI_EXIT_FINDINGS;
}

cli_exit cli_cannot_judge(const cli_document *document, const char *why) {
    if (document->line > 0) {
        cli_error("%s:%zu: %s", cli_file_name(document->file), document->line, why);
    } else {
        cli_error("%s: %s", cli_file_name(document->file), why);
    }
    return CLI_EXIT_TROUBLE;
}

static cli_exit judge_file(const cli_judge *judge, const char *path, cli_judge_fn *judge_one,
                           void *context) {
    cli_exit worst = CLI_EXIT_OK;
    size_t failed = 0;
    cli_input input;
    cli_input_open(&input, path, judge->by_line || cli_names_lines(path));
    while (cli_input_next(&input)) {
        const cli_exit outcome = judge_one(context, &input.document);
        failed += outcome != CLI_EXIT_OK;
        worst = cli_worse(worst, outcome);
    }
    if (input.by_line && input.count > 0) {
        cli_print_tally(&judge->printer, path, input.count, failed);
    }
    return cli_input_close(&input) ? worst : CLI_EXIT_TROUBLE;
}

cli_exit cli_judge_files(const cli_judge *judge, char *const *paths, cli_judge_fn *judge_one,
                         void *context) {
    cli_exit worst = CLI_EXIT_OK;
    for (; *paths != NULL; paths++) {
        worst = cli_worse(worst, judge_file(judge, *paths, judge_one, context));
    }
    return worst;
}
