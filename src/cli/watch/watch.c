/* mcp-elicit watch: runs a stdio server behind a relay, and checks what passes. */
#include "cli.h"
#include "conversation.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>

typedef enum watch_gate {
    GATE_NONE,
    GATE_ERROR,
    GATE_WARNING
} watch_gate;

typedef struct watch_request {
    watch_gate gate;
    const char *report_path;
} watch_request;

static watch_request read_options(cli_args *args, watch_checker *checker) {
    static const char *const levels[] = {"error", "warning", NULL};
    watch_request request = {0};
    while (cli_next_option(args)) {
        if (cli_is(args, "--fail-on")) {
            request.gate = cli_choice(args, levels) == 0 ? GATE_ERROR : GATE_WARNING;
        } else if (cli_is(args, "--report")) {
            request.report_path = cli_value(args);
        } else if (cli_is(args, "--allow")) {
            (void)cli_printer_option(args, &checker->printer);
        } else if (!cli_format_option(args, &checker->printer) &&
                   !cli_schema_option(args, &checker->options)) {
            cli_unknown_option(args);
        }
    }
    if (!args->has_separator || args->before_separator != 0 || args->operand_count == 0) {
        cli_usage_error(args, "give the server's command after '--'");
    }
    if (request.report_path != NULL && strcmp(request.report_path, "-") == 0) {
        cli_usage_error(args, "--report takes a file: standard output belongs to the client");
    }
    return request;
}

static bool open_report(cli_printer *printer, const char *path) {
    /* The server writes to standard error too, and must not cut into a line. */
    (void)setvbuf(stderr, NULL, _IOLBF, 0);
    if (path == NULL) {
        return true;
    }
    printer->stream = fopen(path, "w");
    if (printer->stream == NULL || fcntl(fileno(printer->stream), F_SETFD, FD_CLOEXEC) != 0) {
        cli_error("cannot write to %s: %s", path, strerror(errno));
        return false;
    }
    return true;
}

static bool close_report(const cli_printer *printer, const char *path) {
    const bool failed = ferror(printer->stream) != 0;
    if (path != NULL && (fclose(printer->stream) != 0 || failed)) {
        cli_error("cannot write all the findings to %s", path);
        return false;
    }
    return true;
}

static bool passes_gate(const watch_checker *checker, watch_gate gate) {
    if (checker->errors > 0 || (gate == GATE_WARNING && checker->warnings > 0)) {
        cli_error("watch found %zu error%s and %zu warning%s", checker->errors,
                  cli_plural(checker->errors), checker->warnings, cli_plural(checker->warnings));
        return false;
    }
    if (checker->elicitations == 0) {
        cli_error("watch saw no elicitation, so there was nothing to pass");
    }
    return checker->elicitations > 0;
}

static int watch_until_exit(watch_conversation *talk, char *const *words, watch_gate gate) {
    watch_server server;
    if (!watch_server_start(&server, words)) {
        return CLI_EXIT_TROUBLE;
    }
    watch_relay(&server, watch_observe, talk);
    const size_t forgotten = watch_forgotten(talk);
    if (forgotten > 0) {
        cli_error("watch forgot %zu unanswered request%s, and checked no later answer to one",
                  forgotten, cli_plural(forgotten));
    }
    return gate == GATE_NONE || passes_gate(&talk->checker, gate) ? server.status
                                                                  : CLI_EXIT_FINDINGS;
}

static int run_watch(cli_args *args) {
    watch_conversation talk = {.checker = watch_checker_init()};
    const watch_request request = read_options(args, &talk.checker);
    int status = CLI_EXIT_TROUBLE;
    watch_fill_standard_descriptors();
    if (open_report(&talk.checker.printer, request.report_path)) {
        status = watch_until_exit(&talk, args->operands, request.gate);
        if (!close_report(&talk.checker.printer, request.report_path) && status == CLI_EXIT_OK) {
            status = CLI_EXIT_TROUBLE;
        }
    }
    watch_conversation_free(&talk);
    return status;
}

const cli_command cli_watch_command = {
    "watch", "Run a stdio server, and check what it and its client say",
    "Run a stdio MCP server, pass every byte between it and its client, and check each\n"
    "elicitation, sampling and roots request and its response. Findings show no answer's values.\n"
    "\n"
    "Usage: mcp-elicit watch [OPTIONS] -- SERVER [ARGUMENTS]\n"
    "\n"
    "Options:\n"
    "  --format text|json       Write text, or one line of JSON for each message with findings\n"
    "  --report FILE            Write the findings to FILE, and not to standard error\n"
    "  --fail-on error|warning  Exit with 1 on such a finding, or if there was no elicitation\n"
    "  --allow CODE             Drop the warnings that have this code; may be repeated\n"
    "  --revision DATE          The revision until the conversation names one\n"
    "  --tolerant               Take a schema's near misses as warnings, as a host would\n"
    "  --closed                 Refuse fields that the form did not ask for\n"
    "  --null-is-absent         Take null in an answer as a field left out\n"
    "\n"
    "The exit status is the server's, or 128 plus the signal that ended it; 1 if --fail-on is "
    "met;\n"
    "and 2 on wrong usage, or if the server cannot be run or FILE cannot be written.\n",
    run_watch};
