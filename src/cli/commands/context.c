#include "context.h"

#include <stdlib.h>
#include <string.h>

cli_context cli_context_init(FILE *stream) {
    cli_context context = {.options = cli_default_options(),
                           .printer = {.stream = stream, .palette = cli_palette_for(stream)}};
    context.report = elicit_report_init(
        cli_allocate(VERDICT_MAX_DIAGNOSTICS, sizeof(elicit_diagnostic)), VERDICT_MAX_DIAGNOSTICS);
    return context;
}

void cli_context_free(cli_context *context) {
    free(context->report.diagnostics);
    heap_arena_free(&context->memory);
}

void cli_ignore_allowed(cli_context *context) {
    context->report.ignored = context->ignored;
    context->report.ignored_count = 0;
    for (size_t code = 0; code < CLI_MAX_CODES; code++) {
        if (context->printer.allowed[code]) {
            context->ignored[context->report.ignored_count++] = (elicit_code)code;
        }
    }
}

void cli_context_apply_flag(cli_context *context, const cli_args *args) {
    switch (args->flag->val) {
    case CLI_FLAG_LINES: context->by_line = true; break;
    case CLI_FLAG_CLIENT:
        if (strcmp(args->value, "-") == 0) {
            cli_usage_error(args, "--client takes a file, not standard input");
        }
        context->client_file = args->value;
        break;
    default: cli_apply_flag(args, &context->options, &context->printer);
    }
    cli_ignore_allowed(context);
}

cli_exit cli_print_verdict(const cli_context *context, const cli_verdict *verdict) {
    return cli_print(&context->printer, verdict) ? CLI_EXIT_OK : CLI_EXIT_FAILED;
}

cli_exit cli_no_verdict(const cli_document *document, const char *why) {
    if (document->line > 0) {
        cli_error("%s:%zu: %s", cli_file_name(document->file), document->line, why);
    } else {
        cli_error("%s: %s", cli_file_name(document->file), why);
    }
    return CLI_EXIT_TROUBLE;
}

static cli_exit each_document_in(const cli_context *context, const char *path,
                                 cli_document_fn *handle, void *state) {
    cli_exit worst = CLI_EXIT_OK;
    size_t failed = 0;
    cli_input input;
    cli_input_open(&input, path, context->by_line || cli_names_lines(path));
    while (!ferror(context->printer.stream) && !ferror(stdout) && cli_input_next(&input)) {
        const cli_exit outcome = handle(state, &input.document);
        failed += outcome != CLI_EXIT_OK;
        worst = cli_worse(worst, outcome);
    }
    if (input.by_line && input.count > 0) {
        cli_print_tally(&context->printer, path, input.count, failed);
    }
    return cli_input_close(&input) ? worst : CLI_EXIT_TROUBLE;
}

cli_exit cli_each_document(const cli_context *context, char *const *paths, cli_document_fn *handle,
                           void *state) {
    cli_exit worst = CLI_EXIT_OK;
    for (; *paths != NULL && !ferror(stdout); paths++) {
        worst = cli_worse(worst, each_document_in(context, *paths, handle, state));
    }
    return worst;
}

cli_exit cli_whole_document(const char *path, cli_document_fn *handle, void *state) {
    cli_input input;
    cli_input_open(&input, path, false);
    const cli_exit outcome =
        cli_input_next(&input) ? handle(state, &input.document) : CLI_EXIT_TROUBLE;
    (void)cli_input_close(&input);
    return outcome;
}
