#include "base/terminal.h"
#include "commands/command.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

/* clang-format off */
static const cli_command *const commands[] = {
    &cli_lint_command,
    &cli_check_command,
    &cli_fix_command,
    &cli_emit_command,
    &cli_ask_command,
    &cli_test_command,
    &cli_watch_command,
    &cli_judge_command,
    &cli_serve_command,
    &cli_generate_command,
    &cli_explain_command,
    NULL
};
/* clang-format on */

static void print_help(FILE *stream) {
    (void)fputs("Check the forms and answers of MCP elicitation.\n"
                "\n"
                "Usage: mcp-elicit COMMAND [FLAGS] [ARGUMENTS]\n"
                "\n"
                "Commands:\n",
                stream);
    for (size_t i = 0; commands[i] != NULL; i++) {
        (void)fprintf(stream, "  %-10s%s\n", commands[i]->name, commands[i]->summary);
    }
    (void)fputs(
        "\n"
        "Flags:\n"
        "  -h, --help     Show this help; after a command, that command's\n"
        "  -V, --version  Show the version\n"
        "\n"
        "Flags may come before or after files, and are not abbreviated. A value follows its flag\n"
        "after a space or an equals sign. After '--', no word is a flag. A file may be in UTF-8,\n"
        "UTF-16 or UTF-32, with or without a byte order mark, and its JSON must follow RFC 8259.\n"
        "Output has colour only on a terminal, and not if NO_COLOR is set or TERM is dumb.\n",
        stream);
}

static const cli_command *find_command(const char *name) {
    cli_nearest nearest = {.word = name};
    for (size_t i = 0; commands[i] != NULL; i++) {
        if (strcmp(name, commands[i]->name) == 0) {
            return commands[i];
        }
        cli_nearest_offer(&nearest, commands[i]->name);
    }
    cli_unknown(NULL, name[0] == '-' ? "flag" : "command", &nearest);
}

static int run(const char *program, int count, char **words) {
    if (count == 0) {
        print_help(stderr);
        return CLI_EXIT_TROUBLE;
    }
    if (strcmp(words[0], "--version") == 0 || strcmp(words[0], "-V") == 0) {
        (void)printf("mcp-elicit %s\n", elicit_version());
        return CLI_EXIT_OK;
    }
    if (cli_is_help(words[0]) || strcmp(words[0], "help") == 0) {
        if (count > 1) {
            (void)fputs(find_command(words[1])->help, stdout);
        } else {
            print_help(stdout);
        }
        return CLI_EXIT_OK;
    }
    const cli_command *command = find_command(words[0]);
    cli_args args = cli_args_init(count, words, command->flags, command->help);
    args.program = program;
    return command->run(&args);
}

int main(int argc, char **argv) {
    const int status = run(argv[0], argc > 0 ? argc - 1 : 0, argv + 1);
    /* A report that was not delivered must not pass for a good one. */
    if (fflush(stdout) != 0 || ferror(stdout)) {
        cli_error("cannot write to standard output: %s", strerror(errno));
        return CLI_EXIT_TROUBLE;
    }
    return status;
}
