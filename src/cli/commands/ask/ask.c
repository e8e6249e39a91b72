/* `mcp-elicit ask`: reads the request, says who asks and why, and writes the result. */
#include "ask.h"
#include "base/process.h"
#include "commands/context.h"
#include "output/json.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MOST_WARNINGS_OF_A_CODE = 5
};

/* The warnings that are for the person. All others are for the server's author. */
static const struct caution {
    elicit_code code;
    const char *advice;
} cautions[] = {
    {ELICIT_CODE_SECRET_FIELD, "A server must not ask for passwords, keys or cards in a form."},
    {ELICIT_CODE_URL_IN_FORM, "Nothing has checked where a link in this request leads."},
    {ELICIT_CODE_HIDDEN_TEXT, "Hidden characters are shown here by their number, as <U+202E>."},
    {ELICIT_CODE_UNSAFE_URL, "Go on only if you trust this host."},
};

typedef struct ask_state {
    cli_context context;
    const char *server;
} ask_state;

static const int interrupt[] = {SIGINT, 0};

/* This line is built before the first prompt, since the signal handler may only call write(). */
static char cancel_line[32];

static void on_interrupt(int signal_number) {
    (void)signal_number;
    const ssize_t length = (ssize_t)strlen(cancel_line);
    const ssize_t ended_prompt = write(STDERR_FILENO, "\n", 1);
    (void)ended_prompt;
    _exit(write(STDOUT_FILENO, cancel_line, (size_t)length) == length ? CLI_EXIT_OK
                                                                      : CLI_EXIT_TROUBLE);
}

static void cancel_on_interrupt(void) {
    size_t needed = 1;
    (void)elicit_build_action(ELICIT_ACTION_CANCEL, cancel_line, sizeof cancel_line - 1, &needed);
    cancel_line[needed - 1] = '\n';
    cli_catch_signals(interrupt, on_interrupt);
}

static void put_caution(const cli_palette *palette, const elicit_report *report, elicit_text text,
                        const struct caution *caution) {
    size_t found = 0;
    for (size_t i = 0; i < report->count; i++) {
        const elicit_diagnostic *diagnostic = &report->diagnostics[i];
        if (diagnostic->code == caution->code && found++ < MOST_WARNINGS_OF_A_CODE) {
            char cause[512];
            (void)elicit_describe(diagnostic, ELICIT_PART_CAUSE, text, text, cause, sizeof cause,
                                  NULL);
            (void)fprintf(stderr, "%s%swarning[%s]%s: %s\n", found == 1 ? "\n" : "",
                          palette->warning, elicit_explain(caution->code)->name, palette->plain,
                          cause);
        }
    }
    found += report->total - report->count;
    if (found > MOST_WARNINGS_OF_A_CODE) {
        (void)fprintf(stderr, "  And %zu more like it.\n", found - MOST_WARNINGS_OF_A_CODE);
    }
    if (found > 0) {
        (void)fprintf(stderr, "  %s\n", caution->advice);
    }
}

/* If the report could not hold every warning, the document is read again for each caution with all
 * other codes ignored. So no number of warnings can hide one, and none of them takes memory. */
static void put_cautions(cli_context *context, const cli_document *document) {
    const bool overflowed = context->report.total > context->report.count;
    heap_arena first_read = context->memory; /* The dialog still needs what this holds */
    context->memory = (heap_arena){0};
    for (size_t i = 0; i < sizeof cautions / sizeof *cautions; i++) {
        if (overflowed) {
            for (size_t code = 0; code < CLI_MAX_CODES; code++) {
                context->printer.allowed[code] = code != cautions[i].code;
            }
            cli_ignore_allowed(context);
            cli_server_document again;
            if (!cli_read_form(&again, context, document)) {
                exit(CLI_EXIT_TROUBLE);
            }
        }
        put_caution(context->printer.palette, &context->report, document->text, &cautions[i]);
    }
    heap_arena_free(&context->memory);
    context->memory = first_read;
}

/* Each line of the server's text starts with a bar, so that it cannot pass for the program's. */
static void put_heading(const cli_palette *palette, const char *server,
                        const cli_server_document *server_document) {
    (void)fputs(palette->bold, stderr);
    cli_put_text(stderr, elicit_string(server));
    (void)fprintf(stderr, " asks you to %s%s\n",
                  server_document->schema != NULL ? "fill in a form" : "open a link",
                  palette->plain);
    if (server_document->request != NULL && server_document->request->message.len > 0) {
        (void)fputs("  | ", stderr);
        cli_put_lines(stderr, server_document->request->message, "  | ");
        (void)fputc('\n', stderr);
    }
}

/* The host is named again by itself, since the marks are lost under a URL that wraps. */
static void put_url(const cli_palette *palette, const elicit_request *request) {
    const elicit_text url = request->url;
    const elicit_text host = request->host;
    const int before = (int)(host.ptr - url.ptr);
    const int after = (int)(url.len - host.len) - before;
    (void)fprintf(stderr, "\n  %.*s%s%.*s%s%.*s\n  %*s", before, url.ptr, palette->warning,
                  (int)host.len, host.ptr, palette->plain, after, host.ptr + host.len, before, "");
    for (size_t i = 0; i < host.len; i++) {
        (void)fputc('^', stderr);
    }
    (void)fprintf(stderr, "\n  It leads to %s%.*s%s. This program does not open it.\n",
                  palette->warning, (int)host.len, host.ptr, palette->plain);
}

static cli_exit run_dialog(cli_context *context, const char *server, const cli_document *document,
                           const cli_server_document *server_document) {
    ask_dialog dialog = {.palette = cli_palette_for(stderr)};
    const bool is_piped_in = strcmp(document->file, "-") == 0;
    cli_input_open(&dialog.input, is_piped_in ? "/dev/tty" : "-", false);
    if (dialog.input.failed) {
        cli_error("the request came on standard input, so the answers need a terminal");
        (void)cli_input_close(&dialog.input);
        return CLI_EXIT_TROUBLE;
    }
    dialog.is_terminal = isatty(dialog.input.descriptor);
    cancel_on_interrupt();

    put_heading(dialog.palette, server, server_document);
    if (server_document->schema == NULL) {
        put_url(dialog.palette, server_document->request);
    }
    put_cautions(context, document);
    cli_buffer result = {0};
    const elicit_action action = server_document->schema != NULL
                                     ? ask_form(&dialog, server_document->schema, &result)
                                     : ask_consent(&dialog, "Will you open it?", 0, NULL);

    cli_catch_signals(interrupt, SIG_IGN); /* So that Ctrl-C cannot write a second result */
    if (action != ELICIT_ACTION_NONE) {
        char bare[32];
        (void)elicit_build_action(action, bare, sizeof bare, NULL);
        cli_put_json(stdout, result.length > 0 ? cli_buffer_text(&result) : elicit_string(bare));
        (void)putchar('\n');
    }
    cli_buffer_free(&result);
    return cli_input_close(&dialog.input) && action != ELICIT_ACTION_NONE ? CLI_EXIT_OK
                                                                          : CLI_EXIT_TROUBLE;
}

static cli_exit ask_document(void *state, const cli_document *document) {
    ask_state *const ask = state;
    cli_context *const context = &ask->context;
    cli_server_document read;
    if (!cli_read_form(&read, context, document)) {
        return CLI_EXIT_FAILED;
    }
    if (read.inputs != NULL && read.inputs->count > 1) {
        return cli_no_verdict(document, "this holds several requests; give them one at a time");
    }
    if (read.schema == NULL && (read.request == NULL || read.request->kind != ELICIT_REQUEST_URL)) {
        return cli_no_verdict(document, "this holds no elicitation");
    }
    return run_dialog(context, ask->server, document, &read);
}

enum {
    FLAG_SERVER = CLI_FLAG_OWN
};

static const struct option flags[] = {
    CLI_FLAG_WITH_VALUE("server", FLAG_SERVER),
    CLI_REVISION_ROW,
    CLI_END_OF_FLAGS,
};

static int run_ask(cli_args *args) {
    ask_state ask = {cli_context_init(stderr), "An unnamed server"};
    ask.context.options.flags |= ELICIT_TOLERANT;
    while (cli_next_flag(args)) {
        if (args->flag->val == FLAG_SERVER) {
            ask.server = args->value;
        } else {
            cli_context_apply_flag(&ask.context, args);
        }
    }
    cli_need_operands(args, 1, 1, "one REQUEST");
    const cli_exit outcome = cli_whole_document(args->operands[0], ask_document, &ask);
    cli_context_free(&ask.context);
    return (int)outcome;
}

const cli_command cli_ask_command = {
    "ask", "Fill in a form in the terminal",
    "Put an elicitation to a person. Prompts go to standard error, answers come from standard\n"
    "input, one to a line, and the ElicitResult goes to standard output. A URL is shown, and "
    "never\n"
    "opened. REQUEST is a request or a bare schema; near misses are read as a host would.\n"
    "\n"
    "Usage: mcp-elicit ask [FLAGS] REQUEST\n"
    "\n"
    "Flags:\n"
    "  --server NAME        Who asks\n" CLI_REVISION_HELP "\n"
    "If REQUEST is '-', answers come from the terminal. The exit status is 0 if a result was\n"
    "written, whether it accepts, declines or cancels; 1 if the request breaks a rule; and 2 on\n"
    "wrong usage, an unreadable file, or a document that is not one elicitation.\n",
    flags, run_ask};
