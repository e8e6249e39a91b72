#include "relay.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum {
    CHUNK_BYTES = 64 * 1024,
    LINE_BYTES_KEPT = 1024 * 1024, /* A longer line's buffer is given back */
    GRACE_MS = 1000                /* For what the server left running, once it has exited */
};

/* One direction. It reads no more until all that it read is written, so a slow reader holds back
 * the writer just as it would with nothing in between. */
typedef struct stream {
    watch_side sender;
    int from; /* Both are -1 once it has ended */
    int to;
    size_t most_written; /* At a time, so that a write does not block */
    size_t filled;
    size_t sent;
    size_t lines;
    cli_buffer line;
    char chunk[CHUNK_BYTES];
} stream;

typedef struct relay {
    stream streams[2];
    watch_server *server;
    watch_observer *observe;
    void *context;
} relay;

static bool is_blank(elicit_text text) {
    for (size_t i = 0; i < text.len; i++) {
        if (text.ptr[i] != ' ' && text.ptr[i] != '\t' && text.ptr[i] != '\r') {
            return false;
        }
    }
    return true;
}

static void end_line(const relay *both, stream *one) {
    const cli_document line = {one->sender == WATCH_CLIENT ? "client" : "server", ++one->lines,
                               cli_buffer_text(&one->line)};
    if (!is_blank(line.text)) {
        both->observe(both->context, one->sender, &line);
    }
    one->line.length = 0;
    if (one->line.capacity > LINE_BYTES_KEPT) {
        cli_buffer_free(&one->line);
    }
}

/* Of a line that is past the limit, enough is kept for the library to say so. */
static void split_lines(const relay *both, stream *one) {
    for (size_t at = 0; at < one->filled;) {
        const char *const start = one->chunk + at;
        const char *const end = memchr(start, '\n', one->filled - at);
        const size_t length = end != NULL ? (size_t)(end - start) : one->filled - at;
        const size_t room = (size_t)ELICIT_MAX_BYTES + 1 - one->line.length;
        cli_buffer_add(&one->line, (elicit_text){start, length < room ? length : room});
        if (end != NULL) {
            end_line(both, one);
        }
        at += length + 1;
    }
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
static void end_stream(stream *one) {
    if (one->from >= 0) {
        release(one->from);
        release(one->to);
    }
    one->from = one->to = -1;
}

static bool is_passing(void) {
    return errno == EAGAIN || errno == EINTR;
}

static bool is_ready(int descriptor, short events) {
    struct pollfd wanted = {.fd = descriptor, .events = events};
    return poll(&wanted, 1, 0) > 0;
}

static bool has_unsent(const stream *one) {
    return one->to >= 0 && one->sent < one->filled;
}

static void send_some(stream *one) {
    while (has_unsent(one) && is_ready(one->to, POLLOUT)) {
        const size_t left = one->filled - one->sent;
        const ssize_t written = write(one->to, one->chunk + one->sent,
                                      left < one->most_written ? left : one->most_written);
        if (written < 0) {
            if (!is_passing()) {
                end_stream(one);
            }
            return;
        }
        one->sent += (size_t)written;
    }
}

static void finish_stream(const relay *both, stream *one) {
    end_stream(one);
    end_line(both, one);
}

static void receive_some(const relay *both, stream *one) {
    const ssize_t got = read(one->from, one->chunk, sizeof one->chunk);
    if (got > 0) {
        one->filled = (size_t)got;
        one->sent = 0;
        send_some(one);
        split_lines(both, one);
    } else if (got == 0 || !is_passing()) {
        finish_stream(both, one);
    }
}

static struct pollfd next_event(const stream *one) {
    return has_unsent(one) ? (struct pollfd){.fd = one->to, .events = POLLOUT}
                           : (struct pollfd){.fd = one->from, .events = POLLIN};
}

/* Waits for something to do, for at most `timeout` milliseconds or for ever, and does it. */
static void step(relay *both, int timeout) {
    struct pollfd events[] = {next_event(&both->streams[WATCH_CLIENT]),
                              next_event(&both->streams[WATCH_SERVER]),
                              {.fd = both->server->signals, .events = POLLIN}};
    if (poll(events, 3, timeout) <= 0) {
        return;
    }
    for (size_t i = 0; i < 2; i++) {
        if (events[i].revents != 0 && events[i].events == POLLOUT) {
            send_some(&both->streams[i]);
        } else if (events[i].revents != 0) {
            receive_some(both, &both->streams[i]);
        }
    }
    if (events[2].revents != 0) {
        watch_server_attend(both->server);
    }
}

static int64_t now_ms(void) {
    struct timespec now = {0};
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

/* What the server started may hold its output open, and so end of file may never come. */
static void deliver_the_rest(relay *both) {
    stream *const output = &both->streams[WATCH_SERVER];
    const int64_t deadline = now_ms() + GRACE_MS;
    end_stream(&both->streams[WATCH_CLIENT]);
    for (int64_t left = GRACE_MS; output->from >= 0 && left > 0; left = deadline - now_ms()) {
        step(both, (int)left);
    }
    watch_server_sweep(both->server);
    while (output->from >= 0 && !both->server->signalled) {
        if (has_unsent(output) || is_ready(output->from, POLLIN)) {
            step(both, -1);
        } else {
            finish_stream(both, output);
        }
    }
}

void watch_relay(watch_server *server, watch_observer *observe, void *context) {
    relay *const both = cli_allocate(1, sizeof *both);
    stream *const input = &both->streams[WATCH_CLIENT];
    stream *const output = &both->streams[WATCH_SERVER];
    both->server = server;
    both->observe = observe;
    both->context = context;
    *input = (stream){WATCH_CLIENT, STDIN_FILENO, server->input, .most_written = CHUNK_BYTES};
    /* Standard output is shared with other processes, so it cannot be made non-blocking. */
    *output = (stream){WATCH_SERVER, server->output, STDOUT_FILENO, .most_written = PIPE_BUF};
    while (!server->exited) {
        step(both, -1);
    }
    deliver_the_rest(both);
    cli_buffer_free(&input->line);
    cli_buffer_free(&output->line);
    free(both);
}
