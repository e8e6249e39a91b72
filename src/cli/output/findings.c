#include "findings.h"

#include "json.h"

enum {
    MOST_IN_TEXT = 100
};

static const char *severity_name(const cli_finding *finding) {
    return finding->severity == ELICIT_SEVERITY_ERROR ? "error" : "warning";
}

static void put_json_member(FILE *out, const char *name, elicit_text value) {
    (void)fprintf(out, ",\"%s\":", name);
    cli_put_json_string(out, value);
}

/* It leaves the object open. */
static void put_json_finding(FILE *out, const cli_findings *findings, const cli_finding *finding) {
    cli_buffer message = {0};
    cli_buffer_add(&message, finding->cause);
    cli_buffer_add(&message, elicit_string(finding->hint.len > 0 ? "; " : ""));
    cli_buffer_add(&message, finding->hint);
    (void)fprintf(out, "{\"code\":\"%s\",\"severity\":\"%s\"", elicit_explain(finding->code)->name,
                  severity_name(finding));
    put_json_member(out, "pointer", finding->pointer);
    (void)fprintf(out, ",\"offset\":%zu,\"line\":%zu,\"column\":%zu", finding->offset,
                  findings->line, finding->column);
    put_json_member(out, "message", cli_buffer_text(&message));
    cli_buffer_free(&message);
}

static void start_json_line(FILE *out, const cli_findings *findings) {
    (void)fprintf(out, "{\"file\":\"%s\"", cli_side_name(findings->sender));
    if (findings->conversation != NULL) {
        put_json_member(out, "conversation", elicit_string(findings->conversation));
    }
    if (findings->subject.kind != NULL) {
        put_json_member(out, findings->subject.kind, elicit_string(findings->subject.name));
    }
    (void)fprintf(out, ",\"status\":\"%s\",\"diagnostics\":[",
                  elicit_status_name(findings->status));
}

static void put_json_findings(FILE *out, const cli_findings *findings) {
    const char *separator = "";
    start_json_line(out, findings);
    for (size_t i = 0; i < findings->count; i++) {
        if (findings->list[i].count == 1) {
            (void)fputs(separator, out);
            put_json_finding(out, findings, &findings->list[i]);
            (void)fputc('}', out);
            separator = ",";
        }
    }
    (void)fputc(']', out);
    if (findings->omitted > 0) {
        (void)fprintf(out, ",\"omitted\":%zu", findings->omitted);
    }
    (void)fputs("}\n", out);
}

static void put_place(FILE *out, const cli_findings *findings, const cli_finding *finding) {
    if (findings->conversation != NULL) {
        cli_put_text(out, elicit_string(findings->conversation));
        (void)fputs(": ", out);
    }
    if (findings->line > 0) {
        (void)fprintf(out, "%s:%zu:%zu: ", cli_side_name(findings->sender), findings->line,
                      finding->column);
    }
}

static void put_subject(FILE *out, const cli_subject *subject) {
    if (subject->kind != NULL) {
        (void)fprintf(out, "%s ", subject->kind);
        cli_put_json_string(out, elicit_string(subject->name));
        (void)fputs(": ", out);
    }
}

static void put_label(const cli_printer *printer, const char *label) {
    const cli_palette *const palette = printer->palette;
    (void)fprintf(printer->stream, "%s   =%s %s%s:%s ", palette->frame, palette->plain,
                  palette->bold, label, palette->plain);
}

static void put_text_finding(const cli_printer *printer, const cli_findings *findings,
                             const cli_finding *finding) {
    const cli_palette *const palette = printer->palette;
    FILE *const out = printer->stream;
    (void)fputs(palette->bold, out);
    put_place(out, findings, finding);
    (void)fprintf(out, "%s%s[%s]%s%s: ",
                  finding->severity == ELICIT_SEVERITY_ERROR ? palette->error : palette->warning,
                  severity_name(finding), elicit_explain(finding->code)->name, palette->plain,
                  palette->bold);
    put_subject(out, &findings->subject);
    cli_put_text(out, finding->cause);
    (void)fprintf(out, "%s\n", palette->plain);
    if (finding->hint.len > 0) {
        put_label(printer, "hint");
        cli_put_text(out, finding->hint);
        (void)fputc('\n', out);
    }
    if (finding->suggestion.len > 0) {
        cli_buffer member = {0};
        cli_buffer_add(&member, finding->suggestion);
        put_label(printer, "write");
        cli_put_spaced_member(out, member.bytes);
        (void)fputc('\n', out);
        cli_buffer_free(&member);
    }
}

/* Where not all can be shown, errors displace warnings. */
static void put_text_findings(const cli_printer *printer, const cli_findings *findings,
                              size_t errors) {
    size_t errors_left = errors < MOST_IN_TEXT ? errors : MOST_IN_TEXT;
    size_t warnings_left = MOST_IN_TEXT - errors_left;
    size_t omitted = findings->omitted;
    for (size_t i = 0; i < findings->count; i++) {
        const cli_finding *const finding = &findings->list[i];
        size_t *const left =
            finding->severity == ELICIT_SEVERITY_ERROR ? &errors_left : &warnings_left;
        if (finding->count == 1 && *left > 0) {
            put_text_finding(printer, findings, finding);
            *left -= 1;
        } else if (finding->count == 1) {
            omitted++;
        }
    }
    if (omitted > 0) {
        (void)fprintf(printer->stream, "%zu more finding%s not shown\n", omitted,
                      omitted == 1 ? " is" : "s are");
    }
}

void cli_print_findings(const cli_printer *printer, const cli_findings *findings) {
    size_t firsts = 0;
    size_t errors = 0;
    for (size_t i = 0; i < findings->count; i++) {
        const cli_finding *const finding = &findings->list[i];
        firsts += finding->count == 1;
        errors += finding->count == 1 && finding->severity == ELICIT_SEVERITY_ERROR;
    }
    if (!printer->json) {
        put_text_findings(printer, findings, errors);
    } else if (firsts + findings->omitted > 0) {
        put_json_findings(printer->stream, findings);
    }
}

void cli_print_repeated(const cli_printer *printer, const cli_findings *findings) {
    const cli_finding *const finding = findings->list;
    FILE *const out = printer->stream;
    if (printer->json) {
        start_json_line(out, findings);
        (void)fputs("],\"repeated\":", out);
        put_json_finding(out, findings, finding);
        (void)fprintf(out, ",\"count\":%zu}}\n", finding->count);
    } else {
        put_place(out, findings, finding);
        (void)fprintf(out, "this %s[%s] came %zu times\n", severity_name(finding),
                      elicit_explain(finding->code)->name, finding->count);
    }
}
