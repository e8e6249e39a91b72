/* `mcp-elicit test`: is the client of a live server, and judges what one tool does with answers. */
#include "base/process.h"
#include "base/terminal.h"
#include "command_line.h"
#include "commands/command.h"
#include "script.h"
#include "transport/http/optional.h"

#include <inttypes.h>

enum {
    DEFAULT_COUNT = 100,
    DEFAULT_TIMEOUT_MS = 10000
};

/* It also writes the end of a replay. NULL if that failed, which has been reported. */
static cli_link *make_link(const cli_args *args, test_command *command) {
    if (command->http.url != NULL && (args->operand_count > 0 || command->shows_log)) {
        cli_usage_error(args, "--url takes no server's command and no --show-log");
    }
    if (command->http.url != NULL) {
        return CLI_IF_HTTP(cli_http_link(&command->http, &command->run.server));
    }
    if (command->http.header_count > 0 || command->http.ca_file != NULL) {
        cli_usage_error(args, "--header and --ca-file need --url");
    }
    if (args->operand_count == 0 || args->after_separator != args->operand_count) {
        cli_usage_error(args, "give the server's command after '--', or --url");
    }
    cli_buffer_printf(&command->run.server, "--");
    for (size_t i = 0; i < args->operand_count; i++) {
        cli_add_shell_word(&command->run.server, elicit_string(args->operands[i]));
    }
    return cli_stdio_link(args->operands, command->shows_log);
}

static void run_cases(test_run *run, const cli_buffer *script) {
    if (script->length > 0) {
        test_run_script(run, cli_buffer_text(script));
        return;
    }
    char seed[24];
    (void)snprintf(seed, sizeof seed, "%" PRIu64, run->seed);
    cli_results_fact(&run->results, "seed", seed);
    test_run_campaign(run);
}

static int run_test(cli_args *args) {
    test_command command = {.run = {.count = DEFAULT_COUNT,
                                    .selection = {.undisputed = true, .checks = test_checks},
                                    .client = {.setup = {.options = cli_default_options()},
                                               .timeout_ms = DEFAULT_TIMEOUT_MS}}};
    test_run *const run = &command.run;
    cli_buffer script = {0};
    int status = CLI_EXIT_TROUBLE;
    int interruption = 0;
    test_read_flags(args, &command);
    cli_link *const link = make_link(args, &command);
    if (link != NULL && command.answer_path != NULL &&
        !test_read_script(&script, command.answer_path, command.by_line)) {
        link->close(link);
    } else if (link != NULL) {
        if (test_run_start(run, link)) {
            run_cases(run, &script);
        }
        interruption = test_run_finish(run);
        cli_results_write(&run->results, stdout);
        status = (int)cli_results_status(&run->results);
    }
    test_run_free(run);
    cli_buffer_free(&script);
    /* A shell stops its script only if the command died of the signal. */
    if (interruption != 0 && fflush(stdout) == 0) {
        cli_die_of_signal(interruption);
    }
    return status;
}

const cli_command cli_test_command = {
    "test", "Call a server's tool with good and bad answers, and judge it",
    "Be the client of an MCP server: call one tool again and again, answer its elicitations well\n"
    "and badly, and report what it gets wrong. The tool really runs, so use a test instance.\n"
    "\n"
    "Usage: mcp-elicit test --tool NAME [FLAGS] -- SERVER [ARGUMENTS]\n"
    "       mcp-elicit test --tool NAME [FLAGS] --url URL\n"
    "\n"
    "Flags:\n"
    "  --tool NAME          The tool to call\n"
    "  --args JSON          Its arguments; by default {}\n"
    "  --acted PATTERN      A regular expression that matches only a result in which the tool\n"
    "                       acted; without it, consent cannot be judged\n"
    "  --count N            Random answers to try after the fixed cases; by default 100\n"
    "  --seed N             Their seed; by default 0\n" CLI_SELECTION_HELP
    "  --base FILE          Start from these valid answers, for a tool that needs real values\n"
    "  --answer FILE        Send these responses instead: a result, or an array of one for each\n"
    "                       question. In a .jsonl file, or with --lines, each line is a call\n"
    "  --timeout SECONDS    How long to wait for a reply; by default 10\n"
    "  --revision DATE      Speak this revision; by default the server's latest\n"
    "  --format FORMAT      Write text, json or junit\n"
    "  --allow CODE         Drop the warnings that have this code, or refused-valid\n"
    "  --deny-warnings      Fail on a warning too\n"
    "  --tolerant           Take a schema's near misses as warnings, as a host would\n"
    "  --portable           Also warn of valid forms that known hosts mishandle\n"
    "  --show-log           Pass on all of the server's standard error\n"
    "  --url URL            Test this Streamable HTTP server\n"
    "  --header HEADER      Send it 'Name: value', or each line of @FILE; ${VARIABLE} is replaced\n"
    "                       from the environment; may be repeated\n"
    "  --ca-file FILE       Trust the certificates in FILE, and not the system's\n"
    "\n"
    "'mcp-elicit explain' lists the codes of the findings, such as took-invalid.\n"
    "The exit status is 0 if the tool passes; 1 on a finding; and 2 on wrong usage, or if the\n"
    "server or the tool cannot be reached, never asks for input, or stops asking.\n",
    test_flags, run_test};
