/* Turns diagnostics and the causes of causes.def into findings. */
#include "state.h"
#include "verdict/verdict.h"

#include <string.h>

enum {
    MOST_SUGGESTIONS = 10 /* Each compiles the form again */
};

typedef enum cause_severity {
    SEVERITY_ERROR,
    SEVERITY_GATED,
    SEVERITY_WARNING
} cause_severity;

typedef enum cause_blame {
    BLAME_SENDER,
    BLAME_CLIENT,
    BLAME_SERVER
} cause_blame;

static const struct cause_row {
    cli_code code;
    cause_severity severity;
    cause_blame blame;
    const char *pointer;
    const char *cause;
    const char *hint;
} cause_rows[] = {
#define CAUSE(name, code, severity, blame, pointer, cause, hint)                                   \
    [CLI_CAUSE_##name] = {code, SEVERITY_##severity, BLAME_##blame, pointer, cause, hint},
#include "causes.def"
#undef CAUSE
};

size_t cli_count_columns(elicit_text text) {
    size_t columns = 0;
    for (size_t i = 0; i < text.len; i++) {
        columns += (text.ptr[i] & 0xC0) != 0x80;
    }
    return columns;
}

void cli_report_flush(const cli_followed *message) {
    const cli_conversation_setup *const setup = &message->conversation->setup;
    cli_reporter *const reporter = message->reporter;
    cli_findings *const findings = &reporter->findings;
    findings->list = (const void *)reporter->list.bytes;
    if (findings->count + findings->omitted > 0) {
        setup->on_findings(setup->context, findings);
    }
    cli_buffer *const texts = (void *)reporter->texts.bytes;
    for (size_t i = 0; i < findings->count; i++) {
        cli_buffer_free(&texts[i]);
    }
    cli_buffer_free(&reporter->list);
    cli_buffer_free(&reporter->texts);
    *findings = (cli_findings){0};
}

/* Makes the findings that wait those of this message. */
static void turn_to(const cli_followed *message, cli_side blamed, elicit_status status) {
    cli_findings *const findings = &message->reporter->findings;
    if (findings->blamed != blamed || findings->sender != message->origin.sender ||
        findings->line != message->origin.line ||
        findings->subject.kind != message->origin.subject.kind ||
        strcmp(findings->subject.name, message->origin.subject.name) != 0) {
        cli_report_flush(message);
    }
    findings->conversation = message->conversation->setup.name;
    findings->sender = message->origin.sender;
    findings->blamed = blamed;
    findings->line = message->origin.line;
    findings->subject = message->origin.subject;
    findings->status = status > findings->status ? status : findings->status;
}

/* The finding's position is within the part of the message that `origin` names. */
static void add_finding(const cli_followed *message, verdict_finding finding) {
    cli_reporter *const reporter = message->reporter;
    cli_buffer pointer = {0};
    cli_buffer texts = {0};
    cli_buffer_add(&pointer, message->origin.pointer);
    cli_buffer_add(&pointer, finding.parts[FINDING_POINTER]);
    finding.parts[FINDING_POINTER] = cli_buffer_text(&pointer);
    finding_keep(&finding, &texts);
    cli_buffer_exit_if_short(&texts);
    cli_buffer_free(&pointer);
    finding.line = message->origin.line;
    finding.offset += message->origin.offset;
    finding.column += message->origin.columns;
    finding.count =
        cli_tally_add(message->conversation->setup.tally, &reporter->findings, &finding);
    reporter->bad_messages += finding.code == ELICIT_CODE_BAD_MESSAGE;
    CLI_PUSH(&reporter->list, finding);
    CLI_PUSH(&reporter->texts, texts);
    if (++reporter->findings.count == (size_t)2 * VERDICT_MAX_DIAGNOSTICS) {
        cli_report_flush(message); /* Only a message in parts has so many. */
    }
}

/* A server that tests a host breaks rules on purpose. */
static bool is_on_purpose(const cli_followed *message, cli_side blamed) {
    return message->conversation->setup.tests_host && blamed == CLI_SERVER;
}

static void report_row(const cli_followed *message, const struct cause_row *row,
                       elicit_text detail) {
    const cli_conversation_setup *const setup = &message->conversation->setup;
    const bool is_no_answer =
        row->code == ELICIT_CODE_UNANSWERED || row->code == ELICIT_CODE_CLIENT_ERROR;
    const cli_side sides[] = {[BLAME_SENDER] = message->origin.sender,
                              [BLAME_CLIENT] = CLI_CLIENT,
                              [BLAME_SERVER] = CLI_SERVER};
    const cli_side blamed = sides[row->blame];
    if (is_on_purpose(message, blamed) && row->code != ELICIT_CODE_NOT_CHECKED) {
        return;
    }
    const bool is_error = row->severity == SEVERITY_ERROR || (is_no_answer && setup->tests_host) ||
                          (row->severity == SEVERITY_GATED && setup->tally->is_gate);
    const elicit_severity severity = is_error ? ELICIT_SEVERITY_ERROR : ELICIT_SEVERITY_WARNING;
    if (cli_tally_allows(setup->tally, row->code, severity)) {
        return;
    }
    const elicit_status status = is_error ? ELICIT_INVALID : ELICIT_OK;
    turn_to(message, blamed, row->code == ELICIT_CODE_NOT_CHECKED ? ELICIT_UNCHECKED : status);
    cli_buffer text = {0};
    cli_buffer_printf(&text, "%s%s", row->cause, detail.len > 0 ? ": " : "");
    cli_buffer_add(&text, detail);
    add_finding(message,
                (verdict_finding){.code = row->code,
                                  .severity = severity,
                                  .column = 1,
                                  .parts = {[FINDING_POINTER] = elicit_string(row->pointer),
                                            [FINDING_CAUSE] = cli_buffer_text(&text),
                                            [FINDING_HINT] = elicit_string(row->hint)}});
    cli_buffer_free(&text);
}

void cli_report_detail(const cli_followed *message, cli_cause cause, elicit_text detail) {
    report_row(message, &cause_rows[cause], detail);
}

void cli_report(const cli_followed *message, cli_cause cause) {
    cli_report_detail(message, cause, (elicit_text){0});
}

void cli_report_fault(const cli_followed *message, cli_cause cause, const elicit_diagnostic *fault,
                      elicit_text text) {
    struct cause_row row = cause_rows[cause];
    cli_buffer detail = {0};
    elicit_status status = ELICIT_OK;
    row.code = fault->code;
    CLI_WRITE(status, &detail, elicit_describe, fault, ELICIT_PART_CAUSE, text, text);
    report_row(message, &row, cli_buffer_text(&detail));
    cli_buffer_free(&detail);
}

/* The suggestions of a message share one budget for patterns. */
static elicit_text suggest(cli_buffer *member, const cli_followed *message,
                           const elicit_diagnostic *diagnostic, elicit_text document) {
    const bool shared_budget = cli_forms_of(message)->shares_budget;
    cli_forms_of(message)->shares_budget = true;
    const elicit_text suggestion =
        message->reporter->findings.count < MOST_SUGGESTIONS
            ? cli_suggest(member, diagnostic, document, &message->conversation->options)
            : (elicit_text){0};
    cli_forms_of(message)->shares_budget = shared_budget;
    return suggestion;
}

void cli_report_diagnostics(const cli_followed *message, elicit_status status, elicit_text schema) {
    const elicit_report *const report = &message->reporter->report;
    if (report->total == 0 || is_on_purpose(message, message->origin.sender)) {
        return;
    }
    const elicit_text text = message->rpc->text;
    const verdict_source source = {.report = report, .document = text, .schema = schema};
    cli_buffer member = {0};
    verdict_reader reader = verdict_read(&source, VERDICT_MAX_DIAGNOSTICS);
    while (verdict_next(&reader)) {
        verdict_finding *const finding = &reader.finding;
        turn_to(message, message->origin.sender, status);
        finding->offset = finding->offset < text.len ? finding->offset : text.len;
        finding->column = 1 + cli_count_columns((elicit_text){text.ptr, finding->offset});
        finding->parts[FINDING_SUGGESTION] = suggest(&member, message, reader.diagnostic, text);
        add_finding(message, *finding);
    }
    cli_buffer_free(&member);
    if (reader.is_out_of_memory) {
        (void)cli_or_exit(NULL);
    }
    if (report->total > reader.count) {
        const size_t errors = report->errors - reader.errors;
        turn_to(message, message->origin.sender, status);
        message->reporter->findings.omitted += report->total - reader.count;
        message->conversation->setup.tally->errors += errors;
        message->conversation->setup.tally->warnings += report->total - reader.count - errors;
    }
}
