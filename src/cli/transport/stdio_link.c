/* The link to a server that is a child process, with a message on each line. */
#include "base/process.h"
#include "base/terminal.h"
#include "link.h"
#include "stdio_transport.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    CHUNK_BYTES = 64 * 1024,
    LOG_BYTES = 4096,
    GRACE_MS = 1000, /* For the server to exit, once asked to or once its output has closed */
    FIRST_SIGNAL_STATUS = 129
};

typedef struct stdio_link {
    cli_link link;
    char *const *words;
    bool shows_log;

    bool is_open;
    bool has_timed_out;
    cli_server server; /* Its `input` and `output`, and `log`, are -1 once they have ended */
    int log;
    cli_buffer unsent;
    size_t sent;
    cli_buffer received;
    elicit_text unread; /* The rest of `received` */
    cli_buffer line;
    bool is_line_given; /* It is whole, and lasts until the next is asked for */
    cli_buffer reason;
} stdio_link;

static void end_descriptor(int *descriptor) {
    if (*descriptor >= 0) {
        (void)close(*descriptor);
    }
    *descriptor = -1;
}

static void read_some(int *descriptor, cli_buffer *buffer) {
    const ssize_t length = read(*descriptor, cli_buffer_room(buffer, CHUNK_BYTES), CHUNK_BYTES);
    if (length > 0) {
        buffer->length += (size_t)length;
    } else if (length == 0 || (errno != EAGAIN && errno != EINTR)) {
        end_descriptor(descriptor);
    }
}

static void write_some(stdio_link *self) {
    const ssize_t length = write(self->server.input, self->unsent.bytes + self->sent,
                                 self->unsent.length - self->sent);
    if (length >= 0) {
        self->sent += (size_t)length;
    } else if (errno != EAGAIN && errno != EINTR) {
        end_descriptor(&self->server.input);
    }
    if (self->sent == self->unsent.length || self->server.input < 0) {
        self->sent = self->unsent.length = 0;
    }
}

/* Waits until there is something to do, and does it. False if the deadline came first. Output that
 * is still unread may be dropped. */
static bool step(stdio_link *self, int64_t deadline) {
    cli_buffer *const log = &self->link.log;
    const int64_t left = deadline - cli_now_ms();
    struct pollfd events[] = {
        {.fd = self->unsent.length > 0 ? self->server.input : -1, .events = POLLOUT},
        {.fd = self->server.output, .events = POLLIN},
        {.fd = self->log, .events = POLLIN},
        {.fd = self->server.signals, .events = POLLIN}};
    if (left <= 0 || poll(events, 4, left < INT32_MAX ? (int)left : INT32_MAX) == 0) {
        return false;
    }
    if (events[0].revents != 0) {
        write_some(self);
    }
    if (events[1].revents != 0) {
        self->received.length = 0;
        read_some(&self->server.output, &self->received);
        self->unread = cli_buffer_text(&self->received);
    }
    if (events[2].revents != 0) {
        read_some(&self->log, log);
        const size_t dropped = log->length > LOG_BYTES ? log->length - LOG_BYTES : 0;
        log->length -= dropped;
        memmove(log->bytes, log->bytes + dropped, log->length);
    }
    if (events[3].revents != 0) {
        cli_server_update(&self->server);
    }
    return true;
}

/* The last line needs no line end. */
static bool take_line(stdio_link *self, elicit_text *line) {
    do {
        if (self->is_line_given) {
            cli_clear_line(&self->line);
        }
        self->is_line_given = cli_take_line(&self->line, &self->unread) ||
                              (self->server.output < 0 && self->line.length > 0);
        *line = cli_buffer_text(&self->line);
    } while (self->is_line_given && cli_is_blank(*line));
    return self->is_line_given;
}

/* What it writes meanwhile is dropped, except for its log. */
static void wait_for_exit(stdio_link *self) {
    const int64_t deadline = cli_now_ms() + GRACE_MS;
    while ((!self->server.exited || self->log >= 0) && step(self, deadline)) {
        self->unread.len = 0;
    }
}

static elicit_text reason_for_end(stdio_link *self) {
    const int status = self->server.status;
    self->reason.length = 0;
    if (!self->server.exited) {
        cli_buffer_printf(&self->reason, "closed its standard output");
    } else if (status >= FIRST_SIGNAL_STATUS && status < FIRST_SIGNAL_STATUS + 31) {
        cli_buffer_printf(&self->reason, "ended with status %d (%s)", status,
                          strsignal(status - FIRST_SIGNAL_STATUS + 1));
    } else {
        cli_buffer_printf(&self->reason, "exited with status %d", status);
    }
    return cli_buffer_text(&self->reason);
}

static cli_link_event receive_line(cli_link *link, int64_t deadline, elicit_text *text) {
    stdio_link *const self = (stdio_link *)link;
    const cli_server *const server = &self->server;
    while (server->signal == 0 && link->signal == 0) {
        if (take_line(self, text)) {
            self->has_timed_out = false;
            return CLI_LINK_MESSAGE;
        }
        /* What the server started may hold its output open, so end of file may never come. */
        const int64_t soon = cli_now_ms() + GRACE_MS;
        if (server->output >= 0 &&
            step(self, server->exited && soon < deadline ? soon : deadline)) {
            continue;
        }
        if (server->output >= 0 && !server->exited) {
            self->has_timed_out = true;
            return CLI_LINK_TIMED_OUT;
        }
        wait_for_exit(self);
        if (server->signal == 0) {
            *text = reason_for_end(self);
            return CLI_LINK_ENDED;
        }
    }
    link->signal = link->signal != 0 ? link->signal : server->signal;
    return CLI_LINK_INTERRUPTED;
}

static void send_line(cli_link *link, elicit_text message) {
    stdio_link *const self = (stdio_link *)link;
    if (self->server.input >= 0) {
        cli_buffer_add(&self->unsent, message);
        cli_buffer_add(&self->unsent, elicit_string("\n"));
        write_some(self);
    }
}

/* In the protocol's order: end of input, SIGTERM, SIGKILL. One that hangs gets SIGTERM at once. */
static void end_process(stdio_link *self) {
    if (!self->is_open) {
        return;
    }
    end_descriptor(&self->server.input);
    if (!self->has_timed_out && !self->server.exited) {
        wait_for_exit(self);
    }
    if (!self->server.exited) {
        cli_server_stop(&self->server);
        wait_for_exit(self);
    }
    cli_server_finish(&self->server);
    end_descriptor(&self->server.output);
    end_descriptor(&self->log);
    self->link.signal = self->link.signal != 0 ? self->link.signal : self->server.signal;
    self->is_open = self->has_timed_out = false;
    self->unsent.length = self->sent = self->unread.len = self->line.length = 0;
}

static bool start_process(cli_link *link) {
    stdio_link *const self = (stdio_link *)link;
    int log[2] = {-1, -1};
    end_process(self);
    link->log.length = 0;
    if (!self->shows_log && !cli_open_pipe(log)) {
        cli_error("cannot run %s: %s", self->words[0], strerror(errno));
        return false;
    }
    self->is_open =
        cli_server_start(&self->server, self->words, self->shows_log ? STDERR_FILENO : log[1]);
    self->log = log[0];
    end_descriptor(&log[1]);
    return self->is_open;
}

static void close_link(cli_link *link) {
    stdio_link *const self = (stdio_link *)link;
    end_process(self);
    cli_buffer_free(&link->log);
    cli_buffer_free(&self->unsent);
    cli_buffer_free(&self->received);
    cli_buffer_free(&self->line);
    cli_buffer_free(&self->reason);
    free(self);
}

cli_link *cli_stdio_link(char *const *words, bool shows_log) {
    stdio_link *const self = cli_allocate(1, sizeof *self);
    self->link = (cli_link){
        .open = start_process, .send = send_line, .receive = receive_line, .close = close_link};
    self->words = words;
    self->shows_log = shows_log;
    cli_fill_standard_descriptors();
    return &self->link;
}
