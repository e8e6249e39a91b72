#include "printer.h"

#include "json.h"
#include "notes.h"
#include "snippet.h"

#include <string.h>

enum {
    MOST_IN_TEXT = 100,
    LONGEST_SUGGESTION = 2000
};

typedef struct position {
    size_t line;
    size_t column;
} position;

/* The state of printing one verdict. */
typedef struct print_state {
    const cli_printer *printer;
    const cli_verdict *verdict;
    const cli_document *schema;
    const cli_palette *palette;
    FILE *out;
    size_t warnings; /* Whether shown or not */
    size_t shown;
    cli_buffer text;
    cli_buffer arena;
    uint64_t match_work; /* The pattern engine's count over all the suggestions */
} print_state;

static bool is_error(const elicit_diagnostic *diagnostic) {
    return diagnostic->severity == ELICIT_SEVERITY_ERROR;
}

static bool lists_changes(const print_state *state) {
    return state->printer->lists_changes && state->verdict->status == ELICIT_OK;
}

static const char *warning_name(const print_state *state) {
    return lists_changes(state) ? "change" : "warning";
}

static const char *severity_name(const print_state *state, const elicit_diagnostic *diagnostic) {
    return is_error(diagnostic) ? "error" : warning_name(state);
}

static position position_of(const cli_document *document, size_t offset) {
    position result = {1, 1};
    (void)elicit_locate(&result.line, &result.column, document->text, offset);
    result.line += document->line > 0 ? document->line - 1 : 0;
    return result;
}

/* The text lasts until the next call. */
static elicit_text describe(print_state *state, const elicit_diagnostic *diagnostic,
                            elicit_part part) {
    elicit_status status = ELICIT_OK;
    size_t needed = 0;
    (void)cli_buffer_room(&state->text, 1024);
    do {
        status =
            elicit_describe(diagnostic, part, state->verdict->document.text, state->schema->text,
                            state->text.bytes, state->text.capacity, &needed);
    } while (cli_buffer_retry(&state->text, status, needed));
    return cli_buffer_text(&state->text);
}

static void put_file(FILE *out, const char *file) {
    cli_put_text(out, elicit_string(cli_file_name(file)));
}

static void put_position(const print_state *state, const cli_document *document, position at) {
    put_file(state->out, document->file);
    (void)fprintf(state->out, ":%zu:%zu", at.line, at.column);
}

static void put_label(const print_state *state, int gutter, const char *label) {
    (void)fprintf(state->out, "%s %*s =%s %s%s:%s ", state->palette->frame, gutter, "",
                  state->palette->plain, state->palette->bold, label, state->palette->plain);
}

static void put_note(const print_state *state, int gutter, const char *label, elicit_text text) {
    if (text.len > 0) {
        put_label(state, gutter, label);
        cli_put_text(state->out, text);
        (void)fputc('\n', state->out);
    }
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

/* Only for a near miss whose correction is short enough to read. */
static void put_suggestion(print_state *state, int gutter, const elicit_diagnostic *diagnostic) {
    const cli_verdict *verdict = state->verdict;
    if (verdict->options == NULL || !cli_can_be_near_miss(diagnostic->code)) {
        return;
    }
    elicit_options options = *verdict->options;
    options.match = options.match != NULL ? match_for_suggestion : NULL;
    options.match_context = state;
    const size_t size = elicit_arena_size(verdict->document.text.len, 0);
    char member[LONGEST_SUGGESTION];
    elicit_status status = ELICIT_OK;
    size_t needed = 0;
    do {
        elicit_arena arena = cli_growing_arena(&state->arena, size);
        status = elicit_suggest(diagnostic, verdict->document.text, &options, &arena, member,
                                sizeof member, &needed);
    } while (needed == 0 && cli_arena_retry(&state->arena, size, status));
    if (status == ELICIT_OK) {
        put_label(state, gutter, lists_changes(state) ? "now" : "write");
        cli_put_spaced_member(state->out, member);
        (void)fputc('\n', state->out);
    }
}

static int digits_of(size_t number) {
    return snprintf(NULL, 0, "%zu", number);
}

/* A limit that spans several lines is not quoted, since its first line is only a bracket. */
static void put_limit(const print_state *state, const elicit_diagnostic *diagnostic, position at,
                      int gutter) {
    const elicit_text text = state->schema->text;
    put_label(state, gutter, "note");
    (void)fputs("the rule is at ", state->out);
    put_position(state, state->schema, at);
    (void)fputc('\n', state->out);
    if (memchr(text.ptr + diagnostic->limit_offset, '\n', diagnostic->limit_length) == NULL) {
        cli_put_snippet(state->out, state->palette,
                        &(cli_snippet){text, diagnostic->limit_offset, diagnostic->limit_length,
                                       at.line, gutter, '-', state->palette->frame});
    }
}

static void put_text_diagnostic(print_state *state, const elicit_diagnostic *diagnostic) {
    const cli_palette *palette = state->palette;
    const cli_document *document = &state->verdict->document;
    const char *colour = is_error(diagnostic) ? palette->error : palette->warning;
    const bool shows_limit = state->schema != document && diagnostic->limit_length > 0;
    const position at = position_of(document, diagnostic->offset);
    const position limit = shows_limit ? position_of(state->schema, diagnostic->limit_offset) : at;
    const int gutter = digits_of(at.line > limit.line ? at.line : limit.line);

    (void)fputs(palette->bold, state->out);
    put_position(state, document, at);
    (void)fprintf(state->out, ": %s%s[%s]%s%s: ", colour, severity_name(state, diagnostic),
                  elicit_explain(diagnostic->code)->name, palette->plain, palette->bold);
    cli_put_text(state->out, describe(state, diagnostic, ELICIT_PART_CAUSE));
    (void)fprintf(state->out, "%s\n", palette->plain);
    cli_put_snippet(state->out, palette,
                    &(cli_snippet){document->text, diagnostic->offset, diagnostic->length, at.line,
                                   gutter, '^', colour});
    if (!lists_changes(state)) {
        put_note(state, gutter, "hint", describe(state, diagnostic, ELICIT_PART_HINT));
    }
    put_suggestion(state, gutter, diagnostic);
    put_note(state, gutter, "note", elicit_string(cli_layout_note(document, diagnostic)));
    if (shows_limit) {
        put_limit(state, diagnostic, limit, gutter);
    }
    (void)fputc('\n', state->out);
}

static verdict_source source_of(const print_state *state) {
    const cli_document *document = &state->verdict->document;
    return (verdict_source){.status = state->verdict->status,
                            .report = state->verdict->report,
                            .document = document->text,
                            .schema = state->schema->text,
                            .lines_before = document->line > 0 ? document->line - 1 : 0};
}

static void put_text_diagnostics(print_state *state) {
    const verdict_source source = source_of(state);
    verdict_selection selection = verdict_select(&source, MOST_IN_TEXT);
    for (const elicit_diagnostic *next; (next = verdict_next(&selection)) != NULL;) {
        put_text_diagnostic(state, next);
    }
    state->shown = selection.count;
}

static size_t omitted(const print_state *state) {
    return state->verdict->report->errors + state->warnings - state->shown;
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
        (void)fprintf(state->out, ", %zu %s%s%s", state->warnings, warning_name(state),
                      cli_plural(state->warnings), state->printer->deny_warnings ? " denied" : "");
    }
    if (state->printer->stats) {
        (void)fprintf(state->out, ", %zu arena bytes", verdict->arena_bytes);
    }
    (void)fputc('\n', state->out);
}

static void put_text_verdict(print_state *state) {
    const cli_verdict *verdict = state->verdict;
    put_text_diagnostics(state);
    if (omitted(state) > 0) {
        (void)fprintf(state->out, "%zu more diagnostic%s not shown\n", omitted(state),
                      omitted(state) == 1 ? " is" : "s are");
    }
    /* In a file of lines, a document that is ok and has no diagnostic is only counted. */
    const bool has_status_line = verdict->document.line == 0 || verdict->status != ELICIT_OK ||
                                 state->shown > 0 || state->printer->stats;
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
    cli_buffer_free(&state.text);
    cli_buffer_free(&state.arena);
    return passes(&state);
}

void cli_print_tally(const cli_printer *printer, const char *file, size_t count, size_t failed) {
    if (!printer->json) {
        put_file(printer->stream, file);
        (void)fprintf(printer->stream, ": %zu of %zu document%s passed\n", count - failed, count,
                      cli_plural(count));
    }
}
