#include "signals.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <unistd.h>

static volatile sig_atomic_t stop_pipe = -1;
static volatile sig_atomic_t stop_signal;

static void on_stop_signal(int number) {
    const int saved = errno;
    stop_signal = number;
    const ssize_t written = write(stop_pipe, "", 1);
    (void)written; /* A full pipe wakes the reader just as well. */
    errno = saved;
}

/* SIGHUP stays ignored under nohup. A shell ignores SIGINT in a background job, which scripts stop
 * with that signal all the same. */
int cli_catch_stop_signals(void) {
    int ends[2];
    if (pipe(ends) != 0 || fcntl(ends[1], F_SETFL, O_NONBLOCK) != 0) {
        return -1;
    }
    stop_pipe = ends[1];
    struct sigaction action = {.sa_flags = SA_RESTART};
    action.sa_handler = on_stop_signal;
    (void)sigemptyset(&action.sa_mask);
    const bool is_caught =
        sigaction(SIGINT, &action, NULL) == 0 && sigaction(SIGTERM, &action, NULL) == 0 &&
        (signal(SIGHUP, SIG_IGN) == SIG_IGN || sigaction(SIGHUP, &action, NULL) == 0) &&
        signal(SIGPIPE, SIG_IGN) != SIG_ERR;
    return is_caught ? ends[0] : -1;
}

int cli_stop_signal(void) {
    return stop_signal;
}
