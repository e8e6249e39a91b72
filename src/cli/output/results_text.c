/* Results for a person: the findings, a table of the checks, and a summary. */
#include "results_formats.h"

enum {
    MOST_SHOWN_BYTES = 300 /* Of what was sent or received */
};

static elicit_text first_part(elicit_text text) {
    size_t at = 0;
    while (at < text.len && at < MOST_SHOWN_BYTES) {
        at += cli_glyph_of((elicit_text){text.ptr + at, text.len - at}).bytes;
    }
    return (elicit_text){text.ptr, at};
}

static void put_detail(FILE *out, const cli_palette *palette, cli_detail detail, elicit_text text) {
    const bool may_be_cut = detail == CLI_DETAIL_SENT || detail == CLI_DETAIL_RECEIVED;
    const elicit_text shown = may_be_cut ? first_part(text) : text;
    (void)fprintf(out, "%s   =%s %s%s:%s ", palette->frame, palette->plain, palette->bold,
                  cli_detail_names[detail], palette->plain);
    cli_put_lines(out, shown, "          ");
    (void)fputs(shown.len < text.len ? "...\n" : "\n", out);
}

void cli_put_group_text(FILE *out, const cli_palette *palette, const cli_group *group) {
    (void)fprintf(out, "%s%s[%s]%s%s: ", group->is_warning ? palette->warning : palette->error,
                  group->is_warning ? "warning" : "error", group->code, palette->plain,
                  palette->bold);
    cli_put_text(out, cli_buffer_text(&group->cause));
    (void)fputs(palette->plain, out);
    if (group->count > 1) {
        (void)fprintf(out, " (%zu times)", group->count);
    }
    (void)fputc('\n', out);
    for (cli_detail detail = 0; detail < CLI_DETAILS; detail++) {
        if (group->details[detail].length > 0) {
            put_detail(out, palette, detail, cli_buffer_text(&group->details[detail]));
        }
    }
}

static void put_groups(FILE *out, const cli_results *results, bool warnings) {
    for (const cli_entry *entry = results->groups.oldest; entry != NULL; entry = entry->newer) {
        const cli_group *const group = (const cli_group *)entry;
        if (group->is_warning == warnings) {
            cli_put_group_text(out, cli_palette_for(out), group);
            (void)fputc('\n', out);
        }
    }
}

static void put_counts(FILE *out, const size_t counts[CLI_CASE_RESULTS]) {
    static const char *const names[CLI_CASE_RESULTS] = {"passed", "failed", "not judged"};
    const char *separator = "";
    for (size_t i = 0; i < CLI_CASE_RESULTS; i++) {
        if (counts[i] > 0) {
            (void)fprintf(out, "%s%zu %s", separator, counts[i], names[i]);
            separator = ", ";
        }
    }
}

static void put_checks(FILE *out, const cli_results *results) {
    int width = 0;
    for (const cli_entry *entry = results->checks.oldest; entry != NULL; entry = entry->newer) {
        width = (int)entry->key.len > width ? (int)entry->key.len : width;
    }
    for (const cli_entry *entry = results->checks.oldest; entry != NULL; entry = entry->newer) {
        const size_t *const counts = ((const cli_check *)entry)->counts;
        if (counts[CLI_CASE_PASSED] + counts[CLI_CASE_FAILED] + counts[CLI_CASE_NOT_JUDGED] > 0) {
            (void)fprintf(out, "  %-*.*s  ", width, (int)entry->key.len, entry->key.ptr);
            put_counts(out, counts);
            (void)fputc('\n', out);
        }
    }
}

static void put_facts(FILE *out, const cli_results *results) {
    for (const cli_entry *entry = results->facts.oldest; entry != NULL; entry = entry->newer) {
        (void)fprintf(out, "%.*s ", (int)entry->key.len, entry->key.ptr);
        cli_put_text(out, cli_buffer_text(&((const cli_fact *)entry)->value));
        (void)fputs(entry->newer != NULL ? ", " : "\n", out);
    }
}

static void put_summary(FILE *out, const cli_results *results) {
    static const char *const verdicts[] = {"passed", "failed", "incomplete"};
    const cli_palette *const palette = cli_palette_for(out);
    const cli_exit status = cli_results_status(results);
    const size_t unjudged = cli_results_total(results, CLI_CASE_NOT_JUDGED);
    (void)fprintf(out, "%s%s%s: %zu error%s and %zu warning%s in %zu case%s",
                  status == CLI_EXIT_OK ? palette->good : palette->error, verdicts[status],
                  palette->plain, results->errors, cli_plural(results->errors), results->warnings,
                  cli_plural(results->warnings), results->cases, cli_plural(results->cases));
    if (unjudged > 0) {
        (void)fprintf(out, ", of which %zu could not be judged", unjudged);
    }
    (void)fputc('\n', out);
}

void cli_put_results_text(FILE *out, const cli_results *results) {
    if (results->cases + results->groups.count == 0 && results->trouble.length > 0) {
        return; /* Standard error has all that there is to say. */
    }
    put_groups(out, results, true);
    put_groups(out, results, false);
    if (results->omitted > 0) {
        (void)fprintf(out, "%zu more finding%s not shown\n\n", results->omitted,
                      results->omitted == 1 ? " is" : "s are");
    }
    put_facts(out, results);
    put_checks(out, results);
    for (const cli_entry *entry = results->unjudged.oldest; entry != NULL; entry = entry->newer) {
        (void)fputs("not judged: ", out);
        cli_put_text(out, entry->key);
        (void)fputc('\n', out);
    }
    put_summary(out, results);
}
