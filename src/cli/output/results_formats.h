/* What the writers of results share. */
#ifndef CLI_OUTPUT_RESULTS_FORMATS_H
#define CLI_OUTPUT_RESULTS_FORMATS_H

#include "base/terminal.h"
#include "results.h"

/* The keys of these entries are their names. The key of an entry of `unjudged` is its statement. */
typedef struct cli_fact {
    cli_entry entry;
    cli_buffer value;
} cli_fact;

typedef struct cli_check {
    cli_entry entry;
    size_t counts[CLI_CASE_RESULTS];
} cli_check;

extern const char *const cli_detail_names[CLI_DETAILS];

void cli_erase_progress(cli_results *results);

void cli_put_group_text(FILE *out, const cli_palette *palette, const cli_group *group);

void cli_put_results_text(FILE *out, const cli_results *results);
void cli_put_results_json(FILE *out, const cli_results *results);
void cli_put_results_junit(FILE *out, const cli_results *results);

static inline bool cli_group_fails(const cli_results *results, const cli_group *group) {
    return !group->is_warning || results->denies_warnings;
}

#endif
