/* The signals that end a command which speaks HTTP: SIGINT, SIGTERM and SIGHUP. */
#ifndef CLI_TRANSPORT_HTTP_SIGNALS_H
#define CLI_TRANSPORT_HTTP_SIGNALS_H

/* Catches them, and ignores SIGPIPE. It gives a descriptor that is readable once one has come, or
 * -1 with errno set. A process calls it once. */
int cli_catch_stop_signals(void);

/* The last that has come, or 0. */
int cli_stop_signal(void);

#endif
