/* The commands of mcp-elicit. To add one, define a cli_command in a file of its
 * own, declare it here, and give it a line in the table in main.c. */
#ifndef CLI_COMMANDS_COMMAND_H
#define CLI_COMMANDS_COMMAND_H

#include "base/exit.h"
#include "input/args.h"

typedef struct cli_command {
    const char *name;
    const char *summary;        /* One short line for `mcp-elicit --help` */
    const char *help;           /* All of `mcp-elicit NAME --help` */
    const struct option *flags; /* It ends in CLI_END_OF_FLAGS */
    int (*run)(cli_args *args); /* Gives the exit status */
} cli_command;

extern const cli_command cli_lint_command;
extern const cli_command cli_check_command;
extern const cli_command cli_fix_command;
extern const cli_command cli_test_command;
extern const cli_command cli_emit_command;
extern const cli_command cli_watch_command;
extern const cli_command cli_judge_command;
extern const cli_command cli_serve_command;
extern const cli_command cli_ask_command;
extern const cli_command cli_generate_command;
extern const cli_command cli_explain_command;

#endif
