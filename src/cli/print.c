#include "print.h"

#include "layout.h"
#include "snippet.h"

#include <string.h>

enum {
    MOST_IN_TEXT = 100,
    LEAST_SHOWN = 5,
    RENDER_BYTES = 64 * 1024 * 1024, /* Divided by a document's size: how many are rendered */
    LONGEST_SUGGESTION = 2000
};

typedef struct place {
    size_t line;
    size_t column;
} place;

/* The printing of one verdict. */
typedef struct printing {
    const cli_printer *printer;
    const cli_verdict *verdict;
    const cli_document *schema;
    const cli_palette *palette;
    FILE *out;
    size_t warnings; /* Those not allowed, whether shown or not */
    size_t shown;
    cli_buffer words;
    cli_buffer arena;
} printing;

bool cli_format_option(cli_args *args, cli_printer *printer) {
    static const char *const formats[] = {"text", "json", NULL};
    if (!cli_is(args, "--format")) {
        return false;
    }
    printer->json = cli_choice(args, formats) == 1;
    return true;
}

static void allow(cli_args *args, cli_printer *printer) {
    const elicit_code code = cli_code(args, cli_value(args));
    const elicit_rule *rule = elicit_explain(code);
    if (rule->level == ELICIT_LEVEL_ERROR) {
        cli_usage_error(args, "--allow takes only warnings, and '%s' is an error", rule->name);
    }
    printer->allowed[code] = true;
}

bool cli_printer_option(cli_args *args, cli_printer *printer) {
    if (cli_is(args, "--deny-warnings")) {
        printer->deny_warnings = true;
    } else if (cli_is(args, "--stats")) {
        printer->stats = true;
    } else if (cli_is(args, "--allow")) {
        allow(args, printer);
    } else {
        return cli_format_option(args, printer);
    }
    return true;
}

static bool is_error(const elicit_diagnostic *diagnostic) {
    return diagnostic->severity == ELICIT_SEVERITY_ERROR;
}

static bool is_allowed(const printing *p, const elicit_diagnostic *diagnostic) {
    return !is_error(diagnostic) && p->printer->allowed[diagnostic->code];
}

static bool lists_changes(const printing *p) {
    return p->printer->lists_changes && p->verdict->status == ELICIT_OK;
}

static const char *warning_name(const printing *p) {
    return lists_changes(p) && !p->printer->json ? "change" : "warning";
}

static const char *severity_name(const printing *p, const elicit_diagnostic *diagnostic) {
    return is_error(diagnostic) ? "error" : warning_name(p);
}

static place place_of(const cli_document *document, size_t offset) {
    place found = {1, 1};
    (void)elicit_locate(&found.line, &found.column, document->text, offset);
    found.line += document->line > 0 ? document->line - 1 : 0;
    return found;
}

/* Lasts until the next call. */
static elicit_text describe(printing *p, const elicit_diagnostic *diagnostic, elicit_part part) {
    elicit_status status = ELICIT_OK;
    size_t needed = 0;
    (void)cli_buffer_room(&p->words, 1024);
    do {
        status = elicit_describe(diagnostic, part, p->verdict->document.text, p->schema->text,
                                 p->words.bytes, p->words.capacity, &needed);
    } while (cli_buffer_retry(&p->words, status, needed));
    return cli_buffer_text(&p->words);
}

static void put_json_diagnostic(printing *p, const elicit_diagnostic *diagnostic) {
    const place at = place_of(&p->verdict->document, diagnostic->offset);
    (void)fprintf(p->out,
                  "%s{\"code\":\"%s\",\"severity\":\"%s\",\"pointer\":", p->shown > 0 ? "," : "",
                  elicit_explain(diagnostic->code)->name, severity_name(p, diagnostic));
    cli_put_json_string(p->out, describe(p, diagnostic, ELICIT_PART_POINTER));
    (void)fprintf(p->out, ",\"offset\":%lu,\"line\":%zu,\"column\":%zu,\"message\":",
                  (unsigned long)diagnostic->offset, at.line, at.column);
    cli_put_json_string(p->out, describe(p, diagnostic, ELICIT_PART_MESSAGE));
    (void)fputc('}', p->out);
}

static void put_file(FILE *out, const char *file) {
    cli_put_text(out, elicit_string(cli_file_name(file)));
}

static void put_place(const printing *p, const cli_document *document, place at) {
    put_file(p->out, document->file);
    (void)fprintf(p->out, ":%zu:%zu", at.line, at.column);
}

static void put_label(const printing *p, int gutter, const char *label) {
    (void)fprintf(p->out, "%s %*s =%s %s%s:%s ", p->palette->frame, gutter, "", p->palette->plain,
                  p->palette->bold, label, p->palette->plain);
}

static void put_note(const printing *p, int gutter, const char *label, elicit_text text) {
    if (text.len > 0) {
        put_label(p, gutter, label);
        cli_put_text(p->out, text);
        (void)fputc('\n', p->out);
    }
}

/* Puts a space after each comma and colon of compact JSON, as people write it. */
static elicit_text spaced(cli_buffer *out, const char *json) {
    out->length = 0;
    for (size_t length = 0; *json != '\0'; json += length) {
        length = cli_json_token_length(json);
        cli_buffer_add(out, (elicit_text){json, length});
        cli_buffer_add(out, elicit_string(*json == ',' || *json == ':' ? " " : ""));
    }
    return cli_buffer_text(out);
}

/* Empty unless this is a near miss with a correction short enough to read. */
static elicit_text suggest(printing *p, const elicit_diagnostic *diagnostic) {
    const cli_verdict *verdict = p->verdict;
    if (verdict->options == NULL ||
        elicit_explain(diagnostic->code)->level != ELICIT_LEVEL_NEAR_MISS) {
        return elicit_string(NULL);
    }
    elicit_arena arena = cli_arena(&p->arena, elicit_arena_size(verdict->document.text.len, 0));
    char room[LONGEST_SUGGESTION];
    const elicit_status status =
        elicit_suggest(diagnostic, verdict->document.text, verdict->options, &arena, room,
                       LONGEST_SUGGESTION, NULL);
    return spaced(&p->words, status == ELICIT_OK ? room : "");
}

static int digits_of(size_t number) {
    return snprintf(NULL, 0, "%zu", number);
}

/* Of a rule that takes several lines, the first would show only a bracket. */
static void put_limit(const printing *p, const elicit_diagnostic *diagnostic, place at,
                      int gutter) {
    const elicit_text text = p->schema->text;
    put_label(p, gutter, "note");
    (void)fputs("the rule is at ", p->out);
    put_place(p, p->schema, at);
    (void)fputc('\n', p->out);
    if (memchr(text.ptr + diagnostic->limit_offset, '\n', diagnostic->limit_length) == NULL) {
        cli_put_snippet(p->out, p->palette,
                        &(cli_snippet){text, diagnostic->limit_offset, diagnostic->limit_length,
                                       at.line, gutter, '-', p->palette->frame});
    }
}

static void put_text_diagnostic(printing *p, const elicit_diagnostic *diagnostic) {
    const cli_palette *palette = p->palette;
    const cli_document *document = &p->verdict->document;
    const char *colour = is_error(diagnostic) ? palette->error : palette->warning;
    const bool shows_source = !p->printer->hide_source;
    const bool shows_limit = shows_source && p->schema != document && diagnostic->limit_length > 0;
    const place at = place_of(document, diagnostic->offset);
    place limit = at;
    if (shows_limit) {
        limit = place_of(p->schema, diagnostic->limit_offset);
        limit.line -= p->verdict->added_lines;
    }
    const int gutter = digits_of(at.line > limit.line ? at.line : limit.line);

    (void)fputs(palette->bold, p->out);
    put_place(p, document, at);
    (void)fprintf(p->out, ": %s%s[%s]%s%s: ", colour, severity_name(p, diagnostic),
                  elicit_explain(diagnostic->code)->name, palette->plain, palette->bold);
    cli_put_text(p->out, describe(p, diagnostic, ELICIT_PART_CAUSE));
    (void)fprintf(p->out, "%s\n", palette->plain);
    if (shows_source) {
        cli_put_snippet(p->out, palette,
                        &(cli_snippet){document->text, diagnostic->offset, diagnostic->length,
                                       at.line, gutter, '^', colour});
    }
    if (!lists_changes(p)) {
        put_note(p, gutter, "hint", describe(p, diagnostic, ELICIT_PART_HINT));
    }
    put_note(p, gutter, lists_changes(p) ? "now" : "write", suggest(p, diagnostic));
    put_note(p, gutter, "note", elicit_string(cli_layout_note(document, diagnostic)));
    if (shows_limit) {
        put_limit(p, diagnostic, limit, gutter);
    }
    (void)fputs(shows_source ? "\n" : "", p->out);
}

static size_t most_shown(const printing *p) {
    const size_t most = p->printer->json ? CLI_MAX_DIAGNOSTICS : MOST_IN_TEXT;
    const size_t affordable =
        RENDER_BYTES / (1 + p->verdict->document.text.len + p->schema->text.len);
    if (affordable < LEAST_SHOWN) {
        return LEAST_SHOWN;
    }
    return affordable < most ? affordable : most;
}

/* In document order; where not all can be shown, errors displace warnings. */
static void put_diagnostics(printing *p) {
    const elicit_report *report = p->verdict->report;
    const size_t most = most_shown(p);
    size_t warnings_left = report->errors < most ? most - report->errors : 0;
    for (size_t i = 0; i < report->count; i++) {
        const elicit_diagnostic *diagnostic = &report->diagnostics[i];
        if (is_allowed(p, diagnostic)) {
            p->warnings--;
        } else if (p->shown < most && (is_error(diagnostic) || warnings_left > 0)) {
            warnings_left -= is_error(diagnostic) ? 0 : 1;
            (p->printer->json ? put_json_diagnostic : put_text_diagnostic)(p, diagnostic);
            p->shown++;
        }
    }
}

static size_t omitted(const printing *p) {
    return p->verdict->report->errors + p->warnings - p->shown;
}

static bool passes(const printing *p) {
    return p->verdict->status == ELICIT_OK && !(p->printer->deny_warnings && p->warnings > 0);
}

static void put_json_verdict(printing *p) {
    (void)fputs("{\"file\":", p->out);
    cli_put_json_string(p->out, elicit_string(p->verdict->document.file));
    (void)fprintf(p->out, ",\"status\":\"%s\",\"diagnostics\":[",
                  elicit_status_name(p->verdict->status));
    put_diagnostics(p);
    (void)fputc(']', p->out);
    if (omitted(p) > 0) {
        (void)fprintf(p->out, ",\"omitted\":%zu", omitted(p));
    }
    if (p->printer->stats) {
        (void)fprintf(p->out, ",\"arena_bytes\":%zu", p->verdict->arena_bytes);
    }
    (void)fputs("}\n", p->out);
}

static void put_status(printing *p) {
    const cli_verdict *verdict = p->verdict;
    const size_t errors = verdict->report->errors;
    put_file(p->out, verdict->document.file);
    if (verdict->document.line > 0) {
        (void)fprintf(p->out, ":%zu", verdict->document.line);
    }
    (void)fprintf(p->out, ": %s%s%s", passes(p) ? p->palette->good : p->palette->error,
                  elicit_status_name(verdict->status), p->palette->plain);
    if (verdict->remark != NULL) {
        (void)fprintf(p->out, ", %s", verdict->remark);
    }
    if (errors > 0) {
        (void)fprintf(p->out, ", %zu error%s", errors, cli_plural(errors));
    }
    if (p->warnings > 0) {
        (void)fprintf(p->out, ", %zu %s%s%s", p->warnings, warning_name(p), cli_plural(p->warnings),
                      p->printer->deny_warnings ? " denied" : "");
    }
    if (p->printer->stats) {
        (void)fprintf(p->out, ", %zu arena bytes", verdict->arena_bytes);
    }
    (void)fputc('\n', p->out);
}

static void put_text_verdict(printing *p) {
    const cli_verdict *verdict = p->verdict;
    put_diagnostics(p);
    if (omitted(p) > 0) {
        (void)fprintf(p->out, "%zu more diagnostic%s not shown\n", omitted(p),
                      omitted(p) == 1 ? " is" : "s are");
    }
    /* Of a million good lines, nobody wants to hear of each. */
    const bool is_news = verdict->document.line == 0 || verdict->status != ELICIT_OK ||
                         p->shown > 0 || p->printer->stats;
    if (is_news && !p->printer->hide_status) {
        put_status(p);
    }
}

bool cli_print(const cli_printer *printer, const cli_verdict *verdict) {
    const elicit_report *report = verdict->report;
    printing p = {.printer = printer,
                  .verdict = verdict,
                  .schema = verdict->schema.file != NULL ? &verdict->schema : &verdict->document,
                  .palette = printer->palette != NULL ? printer->palette
                                                      : cli_palette_for(printer->stream),
                  .out = printer->stream,
                  .warnings = report->total - report->errors};
    (printer->json ? put_json_verdict : put_text_verdict)(&p);
    cli_buffer_free(&p.words);
    cli_buffer_free(&p.arena);
    return passes(&p);
}

void cli_print_tally(const cli_printer *printer, const char *file, size_t count, size_t failed) {
    if (!printer->json && !printer->hide_status) {
        put_file(printer->stream, file);
        (void)fprintf(printer->stream, ": %zu of %zu document%s passed\n", count - failed, count,
                      cli_plural(count));
    }
}
