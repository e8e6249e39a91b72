/* `mcp-elicit serve`: a server that sends generated requests to a host, and judges the host. */
#include "serve.h"
#include "commands/command.h"
#include "transport/http/optional.h"

enum {
    FLAG_SEED = CLI_FLAG_AFTER_GATE,
    FLAG_START,
    FLAG_ONLY,
    FLAG_SKIP,
    FLAG_LISTEN,
    FLAG_LOG
};

static const struct option flags[] = {
    CLI_FLAG_WITH_VALUE("seed", FLAG_SEED),
    CLI_FLAG_WITH_VALUE("start", FLAG_START),
    CLI_FLAG_WITH_VALUE("only", FLAG_ONLY),
    CLI_FLAG_WITH_VALUE("skip", FLAG_SKIP),
    CLI_REVISION_ROW,
    CLI_FLAG_WITH_VALUE("listen", FLAG_LISTEN),
    CLI_FILE_ROWS,
    CLI_FLAG_WITH_VALUE("log", FLAG_LOG),
    CLI_FLAG_WITH_VALUE("fail-on", CLI_FLAG_FAIL_ON),
    CLI_FORMAT_ROW,
    CLI_ALLOW_ROW,
    CLI_FLAG("closed", CLI_FLAG_CLOSED),
    CLI_FLAG("null-is-absent", CLI_FLAG_NULL_IS_ABSENT),
    CLI_END_OF_FLAGS,
};

static void read_flags(cli_args *args, cli_service *service) {
    cli_campaign *const campaign = &service->campaign;
    while (cli_next_flag(args)) {
        switch (args->flag->val) {
        case FLAG_SEED: campaign->seed = cli_number(args, 0, UINT64_MAX); break;
        case FLAG_START: campaign->start = (uint32_t)cli_number(args, 0, UINT32_MAX); break;
        case FLAG_ONLY: cli_selection_only(&campaign->selection, args); break;
        case FLAG_SKIP: cli_selection_skip(&campaign->selection, args); break;
        case FLAG_LISTEN:
            service->listens = true;
            service->port = (uint16_t)cli_number(args, 0, UINT16_MAX);
            break;
        case FLAG_LOG: service->log_path = cli_output_path(args); break;
        default: cli_gate_apply_flag(&service->gate, args);
        }
    }
    if (args->operand_count > 0) {
        cli_usage_error(args, "serve takes only flags: it is the host that starts it");
    }
    campaign->only_flows = campaign->selection.only.checks;
    campaign->selection.only.checks = 0;
    cli_gate_end_flags(&service->gate, args);
    /* Each call settles its own revision, so the conversation needs no default. */
    service->revision = service->gate.options.revision;
    service->gate.options.revision = ELICIT_REVISION_DEFAULT;
}

/* Tries each revision that is spoken, with a client that has both modes and one that has forms. */
static void check_selection(const cli_args *args, const cli_service *service) {
    static const uint32_t modes[] = {ELICIT_CAN_FORM | ELICIT_CAN_URL, ELICIT_CAN_FORM};
    cli_case request = {0};
    cli_flow flow = CLI_FLOW_NONE;
    bool has_request = false;
    for (size_t i = 0; !has_request && cli_revision_by_age(i / 2) != ELICIT_REVISION_DEFAULT; i++) {
        const elicit_client client = {.revision = cli_revision_by_age(i / 2),
                                      .capabilities = modes[i % 2]};
        has_request =
            (service->revision == ELICIT_REVISION_DEFAULT ||
             service->revision == client.revision) &&
            cli_begin_flow(&request, &flow,
                           &(cli_asking){&service->campaign, &client, 0, elicit_string("0")});
    }
    cli_buffer_free(&request.document);
    if (!has_request) {
        cli_usage_error(args, "--only and --skip leave no request to send");
    }
}

static void add_outcomes(json_builder *json, const cli_tally *tally) {
    static const char *const names[CLI_OUTCOMES] = {
        [CLI_ACCEPTED] = "accepted",   [CLI_DECLINED] = "declined", [CLI_CANCELLED] = "cancelled",
        [CLI_WITHDRAWN] = "withdrawn", [CLI_FAILED] = "failed",     [CLI_IN_ERROR] = "inError"};
    json_begin_object(json, "outcomes");
    for (cli_outcome outcome = 0; outcome < CLI_OUTCOMES; outcome++) {
        json_add_count(json, names[outcome], tally->outcomes[outcome]);
    }
    json_add_count(json, "open", cli_tally_left_open(tally));
    json_end_object(json);
}

static void print_verdict(const cli_service *service, bool passes) {
    const cli_printer *const printer = &service->gate.printer;
    const cli_tally *const tally = &service->gate.tally;
    const cli_host_counts *const host = &tally->host;
    const char *const verdict = passes ? "ok" : "failed";
    if (printer->json) {
        json_builder json = cli_json_to_stream(printer->stream);
        json_begin_object(&json, NULL);
        json_add_word(&json, "verdict", verdict);
        json_add_count(&json, "seed", service->campaign.seed);
        json_add_count(&json, "requests", host->requests);
        json_add_count(&json, "responses", host->responses);
        json_add_count(&json, "accepted", host->accepted_forms);
        add_outcomes(&json, tally);
        json_add_count(&json, "errors", tally->errors);
        json_add_count(&json, "warnings", tally->warnings);
        json_add_verbatim(&json, "diagnostics", elicit_string("[]"));
        json_end_object(&json);
        json_end_line(&json);
        return;
    }
    cli_buffer outcomes = {0};
    cli_gate_add_outcomes(&outcomes, &service->gate);
    (void)fprintf(printer->stream,
                  "%s%s%s: %zu request%s, %zu response%s, %zu accepted form%s, %zu error%s, "
                  "%zu warning%s; %s\n",
                  passes ? printer->palette->good : printer->palette->error, verdict,
                  printer->palette->plain, host->requests, cli_plural(host->requests),
                  host->responses, cli_plural(host->responses), host->accepted_forms,
                  cli_plural(host->accepted_forms), tally->errors, cli_plural(tally->errors),
                  tally->warnings, cli_plural(tally->warnings), outcomes.bytes);
    cli_buffer_free(&outcomes);
}

/* A client may start a server only to ask which revisions it speaks. That process does not pass,
 * but it adds nothing to the report of the one that is used. */
static bool is_probe(const cli_service *service) {
    return !service->listens && service->probes > 0 && service->probes == service->messages;
}

static int run_serve(cli_args *args) {
    cli_service *const service =
        &(cli_service){.campaign = {.selection = {.undisputed = true, .checks = cli_flow_names}},
                       .gate = {.options = cli_default_options(), .tally = {.is_gate = true}}};
    read_flags(args, service);
    check_selection(args, service);
    const bool has_served =
        service->listens ? CLI_IF_HTTP(cli_serve_http(service)) : cli_serve_stdio(service);
    const bool has_verdict = has_served && !service->has_failed && !is_probe(service);
    service->gate.tally.is_gate = has_verdict;
    const bool passes = cli_gate_close(&service->gate) && has_verdict;
    if (has_verdict) {
        print_verdict(service, passes);
    }
    if (service->log != NULL) {
        (void)fclose(service->log);
    }
    if (!cli_report_files_close(&service->gate.files) || !has_served || service->has_failed) {
        return CLI_EXIT_TROUBLE;
    }
    return passes ? CLI_EXIT_OK : CLI_EXIT_FAILED;
}

const cli_command cli_serve_command = {
    "serve", "Be a server that tests a host's elicitation",
    "Be an MCP server that tests a host. Each call of its tool, 'ask', sends a generated request;\n"
    "one in four breaks a rule, and one in eight has a second round, several requests, a\n"
    "withdrawal or the error -32042. It reports an error or no response to a valid request, a bad\n"
    "or late answer, and the acceptance of a request that must be refused.\n"
    "\n"
    "Usage: mcp-elicit serve [FLAGS]\n"
    "\n"
    "Flags:\n"
    "  --listen PORT        Speak Streamable HTTP on 127.0.0.1, not stdio, until SIGINT or "
    "SIGTERM\n"
    "  --seed N             Choose another campaign than 0\n"
    "  --start N            Begin at this index, not 0, to send one request "
    "again\n" CLI_SELECTION_HELP "  --revision DATE      Speak only this revision: " REVISION_DATES
    "\n"
    "  --report FILE        Write the findings and the verdict to FILE, and not to standard error\n"
    "  --record FILE        Keep every message in FILE, for 'mcp-elicit judge'\n"
    "  --append             Add to those two files, and do not replace them\n"
    "  --log FILE           Add each request to FILE, with its label, before it is sent\n"
    "  --format text|json   Write text, or one line of JSON for each message with findings\n"
    "  --fail-on warning    Fail on a warning too; the default is error\n"
    "  --allow CODE         Drop the warnings that have this code; may be repeated\n"
    "  --closed             Refuse fields that the form did not ask for\n"
    "  --null-is-absent     Take null in an answer as a field left out\n"
    "\n"
    "By default the requests have only the specification's keywords; '--only all' lifts that.\n"
    "The exit status is 0 if the host passes, 1 if it does not or nothing was checked, and 2 on\n"
    "wrong usage or a failed write. A host hides that status, so in CI have it start\n"
    "'mcp-elicit serve --append --record runs.jsonl', and then run 'mcp-elicit judge "
    "runs.jsonl'.\n",
    flags, run_serve};
