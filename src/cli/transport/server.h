/* The server as a process: starting it, passing signals on, and leaving nothing of it behind. */
#ifndef CLI_TRANSPORT_SERVER_H
#define CLI_TRANSPORT_SERVER_H

#include <stdbool.h>
#include <sys/types.h>

typedef struct cli_server {
    int input; /* Its standard input and output, which never block; the caller closes them */
    int output;
    int signals; /* Readable when cli_server_update has work */
    bool exited;
    bool signalled; /* A signal to end has been passed on */
    int signal;     /* The last such signal that came from outside, or 0 */
    int status;     /* Once it has exited: as a shell gives it */

    pid_t process;
    pid_t guard; /* The leader of its process group, or 0 once that is gone */
    int lifeline;
} cli_server;

/* Opens /dev/null on each standard descriptor that is closed, so that nothing else lands there. */
void cli_fill_standard_descriptors(void);

/* Runs `words`, which ends in NULL, with `log` as its standard error. False if that failed, which
 * has been reported. One server runs at a time. */
bool cli_server_start(cli_server *server, char *const *words, int log);

/* Passes on the signals that have come, and sees whether the server has exited. If it has, what it
 * left running is asked to end. */
void cli_server_update(cli_server *server);

/* Asks the server to end, as SIGTERM from outside would. */
void cli_server_stop(cli_server *server);

/* Kills what is left of the server's process group. */
void cli_server_kill(cli_server *server);

/* Kills the server too, waits for it, and stops catching signals, so that another can start. */
void cli_server_finish(cli_server *server);

#endif
