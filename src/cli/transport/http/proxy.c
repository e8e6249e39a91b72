/* A reverse proxy for one URL, which follows the conversations that pass through it. */
#include "listener.h"
#include "observer.h"
#include "optional.h"

#include <stdlib.h>
#include <string.h>

/* Past this, no more is read from the server, so a slow client holds it back just as it would with
 * nothing in between. */
enum {
    MOST_UNSENT_BYTES = 64 * 1024
};

typedef struct forwarded {
    cli_transfer transfer;
    cli_http_exchange *exchange;
    cli_observation observation;
    uint64_t length; /* Of the response's body */
    uint64_t received;
    struct forwarded *next;
} forwarded;

typedef struct cli_proxy {
    cli_remote remote;
    cli_listener *listener;
    cli_http_observer observer;
    forwarded *open;
} cli_proxy;

/* A proxy keeps back the headers that are about one connection (RFC 9110, 7.6.1), and those that
 * are written anew for the next. */
static bool is_passed_on(const char *name, const char *connection) {
    return !cli_http_lists(
               "Connection, Keep-Alive, Proxy-Connection, Proxy-Authorization, TE, Trailer, "
               "Transfer-Encoding, Upgrade, Host, Content-Length, Expect",
               name) &&
           !cli_http_lists(connection, name);
}

static void tell(const forwarded *forward, const char *words) {
    const cli_session *const session = forward->observation.session;
    if (session->number != 0) {
        cli_note("session %zu: the server %s", session->number, words);
    } else {
        cli_note("the server %s", words);
    }
}

/* A server need not offer a GET stream, nor let a client end its session. */
static void tell_status(const forwarded *forward) {
    const unsigned status = forward->transfer.status;
    if (!cli_is_success(status) &&
        (status != 405 || strcmp(forward->exchange->method, "POST") == 0)) {
        cli_buffer words = {0};
        cli_describe_status(&words, status);
        tell(forward, words.bytes);
        cli_buffer_free(&words);
    }
}

static void on_headers(cli_transfer *transfer) {
    forwarded *const forward = (forwarded *)transfer;
    const char *const connection = cli_transfer_find_header(transfer, "Connection");
    for (cli_http_header header = {0}; cli_transfer_next_header(transfer, &header);) {
        if (is_passed_on(header.name, connection)) {
            cli_http_add_header(forward->exchange, header.name, header.value);
        }
    }
    forward->length = cli_transfer_length(transfer);
    cli_http_start(forward->exchange, transfer->status, forward->length);
    cli_observe_response(&forward->observation, transfer);
    tell_status(forward);
}

/* A message is followed before the client can have all of it, and so before it can respond. */
static bool on_bytes(cli_transfer *transfer, elicit_text bytes) {
    forwarded *const forward = (forwarded *)transfer;
    if (cli_http_unsent(forward->exchange) > MOST_UNSENT_BYTES) {
        return false;
    }
    cli_http_write(forward->exchange, bytes);
    cli_observe_bytes(&forward->observation, bytes);
    forward->received += bytes.len;
    if (forward->received == forward->length) {
        cli_observe_end(&forward->observation);
    }
    return true;
}

static void on_end(cli_transfer *transfer, const char *failure) {
    forwarded *const forward = (forwarded *)transfer;
    if (failure == NULL) {
        cli_observe_end(&forward->observation);
        cli_http_end(forward->exchange);
        return;
    }
    if (transfer->status != 0) {
        cli_http_cut(forward->exchange);
    } else {
        cli_buffer message = {0};
        cli_buffer_printf(&message, "the server %s", failure);
        cli_observe_response(&forward->observation, transfer);
        cli_http_fail(forward->exchange, 502, message.bytes);
        cli_buffer_free(&message);
    }
    tell(forward, failure);
}

static void on_request(void *context, cli_http_exchange *exchange) {
    static const cli_transfer_callbacks callbacks = {on_headers, on_bytes, on_end};
    cli_proxy *const proxy = context;
    forwarded *const forward = cli_allocate(1, sizeof *forward);
    *forward = (forwarded){.exchange = exchange, .next = proxy->open};
    proxy->open = forward;
    exchange->owner = forward;
    const char *const connection = cli_http_find_header(exchange, "Connection");
    for (size_t i = 0; i < exchange->header_count; i++) {
        const cli_http_header *const header = &exchange->headers[i];
        if (is_passed_on(header->name, connection)) {
            cli_transfer_add_header(&forward->transfer, header->name, header->value);
        }
    }
    cli_transfer_start(&forward->transfer, &proxy->remote, &callbacks, exchange->method,
                       exchange->body);
    cli_observe_request(&forward->observation, &proxy->observer, exchange);
}

/* If the client has left, the server sees its connection close too. */
static void on_close(void *context, cli_http_exchange *exchange) {
    cli_proxy *const proxy = context;
    forwarded *const forward = exchange->owner;
    forwarded **place = &proxy->open;
    while (*place != forward) {
        place = &(*place)->next;
    }
    *place = forward->next;
    cli_transfer_stop(&forward->transfer);
    cli_observation_close(&forward->observation);
    free(forward);
}

static bool step(cli_proxy *proxy) {
    for (forwarded *forward = proxy->open; forward != NULL; forward = forward->next) {
        if (forward->transfer.is_paused &&
            cli_http_unsent(forward->exchange) <= MOST_UNSENT_BYTES) {
            cli_transfer_resume(&forward->transfer);
        }
    }
    cli_remote_run(&proxy->remote);
    cli_wait wait = {.timeout_ms = -1};
    (void)curl_multi_fdset(proxy->remote.transfers, &wait.reads, &wait.writes, &wait.errors,
                           &wait.last_descriptor);
    (void)curl_multi_timeout(proxy->remote.transfers, &wait.timeout_ms);
    return cli_listener_step(proxy->listener, &wait);
}

bool cli_run_proxy(const cli_proxy_setup *setup) {
    cli_proxy proxy = {.observer = {.sessions = {.setup = setup->conversation}}};
    if (cli_remote_open(&proxy.remote, setup->url, setup->ca_file)) {
        proxy.listener = cli_listener_open(
            &(cli_listener_setup){setup->port, proxy.remote.path, on_request, on_close, &proxy});
    }
    /* A port that is taken may be that of a watch which has the same files. */
    const bool is_open = proxy.listener != NULL && cli_report_files_open(setup->files) &&
                         cli_report_files_begin(setup->files);
    proxy.observer.sessions.transcript = setup->files->transcript.sink;
    while (is_open && step(&proxy) && cli_report_files_flush(setup->files)) {
    }
    if (proxy.listener != NULL) {
        cli_listener_close(proxy.listener);
    }
    cli_http_observer_close(&proxy.observer);
    cli_remote_close(&proxy.remote);
    return is_open;
}
