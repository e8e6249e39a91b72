/* The command line. Options may come anywhere before `--`, as `--name value` or `--name=value`:
 *
 *     while (cli_next_option(args)) {
 *         if (cli_is(args, "--seed")) {
 *             seed = cli_number(args, 0, UINT64_MAX);
 *         } else if (!cli_schema_option(args, &options)) {
 *             cli_unknown_option(args);
 *         }
 *     }
 *
 * Wrong usage is reported here and ends the process with CLI_EXIT_TROUBLE. */
#ifndef CLI_ARGS_H
#define CLI_ARGS_H

#include <elicit/elicit.h>

#if defined(__GNUC__)
#define CLI_PRINTF(string, first) __attribute__((format(printf, string, first)))
#else
#define CLI_PRINTF(string, first)
#endif

/* The search for what a misspelt word was meant to be. */
typedef struct cli_nearest {
    const char *word;
    const char *best; /* NULL while no candidate is close */
    size_t distance;
} cli_nearest;

typedef struct cli_args {
    const char *command;
    const char *help;
    /* Once cli_next_option has given false: the words that are no options, then NULL. */
    char **operands;
    size_t operand_count;
    bool has_separator;      /* There was a `--`, */
    size_t before_separator; /* and so many operands came before it */

    char **rest;        /* The words not yet read */
    cli_nearest option; /* The current option, and the closest name that it was compared with */
    const char *value;  /* What followed its `=`, until that is taken */
} cli_args;

/* Moves to the next option. `--help` prints the command's help and ends the process. */
bool cli_next_option(cli_args *args);

bool cli_is(cli_args *args, const char *name);
bool cli_is_help(const char *word);

/* The current option's value: as it is, as an index in a list that ends in NULL, or as a number. */
const char *cli_value(cli_args *args);
size_t cli_choice(cli_args *args, const char *const *choices);
uint64_t cli_number(cli_args *args, uint64_t least, uint64_t most);

/* The defaults, with PCRE2 as the pattern engine. */
elicit_options cli_default_options(void);

/* Takes the current option if it is --revision; or that, --tolerant, --closed or --null-is-absent.
 */
bool cli_revision_option(cli_args *args, elicit_options *options);
bool cli_schema_option(cli_args *args, elicit_options *options);

/* The code that has this name, such as "max-length". */
elicit_code cli_code(const cli_args *args, const char *name);

/* Requires so many operands, of which at most one is `-`. `usage` names them, as "SCHEMA FILE". */
void cli_need_operands(const cli_args *args, size_t least, size_t most, const char *usage);

void cli_nearest_offer(cli_nearest *nearest, const char *candidate);

/* `args` is NULL before a command is known. */
_Noreturn void cli_usage_error(const cli_args *args, const char *format, ...) CLI_PRINTF(2, 3);
_Noreturn void cli_unknown(const cli_args *args, const char *what, const cli_nearest *nearest);
_Noreturn void cli_unknown_option(const cli_args *args);

#endif
