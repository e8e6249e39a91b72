/* The server as a process. */
#include "base/process.h"
#include "base/terminal.h"
#include "stdio_transport.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* All but SIGCHLD are passed on. */
static const int caught_signals[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGTERM,
                                     SIGUSR1, SIGUSR2, SIGCHLD, 0};

/* The guard leads the server's process group, and kills it when the lifeline closes. That covers
 * every way in which this process can end, SIGKILL included. It starts with all signals blocked. */
static bool start_guard(cli_server *server, int log) {
    int lifeline[2];
    if (!cli_open_pipe(lifeline) || (server->guard = fork()) < 0) {
        server->guard = 0;
        return false;
    }
    if (server->guard == 0) {
        char byte = 0;
        (void)close(STDIN_FILENO);
        (void)close(STDOUT_FILENO);
        (void)close(STDERR_FILENO);
        (void)close(log);
        (void)close(lifeline[CLI_WRITE_END]);
        if (setpgid(0, 0) == 0 && read(lifeline[CLI_READ_END], &byte, 1) <= 0) {
            (void)kill(0, SIGKILL);
        }
        _exit(1);
    }
    (void)close(lifeline[CLI_READ_END]);
    server->lifeline = lifeline[CLI_WRITE_END];
    return setpgid(server->guard, server->guard) == 0;
}

/* In the child. If it fails, it writes errno to `failure`. */
static _Noreturn void become_server(char *const *words, pid_t group, int input, int output, int log,
                                    int failure, const sigset_t *mask) {
    if (setpgid(0, group) == 0 && dup2(input, STDIN_FILENO) >= 0 &&
        dup2(output, STDOUT_FILENO) >= 0 && dup2(log, STDERR_FILENO) >= 0 &&
        sigprocmask(SIG_SETMASK, mask, NULL) == 0) {
        (void)execvp(words[0], words);
    }
    const int error = errno;
    _exit(write(failure, &error, sizeof error) > 0 ? 127 : 126);
}

static bool start_process(cli_server *server, char *const *words, int log, const sigset_t *mask) {
    int input[2];
    int output[2];
    int failure[2];
    if (!cli_open_pipe(input) || !cli_open_pipe(output) || !cli_open_pipe(failure) ||
        !cli_never_block(input[CLI_WRITE_END]) || !cli_never_block(output[CLI_READ_END]) ||
        (server->process = fork()) < 0) {
        return false;
    }
    if (server->process == 0) {
        become_server(words, server->guard, input[CLI_READ_END], output[CLI_WRITE_END], log,
                      failure[CLI_WRITE_END], mask);
    }
    server->input = input[CLI_WRITE_END];
    server->output = output[CLI_READ_END];
    (void)close(input[CLI_READ_END]);
    (void)close(output[CLI_WRITE_END]);
    (void)close(failure[CLI_WRITE_END]);
    int error = 0;
    const bool failed = read(failure[CLI_READ_END], &error, sizeof error) > 0;
    (void)close(failure[CLI_READ_END]);
    errno = error;
    return !failed;
}

bool cli_server_start(cli_server *server, char *const *words, int log) {
    sigset_t all;
    sigset_t mask;
    *server = (cli_server){0};
    (void)sigfillset(&all);
    (void)sigprocmask(SIG_SETMASK, &all, &mask);
    /* If SIGCHLD was inherited as ignored, the server's exit status would be discarded. */
    (void)signal(SIGCHLD, SIG_DFL);
    /* Signals are caught after the fork, so that the server inherits what this process did. */
    const bool started = start_guard(server, log) && start_process(server, words, log, &mask) &&
                         (server->signals = cli_queue_signals(caught_signals)) >= 0;
    const int error = errno;
    (void)sigdelset(&mask, SIGCHLD);
    (void)sigprocmask(SIG_SETMASK, &mask, NULL);
    if (!started) {
        cli_error("cannot run %s: %s", words[0], strerror(error));
        cli_server_kill(server);
    }
    return started;
}

static void pass_signal(const cli_server *server, int number) {
    if (server->guard != 0) {
        (void)kill(-server->guard, number);
    }
    if (!server->exited && getpgid(server->process) != server->guard) {
        (void)kill(server->process, number);
    }
}

void cli_server_update(cli_server *server) {
    for (int number; (number = cli_next_signal()) != 0;) {
        if (number != SIGCHLD) {
            pass_signal(server, number);
        }
        if (number != SIGCHLD && number != SIGUSR1 && number != SIGUSR2) {
            server->signalled = true;
            server->signal = number;
        }
    }
    int status = 0;
    if (!server->exited && waitpid(server->process, &status, WNOHANG) == server->process) {
        server->exited = true;
        server->status = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
        pass_signal(server, SIGTERM);
    }
}

void cli_server_stop(cli_server *server) {
    pass_signal(server, SIGTERM);
    server->signalled = true;
}

void cli_server_kill(cli_server *server) {
    if (server->guard != 0) {
        (void)kill(-server->guard, SIGKILL);
        (void)close(server->lifeline);
        (void)waitpid(server->guard, NULL, 0);
        server->guard = 0;
    }
}

void cli_server_finish(cli_server *server) {
    cli_server_kill(server);
    if (!server->exited) {
        (void)kill(server->process, SIGKILL); /* It may have left the group. */
        (void)waitpid(server->process, NULL, 0);
        server->exited = true;
    }
    cli_restore_signals();
    cli_server_update(server);
}
