#include "server.h"

#include "base/terminal.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    READ_END,
    WRITE_END
};

static const int passed_signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2};
enum {
    PASSED_SIGNALS = sizeof passed_signals / sizeof passed_signals[0]
};

static volatile sig_atomic_t signal_pipe = -1;
static struct sigaction inherited_actions[PASSED_SIGNALS];
static void (*inherited_pipe_action)(int);

static void on_signal(int number) {
    const int saved = errno;
    const unsigned char byte = (unsigned char)number;
    const ssize_t written = write(signal_pipe, &byte, 1);
    (void)written; /* A full pipe wakes the reader just as well. */
    errno = saved;
}

void cli_fill_standard_descriptors(void) {
    int descriptor = 0;
    do {
        descriptor = open("/dev/null", O_RDWR);
    } while (descriptor >= 0 && descriptor <= STDERR_FILENO);
    if (descriptor >= 0) {
        (void)close(descriptor);
    }
}

static bool open_pipe(int ends[2]) {
    return pipe(ends) == 0 && fcntl(ends[READ_END], F_SETFD, FD_CLOEXEC) == 0 &&
           fcntl(ends[WRITE_END], F_SETFD, FD_CLOEXEC) == 0;
}

static bool never_block(int descriptor) {
    return fcntl(descriptor, F_SETFL, O_NONBLOCK) == 0;
}

/* The guard leads the server's process group, and kills it when the lifeline closes. That covers
 * every way in which this process can end, SIGKILL included. It starts with all signals blocked. */
static bool start_guard(cli_server *server, int log) {
    int lifeline[2];
    if (!open_pipe(lifeline) || (server->guard = fork()) < 0) {
        server->guard = 0;
        return false;
    }
    if (server->guard == 0) {
        char byte = 0;
        (void)close(STDIN_FILENO);
        (void)close(STDOUT_FILENO);
        (void)close(STDERR_FILENO);
        (void)close(log);
        (void)close(lifeline[WRITE_END]);
        if (setpgid(0, 0) == 0 && read(lifeline[READ_END], &byte, 1) <= 0) {
            (void)kill(0, SIGKILL);
        }
        _exit(1);
    }
    (void)close(lifeline[READ_END]);
    server->lifeline = lifeline[WRITE_END];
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
    if (!open_pipe(input) || !open_pipe(output) || !open_pipe(failure) ||
        !never_block(input[WRITE_END]) || !never_block(output[READ_END]) ||
        (server->process = fork()) < 0) {
        return false;
    }
    if (server->process == 0) {
        become_server(words, server->guard, input[READ_END], output[WRITE_END], log,
                      failure[WRITE_END], mask);
    }
    server->input = input[WRITE_END];
    server->output = output[READ_END];
    (void)close(input[READ_END]);
    (void)close(output[WRITE_END]);
    (void)close(failure[WRITE_END]);
    int error = 0;
    const bool failed = read(failure[READ_END], &error, sizeof error) > 0;
    (void)close(failure[READ_END]);
    errno = error;
    return !failed;
}

/* This follows the fork, so that the server inherits the signal actions that this process
 * inherited. */
static bool catch_signals(cli_server *server) {
    int ends[2];
    if (!open_pipe(ends) || !never_block(ends[READ_END]) || !never_block(ends[WRITE_END])) {
        return false;
    }
    server->signals = ends[READ_END];
    signal_pipe = ends[WRITE_END];
    struct sigaction action = {.sa_flags = SA_RESTART | SA_NOCLDSTOP};
    action.sa_handler = on_signal;
    (void)sigemptyset(&action.sa_mask);
    for (size_t i = 0; i < PASSED_SIGNALS; i++) {
        (void)sigaction(passed_signals[i], &action, &inherited_actions[i]);
    }
    inherited_pipe_action = signal(SIGPIPE, SIG_IGN);
    return sigaction(SIGCHLD, &action, NULL) == 0 && inherited_pipe_action != SIG_ERR;
}

bool cli_server_start(cli_server *server, char *const *words, int log) {
    sigset_t all;
    sigset_t mask;
    *server = (cli_server){0};
    (void)sigfillset(&all);
    (void)sigprocmask(SIG_SETMASK, &all, &mask);
    /* If SIGCHLD was inherited as ignored, the server's exit status would be discarded. */
    (void)signal(SIGCHLD, SIG_DFL);
    const bool started = start_guard(server, log) && start_process(server, words, log, &mask) &&
                         catch_signals(server);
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
    unsigned char number = 0;
    while (read(server->signals, &number, 1) == 1) {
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
    for (size_t i = 0; i < PASSED_SIGNALS; i++) {
        (void)sigaction(passed_signals[i], &inherited_actions[i], NULL);
    }
    (void)signal(SIGCHLD, SIG_DFL);
    (void)signal(SIGPIPE, inherited_pipe_action);
    cli_server_update(server);
    (void)close(signal_pipe);
    (void)close(server->signals);
}
