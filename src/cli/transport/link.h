/* The client's end of a transport, for a command that is itself the client. It carries whole
 * JSON-RPC messages, and hides whether the server is a process or a URL. */
#ifndef CLI_TRANSPORT_LINK_H
#define CLI_TRANSPORT_LINK_H

#include "input/args.h"

typedef enum cli_link_event {
    CLI_LINK_MESSAGE,    /* The text is one message from the server */
    CLI_LINK_REFUSED,    /* The transport refused a message, and no reply to it will come;
                            the text says how, as "the server replied with HTTP 400" */
    CLI_LINK_ENDED,      /* The server has gone; the text says how, as "exited with status 1" */
    CLI_LINK_TIMED_OUT,  /* The deadline came first */
    CLI_LINK_INTERRUPTED /* A signal asks this process to end, or the link has given up */
} cli_link_event;

/* The first member of a transport's own struct. */
typedef struct cli_link cli_link;
struct cli_link {
    /* Starts a connection that shares nothing with the last, which it first drops: a new process,
     * or a new session. False if that failed, which has been reported. */
    bool (*open)(cli_link *link);

    /* Copies one message, which is one line, and never waits. A failure shows in `receive`. */
    void (*send)(cli_link *link, elicit_text message);

    /* Waits until `deadline`, a time of cli_now_ms. The text lasts until the next `receive`. */
    cli_link_event (*receive)(cli_link *link, int64_t deadline, elicit_text *text);

    /* NULL, or stops waiting for the reply to the call with this id, and closes its stream. */
    void (*drop)(cli_link *link, elicit_text id);

    /* Drops the connection, if there is one, and frees the link. */
    void (*close)(cli_link *link);

    elicit_revision revision; /* The client keeps this at the revision in use, or the default */
    int signal;               /* That has come, or 0 */
    cli_buffer trouble; /* Why the link has given up, for a cause that says nothing of the tool */
    cli_buffer log; /* The last that the server wrote to standard error, if the link can see that */

    /* What HTTP shows. On stdio, all of these stay zero. */
    bool is_http;
    bool has_session;
    bool replies_in_json;  /* The last response to a call was no event stream */
    bool is_on_get_stream; /* Where the last message or refusal came, */
    cli_buffer call_id;    /* and the id of the call whose response that was, if it was one */
};

/* A link to the stdio server that `words` runs. They end in NULL, and are borrowed. With
 * `shows_log`, the server's standard error is that of this process. */
cli_link *cli_stdio_link(char *const *words, bool shows_log);

/* ---- http/http_link.c: a link to a server on Streamable HTTP ---- */

enum {
    CLI_MOST_HEADER_FLAGS = 32
};

/* All its text is borrowed. */
typedef struct cli_http_link_setup {
    const char *url;
    const char *ca_file;                        /* Or NULL */
    const char *headers[CLI_MOST_HEADER_FLAGS]; /* The values of --header */
    size_t header_count;
} cli_http_link_setup;

static inline void cli_http_link_add_header(cli_http_link_setup *setup, const cli_args *args) {
    if (setup->header_count == CLI_MOST_HEADER_FLAGS) {
        cli_usage_error(args, "--header may come %d times; a file may have more",
                        CLI_MOST_HEADER_FLAGS);
    }
    setup->headers[setup->header_count++] = args->value;
}

/* Also appends the flags that repeat the setup, without its secrets. NULL if the setup is wrong,
 * which has been reported. */
cli_link *cli_http_link(const cli_http_link_setup *setup, cli_buffer *flags);

#endif
