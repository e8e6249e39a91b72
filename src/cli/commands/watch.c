/* `mcp-elicit watch`: stands between a client and a server, and checks what passes. */
#include "command.h"
#include "gate.h"
#include "transport/http/optional.h"
#include "transport/stdio_transport.h"
#include "transport/transcript.h"

#include <string.h>
#include <unistd.h>

enum {
    FLAG_LISTEN = CLI_FLAG_AFTER_GATE,
    FLAG_URL,
    FLAG_CA_FILE
};

static const struct option flags[] = {
    CLI_GATE_ROWS,
    CLI_FILE_ROWS,
    CLI_FLAG_WITH_VALUE("listen", FLAG_LISTEN),
    CLI_FLAG_WITH_VALUE("url", FLAG_URL),
    CLI_FLAG_WITH_VALUE("ca-file", FLAG_CA_FILE),
    CLI_END_OF_FLAGS,
};

typedef struct watch_state {
    cli_gate gate;
    cli_live live;

    bool listens;
    cli_proxy_setup proxy;
} watch_state;

static void need_one_server(const cli_args *args, const watch_state *watch) {
    if (!watch->listens && watch->proxy.url == NULL && watch->proxy.ca_file == NULL) {
        if (args->operand_count == 0 || args->after_separator != args->operand_count) {
            cli_usage_error(args, "give the server's command after '--', or --listen and --url");
        }
    } else if (args->operand_count > 0) {
        cli_usage_error(args, "give --listen and --url, or the server's command, and not both");
    } else if (!watch->listens || watch->proxy.url == NULL) {
        cli_usage_error(args, "an HTTP server takes both --listen PORT and --url URL");
    }
}

static void read_flags(cli_args *args, watch_state *watch) {
    while (cli_next_flag(args)) {
        switch (args->flag->val) {
        case FLAG_LISTEN:
            watch->listens = true;
            watch->proxy.port = (uint16_t)cli_number(args, 0, UINT16_MAX);
            break;
        case FLAG_URL: watch->proxy.url = args->value; break;
        case FLAG_CA_FILE: watch->proxy.ca_file = args->value; break;
        default: cli_gate_apply_flag(&watch->gate, args);
        }
    }
    need_one_server(args, watch);
    cli_gate_end_flags(&watch->gate, args);
}

static bool observe(void *context, const cli_message *message) {
    watch_state *const watch = context;
    cli_live_add(&watch->live, *message);
    return cli_report_files_flush(&watch->gate.files);
}

/* Follows the last conversation. It gives `status` if they pass and their files are written. */
static int finish(watch_state *watch, int status) {
    const bool passes = cli_gate_close(&watch->gate);
    const bool is_written = cli_report_files_close(&watch->gate.files);
    if (!passes || (is_written && watch->gate.tally.is_gate && !watch->gate.printer.json)) {
        cli_buffer line = cli_gate_closing_line(&watch->gate, "watch", passes);
        cli_note("%s", line.bytes);
        cli_buffer_free(&line);
    }
    if (!is_written) {
        return CLI_EXIT_TROUBLE;
    }
    return passes ? status : CLI_EXIT_FAILED;
}

static int give_up(watch_state *watch) {
    (void)cli_report_files_close(&watch->gate.files);
    return CLI_EXIT_TROUBLE;
}

static int watch_process(watch_state *watch, char *const *words) {
    cli_server server;
    if (!cli_report_files_open(&watch->gate.files) ||
        !cli_server_start(&server, words, STDERR_FILENO)) {
        return give_up(watch);
    }
    if (!cli_report_files_begin(&watch->gate.files)) {
        cli_server_finish(&server);
        return give_up(watch);
    }
    const cli_conversation_setup setup = cli_gate_setup(&watch->gate);
    watch->live = cli_live_open(&setup, watch->gate.files.transcript.sink);
    const int error = cli_relay(&server, observe, watch);
    cli_live_close(&watch->live);
    const int status = finish(watch, server.status);
    if (error != 0) {
        cli_note("cannot write to standard output: %s", strerror(error));
    }
    return error != 0 ? CLI_EXIT_TROUBLE : status;
}

static int watch_url(watch_state *watch) {
    watch->proxy.conversation = cli_gate_setup(&watch->gate);
    watch->proxy.files = &watch->gate.files;
    return CLI_IF_HTTP(cli_run_proxy(&watch->proxy)) ? finish(watch, CLI_EXIT_OK) : give_up(watch);
}

static int run_watch(cli_args *args) {
    watch_state watch = {.gate = {.options = cli_default_options()}};
    read_flags(args, &watch);
    return watch.listens ? watch_url(&watch) : watch_process(&watch, args->operands);
}

const cli_command cli_watch_command = {
    "watch", "Stand between a client and a server, and check what they say",
    "Run a stdio MCP server, or be a proxy for an HTTP one. Pass every byte between it and its\n"
    "client, and check each elicitation, sampling and roots request and its response. Findings\n"
    "show no answer's values.\n"
    "\n"
    "Usage: mcp-elicit watch [FLAGS] -- SERVER [ARGUMENTS]\n"
    "       mcp-elicit watch [FLAGS] --listen PORT --url URL\n"
    "\n"
    "Flags:\n"
    "  --listen PORT            Serve http://127.0.0.1:PORT/mcp until SIGINT or SIGTERM; 0 is any\n"
    "  --url URL                The Streamable HTTP server to forward to\n"
    "  --ca-file FILE           Trust the certificates in FILE, and not the system's\n"
    "  --report FILE            Write the findings to FILE, and not to standard error\n"
    "  --record FILE            Keep every message, answers too, in FILE, for 'mcp-elicit judge'\n"
    "  --append                 Add to those files, and do not replace them\n"
    "  --fail-on error|warning  Exit with 1 on such a finding, or if no answer was "
    "checked\n" CLI_GATE_HELP "\n"
    "The exit status is the server's, or 128 plus the signal that ended it, or 0 for a proxy; 1 "
    "if\n"
    "--fail-on is met; and 2 on wrong usage, if the server cannot be run or the port is taken, or\n"
    "if a write fails.\n",
    flags, run_watch};
