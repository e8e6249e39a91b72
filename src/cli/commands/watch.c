/* `mcp-elicit watch`: runs a stdio server behind a relay, and checks what passes. */
#include "command.h"
#include "conversation/conversation.h"
#include "flags.h"
#include "transport/relay.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>

typedef enum gate_level {
    GATE_NONE,
    GATE_ERROR,
    GATE_WARNING
} gate_level;

typedef struct watch_flags {
    gate_level gate;
    const char *report_path;
} watch_flags;

enum {
    FLAG_FAIL_ON = CLI_FLAG_OWN,
    FLAG_REPORT
};

static const struct option flags[] = {
    CLI_FLAG_WITH_VALUE("fail-on", FLAG_FAIL_ON),
    CLI_FLAG_WITH_VALUE("report", FLAG_REPORT),
    CLI_FORMAT_ROW,
    CLI_ALLOW_ROW,
    CLI_LIBRARY_ROWS,
    CLI_END_OF_FLAGS,
};

static watch_flags read_flags(cli_args *args, cli_checker *checker) {
    static const char *const levels[] = {"error", "warning", NULL};
    watch_flags chosen = {0};
    while (cli_next_flag(args)) {
        switch (args->flag->val) {
        case FLAG_FAIL_ON:
            chosen.gate = cli_choice(args, levels) == 0 ? GATE_ERROR : GATE_WARNING;
            break;
        case FLAG_REPORT: chosen.report_path = args->value; break;
        default: cli_apply_flag(args, &checker->options, &checker->printer);
        }
    }
    if (args->operand_count == 0 || args->after_separator != args->operand_count) {
        cli_usage_error(args, "give the server's command after '--'");
    }
    if (chosen.report_path != NULL && strcmp(chosen.report_path, "-") == 0) {
        cli_usage_error(args, "--report takes a file: standard output belongs to the client");
    }
    return chosen;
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

static bool passes_gate(const cli_checker *checker, gate_level gate) {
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

static void observe(void *conversation, cli_side sender, const cli_document *line) {
    cli_conversation_add(conversation, sender, line);
}

static int relay_until_exit(cli_conversation *conversation, char *const *words, gate_level gate) {
    cli_server server;
    if (!cli_server_start(&server, words)) {
        return CLI_EXIT_TROUBLE;
    }
    cli_relay(&server, observe, conversation);
    const size_t forgotten = cli_conversation_forgotten(conversation);
    if (forgotten > 0) {
        cli_error("watch forgot %zu unanswered request%s, and checked no later answer to one",
                  forgotten, cli_plural(forgotten));
    }
    return gate == GATE_NONE || passes_gate(&conversation->checker, gate) ? server.status
                                                                          : CLI_EXIT_FAILED;
}

static int run_watch(cli_args *args) {
    cli_conversation conversation = {.checker = cli_checker_init(cli_default_options())};
    const watch_flags chosen = read_flags(args, &conversation.checker);
    int status = CLI_EXIT_TROUBLE;
    cli_fill_standard_descriptors();
    if (open_report(&conversation.checker.printer, chosen.report_path)) {
        status = relay_until_exit(&conversation, args->operands, chosen.gate);
        if (!close_report(&conversation.checker.printer, chosen.report_path) &&
            status == CLI_EXIT_OK) {
            status = CLI_EXIT_TROUBLE;
        }
    }
    cli_conversation_free(&conversation);
    return status;
}

const cli_command cli_watch_command = {
    "watch", "Run a stdio server, and check what it and its client say",
    "Run a stdio MCP server, pass every byte between it and its client, and check each\n"
    "elicitation, sampling and roots request and its response. Findings show no answer's values.\n"
    "\n"
    "Usage: mcp-elicit watch [FLAGS] -- SERVER [ARGUMENTS]\n"
    "\n"
    "Flags:\n"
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
    flags, run_watch};
