/* What this process shares with the system: its exit status, a clock, its descriptors and its
 * signals. */
#ifndef CLI_BASE_PROCESS_H
#define CLI_BASE_PROCESS_H

#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum cli_exit {
    CLI_EXIT_OK = 0,
    CLI_EXIT_FAILED = 1, /* A document did not pass */
    CLI_EXIT_TROUBLE = 2 /* Wrong usage, or nothing could be judged */
} cli_exit;

static inline cli_exit cli_worse(cli_exit a, cli_exit b) {
    return a > b ? a : b;
}

/* Milliseconds on a clock that never goes back. */
int64_t cli_now_ms(void);

/* Either time may be -1, for no limit, as in poll. */
static inline int cli_shorter_wait(int a_ms, int b_ms) {
    return a_ms < 0 || (b_ms >= 0 && b_ms < a_ms) ? b_ms : a_ms;
}

enum {
    CLI_READ_END,
    CLI_WRITE_END
};

/* Both return false with errno set if they fail. A program that this process runs inherits neither
 * end of the pipe. */
bool cli_open_pipe(int ends[2]);
bool cli_never_block(int descriptor);

/* Waits until all the bytes are written. Returns 0, or the errno of the failure. */
int cli_write_all(int descriptor, const char *bytes, size_t length);

/* Opens /dev/null on each standard descriptor that is closed, so that nothing else lands there. */
void cli_fill_standard_descriptors(void);

/* Starts a thread that blocks all signals, which are for the main one. Returns whether it could. */
bool cli_start_thread(pthread_t *thread, void *(*run)(void *), void *argument);

/* ---- Signals. A list of them ends in 0. ---- */

typedef void cli_signal_fn(int number);

/* SIGHUP, SIGINT and SIGTERM, which end a command that could run on. */
extern const int cli_stop_signals[];

/* Calls `handler` on each of these, and ignores SIGPIPE, so that a write fails instead. SIGHUP
 * stays ignored under nohup. A shell ignores SIGINT in a background job, which scripts stop with
 * that signal all the same, so that one is caught. */
void cli_catch_signals(const int *numbers, cli_signal_fn *handler);

/* The same with a handler that queues them. Gives a descriptor that is readable while one is in the
 * queue, or -1 with errno set. */
int cli_queue_signals(const int *numbers);

/* Takes the oldest signal from the queue, or returns 0 if the queue is empty. */
int cli_next_signal(void);

/* Returns the last signal that was ever queued, or 0, and leaves the queue as it is. */
int cli_last_signal(void);

/* Whether SIGQUIT or one of cli_stop_signals has been caught. Any thread may ask. */
bool cli_is_stopping(void);

/* Gives each signal the action that it had before. Those in the queue stay there. */
void cli_restore_signals(void);

/* Ends the process as this signal would have, had it not been caught. */
void cli_die_of_signal(int number);

#endif
