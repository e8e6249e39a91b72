/* `mcp-elicit test`: is the client of a live server, and judges what one tool does with answers. */
#include "campaign.h"
#include "commands/command.h"
#include "commands/flags.h"
#include "output/shell.h"
#include "script.h"
#include "transport/http/http_link.h"
#include "transport/http/optional.h"

#include <elicit/pcre2.h>
#include <elicit/write.h>

#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

enum {
    DEFAULT_COUNT = 100,
    DEFAULT_TIMEOUT_MS = 10000,
    MOST_SECONDS = 24 * 60 * 60
};

enum {
    FLAG_TOOL = CLI_FLAG_OWN,
    FLAG_ARGS,
    FLAG_ACTED,
    FLAG_TIMEOUT,
    FLAG_COUNT,
    FLAG_SEED,
    FLAG_ONLY,
    FLAG_SKIP,
    FLAG_BASE,
    FLAG_ANSWER,
    FLAG_SHOW_LOG,
    FLAG_URL,
    FLAG_HEADER,
    FLAG_CA_FILE
};

static const struct option flags[] = {
    CLI_FLAG_WITH_VALUE("tool", FLAG_TOOL),
    CLI_FLAG_WITH_VALUE("args", FLAG_ARGS),
    CLI_FLAG_WITH_VALUE("acted", FLAG_ACTED),
    CLI_FLAG_WITH_VALUE("timeout", FLAG_TIMEOUT),
    CLI_FLAG_WITH_VALUE("count", FLAG_COUNT),
    CLI_FLAG_WITH_VALUE("seed", FLAG_SEED),
    CLI_FLAG_WITH_VALUE("only", FLAG_ONLY),
    CLI_FLAG_WITH_VALUE("skip", FLAG_SKIP),
    CLI_FLAG_WITH_VALUE("base", FLAG_BASE),
    CLI_FLAG_WITH_VALUE("answer", FLAG_ANSWER),
    CLI_FLAG("show-log", FLAG_SHOW_LOG),
    CLI_FLAG_WITH_VALUE("url", FLAG_URL),
    CLI_FLAG_WITH_VALUE("header", FLAG_HEADER),
    CLI_FLAG_WITH_VALUE("ca-file", FLAG_CA_FILE),
    CLI_FLAG("tolerant", CLI_FLAG_TOLERANT),
    CLI_FLAG("deny-warnings", CLI_FLAG_DENY_WARNINGS),
    CLI_LINES_ROW,
    CLI_REVISION_ROW,
    CLI_FORMAT_ROW,
    CLI_ALLOW_ROW,
    CLI_PORTABLE_ROW,
    CLI_END_OF_FLAGS,
};

typedef struct test_command {
    test_run run;
    cli_printer printer; /* Only for the warnings that it allows */
    const char *answer_path;
    const char *campaign_flag; /* The name of a flag that --answer has no use for, if one came */
    bool by_line;
    bool shows_log;
    cli_http_link_setup http;
} test_command;

static const char *text_value(const cli_args *args) {
    if (args->value[0] == '\0' ||
        elicit_quote(elicit_string(args->value), NULL, 0, NULL) == ELICIT_BAD_JSON) {
        cli_usage_error(args, "--%s takes text in UTF-8 that is not empty", args->flag->name);
    }
    return args->value;
}

static const char *pattern_value(const cli_args *args) {
    uint64_t work = 0;
    const elicit_match match =
        elicit_pcre2_match(NULL, elicit_string(text_value(args)), elicit_string(""), &work);
    if (match == ELICIT_MATCH_UNKNOWN) {
        cli_usage_error(args, "--acted takes a regular expression as in JavaScript, not '%s'",
                        args->value);
    }
    return args->value;
}

static void read_arguments(const cli_args *args, cli_buffer *arguments) {
    if (!test_is_json(&(cli_document){.file = "--args", .text = elicit_string(args->value)})) {
        exit(CLI_EXIT_TROUBLE);
    }
    arguments->length = 0;
    test_add_compact(arguments, elicit_string(args->value));
    if (arguments->bytes[0] != '{') {
        cli_usage_error(args, "--args takes a JSON object, such as '{\"build\": 7}'");
    }
}

static int64_t milliseconds_value(const cli_args *args) {
    char *end = NULL;
    const double seconds = strtod(args->value, &end);
    if (*end != '\0' || !(seconds >= 0.001 && seconds <= MOST_SECONDS)) {
        cli_usage_error(args, "--%s takes seconds, from 0.001 to %d, not '%s'", args->flag->name,
                        MOST_SECONDS, args->value);
    }
    return (int64_t)(seconds * 1000 + 0.5);
}

static void read_base(const cli_args *args, test_run *run) {
    run->base.length = 0;
    if (!test_read_script(&run->base, args->value, false)) {
        exit(CLI_EXIT_TROUBLE);
    }
    if (strchr(run->base.bytes, '\n')[1] != '\0') {
        cli_usage_error(args, "--base takes the answers of one call, as one document");
    }
    run->base.length--;
}

/* The flags that choose the cases. False for any other. */
static bool apply_campaign_flag(const cli_args *args, test_run *run) {
    switch (args->flag->val) {
    case FLAG_COUNT: run->count = cli_number(args, 0, UINT32_MAX); return true;
    case FLAG_BASE: read_base(args, run); return true;
    case FLAG_SEED: run->seed = cli_number(args, 0, UINT64_MAX); return true;
    case FLAG_ONLY: cli_selection_only(&run->selection, args); return true;
    case FLAG_SKIP: cli_selection_skip(&run->selection, args); return true;
    default: return false;
    }
}

/* The flags that a replay has no use for, or that the link repeats. False for any other. */
static bool apply_own_flag(const cli_args *args, test_command *command) {
    switch (args->flag->val) {
    case FLAG_ANSWER: command->answer_path = args->value; return true;
    case FLAG_SHOW_LOG: command->shows_log = true; return true;
    case FLAG_URL: command->http.url = args->value; return true;
    case FLAG_CA_FILE: command->http.ca_file = args->value; return true;
    case FLAG_HEADER: cli_http_link_add_header(&command->http, args); return true;
    case CLI_FLAG_LINES: command->by_line = true; return true;
    case CLI_FLAG_FORMAT:
        command->run.results.format = (cli_results_format)cli_choice(args, cli_results_formats);
        return true;
    default: return false;
    }
}

static void apply_repeated_flag(const cli_args *args, test_command *command) {
    test_run *const run = &command->run;
    switch (args->flag->val) {
    case FLAG_TOOL: run->tool.name = text_value(args); break;
    case FLAG_ARGS: read_arguments(args, &run->tool.arguments); break;
    case FLAG_ACTED: run->acted = pattern_value(args); break;
    case FLAG_TIMEOUT: run->client.timeout_ms = milliseconds_value(args); break;
    default:
        if (args->flag->val == CLI_FLAG_ALLOW && strcmp(args->value, "refused-valid") == 0) {
            run->allows_refused_valid = true;
        } else {
            cli_apply_flag(args, &run->client.setup.options, &command->printer);
        }
    }
}

static void repeat_flag(const cli_args *args, cli_buffer *replay) {
    cli_buffer_printf(replay, " --%s", args->flag->name);
    if (args->flag->has_arg == required_argument) {
        cli_add_shell_word(replay, elicit_string(args->value));
    }
}

static void read_flags(cli_args *args, test_command *command) {
    test_run *const run = &command->run;
    cli_add_shell_word(&run->command, elicit_string(args->program));
    cli_buffer_printf(&run->command, " test");
    cli_buffer_printf(&run->tool.arguments, "{}");
    while (cli_next_flag(args)) {
        if (apply_campaign_flag(args, run)) {
            command->campaign_flag = args->flag->name;
        } else if (!apply_own_flag(args, command)) {
            apply_repeated_flag(args, command);
            repeat_flag(args, &run->command);
        }
    }
    if (run->tool.name == NULL) {
        cli_usage_error(args, "name the tool with --tool; it will really run, many times");
    }
    if (command->answer_path != NULL && command->campaign_flag != NULL) {
        cli_usage_error(args, "--answer gives all the cases, so --%s has no use",
                        command->campaign_flag);
    }
    if (command->answer_path == NULL && command->by_line) {
        cli_usage_error(args, "--lines needs --answer");
    }
    run->client.revision = run->client.setup.options.revision;
    run->results.denies_warnings = command->printer.deny_warnings;
    run->tally.allowed = command->printer.allowed;
}

/* It also writes the end of a replay. NULL if that failed, which has been reported. */
static cli_link *make_link(const cli_args *args, test_command *command) {
    if (command->http.url != NULL && (args->operand_count > 0 || command->shows_log)) {
        cli_usage_error(args, "--url takes no server's command and no --show-log");
    }
    if (command->http.url != NULL) {
        command->http.results = &command->run.results;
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
                                    .selection = {.undisputed = true},
                                    .client = {.setup = {.options = cli_default_options()},
                                               .timeout_ms = DEFAULT_TIMEOUT_MS},
                                    .results = {.command = "test"}}};
    test_run *const run = &command.run;
    cli_buffer script = {0};
    int status = CLI_EXIT_TROUBLE;
    int interruption = 0;
    read_flags(args, &command);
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
    if (interruption != 0 && fflush(stdout) == 0 && signal(interruption, SIG_DFL) != SIG_ERR) {
        (void)raise(interruption);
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
    "  --portable           Also warn of sound forms that known hosts mishandle\n"
    "  --show-log           Pass on all of the server's standard error\n"
    "  --url URL            Test this Streamable HTTP server\n"
    "  --header HEADER      Send it 'Name: value', or each line of @FILE; ${VARIABLE} is replaced\n"
    "                       from the environment; may be repeated\n"
    "  --ca-file FILE       Trust the certificates in FILE, and not the system's\n"
    "\n"
    "Findings, besides those of 'mcp-elicit explain':\n"
    "  crash, hang            The server ends, or does not reply in time; it is restarted\n"
    "  took-invalid           It acts on an invalid answer\n"
    "  refused-valid          It refuses a valid answer\n"
    "  acted-without-consent  It acts after a decline, a cancel, an error or no response\n"
    "\n"
    "The exit status is 0 if the tool passes; 1 on a finding; and 2 on wrong usage, or if the\n"
    "server or the tool cannot be reached or never asks for input.\n",
    flags, run_test};
