#include "listener.h"

#include "base/process.h"
#include "base/terminal.h"
#include "connection.h"

#include <errno.h>
#include <netinet/in.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_REQUESTS = 400,
    CONNECTION_BYTES = 64 * 1024, /* For the headers of a request and its response */
    IDLE_SECONDS = 300,           /* A connection that waits for its response is not idle */
    MOST_BODY_BYTES = 2 * ELICIT_MAX_BYTES /* Of all requests together */
};

struct cli_listener {
    cli_listener_setup setup;
    struct MHD_Daemon *daemon;
    int signals; /* Readable once a signal has come */
    bool is_closing;
    size_t body_bytes;
    size_t count;
    cli_http_connection *connections[CLI_MOST_CONNECTIONS]; /* Those that have a request */
};

/* ---- Requests ---- */

static enum MHD_Result keep_header(void *context, enum MHD_ValueKind kind, const char *name,
                                   const char *value) {
    const cli_http_header header = {name, value != NULL ? value : ""};
    (void)kind;
    cli_buffer_add(context, (elicit_text){(const char *)&header, sizeof header});
    return MHD_YES;
}

static cli_http_connection *add_connection(cli_listener *listener, struct MHD_Connection *handle,
                                           const char *method) {
    cli_http_connection *const connection = cli_allocate(1, sizeof *connection);
    cli_buffer *const headers = &connection->request_headers;
    (void)MHD_get_connection_values(handle, MHD_HEADER_KIND, keep_header, headers);
    connection->handle = handle;
    connection->socket =
        MHD_get_connection_info(handle, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    connection->exchange =
        (cli_http_exchange){.method = method,
                            .headers = (const void *)headers->bytes,
                            .header_count = headers->length / sizeof(cli_http_header)};
    listener->connections[listener->count++] = connection;
    return connection;
}

/* Refuses the request unless `more` bytes of its body fit. */
static bool has_room(const cli_listener *listener, cli_http_connection *connection, uint64_t more) {
    if (more > ELICIT_MAX_BYTES - connection->request_body.length) {
        cli_http_refuse(&connection->exchange, 413, "the request's body is longer than 64 MiB");
    } else if (more > MOST_BODY_BYTES - listener->body_bytes) {
        cli_http_refuse(&connection->exchange, 503,
                        "the bodies of the open requests would be more than 128 MiB");
    }
    return connection->stage == CLI_RESPONSE_AWAITED;
}

static bool is_served(const cli_listener *listener, const char *path) {
    return strcmp(path, "/mcp") == 0 || strcmp(path, "/mcp/") == 0 || strcmp(path, "/") == 0 ||
           (listener->setup.path != NULL && strcmp(path, listener->setup.path) == 0);
}

static bool admit(const cli_listener *listener, cli_http_connection *connection, const char *path) {
    const char *const foreign = cli_http_why_foreign(&connection->exchange);
    const char *const length = cli_http_find_header(&connection->exchange, "Content-Length");
    if (foreign != NULL) {
        cli_http_refuse(&connection->exchange, 403, foreign);
        return false;
    }
    if (listener->setup.answers_cors) {
        cli_http_allow_origin(&connection->exchange);
    }
    if (!is_served(listener, path)) {
        cli_http_refuse(&connection->exchange, 404, "the request's path is not /mcp");
        return false;
    }
    if (listener->count > MOST_REQUESTS) {
        cli_http_refuse(&connection->exchange, 503, "400 requests are open already");
        return false;
    }
    return length == NULL || has_room(listener, connection, strtoull(length, NULL, 10));
}

static void deliver(const cli_listener *listener, cli_http_connection *connection) {
    if (listener->setup.answers_cors && cli_http_answer_preflight(&connection->exchange)) {
        return;
    }
    connection->is_delivered = true;
    connection->delivered_at = cli_now_ms();
    connection->exchange.body = cli_buffer_text(&connection->request_body);
    listener->setup.on_request(listener->setup.context, &connection->exchange);
}

/* libmicrohttpd calls this for the headers, for each piece of the body, and then until there is a
 * response. It takes none while a body is coming, so the rest of a refused one is discarded. */
static enum MHD_Result on_progress(void *context, struct MHD_Connection *handle, const char *path,
                                   const char *method, const char *version, const char *piece,
                                   size_t *piece_length, void **state) {
    cli_listener *const listener = context;
    cli_http_connection *connection = *state;
    (void)version;
    if (connection == NULL) {
        *state = connection = add_connection(listener, handle, method);
        return admit(listener, connection, path) ? MHD_YES : cli_http_queue_response(connection);
    }
    const bool is_admitted = connection->stage == CLI_RESPONSE_AWAITED;
    if (*piece_length > 0) {
        if (is_admitted && has_room(listener, connection, *piece_length)) {
            cli_buffer_add(&connection->request_body, (elicit_text){piece, *piece_length});
            listener->body_bytes += *piece_length;
        }
        *piece_length = 0;
        return MHD_YES;
    }
    if (is_admitted && !connection->is_delivered) {
        if (listener->is_closing) {
            return MHD_NO;
        }
        deliver(listener, connection);
        /* If it were suspended now, libmicrohttpd 0.9.75 would read on when it is resumed, and
         * close a connection whose client has ended its input. It calls again at once. */
        if (connection->stage == CLI_RESPONSE_AWAITED) {
            return MHD_YES;
        }
    }
    return cli_http_queue_response(connection);
}

static void on_completion(void *context, struct MHD_Connection *handle, void **state,
                          enum MHD_RequestTerminationCode code) {
    cli_listener *const listener = context;
    cli_http_connection *const connection = *state;
    (void)handle;
    if (connection == NULL) {
        return;
    }
    connection->exchange.has_left =
        connection->drops_at != 0 ||
        (code != MHD_REQUEST_TERMINATED_COMPLETED_OK && !listener->is_closing);
    if (connection->is_delivered && listener->setup.on_close != NULL) {
        listener->setup.on_close(listener->setup.context, &connection->exchange);
    }
    size_t index = 0;
    while (listener->connections[index] != connection) {
        index++;
    }
    listener->connections[index] = listener->connections[--listener->count];
    listener->body_bytes -= connection->request_body.length;
    cli_buffer_free(&connection->request_headers);
    cli_buffer_free(&connection->request_body);
    cli_buffer_free(&connection->response_headers);
    cli_buffer_free(&connection->output);
    free(connection);
    *state = NULL;
}

/* ---- Opening ---- */

cli_listener *cli_listener_open(const cli_listener_setup *setup) {
    cli_listener *const listener = cli_allocate(1, sizeof *listener);
    const struct sockaddr_in address = {.sin_family = AF_INET,
                                        .sin_port = htons(setup->port),
                                        .sin_addr = {htonl(INADDR_LOOPBACK)}};
    listener->setup = *setup;
    listener->signals = cli_queue_signals(cli_stop_signals);
    if (listener->signals >= 0) {
        /* clang-format off */
        listener->daemon = MHD_start_daemon(
            MHD_ALLOW_SUSPEND_RESUME, setup->port, NULL, NULL, on_progress, listener,
            MHD_OPTION_SOCK_ADDR, (const struct sockaddr *)&address,
            MHD_OPTION_NOTIFY_COMPLETED, on_completion, listener,
            MHD_OPTION_CONNECTION_LIMIT, (unsigned)CLI_MOST_CONNECTIONS,
            MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)CONNECTION_BYTES,
            MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS,
            MHD_OPTION_END);
        /* clang-format on */
    }
    if (listener->daemon == NULL) {
        cli_error("cannot listen on 127.0.0.1:%u: %s", setup->port, strerror(errno));
        free(listener);
        return NULL;
    }
    cli_error("listening on http://127.0.0.1:%u/mcp",
              MHD_get_daemon_info(listener->daemon, MHD_DAEMON_INFO_BIND_PORT)->port);
    return listener;
}

/* ---- Waiting ---- */

/* Adds what libmicrohttpd waits for, and returns how long it may wait. */
static int await_daemon(struct MHD_Daemon *daemon, cli_buffer *descriptors) {
    fd_set reads;
    fd_set writes;
    fd_set errors;
    int last = -1;
    MHD_UNSIGNED_LONG_LONG timeout_ms = 0;
    FD_ZERO(&reads);
    FD_ZERO(&writes);
    FD_ZERO(&errors);
    (void)MHD_get_fdset(daemon, &reads, &writes, &errors, &last);
    for (int number = 0; number <= last; number++) {
        const int events =
            (FD_ISSET(number, &reads) ? POLLIN : 0) | (FD_ISSET(number, &writes) ? POLLOUT : 0);
        const struct pollfd descriptor = {.fd = number, .events = (short)events};
        if (events != 0) {
            CLI_PUSH(descriptors, descriptor);
        }
    }
    return MHD_get_timeout(daemon, &timeout_ms) == MHD_YES ? (int)timeout_ms : -1;
}

static void wait_for_work(const cli_listener *listener, int timeout_ms) {
    const struct pollfd signals = {.fd = listener->signals, .events = POLLIN};
    cli_buffer descriptors = {0};
    CLI_PUSH(&descriptors, signals);
    timeout_ms = cli_shorter_wait(timeout_ms, await_daemon(listener->daemon, &descriptors));
    for (size_t i = 0; i < listener->count; i++) {
        const cli_http_connection *const connection = listener->connections[i];
        timeout_ms =
            connection->is_suspended && connection->has_news
                ? 0
                : cli_shorter_wait(timeout_ms, cli_http_await_departure(connection, &descriptors));
    }
    struct pollfd *const list = (void *)descriptors.bytes;
    const size_t count = descriptors.length / sizeof *list;
    if (listener->setup.wait != NULL) {
        listener->setup.wait(listener->setup.context, list, count, timeout_ms);
    } else {
        (void)poll(list, count, timeout_ms);
    }
    cli_buffer_free(&descriptors);
}

/* The manual asks for a run after a connection is resumed, before any wait. */
static void resume_and_run(cli_listener *listener) {
    for (size_t i = 0; i < listener->count; i++) {
        cli_http_connection *const connection = listener->connections[i];
        if (connection->is_suspended && (connection->has_news || connection->is_dropped)) {
            connection->is_suspended = false;
            MHD_resume_connection(connection->handle);
        }
    }
    (void)MHD_run(listener->daemon);
}

bool cli_listener_step(cli_listener *listener, int timeout_ms) {
    wait_for_work(listener, timeout_ms);
    cli_http_drop_departed(listener->connections, listener->count);
    resume_and_run(listener);
    return cli_last_signal() == 0;
}

/* The daemon must not be stopped while a connection is suspended. One that is dropped is never
 * suspended again, and neither is a request that comes while the listener closes. */
void cli_listener_close(cli_listener *listener) {
    listener->is_closing = true;
    for (int i = 0; i < 3; i++) { /* For a response's headers, its body and its end */
        (void)cli_listener_step(listener, 0);
    }
    for (size_t i = 0; i < listener->count; i++) {
        listener->connections[i]->is_dropped = true;
    }
    resume_and_run(listener);
    MHD_stop_daemon(listener->daemon);
    free(listener);
}
