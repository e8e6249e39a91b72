/* What the process does on a signal. A list of signals ends in 0. */
#ifndef CLI_BASE_SIGNALS_H
#define CLI_BASE_SIGNALS_H

#include <signal.h>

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

/* Takes the oldest from the queue; 0 if it is empty. */
int cli_next_signal(void);

/* The last that was ever queued, or 0. It leaves the queue as it is. */
int cli_last_signal(void);

/* Gives each signal the action that it had before. Those in the queue stay there. */
void cli_restore_signals(void);

/* Ends the process as this signal would have, had it not been caught. */
void cli_die_of_signal(int number);

#endif
