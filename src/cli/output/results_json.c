/* Results as one line of JSON. */
#include "json.h"
#include "results_formats.h"

static void put_member(FILE *out, const char *name, elicit_text value) {
    (void)fprintf(out, ",\"%s\":", name);
    cli_put_json_string(out, value);
}

static void put_group(FILE *out, const cli_entry *entry) {
    const cli_group *const group = (const cli_group *)entry;
    (void)fprintf(out, "{\"code\":\"%s\",\"severity\":\"%s\",\"check\":\"%s\",\"count\":%zu",
                  group->code, group->is_warning ? "warning" : "error", group->check, group->count);
    put_member(out, "pointer", cli_buffer_text(&group->pointer));
    put_member(out, "message", cli_buffer_text(&group->cause));
    for (size_t i = 0; i < CLI_DETAILS; i++) {
        if (group->details[i].length > 0) {
            put_member(out, cli_detail_names[i], cli_buffer_text(&group->details[i]));
        }
    }
    (void)fputc('}', out);
}

static void put_check(FILE *out, const cli_entry *entry) {
    const size_t *const counts = ((const cli_check *)entry)->counts;
    (void)fprintf(out, "{\"name\":\"%.*s\",\"passed\":%zu,\"failed\":%zu,\"notJudged\":%zu}",
                  (int)entry->key.len, entry->key.ptr, counts[CLI_CASE_PASSED],
                  counts[CLI_CASE_FAILED], counts[CLI_CASE_NOT_JUDGED]);
}

static void put_statement(FILE *out, const cli_entry *entry) {
    cli_put_json_string(out, entry->key);
}

static void put_array(FILE *out, const char *name, const cli_table *table,
                      void (*put)(FILE *out, const cli_entry *entry)) {
    (void)fprintf(out, ",\"%s\":[", name);
    for (const cli_entry *entry = table->oldest; entry != NULL; entry = entry->newer) {
        put(out, entry);
        (void)fputs(entry->newer != NULL ? "," : "", out);
    }
    (void)fputc(']', out);
}

void cli_put_results_json(FILE *out, const cli_results *results) {
    static const char *const verdicts[] = {"passed", "failed", "incomplete"};
    (void)fprintf(out, "{\"verdict\":\"%s\"", verdicts[cli_results_status(results)]);
    for (const cli_entry *entry = results->facts.oldest; entry != NULL; entry = entry->newer) {
        (void)fprintf(out, ",\"%.*s\":", (int)entry->key.len, entry->key.ptr);
        cli_put_json_string(out, cli_buffer_text(&((const cli_fact *)entry)->value));
    }
    if (results->trouble.length > 0) {
        put_member(out, "stopped", cli_buffer_text(&results->trouble));
    }
    (void)fprintf(out, ",\"cases\":%zu", results->cases);
    put_array(out, "checks", &results->checks, put_check);
    put_array(out, "findings", &results->groups, put_group);
    if (results->omitted > 0) {
        (void)fprintf(out, ",\"omitted\":%zu", results->omitted);
    }
    put_array(out, "notJudged", &results->unjudged, put_statement);
    (void)fputs("}\n", out);
}
