/* Notices that a client has left. libmicrohttpd does not while a connection is suspended, and under
 * 2026-07-28 that is how a call is cancelled.
 *
 * A client that leaves looks just like one that only closes its sending side and reads on. The
 * second kind closes right after its request, so such a connection gets a second for its response.
 */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for POLLRDHUP */

#include "base/process.h"
#include "connection.h"

#ifndef POLLRDHUP
#define POLLRDHUP POLLHUP
#endif

enum {
    HALF_CLOSE_MS = 100, /* How soon after its request such a client closes */
    GRACE_MS = 1000,
    LOOK_AGAIN_MS = 50
};

/* A socket that holds unread bytes, such as a stray CRLF or the next request, would end every wait
 * at once. So it is left out, and looked at from time to time. */
int cli_http_await_departure(const cli_http_connection *connection, cli_buffer *descriptors) {
    if (!connection->is_suspended) {
        return -1;
    }
    if (connection->is_readable) {
        return LOOK_AGAIN_MS;
    }
    const struct pollfd descriptor = {.fd = connection->socket, .events = POLLIN};
    CLI_PUSH(descriptors, descriptor);
    return -1;
}

static void follow_events(cli_http_connection *connection, int events, int64_t now) {
    if (connection->drops_at == 0 && (events & (POLLRDHUP | POLLHUP | POLLERR)) != 0) {
        const bool may_read_on =
            !connection->is_queued &&
            (!connection->was_looked_at || now - connection->delivered_at < HALF_CLOSE_MS);
        connection->drops_at = now + (may_read_on ? GRACE_MS : 0);
    }
    connection->is_readable = events != 0;
    connection->was_looked_at = true;
    connection->is_dropped |= connection->is_suspended && connection->drops_at != 0 &&
                              now >= connection->drops_at && !connection->exchange.is_kept;
}

void cli_http_drop_departed(cli_http_connection *const *connections, size_t count) {
    struct pollfd descriptors[CLI_MOST_CONNECTIONS];
    for (size_t i = 0; i < count; i++) {
        descriptors[i] =
            (struct pollfd){.fd = connections[i]->socket, .events = POLLIN | POLLRDHUP};
    }
    if (count == 0 || poll(descriptors, count, 0) < 0) {
        return;
    }
    const int64_t now = cli_now_ms();
    for (size_t i = 0; i < count; i++) {
        if (connections[i]->is_delivered) {
            follow_events(connections[i], descriptors[i].revents, now);
        }
    }
}
