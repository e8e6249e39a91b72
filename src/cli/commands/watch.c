/* `mcp-elicit watch`: runs a stdio server behind a relay, and checks what passes. */
#include "command.h"
#include "gate.h"
#include "output/report_files.h"
#include "transport/relay.h"
#include "transport/transcript.h"

#include <string.h>
#include <unistd.h>

enum {
    FLAG_REPORT = CLI_FLAG_AFTER_GATE,
    FLAG_RECORD,
    FLAG_APPEND
};

static const struct option flags[] = {
    CLI_GATE_ROWS,
    CLI_FLAG_WITH_VALUE("report", FLAG_REPORT),
    CLI_FLAG_WITH_VALUE("record", FLAG_RECORD),
    CLI_FLAG("append", FLAG_APPEND),
    CLI_END_OF_FLAGS,
};

typedef struct watch_state {
    cli_gate gate;
    cli_report_files files;
    cli_conversation *conversation;
    cli_recording recording; /* Its sink is NULL without --record */
} watch_state;

static const char *file_value(const cli_args *args) {
    if (strcmp(args->value, "-") == 0) {
        cli_usage_error(args, "--%s takes a file: standard output belongs to the client",
                        args->flag->name);
    }
    return args->value;
}

static void read_flags(cli_args *args, watch_state *watch) {
    cli_report_files *const files = &watch->files;
    while (cli_next_flag(args)) {
        switch (args->flag->val) {
        case FLAG_REPORT: files->report.path = file_value(args); break;
        case FLAG_RECORD: files->transcript.path = file_value(args); break;
        case FLAG_APPEND: files->appends = true; break;
        default: cli_gate_apply_flag(&watch->gate, args);
        }
    }
    if (args->operand_count == 0 || args->after_separator != args->operand_count) {
        cli_usage_error(args, "give the server's command after '--'");
    }
    if (files->appends && files->report.path == NULL && files->transcript.path == NULL) {
        cli_usage_error(args, "--append needs --report or --record");
    }
}

static bool observe(void *context, const cli_message *message) {
    watch_state *const watch = context;
    if (watch->recording.sink != NULL) {
        cli_record(&watch->recording, message);
    }
    cli_conversation_add(watch->conversation, message);
    return cli_report_files_flush(&watch->files);
}

/* Gives the errno of a failed write to the client, or 0. */
static int relay_until_exit(watch_state *watch, cli_server *server) {
    const cli_conversation_setup setup = cli_gate_setup(&watch->gate);
    watch->conversation = cli_conversation_open(&setup);
    if (watch->files.transcript.sink != NULL) {
        watch->recording = cli_recording_start(watch->files.transcript.sink);
    }
    const int error = cli_relay(server, observe, watch);
    if (watch->recording.sink != NULL) {
        cli_recording_end(&watch->recording);
    }
    cli_conversation_close(watch->conversation);
    return error;
}

static int run_watch(cli_args *args) {
    watch_state watch = {.gate = {.options = cli_default_options()}};
    cli_server server;
    read_flags(args, &watch);
    cli_fill_standard_descriptors();
    if (!cli_report_files_open(&watch.files) ||
        !cli_server_start(&server, args->operands, STDERR_FILENO)) {
        (void)cli_report_files_close(&watch.files);
        return CLI_EXIT_TROUBLE;
    }
    watch.gate.sink = watch.files.report.sink;
    watch.gate.printer.stream = cli_sink_stream(watch.gate.sink);
    watch.gate.printer.palette = watch.files.palette;
    const int error = relay_until_exit(&watch, &server);
    const bool passes = cli_gate_close(&watch.gate);
    const bool is_written = cli_report_files_close(&watch.files);
    if (error != 0 && cli_can_write_error()) {
        cli_error("cannot write to standard output: %s", strerror(error));
    }
    if (!passes && cli_can_write_error()) {
        cli_gate_explain(&watch.gate, "watch");
    }
    if (error != 0 || !is_written) {
        return CLI_EXIT_TROUBLE;
    }
    return passes ? server.status : CLI_EXIT_FAILED;
}

const cli_command cli_watch_command = {
    "watch", "Run a stdio server, and check what it and its client say",
    "Run a stdio MCP server, pass every byte between it and its client, and check each\n"
    "elicitation, sampling and roots request and its response. Findings show no answer's values.\n"
    "\n"
    "Usage: mcp-elicit watch [FLAGS] -- SERVER [ARGUMENTS]\n"
    "\n"
    "Flags:\n"
    "  --report FILE            Write the findings to FILE, and not to standard error\n"
    "  --record FILE            Keep every message, answers too, in FILE, for 'mcp-elicit judge'\n"
    "  --append                 Add to those files, and do not replace them\n"
    "  --fail-on error|warning  Exit with 1 on such a finding, or if there was no "
    "elicitation\n" CLI_GATE_HELP "\n"
    "The exit status is the server's, or 128 plus the signal that ended it; 1 if --fail-on is "
    "met;\n"
    "and 2 on wrong usage, or if the server cannot be run or a write fails.\n",
    flags, run_watch};
