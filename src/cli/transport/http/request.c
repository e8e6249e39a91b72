#include "client.h"

#include "base/process.h"
#include "base/revisions.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    MOST_WAITING_BYTES = 1024 * 1024, /* Of messages that the client has not taken */
    RECONNECT_MS = 100                /* Unless the server asks for another time */
};

/* ---- Failures ---- */

static void queue_event(const cli_request *request, cli_link_event event, elicit_text text) {
    cli_buffer *const events = &request->client->events;
    const elicit_text id =
        request->kind == CLI_REQUEST_CALL ? request->rpc.id.json : elicit_string("");
    const cli_queued_event queued = {event, request->kind == CLI_REQUEST_LISTEN, text.len, id.len};
    CLI_PUSH(events, queued);
    cli_buffer_add(events, text);
    cli_buffer_add(events, id);
}

static void fail(const cli_request *request, cli_link_event event, const char *reason) {
    cli_buffer *const trouble = &request->client->link.trouble;
    const bool matters = request->kind == CLI_REQUEST_CALL || request->kind == CLI_REQUEST_ONE_WAY;
    if (!matters || request->is_stale || trouble->length > 0) {
        return;
    }
    if (event == CLI_LINK_INTERRUPTED) {
        cli_buffer_printf(trouble, "the server %s", reason);
    } else {
        queue_event(request, event, elicit_string(reason));
    }
}

/* These say nothing of the tool, and must not pass for its refusal of an answer. A server may limit
 * how often a task is polled, and the client then slows down. */
static bool is_trouble(const cli_request *request) {
    const unsigned status = request->transfer.status;
    return cli_is_redirect(status) || status == 401 || status == 403 || status == 407 ||
           (status == 429 && !cli_rpc_is_method(&request->rpc, "tasks/get"));
}

static bool is_resumed(const cli_request *request) {
    return request->last_event_id.length > 0;
}

static void fail_with_status(const cli_request *request) {
    cli_buffer *const session = &request->client->session;
    const unsigned status = request->transfer.status;
    const bool ends_session = status == 404 && session->length > 0;
    cli_buffer reason = {0};
    if (status < 500 && !is_trouble(request) && !ends_session && !is_resumed(request)) {
        cli_name_status(&reason, status);
        if ((status == 404 || status == 405) && !request->client->has_had_reply) {
            cli_buffer_printf(&reason, "; check the path in --url, which is often /mcp");
        }
        fail(request, CLI_LINK_REFUSED, reason.bytes);
    } else {
        cli_describe_status(&reason, status);
        cli_buffer_printf(&reason, "%s%s", ends_session ? ", and has lost the session" : "",
                          status == 401 ? "; give that with --header" : "");
        fail(request, is_trouble(request) ? CLI_LINK_INTERRUPTED : CLI_LINK_ENDED, reason.bytes);
    }
    cli_buffer_free(&reason);
}

/* ---- The response ---- */

static void take_message(cli_request *request, elicit_text message) {
    cli_http_client *const client = request->client;
    cli_rpc rpc;
    cli_rpc_parse(&rpc, message);
    const bool is_reply =
        request->kind == CLI_REQUEST_CALL && cli_rpc_replies_to(&rpc, &request->rpc.id_key);
    request->has_reply |= is_reply;
    client->has_had_reply |= is_reply;
    if (is_reply && cli_rpc_is_method(&request->rpc, "tools/list")) {
        cli_learn_tools(&client->tools, &rpc);
    }
    cli_rpc_free(&rpc);
    /* Any other body of a refusal is the transport's own, and may repeat a header. */
    if (is_reply || cli_is_success(request->transfer.status)) {
        queue_event(request, CLI_LINK_MESSAGE, message);
    }
}

static void on_part(void *context, const cli_body_part *part) {
    cli_request *const request = context;
    if (part->event_id.ptr != NULL) {
        cli_buffer_set(&request->last_event_id, part->event_id);
    }
    if (!part->is_skipped && part->message.ptr != NULL) {
        take_message(request, part->message);
    } else if (part->is_skipped && cli_is_success(request->transfer.status)) {
        cli_buffer reason = {0};
        cli_buffer_printf(&reason, "gave a response that cannot be read: %s", part->message.ptr);
        fail(request, CLI_LINK_INTERRUPTED, reason.bytes);
        cli_buffer_free(&reason);
    }
}

static void on_headers(cli_transfer *transfer) {
    cli_request *const request = (cli_request *)transfer;
    cli_http_client *const client = request->client;
    const char *const session = cli_transfer_find_header(transfer, "Mcp-Session-Id");
    cli_body_kind kind = cli_body_kind_of(cli_transfer_find_header(transfer, "Content-Type"));
    client->has_had_response = true;
    client->restart_deadline = 0;
    if (cli_is_success(transfer->status) && cli_rpc_is_method(&request->rpc, "initialize")) {
        cli_buffer_add(&client->session, elicit_string(client->session.length == 0 ? session : ""));
    }
    client->link.has_session = client->session.length > 0;
    if (request->kind == CLI_REQUEST_CALL && cli_is_success(transfer->status)) {
        client->link.replies_in_json = kind == CLI_BODY_JSON;
    }
    const bool may_have_messages =
        request->kind == CLI_REQUEST_CALL
            ? transfer->status != 202 && !is_trouble(request)
            : request->kind != CLI_REQUEST_DELETE && kind == CLI_BODY_EVENTS;
    kind = may_have_messages ? kind : CLI_BODY_IGNORED;
    request->response = cli_body_reader_init(
        kind, cli_transfer_find_header(transfer, "Content-Encoding"), on_part, request);
}

static bool on_bytes(cli_transfer *transfer, elicit_text bytes) {
    cli_request *const request = (cli_request *)transfer;
    if (request->client->events.length > MOST_WAITING_BYTES) {
        return false;
    }
    cli_body_add(&request->response, bytes);
    return true;
}

/* Whether a request that has ended starts again: to resume its stream, or because it never went
 * out. */
static bool starts_again(const cli_request *request) {
    const cli_transfer *const transfer = &request->transfer;
    if (!transfer->is_sent) {
        return cli_now_ms() < request->client->restart_deadline;
    }
    if (!cli_is_success(transfer->status) || request->response.kind != CLI_BODY_EVENTS) {
        return false;
    }
    return request->kind == CLI_REQUEST_LISTEN ||
           (request->kind == CLI_REQUEST_CALL && !request->has_reply && is_resumed(request) &&
            !cli_is_stateless(request->revision));
}

static void conclude(cli_request *request, const char *failure) {
    const unsigned status = request->transfer.status;
    if (failure == NULL && request->response.kind == CLI_BODY_JSON) {
        cli_body_end(&request->response);
    }
    if (request->has_reply) {
        return;
    }
    if (status != 0 && !cli_is_success(status)) {
        fail_with_status(request);
    } else if (failure != NULL) {
        fail(request,
             request->client->has_had_response || request->transfer.is_sent ? CLI_LINK_ENDED
                                                                            : CLI_LINK_INTERRUPTED,
             failure);
    } else if (request->kind == CLI_REQUEST_CALL && status != 202) {
        fail(request, CLI_LINK_ENDED, "ended its response with no reply to the call");
    }
}

static void on_end(cli_transfer *transfer, const char *failure) {
    cli_request *const request = (cli_request *)transfer;
    const cli_event_parser *const events = &request->response.events;
    if (starts_again(request)) {
        request->retry_ms = events->has_retry ? events->retry_ms : request->retry_ms;
        request->start_time =
            cli_now_ms() + (request->retry_ms > RECONNECT_MS ? request->retry_ms : RECONNECT_MS);
    } else {
        conclude(request, failure);
        request->is_over = true;
    }
    cli_body_free(&request->response);
    cli_transfer_stop(transfer);
}

/* ---- The request ---- */

static const char *after_string(const char *string) {
    return string + strlen(string) + 1;
}

/* A header of the user's replaces any of ours that has its name. */
static void add_own_header(cli_request *request, const char *name, const char *value) {
    const elicit_text users = cli_buffer_text(&request->client->headers);
    for (const char *at = users.ptr; at < users.ptr + users.len;
         at = after_string(after_string(at))) {
        if (strcasecmp(at, name) == 0) {
            return;
        }
    }
    cli_transfer_add_header(&request->transfer, name, value);
}

static void add_headers(cli_request *request, bool posts) {
    const cli_http_client *const client = request->client;
    const elicit_text users = cli_buffer_text(&client->headers);
    for (const char *at = users.ptr; at < users.ptr + users.len;
         at = after_string(after_string(at))) {
        cli_transfer_add_header(&request->transfer, at, after_string(at));
    }
    add_own_header(request, "User-Agent", "mcp-elicit");
    add_own_header(request, "Accept",
                   posts ? "application/json, text/event-stream" : "text/event-stream");
    if (posts) {
        add_own_header(request, "Content-Type", "application/json");
    }
    if (request->revision != ELICIT_REVISION_DEFAULT) {
        add_own_header(request, "MCP-Protocol-Version", elicit_revision_name(request->revision));
    }
    if (client->session.length > 0) {
        add_own_header(request, "Mcp-Session-Id", client->session.bytes);
    }
    if (is_resumed(request)) {
        add_own_header(request, "Last-Event-ID", request->last_event_id.bytes);
    }
    if (posts && cli_is_stateless(request->revision)) {
        cli_add_call_headers(&request->transfer, &client->tools, &request->rpc);
    }
}

void cli_request_start(cli_request *request) {
    static const cli_transfer_callbacks callbacks = {on_headers, on_bytes, on_end};
    const bool posts = request->message.length > 0 && !is_resumed(request);
    const char *const other_method = request->kind == CLI_REQUEST_DELETE ? "DELETE" : "GET";
    add_headers(request, posts);
    request->start_time = cli_now_ms();
    cli_transfer_start(&request->transfer, &request->client->remote, &callbacks,
                       posts ? "POST" : other_method,
                       posts ? cli_buffer_text(&request->message) : (elicit_text){0});
}

void cli_request_free(cli_request *request) {
    cli_transfer_stop(&request->transfer);
    cli_body_free(&request->response);
    cli_rpc_free(&request->rpc);
    cli_buffer_free(&request->message);
    cli_buffer_free(&request->last_event_id);
    free(request);
}
