/* The commands of mcp-elicit. To add one, define a cli_command in a file of its
 * own, declare it here, and give it a line in the table in main.c. */
#ifndef CLI_COMMANDS_COMMAND_H
#define CLI_COMMANDS_COMMAND_H

#include "base/process.h"
#include "base/revisions.h"
#include "input/args.h"
#include "output/printer.h"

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

/* ---- flags.c: the flags that several commands have. Their own start at CLI_FLAG_OWN. ---- */

typedef enum cli_shared_flag {
    CLI_FLAG_REVISION = CLI_FIRST_FLAG,
    CLI_FLAG_TOLERANT,
    CLI_FLAG_CLOSED,
    CLI_FLAG_NULL_IS_ABSENT,
    CLI_FLAG_PORTABLE,
    CLI_FLAG_FORMAT,
    CLI_FLAG_ALLOW,
    CLI_FLAG_DENY_WARNINGS,
    CLI_FLAG_STATS,
    CLI_FLAG_LINES,
    CLI_FLAG_CLIENT,
    CLI_FLAG_OWN
} cli_shared_flag;

#define CLI_REVISION_ROW CLI_FLAG_WITH_VALUE("revision", CLI_FLAG_REVISION)
#define CLI_FORMAT_ROW CLI_FLAG_WITH_VALUE("format", CLI_FLAG_FORMAT)
#define CLI_ALLOW_ROW CLI_FLAG_WITH_VALUE("allow", CLI_FLAG_ALLOW)
#define CLI_PORTABLE_ROW CLI_FLAG("portable", CLI_FLAG_PORTABLE)
#define CLI_LINES_ROW CLI_FLAG("lines", CLI_FLAG_LINES)

/* The flags that set the library's options. */
#define CLI_LIBRARY_ROWS                                                                           \
    CLI_REVISION_ROW, CLI_FLAG("tolerant", CLI_FLAG_TOLERANT),                                     \
        CLI_FLAG("closed", CLI_FLAG_CLOSED), CLI_FLAG("null-is-absent", CLI_FLAG_NULL_IS_ABSENT)

/* The library's defaults, with PCRE2 as the pattern engine. */
elicit_options cli_default_options(void);

/* Applies the current flag, if it is one of those for the library or for the printer. */
void cli_apply_flag(const cli_args *args, elicit_options *options, cli_printer *printer);

/* The revision that the current flag's value names. */
elicit_revision cli_revision_value(const cli_args *args);

/* The code that has this name, such as "max-length". Any other name is wrong usage. */
cli_code cli_code_named(const cli_args *args, const char *name);

#endif
