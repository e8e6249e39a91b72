#include "base/process.h"
#include "base/terminal.h"
#include "client.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    LISTEN_MS = 500, /* For the GET stream's headers, which some servers send only with an event */
    DELETE_MS = 2000,
    RESTART_MS = 5000,
    MOST_STALE = 16 /* Streams that the server has left open after their reply */
};

static cli_request *add_request(cli_http_client *client, cli_request_kind kind) {
    cli_request **place = &client->requests;
    while (*place != NULL) {
        place = &(*place)->next;
    }
    *place = cli_allocate(1, sizeof **place);
    **place = (cli_request){.client = client, .kind = kind, .revision = client->link.revision};
    return *place;
}

static void remove_finished(cli_http_client *client) {
    for (cli_request **place = &client->requests; *place != NULL;) {
        cli_request *const request = *place;
        if (request->is_over) {
            *place = request->next;
            cli_request_free(request);
        } else {
            place = &request->next;
        }
    }
}

/* Requests on different connections could overtake each other, so none starts until the server has
 * taken the notifications and replies before it, and has opened the GET stream. It gives the time
 * at which there is more to start, or `deadline` if that is earlier. */
static int64_t start_requests(cli_http_client *client, int64_t deadline) {
    const int64_t now = cli_now_ms();
    for (cli_request *request = client->requests; request != NULL; request = request->next) {
        if (request->transfer.handle == NULL && request->start_time > now) {
            deadline = request->start_time < deadline ? request->start_time : deadline;
            continue;
        }
        if (request->transfer.handle == NULL) {
            cli_request_start(request);
        } else if (request->transfer.is_paused) {
            cli_transfer_resume(&request->transfer);
        }
        const int64_t latest = request->start_time + LISTEN_MS;
        if (request->transfer.status == 0 && request->kind == CLI_REQUEST_ONE_WAY) {
            break;
        }
        if (request->transfer.status == 0 && request->kind == CLI_REQUEST_LISTEN && now < latest) {
            return latest < deadline ? latest : deadline;
        }
    }
    return deadline;
}

static bool has_news(const cli_http_client *client) {
    return client->taken < client->events.length;
}

/* Waits until there is something to do, and does it. False if the deadline had come. */
static bool step(cli_http_client *client, int64_t deadline) {
    if (cli_now_ms() >= deadline) {
        return false;
    }
    const int64_t left = start_requests(client, deadline) - cli_now_ms();
    struct curl_waitfd signals = {.fd = client->signals, .events = CURL_WAIT_POLLIN};
    if (left > 0 && !has_news(client)) {
        (void)curl_multi_poll(client->remote.transfers, &signals, cli_last_signal() == 0 ? 1 : 0,
                              left < INT32_MAX ? (int)left : INT32_MAX, NULL);
    }
    cli_remote_run(&client->remote);
    remove_finished(client);
    return true;
}

static cli_link_event receive_message(cli_link *link, int64_t deadline, elicit_text *text) {
    cli_http_client *const client = (cli_http_client *)link;
    if (client->taken == client->events.length) {
        client->taken = client->events.length = 0;
    }
    while ((link->signal = cli_last_signal()) == 0 && link->trouble.length == 0 &&
           !has_news(client)) {
        if (!step(client, deadline)) {
            return CLI_LINK_TIMED_OUT;
        }
    }
    if (link->signal != 0 || link->trouble.length > 0) {
        return CLI_LINK_INTERRUPTED;
    }
    cli_queued_event queued;
    memcpy(&queued, client->events.bytes + client->taken, sizeof queued);
    *text = (elicit_text){client->events.bytes + client->taken + sizeof queued, queued.text_length};
    cli_buffer_set(&link->call_id, (elicit_text){text->ptr + text->len, queued.id_length});
    link->is_on_get_stream = queued.is_on_get_stream;
    client->taken += sizeof queued + queued.text_length + queued.id_length;
    return queued.event;
}

/* A new call makes the notifications and replies before it a thing of the past. */
static void leave_earlier_requests(cli_http_client *client) {
    size_t count = 0;
    for (const cli_request *request = client->requests; request != NULL; request = request->next) {
        count++;
    }
    for (cli_request *request = client->requests; request != NULL; request = request->next) {
        const bool is_too_old = count-- > MOST_STALE && request->transfer.status != 0;
        request->is_stale = request->kind == CLI_REQUEST_ONE_WAY || request->has_reply;
        request->is_over = request->is_stale && is_too_old;
    }
    remove_finished(client);
}

static void drop_call(cli_link *link, elicit_text id) {
    cli_http_client *const client = (cli_http_client *)link;
    for (cli_request *request = client->requests; request != NULL; request = request->next) {
        request->is_over |=
            request->kind == CLI_REQUEST_CALL && cli_same_text(request->rpc.id.json, id);
    }
    remove_finished(client);
}

static void send_message(cli_link *link, elicit_text message) {
    cli_http_client *const client = (cli_http_client *)link;
    cli_buffer copy = {0};
    cli_rpc rpc;
    cli_buffer_add(&copy, message);
    cli_rpc_parse(&rpc, cli_buffer_text(&copy));
    const bool is_call = cli_rpc_awaits_reply(&rpc);
    if (is_call) {
        leave_earlier_requests(client);
    }
    cli_request *const request =
        add_request(client, is_call ? CLI_REQUEST_CALL : CLI_REQUEST_ONE_WAY);
    request->message = copy;
    request->rpc = rpc;
    if (cli_rpc_is_method(&rpc, "notifications/initialized")) {
        (void)add_request(client, CLI_REQUEST_LISTEN);
    }
}

static void drop_requests(cli_http_client *client) {
    for (cli_request *request = client->requests; request != NULL; request = request->next) {
        request->is_over = true;
    }
    remove_finished(client);
    client->taken = client->events.length = 0;
}

static void end_session(cli_http_client *client) {
    const int64_t deadline = cli_now_ms() + DELETE_MS;
    drop_requests(client);
    client->restart_deadline = 0;
    if (client->session.length > 0) {
        (void)add_request(client, CLI_REQUEST_DELETE);
    }
    while (client->requests != NULL && step(client, deadline)) {
    }
    drop_requests(client);
    client->session.length = 0;
}

static bool start_session(cli_link *link) {
    cli_http_client *const client = (cli_http_client *)link;
    end_session(client);
    client->restart_deadline = client->has_had_response ? cli_now_ms() + RESTART_MS : 0;
    return true;
}

static void close_link(cli_link *link) {
    cli_http_client *const client = (cli_http_client *)link;
    end_session(client);
    cli_remote_close(&client->remote);
    cli_table_free(&client->tools);
    cli_buffer_free(&client->headers);
    cli_buffer_free(&client->session);
    cli_buffer_free(&client->events);
    cli_buffer_free(&link->call_id);
    cli_buffer_free(&link->trouble);
    cli_buffer_free(&link->log);
    free(client);
}

/* A URL's user and query may be secrets. */
static void add_flags(cli_buffer *flags, const cli_http_link_setup *setup) {
    cli_buffer_printf(flags, "--url");
    if (strpbrk(setup->url, "@?") != NULL) {
        cli_buffer_printf(flags, " \"$URL\"");
    } else {
        cli_add_shell_word(flags, elicit_string(setup->url));
    }
    if (setup->ca_file != NULL) {
        cli_buffer_printf(flags, " --ca-file");
        cli_add_shell_word(flags, elicit_string(setup->ca_file));
    }
    for (size_t i = 0; i < setup->header_count; i++) {
        cli_buffer_printf(flags, " --header");
        cli_add_header_word(flags, setup->headers[i]);
    }
}

cli_link *cli_http_link(const cli_http_link_setup *setup, cli_buffer *flags) {
    cli_http_client *const client = cli_allocate(1, sizeof *client);
    client->link = (cli_link){.open = start_session,
                              .send = send_message,
                              .receive = receive_message,
                              .drop = drop_call,
                              .close = close_link,
                              .is_http = true};
    cli_fill_standard_descriptors();
    bool is_right = cli_remote_open(&client->remote, setup->url, setup->ca_file);
    for (size_t i = 0; is_right && i < setup->header_count; i++) {
        is_right = cli_read_user_headers(&client->headers, setup->headers[i]);
    }
    if (is_right && (client->signals = cli_queue_signals(cli_stop_signals)) < 0) {
        cli_error("cannot catch signals: %s", strerror(errno));
    }
    if (!is_right || client->signals < 0) {
        close_link(&client->link);
        return NULL;
    }
    add_flags(flags, setup);
    return &client->link;
}
