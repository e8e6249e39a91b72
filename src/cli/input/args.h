/* The command line, read by getopt_long. A flag may come anywhere before `--`, as `--name value`
 * or `--name=value`. It must be spelt in full: a later flag could make an abbreviation ambiguous.
 *
 *     while (cli_next_flag(args)) {
 *         switch (args->flag->val) {
 *         case FLAG_SEED: seed = cli_number(args, 0, UINT64_MAX); break;
 *         ...
 *         }
 *     }
 *
 * Wrong usage is reported here and ends the process with CLI_EXIT_TROUBLE. */
#ifndef CLI_INPUT_ARGS_H
#define CLI_INPUT_ARGS_H

#include "base/buffer.h"

#include <getopt.h>

enum {
    CLI_FIRST_FLAG = 256 /* The least `val` of a flag; getopt_long uses those below */
};

/* Rows of a command's table of flags, which ends in CLI_END_OF_FLAGS. */
/* clang-format off */
#define CLI_FLAG(name, id) {name, no_argument, NULL, id}
#define CLI_FLAG_WITH_VALUE(name, id) {name, required_argument, NULL, id}
#define CLI_END_OF_FLAGS CLI_FLAG("help", 'h'), CLI_FLAG(NULL, 0)
/* clang-format on */

typedef struct cli_args {
    const char *program; /* As it was run */
    int word_count;
    char **words; /* As argv, from the command's name on */
    const struct option *flags;
    const char *help;

    const struct option *flag; /* The current one */
    const char *value;         /* Its value, if it takes one */
    const char *place;         /* NULL, or the file and the line that the flag comes from */

    /* Once cli_next_flag has given false: the words that are no flags, then NULL. */
    char **operands;
    size_t operand_count;
    size_t after_separator; /* How many of them followed `--` */
} cli_args;

/* The operands are collected in `words` itself. getopt_long has global state, so a process can
 * read one command line. */
cli_args cli_args_init(int word_count, char **words, const struct option *flags, const char *help);

/* Moves to the next flag. `--help` prints the command's help and ends the process. */
bool cli_next_flag(cli_args *args);

bool cli_is_help(const char *word);

/* The current flag's value, as an index in `choices`, which ends in NULL, or as a number. */
size_t cli_choice(const cli_args *args, const char *const *choices);
uint64_t cli_number(const cli_args *args, uint64_t least, uint64_t most);

/* Requires so many operands, of which at most one is `-`. `usage` names them, as "SCHEMA FILE". */
void cli_need_operands(const cli_args *args, size_t least, size_t most, const char *usage);

/* Finds the word that a misspelt one was meant to be. */
typedef struct cli_nearest {
    const char *word;
    const char *best; /* NULL while no candidate is close */
    size_t distance;
} cli_nearest;

/* Makes `candidate` the best if it is close to the word, and closer than any before it. */
void cli_nearest_offer(cli_nearest *nearest, const char *candidate);

/* `args` is NULL before a command is known. */
_Noreturn void cli_usage_error(const cli_args *args, const char *format, ...) CLI_PRINTF(2, 3);
_Noreturn void cli_unknown(const cli_args *args, const char *what, const cli_nearest *nearest);

#endif
