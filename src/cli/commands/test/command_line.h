/* The flags of `mcp-elicit test`. */
#ifndef CLI_COMMANDS_TEST_COMMAND_LINE_H
#define CLI_COMMANDS_TEST_COMMAND_LINE_H

#include "commands/command.h"
#include "run.h"

typedef struct test_command {
    test_run run;
    cli_printer printer; /* Only for the warnings that it allows */
    const char *answer_path;
    const char *campaign_flag; /* The name of a flag that --answer has no use for, if one came */
    bool by_line;
    bool shows_log;
    cli_http_link_setup http;
} test_command;

extern const struct option test_flags[];

/* Wrong usage ends the process. */
void test_read_flags(cli_args *args, test_command *command);

#endif
