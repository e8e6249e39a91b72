/* `serve` on standard input and output, with a message on each line. */
#include "base/process.h"
#include "serve.h"
#include "transport/stdio_transport.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

enum {
    CHUNK_BYTES = 64 * 1024
};

typedef struct stdio_server {
    cli_serve_session *session;
    cli_buffer line;
    bool has_ended;
    int error; /* Of a read or a write that failed, and not because the client has gone */
} stdio_server;

/* The call that the signal interrupts, or else the next one, finds that the client has gone. */
static void on_signal(int number) {
    const int saved = errno;
    const int null = open("/dev/null", O_RDWR);
    (void)number;
    (void)dup2(null, STDIN_FILENO);
    (void)dup2(null, STDOUT_FILENO);
    (void)close(null);
    errno = saved;
}

static void end_if_failed(stdio_server *server, int error) {
    server->error = error == 0 || error == EPIPE || error == ECONNRESET ? server->error : error;
    server->has_ended |= error != 0;
}

static void send_line(stdio_server *server, elicit_text text) {
    if (text.len > 0) {
        cli_buffer line = {0};
        cli_buffer_add(&line, text);
        cli_buffer_add(&line, elicit_string("\n"));
        end_if_failed(server, cli_write_all(STDOUT_FILENO, line.bytes, line.length));
        cli_buffer_free(&line);
    }
}

static void end_line(stdio_server *server) {
    const elicit_text text = cli_buffer_text(&server->line);
    if (!cli_is_blank(text)) {
        cli_rpc rpc;
        cli_rpc_parse(&rpc, text);
        send_line(
            server,
            cli_serve_receive(server->session, &(cli_incoming){.rpc = &rpc, .route = 1}).text);
        cli_rpc_free(&rpc);
    }
    cli_clear_line(&server->line);
}

static void receive_some(stdio_server *server) {
    char chunk[CHUNK_BYTES];
    const ssize_t length = read(STDIN_FILENO, chunk, sizeof chunk);
    if (length > 0) {
        elicit_text bytes = {chunk, (size_t)length};
        while (cli_take_line(&server->line, &bytes)) {
            end_line(server);
        }
    } else if (length == 0) {
        end_line(server);
        server->has_ended = true;
    } else if (errno != EAGAIN && errno != EINTR) {
        end_if_failed(server, errno);
    }
}

bool cli_serve_stdio(cli_service *service) {
    if (!cli_service_begin(service)) {
        return false;
    }
    if (isatty(STDIN_FILENO)) {
        cli_error(
            "serve waits for a host's messages here; have the host start it, or use --listen");
    }
    cli_catch_signals(cli_stop_signals, on_signal);
    stdio_server server = {.session = cli_serve_open(service, NULL)};
    while (!server.has_ended && !service->has_failed) {
        struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
        if (poll(&input, 1, cli_serve_wait_ms(server.session)) > 0) {
            receive_some(&server);
        }
        for (cli_outgoing due; !server.has_ended && cli_serve_take_due(server.session, &due);) {
            send_line(&server, due.text);
        }
    }
    cli_serve_close(server.session);
    cli_buffer_free(&server.line);
    if (server.error != 0) {
        cli_note("cannot talk to the host: %s", strerror(server.error));
    }
    return server.error == 0;
}
