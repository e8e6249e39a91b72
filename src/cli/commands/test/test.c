/* `mcp-elicit test`: is the client of a live server, and judges what its tools do with answers. */
#include "case.h"
#include "commands/command.h"
#include "transport/http/optional.h"

#include <stdlib.h>

typedef enum results_format {
    FORMAT_TEXT,
    FORMAT_JSON,
    FORMAT_JUNIT
} results_format;

typedef struct test_command {
    test_settings settings; /* Those of the one run, or the defaults of a suite */
    const char *suite_path;
    bool lists;
    results_format format;
    bool shows_log;
    cli_http_link_setup http;

    cli_buffer entries; /* The test_settings of a suite */
    test_server server;
    cli_buffer runs; /* The test_results of each run */
} test_command;

/* ---- The command line ---- */

static void apply_flag(test_command *command, const cli_args *args) {
    static const char *const formats[] = {"text", "json", "junit", NULL};
    switch (test_current_flag(args)) {
    case TEST_FLAG_SUITE: command->suite_path = args->value; break;
    case TEST_FLAG_LIST: command->lists = true; break;
    case TEST_FLAG_FORMAT: command->format = (results_format)cli_choice(args, formats); break;
    case TEST_FLAG_SHOW_LOG: command->shows_log = true; break;
    case TEST_FLAG_URL: command->http.url = args->value; break;
    case TEST_FLAG_HEADER: cli_http_link_add_header(&command->http, args); break;
    case TEST_FLAG_CA_FILE: command->http.ca_file = args->value; break;
    default: test_apply_flag(&command->settings, args);
    }
}

static void read_command_line(test_command *command, cli_args *args) {
    while (cli_next_flag(args)) {
        apply_flag(command, args);
    }
    if (command->http.url != NULL && (args->operand_count > 0 || command->shows_log)) {
        cli_usage_error(args, "--url takes no server's command and no --show-log");
    }
    if (command->http.url == NULL &&
        (command->http.header_count > 0 || command->http.ca_file != NULL)) {
        cli_usage_error(args, "--header and --ca-file need --url");
    }
    if (command->lists && (command->suite_path != NULL || command->format == FORMAT_JUNIT)) {
        cli_usage_error(args, "--list takes no --suite, and writes text or json");
    }
    if (command->lists || command->suite_path != NULL) {
        test_refuse_target_flags(&command->settings, args, command->lists ? "--list" : "--suite");
    } else {
        test_complete_settings(&command->settings, args);
    }
    if (command->http.url == NULL &&
        (args->operand_count == 0 || args->after_separator != args->operand_count)) {
        cli_usage_error(args, "give the server's command after '--', or --url");
    }
    if (command->suite_path != NULL) {
        test_read_suite(&command->entries, command->suite_path, &command->settings, args);
    }
}

/* Returns NULL if that failed, which has been reported. */
static cli_link *make_link(test_command *command, const cli_args *args) {
    if (command->http.url != NULL) {
        return CLI_IF_HTTP(cli_http_link(&command->http, &command->server.words));
    }
    cli_buffer_printf(&command->server.words, "--");
    for (size_t i = 0; i < args->operand_count; i++) {
        cli_add_shell_word(&command->server.words, elicit_string(args->operands[i]));
    }
    return cli_stdio_link(args->operands, command->shows_log);
}

/* ---- Runs ---- */

typedef enum run_end {
    RUN_WAS_MADE,
    RUN_LACKS_REVISION,
    RUN_HAS_NO_SERVER /* No later run can be made either */
} run_end;

/* The server has no revision that is newer than one which it was free to choose. */
static uint32_t untested_revisions(elicit_revision tested, bool was_chosen_by_server) {
    uint32_t ages = 0;
    for (size_t age = 0; cli_revision_by_age(age) != ELICIT_REVISION_DEFAULT; age++) {
        ages = cli_revision_by_age(age) != tested ? ages | UINT32_C(1) << age
               : was_chosen_by_server             ? 0
                                                  : ages;
    }
    return ages;
}

static void run_cases(test_run *run) {
    const test_settings *const settings = run->settings;
    const bool has_script = settings->script.length > 0;
    run->results->seed = has_script ? NULL : &settings->seed;
    if (!run->results->is_in_suite) {
        run->results->untested_revisions = untested_revisions(
            run->client.revision, settings->options.revision == ELICIT_REVISION_DEFAULT);
    }
    if (settings->leaves_cases_out) {
        test_results_note(run->results, "any case that --only or --skip leaves out");
    }
    do {
        (has_script ? test_run_script : test_run_campaign)(run);
    } while (test_run_next_path(run));
}

/* Adds a run to the command's, unless it is optional and the server lacks its revision. */
static run_end make_run(test_command *command, const test_settings *settings,
                        elicit_revision revision, bool is_optional) {
    const bool is_in_suite = command->suite_path != NULL;
    test_results results = {.kind = settings->target.kind->name,
                            .name = settings->target.name.bytes,
                            .allowed = settings->allowed,
                            .denies_warnings = settings->denies_warnings,
                            .is_in_suite = is_in_suite,
                            .revision = is_in_suite ? revision : ELICIT_REVISION_DEFAULT};
    test_run run = {.server = &command->server, .settings = settings, .results = &results};
    if (test_run_start(&run, revision, is_optional)) {
        run_cases(&run);
    } else if (!test_has_stopped(&run)) {
        test_run_free(&run);
        test_results_free(&results);
        return RUN_LACKS_REVISION;
    }
    const bool has_server = run.has_connected || run.client.lacks_revision;
    test_run_finish(&run);
    CLI_PUSH(&command->runs, results);
    const cli_link *const link = command->server.link;
    return has_server && link->signal == 0 && link->trouble.length == 0 ? RUN_WAS_MADE
                                                                        : RUN_HAS_NO_SERVER;
}

/* `lacked` has a bit for the age of each revision that the server is known to lack. */
static run_end run_entry(test_command *command, const test_settings *settings, uint32_t *lacked) {
    const size_t runs_before = command->runs.length;
    run_end end = RUN_WAS_MADE;
    for (size_t age = 0;
         settings->options.revision == ELICIT_REVISION_DEFAULT && end != RUN_HAS_NO_SERVER &&
         cli_revision_by_age(age) != ELICIT_REVISION_DEFAULT;
         age++) {
        end = (*lacked >> age & 1) != 0
                  ? RUN_LACKS_REVISION
                  : make_run(command, settings, cli_revision_by_age(age), true);
        *lacked |= (uint32_t)(end == RUN_LACKS_REVISION) << age;
    }
    /* If the server has none of them, an ordinary run says what it does have. */
    return command->runs.length > runs_before
               ? end
               : make_run(command, settings, settings->options.revision, false);
}

static void run_suite(test_command *command) {
    const test_settings *const entries = (const void *)command->entries.bytes;
    const size_t count = command->entries.length / sizeof *entries;
    uint32_t lacked = 0;
    for (size_t i = 0; i < count && run_entry(command, &entries[i], &lacked) != RUN_HAS_NO_SERVER;
         i++) {
    }
}

static cli_exit test_tools_and_report(test_command *command) {
    static void (*const writers[])(FILE *, const test_results *,
                                   size_t) = {[FORMAT_TEXT] = test_put_text,
                                              [FORMAT_JSON] = test_put_json,
                                              [FORMAT_JUNIT] = test_put_junit};
    if (command->suite_path != NULL) {
        run_suite(command);
    } else {
        (void)make_run(command, &command->settings, command->settings.options.revision, false);
    }
    test_results *const runs = (void *)command->runs.bytes;
    const size_t count = command->runs.length / sizeof *runs;
    const cli_exit status = test_results_status(runs, count);
    writers[command->format](stdout, runs, count);
    for (size_t i = 0; i < count; i++) {
        test_results_free(&runs[i]);
    }
    return status;
}

static void ignore_findings(void *context, const cli_findings *findings) {
    (void)context, (void)findings;
}

static cli_exit list_tools(const test_command *command) {
    cli_tally tally = {0};
    test_client client = {.link = command->server.link,
                          .setup = {.options = command->settings.options,
                                    .tally = &tally,
                                    .on_findings = ignore_findings},
                          .timeout_ms = command->settings.timeout_ms,
                          .modes = TEST_BOTH_MODES};
    const bool is_listed = test_connect(&client, command->settings.options.revision) &&
                           test_put_tools(stdout, &client, command->format == FORMAT_JSON);
    if (!is_listed) {
        cli_error("%s", client.failure.bytes);
        test_show_log(&client);
    }
    test_client_free(&client);
    cli_tally_close(&tally, ignore_findings, NULL);
    return is_listed ? CLI_EXIT_OK : CLI_EXIT_TROUBLE;
}

static void free_command(test_command *command) {
    test_settings *const entries = (void *)command->entries.bytes;
    for (size_t i = 0; i < command->entries.length / sizeof *entries; i++) {
        test_settings_free(&entries[i]);
    }
    test_settings_free(&command->settings);
    cli_buffer_free(&command->entries);
    cli_buffer_free(&command->runs);
    cli_buffer_free(&command->server.words);
}

static int run_test(cli_args *args) {
    test_command command = {.settings = test_default_settings(),
                            .server = {.program = args->program}};
    cli_exit status = CLI_EXIT_TROUBLE;
    int interruption = 0;
    read_command_line(&command, args);
    cli_link *const link = command.server.link = make_link(&command, args);
    if (link != NULL) {
        status = command.lists ? list_tools(&command) : test_tools_and_report(&command);
        interruption = link->signal;
        link->close(link);
    }
    free_command(&command);
    /* A shell stops its script only if the command died of the signal. */
    if (interruption != 0 && fflush(stdout) == 0) {
        cli_die_of_signal(interruption);
    }
    return (int)status;
}

const cli_command cli_test_command = {
    "test", "Call a server's tools with good and bad answers, and judge them",
    "Be the client of an MCP server: call a tool again and again, answer its elicitations well\n"
    "and badly, and report what it gets wrong. The tool really runs, so use a test instance.\n"
    "\n"
    "Usage: mcp-elicit test --tool NAME [FLAGS] -- SERVER [ARGUMENTS]\n"
    "       mcp-elicit test --suite FILE [FLAGS] -- SERVER [ARGUMENTS]\n"
    "       mcp-elicit test --list [FLAGS] -- SERVER [ARGUMENTS]\n"
    "       mcp-elicit test ... --url URL\n"
    "\n"
    "Flags:\n"
    "  --tool NAME          Test this tool\n"
    "  --prompt NAME        Test this prompt instead\n"
    "  --resource URI       Test this resource instead\n"
    "  --suite FILE         Test each entry of this file, under each revision that the server has\n"
    "  --list               Print the server's tools, or with --format json a suite to start from\n"
    "  --args JSON          Call the tool with these arguments; by default {}\n"
    "  --acted PATTERN      A regular expression that matches only a result in which the tool "
    "acted\n"
    "  --probe JSON         A call whose result changes when the tool acts, such as\n"
    "                       '{\"tool\": \"list_notes\"}'\n"
    "  --before JSON        Make this call, or this array of calls, before each case\n"
    "  --no JSON            Values that say no, by field, such as '{\"target\": \"none\"}'\n"
    "  --other-args JSON    Also send an answer and its state with these other arguments\n"
    "  --optional           The tool may go on with a default after a decline, or unasked\n"
    "  --base FILE          Start from these valid answers, for a tool that needs real values\n"
    "  --answer FILE        Send these responses instead: a result, or an array of one for each\n"
    "                       question\n"
    "  --lines              Each line of --answer is a call, as it is in a .jsonl file\n"
    "  --count N            Random answers to try after the fixed cases; by default 100\n"
    "  --seed N             Their seed; by default 0\n" CLI_SELECTION_HELP
    "  --wait SECONDS       How long a slow person takes; by default 2, and 0 leaves that case "
    "out\n"
    "  --timeout SECONDS    How long to wait for a reply; by default 10\n"
    "  --revision DATE      Speak only this revision; by default the server's latest\n"
    "  --allow CODE         Do not count the findings that have this code\n"
    "  --deny-warnings      Fail on a warning too\n"
    "  --tolerant           Take a schema's near misses as warnings, as a host would\n"
    "  --portable           Also warn of valid forms that known hosts mishandle\n"
    "  --format FORMAT      Write text, json or junit\n"
    "  --show-log           Pass on all of the server's standard error\n"
    "  --url URL            Test this Streamable HTTP server\n"
    "  --header HEADER      Send it 'Name: value', or each line of @FILE; ${VARIABLE} is replaced\n"
    "                       from the environment; may be repeated\n"
    "  --ca-file FILE       Trust the certificates in FILE, and not the system's\n"
    "\n"
    "'mcp-elicit explain' lists the codes of the findings, such as took-invalid.\n"
    "The exit status is 0 if consent and each rule of each field were judged and the tool passes;\n"
    "1 on a finding; and 2 on wrong usage, or if something could not be judged.\n",
    test_flags, run_test};
