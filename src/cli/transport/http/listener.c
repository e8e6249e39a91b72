#include "listener.h"

#include "base/process.h"
#include "base/terminal.h"
#include "connection.h"

#include <errno.h>
#include <netinet/in.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    /* A proxy has one more descriptor for each request, and select takes 1,024. */
    MOST_CONNECTIONS = 500,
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
    cli_http_connection *connections[MOST_CONNECTIONS]; /* Those that have a request */
};

/* ---- The defence against DNS rebinding, and other requests from foreign web pages ---- */

/* Returns what follows the prefix, or NULL. */
static const char *after(const char *text, const char *prefix) {
    return strncasecmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

static bool is_loopback_host(const char *host) {
    static const char *const names[] = {"localhost", "127.0.0.1", "[::1]"};
    for (size_t i = 0; host != NULL && i < sizeof names / sizeof names[0]; i++) {
        const char *rest = after(host, names[i]);
        if (rest != NULL) {
            rest += rest[0] == ':' ? 1 + strspn(rest + 1, "0123456789") : 0;
            return rest[strspn(rest, " \t")] == '\0';
        }
    }
    return false;
}

static bool is_loopback_origin(const char *origin) {
    return is_loopback_host(after(origin, "http://")) ||
           is_loopback_host(after(origin, "https://"));
}

/* Returns NULL, or why the request must be refused, in words that repeat no header's value. */
static const char *why_foreign(const cli_http_exchange *exchange) {
    for (size_t i = 0; i < exchange->header_count; i++) {
        const cli_http_header *const header = &exchange->headers[i];
        if (strcasecmp(header->name, "Host") == 0 && !is_loopback_host(header->value)) {
            return "the request's Host is not localhost, 127.0.0.1 or [::1]";
        }
        if (strcasecmp(header->name, "Origin") == 0 && !is_loopback_origin(header->value)) {
            return "the request's Origin is not on localhost, 127.0.0.1 or [::1]";
        }
    }
    return cli_http_find_header(exchange, "Host") == NULL ? "the request has no Host" : NULL;
}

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
    const char *const foreign = why_foreign(&connection->exchange);
    const char *const length = cli_http_find_header(&connection->exchange, "Content-Length");
    if (foreign != NULL) {
        cli_http_refuse(&connection->exchange, 403, foreign);
        return false;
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
        connection->is_delivered = true;
        connection->exchange.body = cli_buffer_text(&connection->request_body);
        listener->setup.on_request(listener->setup.context, &connection->exchange);
    }
    return cli_http_queue_response(connection);
}

static void on_completion(void *context, struct MHD_Connection *handle, void **state,
                          enum MHD_RequestTerminationCode code) {
    cli_listener *const listener = context;
    cli_http_connection *const connection = *state;
    (void)handle;
    (void)code;
    if (connection == NULL) {
        return;
    }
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
            MHD_OPTION_SOCK_ADDR, &address,
            MHD_OPTION_NOTIFY_COMPLETED, on_completion, listener,
            MHD_OPTION_CONNECTION_LIMIT, (unsigned)MOST_CONNECTIONS,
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

static void wait_to_read(cli_wait *wait, int descriptor) {
    FD_SET(descriptor, &wait->reads);
    wait->last_descriptor = descriptor > wait->last_descriptor ? descriptor : wait->last_descriptor;
}

static void wait_at_most(cli_wait *wait, long timeout_ms) {
    if (wait->timeout_ms < 0 || timeout_ms < wait->timeout_ms) {
        wait->timeout_ms = timeout_ms;
    }
}

/* libmicrohttpd does not notice that the client of a suspended connection has left, and under
 * 2026-07-28 that is how a call is cancelled. */
static bool is_watched(const cli_http_connection *connection) {
    return connection->is_suspended && !connection->is_pipelined;
}

static void see_whether_left(cli_http_connection *connection) {
    char byte = 0;
    const ssize_t length = recv(connection->socket, &byte, 1, MSG_PEEK);
    connection->is_pipelined = length > 0;
    connection->has_left = length == 0 || (length < 0 && errno != EAGAIN && errno != EINTR);
}

static void wait_for_work(const cli_listener *listener, cli_wait *wait) {
    MHD_UNSIGNED_LONG_LONG timeout_ms = 0;
    (void)MHD_get_fdset(listener->daemon, &wait->reads, &wait->writes, &wait->errors,
                        &wait->last_descriptor);
    if (MHD_get_timeout(listener->daemon, &timeout_ms) == MHD_YES) {
        wait_at_most(wait, (long)timeout_ms);
    }
    wait_to_read(wait, listener->signals);
    for (size_t i = 0; i < listener->count; i++) {
        const cli_http_connection *const connection = listener->connections[i];
        if (connection->is_suspended && connection->has_news) {
            wait_at_most(wait, 0);
        } else if (is_watched(connection)) {
            wait_to_read(wait, connection->socket);
        }
    }
    struct timeval timeout = {wait->timeout_ms / 1000, wait->timeout_ms % 1000 * 1000};
    if (select(wait->last_descriptor + 1, &wait->reads, &wait->writes, &wait->errors,
               wait->timeout_ms >= 0 ? &timeout : NULL) < 0) {
        FD_ZERO(&wait->reads);
    }
}

static void resume_connections(cli_listener *listener) {
    for (size_t i = 0; i < listener->count; i++) {
        cli_http_connection *const connection = listener->connections[i];
        if (connection->is_suspended && (connection->has_news || connection->has_left)) {
            connection->is_suspended = false;
            MHD_resume_connection(connection->handle);
        }
    }
}

bool cli_listener_step(cli_listener *listener, const cli_wait *also) {
    cli_wait wait = also != NULL ? *also : (cli_wait){.timeout_ms = -1};
    wait_for_work(listener, &wait);
    for (size_t i = 0; i < listener->count; i++) {
        cli_http_connection *const connection = listener->connections[i];
        if (is_watched(connection) && FD_ISSET(connection->socket, &wait.reads)) {
            see_whether_left(connection);
        }
    }
    resume_connections(listener);
    (void)MHD_run(listener->daemon);
    return cli_last_signal() == 0;
}

void cli_listener_close(cli_listener *listener) {
    listener->is_closing = true;
    for (int i = 0; i < 3; i++) { /* For a response's headers, its body and its end */
        (void)cli_listener_step(listener, &(cli_wait){.timeout_ms = 0});
    }
    for (size_t i = 0; i < listener->count; i++) {
        listener->connections[i]->has_left = true;
    }
    resume_connections(listener);
    MHD_stop_daemon(listener->daemon);
    free(listener);
}
