#include "gate.h"

#include "base/process.h"

#include <string.h>

const char *cli_output_path(const cli_args *args) {
    if (strcmp(args->value, "-") == 0) {
        cli_usage_error(args, "--%s takes a file: standard output belongs to the client",
                        args->flag->name);
    }
    return args->value;
}

void cli_gate_apply_flag(cli_gate *gate, const cli_args *args) {
    static const char *const levels[] = {"error", "warning", NULL};
    switch (args->flag->val) {
    case CLI_FLAG_REPORT: gate->files.report.path = cli_output_path(args); break;
    case CLI_FLAG_RECORD: gate->files.transcript.path = cli_output_path(args); break;
    case CLI_FLAG_APPEND: gate->files.appends = true; break;
    case CLI_FLAG_FAIL_ON:
        gate->tally.is_gate = true;
        gate->fails_on_warning = cli_choice(args, levels) == 1;
        break;
    default: cli_apply_flag(args, &gate->options, &gate->printer);
    }
}

void cli_gate_end_flags(cli_gate *gate, const cli_args *args) {
    gate->files.printer = &gate->printer;
    cli_fill_standard_descriptors();
    if (gate->files.appends && gate->files.report.path == NULL &&
        gate->files.transcript.path == NULL) {
        cli_usage_error(args, "--append needs --report or --record");
    }
}

static void add_json_finding(json_builder *json, const verdict_finding *finding) {
    if (!finding_add_members(json, finding, cli_rule(finding->code)->name)) {
        (void)cli_or_exit(NULL);
    }
}

/* Opens the line of a message, and writes the findings that have come for the first time. */
static json_builder begin_json_line(const cli_gate *gate, const cli_findings *findings) {
    json_builder json = cli_json_to_stream(gate->printer.stream);
    json_begin_object(&json, NULL);
    json_add_word(&json, "file", cli_side_name(findings->sender));
    if (findings->conversation != NULL) {
        json_add_word(&json, "conversation", findings->conversation);
    }
    if (findings->subject.kind != NULL) {
        json_add_word(&json, findings->subject.kind, findings->subject.name);
    }
    if (findings->line > 0) {
        json_add_word(&json, "blames", cli_side_name(findings->blamed));
    }
    json_add_word(&json, "status", elicit_status_name(findings->status));
    json_begin_array(&json, "diagnostics");
    for (size_t i = 0; i < findings->count; i++) {
        if (findings->list[i].count == 1) {
            json_begin_object(&json, NULL);
            add_json_finding(&json, &findings->list[i]);
            json_end_object(&json);
        }
    }
    json_end_array(&json);
    if (findings->omitted > 0) {
        json_add_count(&json, "omitted", findings->omitted);
    }
    return json;
}

static elicit_text place_of(cli_buffer *place, const cli_findings *findings,
                            const verdict_finding *finding) {
    place->length = 0;
    if (findings->conversation != NULL) {
        cli_buffer_printf(place, "%s: ", findings->conversation);
    }
    if (findings->line > 0) {
        cli_buffer_printf(place, "%s:%zu:%zu: ", cli_side_name(findings->sender), findings->line,
                          finding->column);
    }
    return cli_buffer_text(place);
}

static void put_text_findings(const cli_printer *printer, const cli_findings *findings,
                              size_t errors) {
    finding_quota quota = finding_quota_for(CLI_MOST_IN_TEXT, errors);
    size_t omitted = findings->omitted;
    cli_buffer place = {0};
    cli_buffer subject = {0};
    if (findings->subject.kind != NULL) {
        json_builder name = cli_json_to_buffer(&subject);
        cli_buffer_printf(&subject, "%s ", findings->subject.kind);
        json_add_word(&name, NULL, findings->subject.name);
        cli_buffer_printf(&subject, ": ");
    }
    for (size_t i = 0; i < findings->count; i++) {
        const verdict_finding *const finding = &findings->list[i];
        if (finding->count == 1 && finding_quota_take(&quota, finding->severity)) {
            cli_put_finding(&(cli_finding_style){.stream = printer->stream,
                                                 .palette = printer->palette,
                                                 .place = place_of(&place, findings, finding),
                                                 .subject = cli_buffer_text(&subject)},
                            finding);
        } else {
            omitted += finding->count == 1;
        }
    }
    cli_put_omitted(printer->stream, omitted, "finding");
    cli_buffer_free(&place);
    cli_buffer_free(&subject);
}

/* A finding that equals an earlier one is left out here, and counted by print_repeated. */
static void print_findings(void *context, const cli_findings *findings) {
    const cli_gate *const gate = context;
    size_t firsts = 0;
    size_t errors = 0;
    for (size_t i = 0; i < findings->count; i++) {
        firsts += findings->list[i].count == 1;
        errors += findings->list[i].count == 1 && finding_is_error(&findings->list[i]);
    }
    if (!gate->printer.json) {
        put_text_findings(&gate->printer, findings, errors);
    } else if (firsts + findings->omitted > 0) {
        json_builder json = begin_json_line(gate, findings);
        json_end_object(&json);
        json_end_line(&json);
    }
    (void)cli_report_files_flush(&gate->files);
}

static void print_repeated(void *context, const cli_findings *findings) {
    const cli_gate *const gate = context;
    const verdict_finding *const finding = findings->list;
    if (gate->printer.json) {
        json_builder json = begin_json_line(gate, findings);
        json_begin_object(&json, "repeated");
        add_json_finding(&json, finding);
        json_add_count(&json, "count", finding->count);
        json_end_object(&json);
        json_end_object(&json);
        json_end_line(&json);
    } else {
        cli_buffer place = {0};
        cli_put_text(gate->printer.stream, place_of(&place, findings, finding));
        (void)fprintf(gate->printer.stream, "this %s[%s] came %zu times\n",
                      finding_severity_name(finding), cli_rule(finding->code)->name,
                      finding->count);
        cli_buffer_free(&place);
    }
    (void)cli_report_files_flush(&gate->files);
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

void cli_gate_add_outcomes(cli_buffer *line, const cli_gate *gate) {
    const size_t *const outcomes = gate->tally.outcomes;
    cli_buffer_printf(line,
                      "%zu accepted, %zu declined, %zu cancelled, %zu withdrawn, %zu left open",
                      outcomes[CLI_ACCEPTED], outcomes[CLI_DECLINED], outcomes[CLI_CANCELLED],
                      outcomes[CLI_WITHDRAWN], cli_tally_left_open(&gate->tally));
    if (outcomes[CLI_FAILED] > 0) {
        cli_buffer_printf(line, ", %zu failed", outcomes[CLI_FAILED]);
    }
    if (outcomes[CLI_IN_ERROR] > 0) {
        cli_buffer_printf(line, ", %zu sent as -32042", outcomes[CLI_IN_ERROR]);
    }
}

cli_buffer cli_gate_closing_line(const cli_gate *gate, const char *command, bool passes) {
    const cli_tally *const tally = &gate->tally;
    cli_buffer line = {0};
    if (passes) {
        cli_buffer_printf(&line, "ok: %zu elicitation%s, %zu warning%s", tally->elicitations,
                          cli_plural(tally->elicitations), tally->warnings,
                          cli_plural(tally->warnings));
    } else {
        cli_buffer_printf(&line, "%s found %zu error%s and %zu warning%s", command, tally->errors,
                          cli_plural(tally->errors), tally->warnings, cli_plural(tally->warnings));
    }
    cli_buffer_printf(&line, "%s", tally->elicitations == 0 ? ", and saw no elicitation" : "; ");
    if (tally->elicitations > 0) {
        cli_gate_add_outcomes(&line, gate);
    }
    return line;
}
