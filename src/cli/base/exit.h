/* The command's exit statuses. */
#ifndef CLI_BASE_EXIT_H
#define CLI_BASE_EXIT_H

typedef enum cli_exit {
    CLI_EXIT_OK = 0,
    CLI_EXIT_FAILED = 1, /* A document did not pass */
    CLI_EXIT_TROUBLE = 2 /* Wrong usage, or nothing could be judged */
} cli_exit;

static inline cli_exit cli_worse(cli_exit a, cli_exit b) {
    return a > b ? a : b;
}

#endif
