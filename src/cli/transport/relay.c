/* Splits bytes into lines, and relays them between a client and a server. */
#include "base/process.h"
#include "stdio_transport.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    CHUNK_BYTES = 64 * 1024,
    MOST_KEPT_BYTES = 1024 * 1024,
    GRACE_MS = 1000 /* For what the server left running, once it has exited */
};

/* One direction. It reads no more until all that it read is written, so a slow reader holds back
 * the writer just as it would with nothing in between. */
typedef struct relay_stream {
    cli_side sender;
    int input; /* Both are -1 once it has ended */
    int output;
    size_t most_written; /* At a time, so that a write does not block */
    size_t filled;
    size_t sent;
    size_t lines;
    int error; /* Of a write that failed, and not because the reader has gone */
    cli_buffer line;
    char chunk[CHUNK_BYTES];
} relay_stream;

typedef struct relay_state {
    relay_stream streams[2];
    cli_server *server;
    cli_observer *observe;
    void *context;
    bool is_refused; /* By the observer */
} relay_state;

bool cli_take_line(cli_buffer *line, elicit_text *bytes) {
    if (bytes->len == 0) {
        return false;
    }
    const char *const end = memchr(bytes->ptr, '\n', bytes->len);
    const size_t length = end != NULL ? (size_t)(end - bytes->ptr) : bytes->len;
    const size_t room = (size_t)ELICIT_MAX_BYTES + 1 - line->length;
    const size_t taken = length + (end != NULL);
    cli_buffer_add(line, (elicit_text){bytes->ptr, length < room ? length : room});
    *bytes = (elicit_text){bytes->ptr + taken, bytes->len - taken};
    return end != NULL;
}

void cli_clear_line(cli_buffer *line) {
    line->length = 0;
    if (line->capacity > MOST_KEPT_BYTES) {
        cli_buffer_free(line);
    }
}

static void end_line(relay_state *relay, relay_stream *stream) {
    const cli_message message = {
        .sender = stream->sender, .line = ++stream->lines, .text = cli_buffer_text(&stream->line)};
    if (!cli_is_blank(message.text) && !relay->observe(relay->context, &message)) {
        relay->is_refused = true;
    }
    cli_clear_line(&stream->line);
}

/* A standard descriptor stays taken, so that nothing else lands there. */
static void release(int descriptor) {
    const int null = descriptor <= STDERR_FILENO ? open("/dev/null", O_RDWR) : -1;
    if (null >= 0) {
        (void)dup2(null, descriptor);
    }
    (void)close(null >= 0 ? null : descriptor);
}

/* Each peer learns that the other has gone: the reader by end of file, the writer by EPIPE. */
static void end_stream(relay_stream *stream) {
    if (stream->input >= 0) {
        release(stream->input);
        release(stream->output);
    }
    stream->input = stream->output = -1;
}

static bool is_transient_error(void) {
    return errno == EAGAIN || errno == EINTR;
}

static bool is_ready(int descriptor, short events) {
    struct pollfd wanted = {.fd = descriptor, .events = events};
    return poll(&wanted, 1, 0) > 0;
}

static bool has_unsent(const relay_stream *stream) {
    return stream->output >= 0 && stream->sent < stream->filled;
}

static void send_some(relay_stream *stream) {
    while (has_unsent(stream) && is_ready(stream->output, POLLOUT)) {
        const size_t left = stream->filled - stream->sent;
        const ssize_t written = write(stream->output, stream->chunk + stream->sent,
                                      left < stream->most_written ? left : stream->most_written);
        if (written < 0) {
            if (!is_transient_error()) {
                stream->error = errno == EPIPE || errno == ECONNRESET ? 0 : errno;
                end_stream(stream);
            }
            return;
        }
        stream->sent += (size_t)written;
    }
}

static void receive_some(relay_state *relay, relay_stream *stream) {
    const ssize_t length = read(stream->input, stream->chunk, sizeof stream->chunk);
    if (length > 0) {
        stream->filled = (size_t)length;
        stream->sent = 0;
        send_some(stream);
        elicit_text bytes = {stream->chunk, stream->filled};
        while (cli_take_line(&stream->line, &bytes)) {
            end_line(relay, stream);
        }
    } else if (length == 0 || !is_transient_error()) {
        end_stream(stream);
        end_line(relay, stream);
    }
}

static struct pollfd next_event(const relay_stream *stream) {
    return has_unsent(stream) ? (struct pollfd){.fd = stream->output, .events = POLLOUT}
                              : (struct pollfd){.fd = stream->input, .events = POLLIN};
}

/* Waits for something to do, for at most `timeout` milliseconds or for ever, and does it. */
static void step(relay_state *relay, int timeout) {
    struct pollfd events[] = {next_event(&relay->streams[CLI_CLIENT]),
                              next_event(&relay->streams[CLI_SERVER]),
                              {.fd = relay->server->signals, .events = POLLIN}};
    if (poll(events, 3, timeout) <= 0) {
        return;
    }
    for (size_t i = 0; i < 2; i++) {
        if (events[i].revents != 0 && events[i].events == POLLOUT) {
            send_some(&relay->streams[i]);
        } else if (events[i].revents != 0) {
            receive_some(relay, &relay->streams[i]);
        }
    }
    if (events[2].revents != 0) {
        cli_server_update(relay->server);
    }
}

/* A process that the server started may hold the output open, so end of file may never come. */
static void deliver_the_rest(relay_state *relay) {
    relay_stream *const server_stream = &relay->streams[CLI_SERVER];
    const int64_t deadline = cli_now_ms() + GRACE_MS;
    end_stream(&relay->streams[CLI_CLIENT]);
    for (int64_t left = GRACE_MS; server_stream->input >= 0 && left > 0;
         left = deadline - cli_now_ms()) {
        step(relay, (int)left);
    }
    cli_server_kill(relay->server);
    while (server_stream->input >= 0 && !relay->server->signalled) {
        if (has_unsent(server_stream) || is_ready(server_stream->input, POLLIN)) {
            step(relay, -1);
        } else {
            end_stream(server_stream);
            end_line(relay, server_stream);
        }
    }
}

int cli_relay(cli_server *server, cli_observer *observe, void *context) {
    relay_state *const relay = cli_allocate(1, sizeof *relay);
    relay_stream *const client_stream = &relay->streams[CLI_CLIENT];
    relay_stream *const server_stream = &relay->streams[CLI_SERVER];
    relay->server = server;
    relay->observe = observe;
    relay->context = context;
    *client_stream =
        (relay_stream){CLI_CLIENT, STDIN_FILENO, server->input, .most_written = CHUNK_BYTES};
    /* Standard output is shared with other processes, so it cannot be made non-blocking. */
    *server_stream =
        (relay_stream){CLI_SERVER, server->output, STDOUT_FILENO, .most_written = PIPE_BUF};
    while (!server->exited && !relay->is_refused && server_stream->error == 0) {
        step(relay, -1);
    }
    if (!server->exited) {
        cli_server_stop(server);
    }
    deliver_the_rest(relay);
    cli_buffer_free(&client_stream->line);
    cli_buffer_free(&server_stream->line);
    const int error = server_stream->error;
    free(relay);
    return error;
}
