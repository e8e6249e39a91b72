#include "args.h"

#include "base/process.h"
#include "base/terminal.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* ---- Wrong usage ---- */

enum {
    LONGEST_WORD = 40
};

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Levenshtein's distance, for words of at most LONGEST_WORD bytes. */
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

void cli_usage_error(const cli_args *args, const char *format, ...) {
    const bool has_place = args != NULL && args->place != NULL;
    cli_buffer message = {0};
    va_list values;
    va_start(values, format);
    cli_buffer_vprintf(&message, format, values);
    va_end(values);
    cli_error("%s%s%s", has_place ? args->place : "", has_place ? ": " : "", message.bytes);
    cli_buffer_free(&message);
    (void)fprintf(stderr, "See 'mcp-elicit %s%s--help'.\n", args != NULL ? args->words[0] : "",
                  args != NULL ? " " : "");
    exit(CLI_EXIT_TROUBLE);
}

void cli_unknown(const cli_args *args, const char *what, const cli_nearest *nearest) {
    if (nearest->best != NULL) {
        cli_usage_error(args, "unknown %s '%s'; did you mean '%s'?", what, nearest->word,
                        nearest->best);
    }
    cli_usage_error(args, "unknown %s '%s'", what, nearest->word);
}

/* ---- Flags and operands ---- */

bool cli_is_help(const char *word) {
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

cli_args cli_args_init(int word_count, char **words, const struct option *flags, const char *help) {
    return (cli_args){.word_count = word_count,
                      .words = words,
                      .flags = flags,
                      .help = help,
                      .operands = words + 1};
}

/* The flag that `word` spells in full, up to any `=`. */
static const struct option *find_flag(const cli_args *args, char *word) {
    char spellings[2][64]; /* The nearest so far, and the next candidate */
    cli_nearest nearest = {.word = word};
    word[strcspn(word, "=")] = '\0';
    for (const struct option *flag = args->flags; flag->name != NULL; flag++) {
        char *spelling = spellings[nearest.best == spellings[0]];
        (void)snprintf(spelling, sizeof spellings[0], "--%s", flag->name);
        if (strcmp(word, spelling) == 0) {
            return flag;
        }
        cli_nearest_offer(&nearest, spelling);
    }
    cli_unknown(args, "flag", &nearest);
}

/* `result` is what getopt_long gave for `word`. */
static void take_flag(cli_args *args, char *word, int result) {
    if (cli_is_help(word)) {
        (void)fputs(args->help, stdout);
        exit(CLI_EXIT_OK);
    }
    args->flag = find_flag(args, word);
    args->value = optarg;
    if (result != args->flag->val) {
        cli_usage_error(args, "%s %s", word, result == ':' ? "needs a value" : "takes no value");
    }
}

bool cli_next_flag(cli_args *args) {
    /* With "-", an operand comes in its place, as the result 1, even under POSIXLY_CORRECT. With
     * ":", getopt_long prints nothing, and tells a missing value from other errors. */
    for (;;) {
        char *word = args->words[optind];
        const int result = getopt_long(args->word_count, args->words, "-:h", args->flags, NULL);
        if (result == -1) {
            break;
        }
        if (result != 1) {
            take_flag(args, word, result);
            return true;
        }
        args->operands[args->operand_count++] = word;
    }
    for (int i = optind; i < args->word_count; i++) {
        args->operands[args->operand_count++] = args->words[i];
        args->after_separator++;
    }
    args->operands[args->operand_count] = NULL;
    return false;
}

size_t cli_choice(const cli_args *args, const char *const *choices) {
    const char *value = args->value;
    char accepted[256] = "";
    for (size_t i = 0; choices[i] != NULL; i++) {
        if (strcmp(value, choices[i]) == 0) {
            return i;
        }
        const size_t used = strlen(accepted);
        const char *separator = choices[i + 1] != NULL ? ", " : " or ";
        (void)snprintf(accepted + used, sizeof accepted - used, "%s%s", i > 0 ? separator : "",
                       choices[i]);
    }
    cli_usage_error(args, "--%s takes %s, not '%s'", args->flag->name, accepted, value);
}

uint64_t cli_number(const cli_args *args, uint64_t least, uint64_t most) {
    const char *value = args->value;
    char *end = NULL;
    errno = 0;
    const uintmax_t number = strtoumax(value, &end, 10);
    if (value[0] < '0' || value[0] > '9' || *end != '\0' || errno != 0 || number < least ||
        number > most) {
        cli_usage_error(args, "--%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'",
                        args->flag->name, least, most, value);
    }
    return (uint64_t)number;
}

void cli_need_operands(const cli_args *args, size_t least, size_t most, const char *usage) {
    if (args->operand_count < least) {
        cli_usage_error(args, "%s needs %s", args->words[0], usage);
    }
    if (args->operand_count > most) {
        cli_usage_error(args, "%s takes only %s, so '%s' is one too many", args->words[0], usage,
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
