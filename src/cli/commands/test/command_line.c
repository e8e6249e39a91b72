#include "command_line.h"

#include "base/terminal.h"
#include "script.h"

#include <elicit/pcre2.h>
#include <elicit/write.h>

#include <stdlib.h>
#include <string.h>

enum {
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

const struct option test_flags[] = {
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

void test_read_flags(cli_args *args, test_command *command) {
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
