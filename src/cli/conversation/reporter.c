#include "reporter.h"

#include "base/codes.h"

#include <stdlib.h>
#include <string.h>

/* Rendering a diagnostic costs a pass over its message, so the larger that is, the fewer are
 * listed. The others are only counted. */
enum {
    MOST_LISTED = 1000,
    LEAST_LISTED = 5,
    RENDER_BYTES = 64 * 1024 * 1024,
    MOST_SUGGESTIONS = 10, /* Each compiles the form again */
    LONGEST_SUGGESTION = 2000
};

typedef enum cause_severity {
    SEVERITY_ERROR,
    SEVERITY_GATED,
    SEVERITY_WARNING
} cause_severity;

static const struct cause_row {
    elicit_code code;
    cause_severity severity;
    const char *pointer;
    const char *cause;
    const char *hint;
} cause_rows[] = {
#define CAUSE(name, code, severity, pointer, cause, hint)                                          \
    [CLI_CAUSE_##name] = {ELICIT_CODE_##code, SEVERITY_##severity, pointer, cause, hint},
#include "causes.def"
#undef CAUSE
};

/* The warnings that the tally drops stay out of the report, so that they displace no other. */
static void open_report(cli_reporter *reporter) {
    elicit_report *const report = &reporter->report;
    *report = elicit_report_init(cli_allocate(MOST_LISTED, sizeof(elicit_diagnostic)), MOST_LISTED);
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
    char *const *const texts = (const void *)reporter->texts.bytes;
    for (size_t i = 0; i < findings->count; i++) {
        free(texts[i]);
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

/* The finding's position is within its message. Its text is copied to one block. */
static void add_finding(cli_reporter *reporter, const cli_origin *origin, cli_finding finding) {
    cli_buffer text = {0};
    cli_buffer_add(&text, origin->pointer);
    cli_buffer_add(&text, finding.pointer);
    char *room =
        cli_buffer_room(&text, finding.cause.len + finding.hint.len + finding.suggestion.len);
    finding.pointer = cli_buffer_text(&text);
    finding.cause = cli_copy_text(&room, finding.cause);
    finding.hint = cli_copy_text(&room, finding.hint);
    finding.suggestion = cli_copy_text(&room, finding.suggestion);
    finding.offset += origin->offset;
    finding.column += origin->columns;
    finding.count = cli_tally_add(reporter->setup.tally, &reporter->findings, &finding);
    cli_buffer_add(&reporter->list, (elicit_text){(const char *)&finding, sizeof finding});
    cli_buffer_add(&reporter->texts, (elicit_text){(const char *)&text.bytes, sizeof text.bytes});
    if (++reporter->findings.count == (size_t)2 * MOST_LISTED) {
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
                (cli_finding){.code = row->code,
                              .severity = severity,
                              .column = 1,
                              .pointer = elicit_string(row->pointer),
                              .cause = cli_buffer_text(&text),
                              .hint = elicit_string(row->hint)});
    cli_buffer_free(&text);
}

void cli_report_detail(cli_reporter *reporter, const cli_origin *origin, cli_cause cause,
                       elicit_text detail) {
    report_row(reporter, origin, &cause_rows[cause], detail);
}

void cli_report_cause(cli_reporter *reporter, const cli_origin *origin, cli_cause cause) {
    cli_report_detail(reporter, origin, cause, (elicit_text){0});
}

static elicit_text describe(cli_buffer *buffer, const elicit_diagnostic *diagnostic,
                            elicit_part part, elicit_text document, elicit_text schema) {
    elicit_status status = ELICIT_OK;
    size_t needed = 0;
    (void)cli_buffer_room(buffer, 0);
    do {
        status = elicit_describe(diagnostic, part, document, schema, buffer->bytes,
                                 buffer->capacity, &needed);
    } while (cli_buffer_retry(buffer, status, needed));
    return cli_buffer_text(buffer);
}

void cli_report_fault(cli_reporter *reporter, const cli_origin *origin, cli_cause cause,
                      const elicit_diagnostic *fault, elicit_text text) {
    struct cause_row row = cause_rows[cause];
    cli_buffer detail = {0};
    row.code = fault->code;
    report_row(reporter, origin, &row, describe(&detail, fault, ELICIT_PART_CAUSE, text, text));
    cli_buffer_free(&detail);
}

static elicit_text suggest(char member[LONGEST_SUGGESTION], cli_reporter *reporter,
                           const elicit_diagnostic *diagnostic, elicit_text document) {
    if (!cli_can_be_near_miss(diagnostic->code) || reporter->findings.count >= MOST_SUGGESTIONS) {
        return (elicit_text){0};
    }
    const bool shared_budget = reporter->shares_budget;
    reporter->shares_budget = true;
    cli_memory memory = cli_memory_init(elicit_arena_size(document.len, 0));
    const elicit_status status = elicit_suggest(diagnostic, document, &reporter->options,
                                                &memory.arena, member, LONGEST_SUGGESTION, NULL);
    cli_memory_free(&memory);
    reporter->shares_budget = shared_budget;
    return elicit_string(status == ELICIT_OK ? member : NULL);
}

static void add_diagnostic(cli_reporter *reporter, const cli_rpc *rpc,
                           const elicit_diagnostic *diagnostic, elicit_text schema) {
    cli_buffer pointer = {0};
    cli_buffer cause = {0};
    cli_buffer hint = {0};
    char member[LONGEST_SUGGESTION];
    const elicit_text text = rpc->text;
    const size_t offset = diagnostic->offset < text.len ? diagnostic->offset : text.len;
    add_finding(
        reporter, &rpc->origin,
        (cli_finding){.code = diagnostic->code,
                      .severity = diagnostic->severity,
                      .offset = offset,
                      .column = 1 + cli_count_columns((elicit_text){text.ptr, offset}),
                      .pointer = describe(&pointer, diagnostic, ELICIT_PART_POINTER, text, schema),
                      .cause = describe(&cause, diagnostic, ELICIT_PART_CAUSE, text, schema),
                      .hint = describe(&hint, diagnostic, ELICIT_PART_HINT, text, schema),
                      .suggestion = suggest(member, reporter, diagnostic, text)});
    cli_buffer_free(&pointer);
    cli_buffer_free(&cause);
    cli_buffer_free(&hint);
}

static size_t most_listed(size_t bytes) {
    const size_t affordable = RENDER_BYTES / (1 + bytes);
    if (affordable < LEAST_LISTED) {
        return LEAST_LISTED;
    }
    return affordable < MOST_LISTED ? affordable : MOST_LISTED;
}

/* In document order; where not all can be listed, errors displace warnings. */
void cli_report_diagnostics(cli_reporter *reporter, const cli_rpc *rpc, elicit_status status,
                            elicit_text schema) {
    if (is_on_purpose(reporter, &rpc->origin)) {
        return;
    }
    const elicit_report *const report = &reporter->report;
    const size_t most = most_listed(rpc->text.len + schema.len);
    size_t errors = report->errors; /* Those that are not listed */
    size_t warnings = report->total - report->errors;
    size_t errors_to_list = errors < most ? errors : most;
    size_t warnings_to_list = most - errors_to_list;
    for (size_t i = 0; i < report->count; i++) {
        const elicit_diagnostic *const diagnostic = &report->diagnostics[i];
        const bool is_error = diagnostic->severity == ELICIT_SEVERITY_ERROR;
        size_t *const to_list = is_error ? &errors_to_list : &warnings_to_list;
        if (*to_list > 0) {
            turn_to(reporter, &rpc->origin, status);
            add_diagnostic(reporter, rpc, diagnostic, schema);
            *to_list -= 1;
            *(is_error ? &errors : &warnings) -= 1;
        }
    }
    if (errors + warnings > 0) {
        turn_to(reporter, &rpc->origin, status);
        reporter->findings.omitted += errors + warnings;
        reporter->setup.tally->errors += errors;
        reporter->setup.tally->warnings += warnings;
    }
}
