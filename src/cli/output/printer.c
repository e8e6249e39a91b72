#include "printer.h"

#include <string.h>

/* The state of printing one verdict. */
typedef struct print_state {
    const cli_printer *printer;
    const cli_verdict *verdict;
    const cli_document *schema;
    const cli_palette *palette;
    FILE *out;
    size_t warnings;     /* Whether shown or not */
    uint64_t match_work; /* The pattern engine's count over all the suggestions */
} print_state;

static bool has_at(elicit_text text, size_t offset, const char *word) {
    return offset <= text.len && strlen(word) <= text.len - offset &&
           memcmp(text.ptr + offset, word, strlen(word)) == 0;
}

static bool starts_second_line_of_json(elicit_text text, size_t offset) {
    size_t before = offset;
    while (has_at(text, before - 1, "\n") || has_at(text, before - 1, "\r")) {
        before--;
    }
    return before < offset && has_at(text, before - 1, "}") && has_at(text, offset, "{");
}

const char *cli_layout_note(const cli_document *document, const elicit_diagnostic *diagnostic) {
    const elicit_text text = document->text;
    const size_t offset = diagnostic->offset;
    if (diagnostic->code != ELICIT_CODE_JSON_SYNTAX) {
        return offset == 0 && has_at(text, 0, "\"{")
                   ? "this looks like JSON inside a string, so it was encoded twice"
                   : NULL;
    }
    if (document->line > 0) {
        return text.len == 1 && (text.ptr[0] == '{' || text.ptr[0] == '[')
                   ? "with --lines, or in a .jsonl file, each document must be on one line"
                   : NULL;
    }
    return starts_second_line_of_json(text, offset) ? "for one document on each line, pass --lines"
                                                    : NULL;
}

static bool lists_changes(const print_state *state) {
    return state->printer->lists_changes && state->verdict->status == ELICIT_OK;
}

static void put_file(FILE *out, const char *file) {
    cli_put_text(out, elicit_string(cli_file_name(file)));
}

/* An elicit_match_fn that gives the suggestions of a verdict one budget between them. */
static elicit_match match_for_suggestion(void *context, elicit_text pattern, elicit_text subject,
                                         uint64_t *work) {
    print_state *state = context;
    const elicit_options *options = state->verdict->options;
    const elicit_match match =
        options->match(options->match_context, pattern, subject, &state->match_work);
    *work = state->match_work;
    return match;
}

/* Returns the corrected member of a near miss, if that is short enough to read. */
static elicit_text suggest(cli_buffer *member, print_state *state,
                           const elicit_diagnostic *diagnostic) {
    const cli_verdict *verdict = state->verdict;
    if (verdict->options == NULL) {
        return (elicit_text){0};
    }
    elicit_options options = *verdict->options;
    options.match = options.match != NULL ? match_for_suggestion : NULL;
    options.match_context = state;
    return cli_suggest(member, diagnostic, verdict->document.text, &options);
}

static size_t lines_before(const cli_document *document) {
    return document->line > 0 ? document->line - 1 : 0;
}

/* A limit that spans several lines is not quoted, since its first line is only a bracket. */
static void put_limit(const print_state *state, cli_finding_style style,
                      const verdict_finding *limit, size_t length) {
    style.document = state->schema->text;
    style.length = length;
    cli_put_finding_label(&style, "note");
    (void)fputs("the rule is at ", state->out);
    put_file(state->out, state->schema->file);
    (void)fprintf(state->out, ":%zu:%zu\n", limit->line, limit->column);
    if (memchr(style.document.ptr + limit->offset, '\n', length) == NULL) {
        cli_put_snippet(&style, limit->offset, limit->line, '-', state->palette->frame);
    }
}

static void put_finding(print_state *state, verdict_finding *finding,
                        const elicit_diagnostic *diagnostic) {
    const cli_document *document = &state->verdict->document;
    const bool shows_limit = state->schema != document && diagnostic->limit_length > 0;
    verdict_finding limit = {.offset = diagnostic->limit_offset};
    if (shows_limit) {
        (void)elicit_locate(&limit.line, &limit.column, state->schema->text, limit.offset);
        limit.line += lines_before(state->schema);
    }
    cli_buffer member = {0};
    finding->parts[FINDING_SUGGESTION] = suggest(&member, state, diagnostic);
    finding->parts[FINDING_NOTE] = elicit_string(cli_layout_note(document, diagnostic));
    cli_buffer place = {0};
    cli_buffer_printf(&place, "%s:%zu:%zu: ", cli_file_name(document->file), finding->line,
                      finding->column);
    const cli_finding_style style = {
        .stream = state->out,
        .palette = state->palette,
        .place = cli_buffer_text(&place),
        .document = {document->text.len > 0 ? document->text.ptr : "", document->text.len},
        .length = diagnostic->length,
        .gutter = snprintf(NULL, 0, "%zu", finding->line > limit.line ? finding->line : limit.line),
        .is_change = lists_changes(state)};
    cli_put_finding(&style, finding);
    if (shows_limit) {
        put_limit(state, style, &limit, diagnostic->limit_length);
    }
    (void)fputc('\n', state->out);
    cli_buffer_free(&place);
    cli_buffer_free(&member);
}

static verdict_source source_of(const print_state *state) {
    const cli_document *document = &state->verdict->document;
    return (verdict_source){.status = state->verdict->status,
                            .report = state->verdict->report,
                            .document = document->text,
                            .schema = state->schema->text,
                            .lines_before = lines_before(document)};
}

static bool passes(const print_state *state) {
    return state->verdict->status == ELICIT_OK &&
           !(state->printer->deny_warnings && state->warnings > 0);
}

static void put_json_verdict(print_state *state) {
    json_builder json = cli_json_to_stream(state->out);
    json_begin_object(&json, NULL);
    json_add_word(&json, "file", state->verdict->document.file);
    const verdict_source source = source_of(state);
    if (!verdict_put_members(&json, &source)) {
        (void)cli_or_exit(NULL);
    }
    if (state->printer->stats) {
        json_add_count(&json, "arena_bytes", state->verdict->arena_bytes);
    }
    json_end_object(&json);
    json_end_line(&json);
}

static void put_status(print_state *state) {
    const cli_verdict *verdict = state->verdict;
    const size_t errors = verdict->report->errors;
    put_file(state->out, verdict->document.file);
    if (verdict->document.line > 0) {
        (void)fprintf(state->out, ":%zu", verdict->document.line);
    }
    (void)fprintf(state->out, ": %s%s%s",
                  passes(state) ? state->palette->good : state->palette->error,
                  elicit_status_name(verdict->status), state->palette->plain);
    if (verdict->remark != NULL) {
        (void)fprintf(state->out, ", %s", verdict->remark);
    }
    if (errors > 0) {
        (void)fprintf(state->out, ", %zu error%s", errors, cli_plural(errors));
    }
    if (state->warnings > 0) {
        (void)fprintf(state->out, ", %zu %s%s%s", state->warnings,
                      lists_changes(state) ? "change" : "warning", cli_plural(state->warnings),
                      state->printer->deny_warnings ? " denied" : "");
    }
    if (state->printer->stats) {
        (void)fprintf(state->out, ", %zu arena bytes", verdict->arena_bytes);
    }
    (void)fputc('\n', state->out);
}

static void put_text_verdict(print_state *state) {
    const cli_verdict *verdict = state->verdict;
    const verdict_source source = source_of(state);
    verdict_reader reader = verdict_read(&source, CLI_MOST_IN_TEXT);
    while (verdict_next(&reader)) {
        put_finding(state, &reader.finding, reader.diagnostic);
    }
    if (reader.is_out_of_memory) {
        (void)cli_or_exit(NULL);
    }
    cli_put_omitted(state->out, verdict->report->total - reader.count, "diagnostic");
    /* In a file of lines, a document that is ok and has no diagnostic is only counted. */
    const bool has_status_line = verdict->document.line == 0 || verdict->status != ELICIT_OK ||
                                 reader.count > 0 || state->printer->stats;
    if (has_status_line) {
        put_status(state);
    }
}

bool cli_print(const cli_printer *printer, const cli_verdict *verdict) {
    const elicit_report *report = verdict->report;
    print_state state = {
        .printer = printer,
        .verdict = verdict,
        .schema = verdict->schema.file != NULL ? &verdict->schema : &verdict->document,
        .palette = printer->palette != NULL ? printer->palette : cli_palette_for(printer->stream),
        .out = printer->stream,
        .warnings = report->total - report->errors};
    (printer->json ? put_json_verdict : put_text_verdict)(&state);
    return passes(&state);
}

void cli_print_tally(const cli_printer *printer, const char *file, size_t count, size_t failed) {
    if (!printer->json) {
        put_file(printer->stream, file);
        (void)fprintf(printer->stream, ": %zu of %zu document%s passed\n", count - failed, count,
                      cli_plural(count));
    }
}
