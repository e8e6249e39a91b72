/* What every subcommand of mcp-elicit shares. To add one, define a cli_command in a file of its
 * own, declare it here, and give it a line in the table in main.c. */
#ifndef CLI_CLI_H
#define CLI_CLI_H

#include "args.h"

typedef enum cli_exit {
    CLI_EXIT_OK = 0,
    CLI_EXIT_FINDINGS = 1, /* A document did not pass */
    CLI_EXIT_TROUBLE = 2   /* Wrong usage, or nothing could be judged */
} cli_exit;

typedef struct cli_command {
    const char *name;
    const char *summary;        /* One short line for `mcp-elicit --help` */
    const char *help;           /* All of `mcp-elicit NAME --help` */
    int (*run)(cli_args *args); /* Gives the exit status */
} cli_command;

extern const cli_command cli_lint_command;
extern const cli_command cli_check_command;
extern const cli_command cli_fix_command;
extern const cli_command cli_watch_command;
extern const cli_command cli_ask_command;
extern const cli_command cli_generate_command;
extern const cli_command cli_explain_command;

static inline cli_exit cli_worse(cli_exit a, cli_exit b) {
    return a > b ? a : b;
}

#endif
