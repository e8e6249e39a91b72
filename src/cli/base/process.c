#include "process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdatomic.h>
#include <time.h>
#include <unistd.h>

enum {
    SIGNAL_LIMIT = 32 /* The standard signals are below it */
};

const int cli_stop_signals[] = {SIGHUP, SIGINT, SIGTERM, 0};

static struct inherited_action {
    bool is_replaced;
    struct sigaction action;
} inherited[SIGNAL_LIMIT];

static int queue_reader = -1;
static volatile sig_atomic_t queue_writer = -1;
static volatile sig_atomic_t last_queued;

int64_t cli_now_ms(void) {
    struct timespec now = {0};
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

bool cli_open_pipe(int ends[2]) {
    return pipe(ends) == 0 && fcntl(ends[CLI_READ_END], F_SETFD, FD_CLOEXEC) == 0 &&
           fcntl(ends[CLI_WRITE_END], F_SETFD, FD_CLOEXEC) == 0;
}

bool cli_never_block(int descriptor) {
    return fcntl(descriptor, F_SETFL, O_NONBLOCK) == 0;
}

int cli_write_all(int descriptor, const char *bytes, size_t length) {
    for (size_t done = 0; done < length;) {
        const ssize_t written = write(descriptor, bytes + done, length - done);
        if (written >= 0) {
            done += (size_t)written;
        } else if (errno == EAGAIN) {
            (void)poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, -1);
        } else if (errno != EINTR) {
            return errno;
        }
    }
    return 0;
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

bool cli_start_thread(pthread_t *thread, void *(*run)(void *), void *argument) {
    sigset_t all;
    sigset_t mask;
    (void)sigfillset(&all);
    (void)pthread_sigmask(SIG_SETMASK, &all, &mask);
    const bool is_started = pthread_create(thread, NULL, run, argument) == 0;
    (void)pthread_sigmask(SIG_SETMASK, &mask, NULL);
    return is_started;
}

static cli_signal_fn *volatile signal_handler;
static atomic_bool is_stopping;

static void on_signal(int number) {
    if (number == SIGHUP || number == SIGINT || number == SIGQUIT || number == SIGTERM) {
        is_stopping = true;
    }
    signal_handler(number);
}

bool cli_is_stopping(void) {
    return is_stopping;
}

static void replace_action(int number, cli_signal_fn *handler) {
    struct inherited_action *const old = &inherited[number];
    if (!old->is_replaced) {
        old->is_replaced = sigaction(number, NULL, &old->action) == 0;
    }
    if (number != SIGHUP || old->action.sa_handler != SIG_IGN) {
        struct sigaction action = {.sa_flags = SA_RESTART | SA_NOCLDSTOP};
        action.sa_handler = handler;
        (void)sigemptyset(&action.sa_mask);
        (void)sigaction(number, &action, NULL);
    }
}

void cli_catch_signals(const int *numbers, cli_signal_fn *handler) {
    signal_handler = handler;
    for (; *numbers != 0; numbers++) {
        replace_action(*numbers, on_signal);
    }
    replace_action(SIGPIPE, SIG_IGN);
}

static void add_to_queue(int number) {
    const int saved = errno;
    const unsigned char byte = (unsigned char)number;
    last_queued = number;
    const ssize_t written = write(queue_writer, &byte, 1);
    (void)written; /* A full pipe wakes the reader just as well. */
    errno = saved;
}

int cli_queue_signals(const int *numbers) {
    int ends[2];
    if (queue_reader < 0) {
        if (!cli_open_pipe(ends) || !cli_never_block(ends[CLI_READ_END]) ||
            !cli_never_block(ends[CLI_WRITE_END])) {
            return -1;
        }
        queue_reader = ends[CLI_READ_END];
        queue_writer = ends[CLI_WRITE_END];
    }
    cli_catch_signals(numbers, add_to_queue);
    return queue_reader;
}

int cli_next_signal(void) {
    unsigned char number = 0;
    return read(queue_reader, &number, 1) == 1 ? number : 0;
}

int cli_last_signal(void) {
    return last_queued;
}

void cli_restore_signals(void) {
    for (int number = 1; number < SIGNAL_LIMIT; number++) {
        if (inherited[number].is_replaced) {
            (void)sigaction(number, &inherited[number].action, NULL);
            inherited[number].is_replaced = false;
        }
    }
}

void cli_die_of_signal(int number) {
    if (signal(number, SIG_DFL) != SIG_ERR) {
        (void)raise(number);
    }
}
