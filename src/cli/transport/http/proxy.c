/* A reverse proxy for one URL, which follows the conversations that pass through it. */
#include "backlog.h"
#include "listener.h"
#include "optional.h"

#include <stdlib.h>

/* Past this, no more is read from the server, so a slow client holds it back just as it would with
 * nothing in between. */
enum {
    MOST_UNSENT_BYTES = 64 * 1024
};

typedef struct cli_proxy cli_proxy;

typedef struct forwarded {
    cli_transfer transfer;
    cli_proxy *proxy;
    cli_http_exchange *exchange;
    uint64_t source;              /* For the backlog */
    cli_observation *observation; /* NULL while the request waits for room there */
    uint64_t length;              /* Of the response's body */
    uint64_t received;
    bool has_ended; /* The response has come whole, or has failed */
    struct forwarded *next;
} forwarded;

struct cli_proxy {
    cli_remote remote;
    cli_listener *listener;
    cli_backlog *backlog;
    forwarded *open; /* In the order in which their requests came */
    uint64_t requests;
};

/* A proxy keeps back the headers that are about one connection (RFC 9110, 7.6.1), and those that
 * are written anew for the next. */
static bool is_passed_on(const char *name, const char *connection) {
    return !cli_http_lists(
               "Connection, Keep-Alive, Proxy-Connection, Proxy-Authorization, TE, Trailer, "
               "Transfer-Encoding, Upgrade, Host, Content-Length, Expect",
               name) &&
           !cli_http_lists(connection, name);
}

/* Traffic joins the backlog before its receiver can have it, and so before any response to it. */
static void observe(const forwarded *forward, cli_traffic traffic) {
    traffic.observation = forward->observation;
    cli_backlog_add(forward->proxy->backlog, forward->source, &traffic);
}

/* ---- The response ---- */

static void on_headers(cli_transfer *transfer) {
    forwarded *const forward = (forwarded *)transfer;
    cli_buffer connection = cli_transfer_list_header(transfer, "Connection");
    cli_buffer encoding = cli_transfer_list_header(transfer, "Content-Encoding");
    for (cli_http_header header = {0}; cli_transfer_next_header(transfer, &header);) {
        if (is_passed_on(header.name, connection.bytes)) {
            cli_http_add_header(forward->exchange, header.name, header.value);
        }
    }
    forward->length = cli_transfer_length(transfer);
    cli_http_start(forward->exchange, transfer->status, forward->length);
    cli_buffer type = cli_transfer_list_header(transfer, "Content-Type");
    const char *const session_id = cli_transfer_find_header(transfer, "Mcp-Session-Id");
    observe(forward, (cli_traffic){CLI_TRAFFIC_RESPONSE, .status = transfer->status,
                                   .head = {[CLI_HEAD_SESSION_ID] = session_id,
                                            [CLI_HEAD_CONTENT_TYPE] = type.bytes,
                                            [CLI_HEAD_CONTENT_ENCODING] = encoding.bytes}});
    cli_buffer_free(&connection);
    cli_buffer_free(&encoding);
    cli_buffer_free(&type);
}

static bool can_receive(const forwarded *forward) {
    return cli_http_unsent(forward->exchange) <= MOST_UNSENT_BYTES &&
           cli_backlog_has_room(forward->proxy->backlog, forward->source);
}

static void end_response(forwarded *forward) {
    if (!forward->has_ended) {
        observe(forward, (cli_traffic){.kind = CLI_TRAFFIC_END});
    }
    forward->has_ended = true;
}

/* The listener closes an exchange once all its bytes are sent, which may be before `on_end`. */
static bool on_bytes(cli_transfer *transfer, elicit_text bytes) {
    forwarded *const forward = (forwarded *)transfer;
    if (!can_receive(forward)) {
        return false;
    }
    cli_http_write(forward->exchange, bytes);
    observe(forward, (cli_traffic){CLI_TRAFFIC_BYTES, .bytes = bytes});
    forward->received += bytes.len;
    if (forward->received == forward->length) {
        end_response(forward);
    }
    return true;
}

static void on_end(cli_transfer *transfer, const char *failure) {
    forwarded *const forward = (forwarded *)transfer;
    if (failure == NULL) {
        end_response(forward);
        cli_http_end(forward->exchange);
        return;
    }
    if (transfer->status != 0) {
        cli_http_cut(forward->exchange);
    } else {
        cli_buffer message = {0};
        cli_buffer_printf(&message, "the server %s", failure);
        observe(forward, (cli_traffic){.kind = CLI_TRAFFIC_RESPONSE});
        cli_http_fail(forward->exchange, 502, message.bytes);
        cli_buffer_free(&message);
    }
    observe(forward, (cli_traffic){CLI_TRAFFIC_FAILURE, .bytes = elicit_string(failure)});
    forward->has_ended = true;
}

/* ---- The request ---- */

static void start(forwarded *forward) {
    static const cli_transfer_callbacks callbacks = {on_headers, on_bytes, on_end};
    const cli_http_exchange *const exchange = forward->exchange;
    cli_buffer connection = cli_http_list_header(exchange, "Connection");
    cli_buffer encoding = cli_http_list_header(exchange, "Content-Encoding");
    for (size_t i = 0; i < exchange->header_count; i++) {
        const cli_http_header *const header = &exchange->headers[i];
        if (is_passed_on(header->name, connection.bytes)) {
            cli_transfer_add_header(&forward->transfer, header->name, header->value);
        }
    }
    forward->observation = cli_observation_new();
    observe(forward,
            (cli_traffic){
                CLI_TRAFFIC_REQUEST, .bytes = exchange->body,
                .head = {[CLI_HEAD_METHOD] = exchange->method,
                         [CLI_HEAD_SESSION_ID] = cli_http_find_header(exchange, "Mcp-Session-Id"),
                         [CLI_HEAD_LAST_EVENT_ID] = cli_http_find_header(exchange, "Last-Event-ID"),
                         [CLI_HEAD_CONTENT_ENCODING] = encoding.bytes}});
    cli_transfer_start(&forward->transfer, &forward->proxy->remote, &callbacks, exchange->method,
                       exchange->body);
    cli_buffer_free(&connection);
    cli_buffer_free(&encoding);
}

static forwarded **place_of(cli_proxy *proxy, const forwarded *forward) {
    forwarded **place = &proxy->open;
    while (*place != forward) {
        place = &(*place)->next;
    }
    return place;
}

/* A request with no session may be any client's, so it is a source of its own. */
static void on_request(void *context, cli_http_exchange *exchange) {
    cli_proxy *const proxy = context;
    const char *const session_id = cli_http_find_header(exchange, "Mcp-Session-Id");
    forwarded *const forward = cli_allocate(1, sizeof *forward);
    *forward = (forwarded){.proxy = proxy,
                           .exchange = exchange,
                           .source = session_id != NULL ? cli_hash(elicit_string(session_id))
                                                        : ++proxy->requests};
    *place_of(proxy, NULL) = forward;
    exchange->owner = forward;
    exchange->is_kept = true;
}

/* If the client has left, the server sees its connection close too. */
static void on_close(void *context, cli_http_exchange *exchange) {
    forwarded *const forward = exchange->owner;
    *place_of(context, forward) = forward->next;
    cli_transfer_stop(&forward->transfer);
    if (forward->observation != NULL) {
        if (exchange->has_left && !forward->has_ended) {
            observe(forward, (cli_traffic){.kind = CLI_TRAFFIC_DEPARTURE});
        }
        observe(forward, (cli_traffic){.kind = CLI_TRAFFIC_CLOSE});
    }
    free(forward);
}

/* ---- The loop ---- */

static void wait_for_work(void *context, const struct pollfd *descriptors, size_t count,
                          int timeout_ms) {
    cli_proxy *const proxy = context;
    cli_remote_wait(&proxy->remote, descriptors, count, timeout_ms);
}

/* A request that has come whole goes to the server whole, whatever its client does meanwhile. */
static bool step(cli_proxy *proxy) {
    for (forwarded *forward = proxy->open; forward != NULL; forward = forward->next) {
        if (forward->observation == NULL && cli_backlog_has_room(proxy->backlog, forward->source)) {
            start(forward);
        } else if (forward->transfer.is_paused && can_receive(forward)) {
            cli_transfer_resume(&forward->transfer);
        }
    }
    cli_remote_run(&proxy->remote);
    for (forwarded *forward = proxy->open; forward != NULL; forward = forward->next) {
        forward->exchange->is_kept &=
            forward->observation == NULL ||
            (!forward->has_ended && cli_transfer_is_sending(&forward->transfer));
    }
    return cli_listener_step(proxy->listener, -1);
}

bool cli_run_proxy(const cli_proxy_setup *setup) {
    cli_proxy proxy = {0};
    if (cli_remote_open(&proxy.remote, setup->url, setup->ca_file)) {
        proxy.listener =
            cli_listener_open(&(cli_listener_setup){setup->port, proxy.remote.path, on_request,
                                                    on_close, wait_for_work, .context = &proxy});
    }
    /* A port that is taken may be that of a watch which has the same files. */
    const bool has_begun = proxy.listener != NULL && cli_report_files_open(setup->files) &&
                           cli_report_files_begin(setup->files);
    if (has_begun) {
        proxy.backlog =
            cli_backlog_open(&setup->conversation, setup->files->transcript.sink, &proxy.remote);
        while (step(&proxy) && !cli_report_files_have_failed(setup->files)) {
        }
    }
    if (proxy.listener != NULL) {
        cli_listener_close(proxy.listener);
    }
    if (has_begun) {
        cli_backlog_close(proxy.backlog);
    }
    cli_remote_close(&proxy.remote);
    return has_begun;
}
