#include "args.h"

#include "cli.h"
#include "terminal.h"

#include <elicit/pcre2.h>

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_WORD = 40
};

void cli_usage_error(const cli_args *args, const char *format, ...) {
    va_list values;
    va_start(values, format);
    cli_verror(format, values);
    va_end(values);
    (void)fprintf(stderr, "See 'mcp-elicit %s%s--help'.\n", args != NULL ? args->command : "",
                  args != NULL ? " " : "");
    exit(CLI_EXIT_TROUBLE);
}

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Levenshtein's, for words of at most LONGEST_WORD bytes. */
static size_t edit_distance(const char *a, const char *b) {
    size_t row[LONGEST_WORD + 1] = {0};
    const size_t width = smaller(strlen(b), LONGEST_WORD);
    for (size_t j = 0; j <= width; j++) {
        row[j] = j;
    }
    for (; *a != '\0'; a++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= width; j++) {
            const size_t replaced = diagonal + ((*a | 0x20) != (b[j - 1] | 0x20));
            diagonal = row[j];
            row[j] = smaller(replaced, smaller(row[j], row[j - 1]) + 1);
        }
    }
    return row[width];
}

void cli_nearest_offer(cli_nearest *nearest, const char *candidate) {
    const size_t length = strlen(nearest->word);
    const bool is_prefix = length > 3 && strncmp(nearest->word, candidate, length) == 0;
    const size_t distance = is_prefix ? 1 : edit_distance(nearest->word, candidate);
    if (distance <= 2 && (nearest->best == NULL || distance < nearest->distance)) {
        nearest->best = candidate;
        nearest->distance = distance;
    }
}

void cli_unknown(const cli_args *args, const char *what, const cli_nearest *nearest) {
    if (nearest->best != NULL) {
        cli_usage_error(args, "unknown %s '%s'; did you mean '%s'?", what, nearest->word,
                        nearest->best);
    }
    cli_usage_error(args, "unknown %s '%s'", what, nearest->word);
}

void cli_unknown_option(const cli_args *args) {
    cli_unknown(args, "option", &args->option);
}

bool cli_is_help(const char *word) {
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static void start_option(cli_args *args, char *word) {
    if (cli_is_help(word)) {
        (void)fputs(args->help, stdout);
        exit(CLI_EXIT_OK);
    }
    char *equals = strchr(word, '=');
    if (equals != NULL) {
        *equals = '\0';
        args->value = equals + 1;
    }
    args->option = (cli_nearest){.word = word};
}

bool cli_next_option(cli_args *args) {
    if (args->value != NULL) {
        cli_usage_error(args, "%s takes no value", args->option.word);
    }
    while (*args->rest != NULL) {
        char *word = *args->rest++;
        if (args->has_separator || word[0] != '-' || word[1] == '\0') {
            args->operands[args->operand_count++] = word;
        } else if (strcmp(word, "--") == 0) {
            args->has_separator = true;
            args->before_separator = args->operand_count;
        } else {
            start_option(args, word);
            return true;
        }
    }
    args->operands[args->operand_count] = NULL;
    return false;
}

bool cli_is(cli_args *args, const char *name) {
    cli_nearest_offer(&args->option, name);
    return strcmp(args->option.word, name) == 0;
}

const char *cli_value(cli_args *args) {
    const char *value = args->value;
    args->value = NULL;
    if (value == NULL && *args->rest == NULL) {
        cli_usage_error(args, "%s needs a value", args->option.word);
    }
    return value != NULL ? value : *args->rest++;
}

size_t cli_choice(cli_args *args, const char *const *choices) {
    const char *value = cli_value(args);
    char list[256] = "";
    for (size_t i = 0; choices[i] != NULL; i++) {
        if (strcmp(value, choices[i]) == 0) {
            return i;
        }
        const size_t used = strlen(list);
        const char *joint = choices[i + 1] != NULL ? ", " : " or ";
        (void)snprintf(list + used, sizeof list - used, "%s%s", i > 0 ? joint : "", choices[i]);
    }
    cli_usage_error(args, "%s takes %s, not '%s'", args->option.word, list, value);
}

uint64_t cli_number(cli_args *args, uint64_t least, uint64_t most) {
    const char *value = cli_value(args);
    char *end = NULL;
    errno = 0;
    const uintmax_t number = strtoumax(value, &end, 10);
    if (value[0] < '0' || value[0] > '9' || *end != '\0' || errno != 0 || number < least ||
        number > most) {
        cli_usage_error(args, "%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'",
                        args->option.word, least, most, value);
    }
    return (uint64_t)number;
}

elicit_options cli_default_options(void) {
    return (elicit_options){.match = elicit_pcre2_match};
}

bool cli_revision_option(cli_args *args, elicit_options *options) {
    static const char *const dates[] = {"2025-06-18", "2025-11-25", "2026-07-28", NULL};
    if (!cli_is(args, "--revision")) {
        return false;
    }
    (void)elicit_revision_parse(&options->revision, elicit_string(dates[cli_choice(args, dates)]));
    return true;
}

bool cli_schema_option(cli_args *args, elicit_options *options) {
    if (cli_is(args, "--tolerant")) {
        options->flags |= ELICIT_TOLERANT;
    } else if (cli_is(args, "--closed")) {
        options->flags |= ELICIT_CLOSED;
    } else if (cli_is(args, "--null-is-absent")) {
        options->flags |= ELICIT_NULL_IS_ABSENT;
    } else {
        return cli_revision_option(args, options);
    }
    return true;
}

elicit_code cli_code(const cli_args *args, const char *name) {
    cli_nearest nearest = {.word = name};
    for (int code = 1; elicit_explain((elicit_code)code) != NULL; code++) {
        const char *candidate = elicit_explain((elicit_code)code)->name;
        if (strcmp(name, candidate) == 0) {
            return (elicit_code)code;
        }
        cli_nearest_offer(&nearest, candidate);
    }
    if (nearest.best == NULL) {
        cli_usage_error(args, "unknown code '%s'; 'mcp-elicit explain' lists them", name);
    }
    cli_unknown(args, "code", &nearest);
}

void cli_need_operands(const cli_args *args, size_t least, size_t most, const char *usage) {
    if (args->operand_count < least) {
        cli_usage_error(args, "%s needs %s", args->command, usage);
    }
    if (args->operand_count > most) {
        cli_usage_error(args, "%s takes only %s, so '%s' is one too many", args->command, usage,
                        args->operands[most]);
    }
    size_t dashes = 0;
    for (size_t i = 0; i < args->operand_count; i++) {
        dashes += strcmp(args->operands[i], "-") == 0;
    }
    if (dashes > 1) {
        cli_usage_error(args, "standard input ('-') can be read only once");
    }
}
