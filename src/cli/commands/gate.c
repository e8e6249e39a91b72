#include "gate.h"

#include "output/findings.h"

#include <string.h>

void cli_gate_apply_flag(cli_gate *gate, const cli_args *args) {
    static const char *const levels[] = {"error", "warning", NULL};
    if (args->flag->val == CLI_FLAG_FAIL_ON) {
        gate->tally.is_gate = true;
        gate->fails_on_warning = cli_choice(args, levels) == 1;
    } else {
        cli_apply_flag(args, &gate->options, &gate->printer);
    }
}

const char *cli_output_path(const cli_args *args) {
    if (strcmp(args->value, "-") == 0) {
        cli_usage_error(args, "--%s takes a file: standard output belongs to the client",
                        args->flag->name);
    }
    return args->value;
}

bool cli_apply_file_flag(cli_report_files *files, const cli_args *args) {
    switch (args->flag->val) {
    case CLI_FLAG_REPORT: files->report.path = cli_output_path(args); return true;
    case CLI_FLAG_RECORD: files->transcript.path = cli_output_path(args); return true;
    case CLI_FLAG_APPEND: files->appends = true; return true;
    default: return false;
    }
}

void cli_check_file_flags(const cli_report_files *files, const cli_args *args) {
    if (files->appends && files->report.path == NULL && files->transcript.path == NULL) {
        cli_usage_error(args, "--append needs --report or --record");
    }
}

bool cli_gate_open_files(cli_gate *gate, cli_report_files *files) {
    if (!cli_report_files_open(files)) {
        return false;
    }
    gate->sink = files->report.sink;
    gate->printer.stream = cli_sink_stream(gate->sink);
    gate->printer.palette = files->palette;
    return true;
}

static void flush(const cli_gate *gate) {
    if (gate->sink != NULL) {
        (void)cli_sink_flush(gate->sink);
    }
}

static void print_findings(void *context, const cli_findings *findings) {
    const cli_gate *const gate = context;
    cli_print_findings(&gate->printer, findings);
    flush(gate);
}

static void print_repeated(void *context, const cli_findings *findings) {
    const cli_gate *const gate = context;
    cli_print_repeated(&gate->printer, findings);
    flush(gate);
}

cli_conversation_setup cli_gate_setup(cli_gate *gate) {
    gate->tally.allowed = gate->printer.allowed;
    return (cli_conversation_setup){.options = gate->options,
                                    .tally = &gate->tally,
                                    .on_findings = print_findings,
                                    .context = gate};
}

bool cli_gate_close(cli_gate *gate) {
    cli_tally *const tally = &gate->tally;
    cli_tally_each_repeated(tally, print_repeated, gate);
    cli_tally_close(tally, print_findings, gate);
    return !tally->is_gate || tally->errors + (gate->fails_on_warning ? tally->warnings : 0) == 0;
}

void cli_gate_explain(const cli_gate *gate, const char *command) {
    const cli_tally *const tally = &gate->tally;
    cli_error("%s found %zu error%s and %zu warning%s%s", command, tally->errors,
              cli_plural(tally->errors), tally->warnings, cli_plural(tally->warnings),
              tally->elicitations == 0 ? ", and saw no elicitation" : "");
}
