#include "reporter.h"

#include "verdict/verdict.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_SUGGESTIONS = 10 /* Each compiles the form again */
};

typedef enum cause_severity {
    SEVERITY_ERROR,
    SEVERITY_GATED,
    SEVERITY_WARNING
} cause_severity;

static const struct cause_row {
    cli_code code;
    cause_severity severity;
    const char *pointer;
    const char *cause;
    const char *hint;
} cause_rows[] = {
#define CAUSE(name, code, severity, pointer, cause, hint)                                          \
    [CLI_CAUSE_##name] = {code, SEVERITY_##severity, pointer, cause, hint},
#include "causes.def"
#undef CAUSE
};

/* The warnings that the tally drops stay out of the report, so that they displace no other. */
static void open_report(cli_reporter *reporter) {
    elicit_report *const report = &reporter->report;
    *report = elicit_report_init(cli_allocate(VERDICT_MAX_DIAGNOSTICS, sizeof(elicit_diagnostic)),
                                 VERDICT_MAX_DIAGNOSTICS);
    for (elicit_code code = 1; elicit_explain(code) != NULL; code++) {
        if (cli_tally_allows(reporter->setup.tally, code, ELICIT_SEVERITY_WARNING)) {
            cli_buffer_add(&reporter->ignored, (elicit_text){(const char *)&code, sizeof code});
            report->ignored_count++;
        }
    }
    report->ignored = (const void *)reporter->ignored.bytes;
}

static elicit_match match_in_budget(void *context, elicit_text pattern, elicit_text subject,
                                    uint64_t *work) {
    cli_reporter *const reporter = context;
    const elicit_options *const given = &reporter->setup.options;
    uint64_t *const count = reporter->shares_budget ? &reporter->match_work : work;
    const elicit_match match = given->match(given->match_context, pattern, subject, count);
    *work = *count;
    return match;
}

void cli_reporter_init(cli_reporter *reporter, const cli_conversation_setup *setup) {
    *reporter = (cli_reporter){.setup = *setup, .options = setup->options};
    if (setup->name != NULL) {
        cli_buffer_add(&reporter->name, elicit_string(setup->name));
        reporter->setup.name = reporter->name.bytes;
    }
    if (setup->options.match != NULL) {
        reporter->options.match = match_in_budget;
        reporter->options.match_context = reporter;
    }
    open_report(reporter);
}

void cli_reporter_free(cli_reporter *reporter) {
    cli_buffer_free(&reporter->name);
    free(reporter->report.diagnostics);
    cli_buffer_free(&reporter->ignored);
    cli_buffer_free(&reporter->list);
    cli_buffer_free(&reporter->texts);
}

void cli_reporter_flush(cli_reporter *reporter) {
    cli_findings *const findings = &reporter->findings;
    findings->list = (const void *)reporter->list.bytes;
    if (findings->count + findings->omitted > 0) {
        reporter->setup.on_findings(reporter->setup.context, findings);
    }
    cli_buffer *const texts = (void *)reporter->texts.bytes;
    for (size_t i = 0; i < findings->count; i++) {
        cli_buffer_free(&texts[i]);
    }
    reporter->list.length = reporter->texts.length = 0;
    *findings = (cli_findings){0};
}

/* Makes the findings that wait those of this message. */
static void turn_to(cli_reporter *reporter, const cli_origin *origin, elicit_status status) {
    cli_findings *const findings = &reporter->findings;
    if (findings->sender != origin->sender || findings->line != origin->line ||
        findings->subject.kind != origin->subject.kind ||
        strcmp(findings->subject.name, origin->subject.name) != 0) {
        cli_reporter_flush(reporter);
    }
    findings->conversation = reporter->setup.name;
    findings->sender = origin->sender;
    findings->line = origin->line;
    findings->subject = origin->subject;
    findings->status = status > findings->status ? status : findings->status;
}

/* The finding's position is within the part of the message that `origin` names. */
static void add_finding(cli_reporter *reporter, const cli_origin *origin, verdict_finding finding) {
    cli_buffer pointer = {0};
    cli_buffer texts = {0};
    cli_buffer_add(&pointer, origin->pointer);
    cli_buffer_add(&pointer, finding.parts[FINDING_POINTER]);
    finding.parts[FINDING_POINTER] = cli_buffer_text(&pointer);
    finding_keep(&finding, &texts);
    cli_buffer_exit_if_short(&texts);
    cli_buffer_free(&pointer);
    finding.line = origin->line;
    finding.offset += origin->offset;
    finding.column += origin->columns;
    finding.count = cli_tally_add(reporter->setup.tally, &reporter->findings, &finding);
    cli_buffer_add(&reporter->list, (elicit_text){(const char *)&finding, sizeof finding});
    cli_buffer_add(&reporter->texts, (elicit_text){(const char *)&texts, sizeof texts});
    if (++reporter->findings.count == (size_t)2 * VERDICT_MAX_DIAGNOSTICS) {
        cli_reporter_flush(reporter); /* Only a message in parts has so many. */
    }
}

/* A server that tests a host breaks rules on purpose. */
static bool is_on_purpose(const cli_reporter *reporter, const cli_origin *origin) {
    return reporter->setup.tests_host && origin->sender == CLI_SERVER;
}

static void report_row(cli_reporter *reporter, const cli_origin *origin,
                       const struct cause_row *row, elicit_text detail) {
    const bool is_no_answer =
        row->code == ELICIT_CODE_UNANSWERED || row->code == ELICIT_CODE_CLIENT_ERROR;
    if (is_on_purpose(reporter, origin) && !is_no_answer && row->code != ELICIT_CODE_NOT_CHECKED) {
        return;
    }
    const bool is_error = row->severity == SEVERITY_ERROR ||
                          (is_no_answer && reporter->setup.tests_host) ||
                          (row->severity == SEVERITY_GATED && reporter->setup.tally->is_gate);
    const elicit_severity severity = is_error ? ELICIT_SEVERITY_ERROR : ELICIT_SEVERITY_WARNING;
    if (cli_tally_allows(reporter->setup.tally, row->code, severity)) {
        return;
    }
    const elicit_status status = is_error ? ELICIT_INVALID : ELICIT_OK;
    turn_to(reporter, origin, row->code == ELICIT_CODE_NOT_CHECKED ? ELICIT_UNCHECKED : status);
    cli_buffer text = {0};
    cli_buffer_printf(&text, "%s%s", row->cause, detail.len > 0 ? ": " : "");
    cli_buffer_add(&text, detail);
    add_finding(reporter, origin,
                (verdict_finding){.code = row->code,
                                  .severity = severity,
                                  .column = 1,
                                  .parts = {[FINDING_POINTER] = elicit_string(row->pointer),
                                            [FINDING_CAUSE] = cli_buffer_text(&text),
                                            [FINDING_HINT] = elicit_string(row->hint)}});
    cli_buffer_free(&text);
}

void cli_report_detail(cli_reporter *reporter, const cli_origin *origin, cli_cause cause,
                       elicit_text detail) {
    report_row(reporter, origin, &cause_rows[cause], detail);
}

void cli_report_cause(cli_reporter *reporter, const cli_origin *origin, cli_cause cause) {
    cli_report_detail(reporter, origin, cause, (elicit_text){0});
}

void cli_report_fault(cli_reporter *reporter, const cli_origin *origin, cli_cause cause,
                      const elicit_diagnostic *fault, elicit_text text) {
    struct cause_row row = cause_rows[cause];
    cli_buffer detail = {0};
    elicit_status status = ELICIT_OK;
    row.code = fault->code;
    CLI_WRITE(status, &detail, elicit_describe, fault, ELICIT_PART_CAUSE, text, text);
    report_row(reporter, origin, &row, cli_buffer_text(&detail));
    cli_buffer_free(&detail);
}

/* The suggestions of a message share one budget for patterns. */
static elicit_text suggest(cli_buffer *member, cli_reporter *reporter,
                           const elicit_diagnostic *diagnostic, elicit_text document) {
    const bool shared_budget = reporter->shares_budget;
    reporter->shares_budget = true;
    const elicit_text suggestion =
        reporter->findings.count < MOST_SUGGESTIONS
            ? cli_suggest(member, diagnostic, document, &reporter->options)
            : (elicit_text){0};
    reporter->shares_budget = shared_budget;
    return suggestion;
}

void cli_report_diagnostics(cli_reporter *reporter, const cli_followed *message,
                            elicit_status status, elicit_text schema) {
    const elicit_report *const report = &reporter->report;
    if (report->total == 0 || is_on_purpose(reporter, &message->origin)) {
        return;
    }
    const elicit_text text = message->rpc->text;
    const verdict_source source = {.report = report, .document = text, .schema = schema};
    cli_buffer member = {0};
    verdict_reader reader = verdict_read(&source, VERDICT_MAX_DIAGNOSTICS);
    while (verdict_next(&reader)) {
        verdict_finding *const finding = &reader.finding;
        turn_to(reporter, &message->origin, status);
        finding->offset = finding->offset < text.len ? finding->offset : text.len;
        finding->column = 1 + cli_count_columns((elicit_text){text.ptr, finding->offset});
        finding->parts[FINDING_SUGGESTION] = suggest(&member, reporter, reader.diagnostic, text);
        add_finding(reporter, &message->origin, *finding);
    }
    cli_buffer_free(&member);
    if (reader.is_out_of_memory) {
        (void)cli_or_exit(NULL);
    }
    if (report->total > reader.count) {
        const size_t errors = report->errors - reader.errors;
        turn_to(reporter, &message->origin, status);
        reporter->findings.omitted += report->total - reader.count;
        reporter->setup.tally->errors += errors;
        reporter->setup.tally->warnings += report->total - reader.count - errors;
    }
}
