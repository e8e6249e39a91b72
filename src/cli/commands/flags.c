#include "command.h"

#include <elicit/pcre2.h>

#include <string.h>

elicit_options cli_default_options(void) {
    return (elicit_options){.match = elicit_pcre2_match};
}

cli_code cli_code_named(const cli_args *args, const char *name) {
    cli_nearest nearest = {.word = name};
    for (cli_code code = cli_next_code(0); code != 0; code = cli_next_code(code)) {
        if (strcmp(name, cli_rule(code)->name) == 0) {
            return code;
        }
        cli_nearest_offer(&nearest, cli_rule(code)->name);
    }
    if (nearest.best == NULL) {
        cli_usage_error(args, "unknown code '%s'; 'mcp-elicit explain' lists them", name);
    }
    cli_unknown(args, "code", &nearest);
}

elicit_revision cli_revision_value(const cli_args *args) {
#define DATE_ELEMENT(revision, date, features) date,
    static const char *const dates[] = {EACH_REVISION(DATE_ELEMENT) NULL};
    elicit_revision revision = ELICIT_REVISION_DEFAULT;
    (void)elicit_revision_parse(&revision, elicit_string(dates[cli_choice(args, dates)]));
    return revision;
}

static cli_code warning_value(const cli_args *args) {
    const cli_code code = cli_code_named(args, args->value);
    if (cli_rule(code)->level == ELICIT_LEVEL_ERROR && !cli_can_be_near_miss(code)) {
        cli_usage_error(args, "--allow takes only warnings, and '%s' is an error", args->value);
    }
    return code;
}

void cli_apply_flag(const cli_args *args, elicit_options *options, cli_printer *printer) {
    static const char *const formats[] = {"text", "json", NULL};
    switch (args->flag->val) {
    case CLI_FLAG_REVISION: options->revision = cli_revision_value(args); break;
    case CLI_FLAG_TOLERANT: options->flags |= ELICIT_TOLERANT; break;
    case CLI_FLAG_CLOSED: options->flags |= ELICIT_CLOSED; break;
    case CLI_FLAG_NULL_IS_ABSENT: options->flags |= ELICIT_NULL_IS_ABSENT; break;
    case CLI_FLAG_PORTABLE: options->flags |= ELICIT_HOST_QUIRKS; break;
    case CLI_FLAG_FORMAT: printer->json = cli_choice(args, formats) == 1; break;
    case CLI_FLAG_ALLOW: printer->allowed[warning_value(args)] = true; break;
    case CLI_FLAG_DENY_WARNINGS: printer->deny_warnings = true; break;
    case CLI_FLAG_STATS: printer->stats = true; break;
    default: break;
    }
}
