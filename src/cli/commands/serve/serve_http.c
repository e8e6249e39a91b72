/* `serve --listen`: Streamable HTTP. `initialize` opens a session, in which a call that asks gets
 * an event stream. Stateless calls have no session id, and all share one session here. */
#include "base/process.h"
#include "serve.h"
#include "transport/http/listener.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/random.h>

enum {
    MOST_SESSIONS = 256,
    ID_BYTES = 16
};

typedef struct open_session {
    cli_entry entry; /* Its key is the Mcp-Session-Id */
    cli_serve_session *session;
    cli_table streams;
} open_session;

/* The response to a call that waits for the host, or a GET stream. It is its exchange's `owner`. */
typedef struct open_stream {
    cli_entry entry; /* Its key is its route */
    cli_http_exchange *exchange;
    open_session *open;
} open_stream;

typedef struct http_server {
    cli_service *service;
    open_session stateless;
    cli_table sessions;
    size_t sessions_opened;
    uint64_t routes;
    cli_rpc posted; /* The message of the latest route, while it is handled */
} http_server;

/* ---- The headers of a POST. No message here repeats a header's value. ---- */

static elicit_text header(const cli_http_exchange *exchange, const char *name) {
    return elicit_string(cli_http_find_header(exchange, name));
}

static bool has_type(const cli_http_exchange *exchange, const char *name, const char *type) {
    cli_buffer list = cli_http_list_header(exchange, name);
    const bool is_listed = cli_http_lists(list.bytes, type);
    cli_buffer_free(&list);
    return is_listed;
}

/* Checks the headers that every revision has, and refuses the request if one is wrong. */
static bool admit_post(cli_http_exchange *exchange) {
    const char *const encoding = cli_http_find_header(exchange, "Content-Encoding");
    if (!has_type(exchange, "Accept", "application/json") ||
        !has_type(exchange, "Accept", "text/event-stream")) {
        cli_http_refuse(exchange, 406, "Accept must list application/json and text/event-stream");
    } else if (!has_type(exchange, "Content-Type", "application/json")) {
        cli_http_refuse(exchange, 415, "Content-Type must be application/json");
    } else if (encoding != NULL && strcasecmp(encoding, "identity") != 0) {
        cli_http_refuse(exchange, 415, "the body is compressed, so it is not checked");
    } else {
        return true;
    }
    return false;
}

/* Returns ELICIT_REVISION_DEFAULT if MCP-Protocol-Version is absent or unknown. */
static elicit_revision header_revision(const cli_http_exchange *exchange) {
    elicit_revision revision = ELICIT_REVISION_DEFAULT;
    (void)elicit_revision_parse(&revision, header(exchange, "MCP-Protocol-Version"));
    return revision;
}

/* A name may be sent in Base64. A call of any other name than that of the one tool is refused
 * whatever its header says, so no other needs decoding. */
static bool is_name(elicit_text given, elicit_text name) {
    static const char prefix[] = "=?base64?";
    if (given.ptr == NULL || strncmp(given.ptr, prefix, sizeof prefix - 1) != 0) {
        return cli_same_text(given, name);
    }
    return cli_is_word(name, "ask") == cli_is_word(given, "=?base64?YXNr?=");
}

/* Returns NULL, or how the headers of a stateless call fail to repeat its body. */
static const char *header_mismatch(const cli_http_exchange *exchange,
                                   const elicit_outline *outline) {
    /* A notification needs no headers, and the server itself refuses a call with no version. */
    if (outline->envelope != ELICIT_ENVELOPE_CALL || outline->id.ptr == NULL ||
        outline->version.ptr == NULL) {
        return NULL;
    }
    if (!cli_same_text(header(exchange, "MCP-Protocol-Version"), outline->version)) {
        return "MCP-Protocol-Version is missing, or is not the version in _meta";
    }
    if (!cli_is_stateless(outline->revision)) {
        return NULL;
    }
    if (!cli_same_text(header(exchange, "Mcp-Method"), outline->method)) {
        return "Mcp-Method is missing, or is not the method of the body";
    }
    if (cli_is_word(outline->method, "tools/call") &&
        !is_name(header(exchange, "Mcp-Name"), outline->target)) {
        return "Mcp-Name is missing, or is not the name in the body";
    }
    return NULL;
}

/* ---- Sessions and streams ---- */

static void end_stream(open_stream *stream) {
    cli_http_end(stream->exchange);
    stream->exchange->owner = NULL;
    cli_table_remove(&stream->open->streams, &stream->entry);
}

static open_stream *find_stream(const open_session *open, uint64_t route) {
    return cli_table_find(&open->streams, (elicit_text){(const char *)&route, sizeof route});
}

static void start_stream(open_session *open, uint64_t route, cli_http_exchange *exchange) {
    open_stream *const stream = cli_table_add(
        &open->streams, (elicit_text){(const char *)&route, sizeof route}, sizeof *stream);
    *stream = (open_stream){stream->entry, exchange, open};
    exchange->owner = stream;
    cli_http_start_events(exchange);
}

/* A message whose stream is not open is lost. */
static void send_on_stream(const open_session *open, const cli_outgoing *outgoing) {
    open_stream *const stream = find_stream(open, outgoing->route);
    if (stream != NULL) {
        cli_http_write_event(stream->exchange, outgoing->text);
        if (outgoing->is_last) {
            end_stream(stream);
        }
    }
}

static void end_session(http_server *server, open_session *open) {
    while (open->streams.oldest != NULL) {
        end_stream((void *)open->streams.oldest);
    }
    cli_table_free(&open->streams);
    cli_serve_close(open->session);
    cli_table_remove(&server->sessions, &open->entry);
}

/* In a session, an error in reply to a well-formed call is no concern of HTTP. */
static unsigned status_of(cli_rpc_error error, bool is_stateless) {
    if (error == CLI_RPC_PARSE_ERROR || error == CLI_RPC_INVALID_REQUEST) {
        return 400;
    }
    if (error == CLI_RPC_OK || !is_stateless) {
        return 200;
    }
    return error == CLI_RPC_METHOD_NOT_FOUND ? 404 : 400;
}

static cli_outgoing receive(http_server *server, const open_session *open) {
    const uint64_t channel = open == &server->stateless ? server->routes : 0;
    return cli_serve_receive(open->session,
                             &(cli_incoming){&server->posted, channel, server->routes});
}

/* Handles the message of `exchange`, whose route is the latest, and sends what follows from it. */
static void deliver(http_server *server, cli_http_exchange *exchange, open_session *open) {
    const cli_outgoing outgoing = receive(server, open);
    if (outgoing.route != server->routes) {
        send_on_stream(open, &outgoing);
        cli_http_respond(exchange, 202, (elicit_text){0});
    } else if (outgoing.is_last) {
        cli_http_respond(exchange, status_of(outgoing.error, open == &server->stateless),
                         outgoing.text);
    } else {
        start_stream(open, outgoing.route, exchange);
        send_on_stream(open, &outgoing);
    }
}

static void post_initialize(http_server *server, cli_http_exchange *exchange) {
    char random[ID_BYTES];
    if (getentropy(random, sizeof random) != 0) {
        cli_http_refuse(exchange, 500, "the system has no random bytes for a session id");
        return;
    }
    cli_buffer id = {0};
    char name[32];
    cli_buffer_add_hex(&id, (elicit_text){random, sizeof random});
    (void)snprintf(name, sizeof name, "session %zu", ++server->sessions_opened);
    open_session *const open = cli_table_add(&server->sessions, cli_buffer_text(&id), sizeof *open);
    open->session = cli_serve_open(server->service, name);
    const cli_outgoing reply = receive(server, open);
    if (reply.error != CLI_RPC_OK) {
        cli_http_respond(exchange, 400, reply.text);
        end_session(server, open);
    } else {
        cli_http_add_header(exchange, "Mcp-Session-Id", id.bytes);
        cli_http_respond(exchange, 200, reply.text);
    }
    /* Many clients never end their sessions. */
    if (server->sessions.count > MOST_SESSIONS) {
        end_session(server, (void *)server->sessions.oldest);
    }
    cli_buffer_free(&id);
}

static void post_stateless(http_server *server, cli_http_exchange *exchange,
                           const elicit_outline *outline) {
    const char *const mismatch = header_mismatch(exchange, outline);
    if (mismatch == NULL) {
        deliver(server, exchange, &server->stateless);
        return;
    }
    cli_buffer json = {0};
    cli_buffer message = {0};
    cli_buffer_printf(&message, "Header mismatch: %s", mismatch);
    json_builder error =
        cli_rpc_begin_error(&json, outline->id, CLI_RPC_HEADER_MISMATCH, message.bytes);
    cli_rpc_end(&error);
    cli_note("refused a request with 400: %s", mismatch);
    cli_http_respond(exchange, 400, cli_buffer_text(&json));
    cli_buffer_free(&message);
    cli_buffer_free(&json);
}

/* NULL if the request had to be refused. */
static open_session *find_session(const http_server *server, cli_http_exchange *exchange) {
    const char *const id = cli_http_find_header(exchange, "Mcp-Session-Id");
    const elicit_revision named = header_revision(exchange);
    open_session *const open =
        id != NULL ? cli_table_find(&server->sessions, elicit_string(id)) : NULL;
    if (id == NULL) {
        cli_http_refuse(exchange, 400,
                        "the request has no Mcp-Session-Id, and no version in its _meta");
    } else if (open == NULL) {
        cli_http_refuse(exchange, 404, "no open session has this Mcp-Session-Id");
    } else if (cli_http_find_header(exchange, "MCP-Protocol-Version") != NULL &&
               !cli_is_stateful(named)) {
        cli_http_refuse(exchange, 400, "a session has no such MCP-Protocol-Version");
    } else {
        return open;
    }
    return NULL;
}

static void post(http_server *server, cli_http_exchange *exchange) {
    cli_rpc *const rpc = &server->posted;
    cli_rpc_parse(rpc, exchange->body);
    const bool is_read = rpc->status <= ELICIT_UNCHECKED;
    const elicit_outline *const outline = &rpc->outline;
    const bool has_session = cli_http_find_header(exchange, "Mcp-Session-Id") != NULL;
    server->routes++;
    if (cli_rpc_is_method(rpc, "initialize") && outline->id.ptr != NULL) {
        post_initialize(server, exchange);
    } else if (cli_is_stateless(header_revision(exchange)) || cli_is_stateless(outline->revision) ||
               (!has_session && (outline->version.ptr != NULL || !is_read))) {
        post_stateless(server, exchange, outline);
    } else {
        open_session *const open = find_session(server, exchange);
        if (open != NULL) {
            cli_table_touch(&server->sessions, &open->entry);
            deliver(server, exchange, open);
        }
    }
    cli_rpc_free(rpc);
}

/* A new GET stream replaces the one before. */
static void get(open_session *open, cli_http_exchange *exchange) {
    open_stream *const earlier = find_stream(open, CLI_ROUTE_OF_SESSION);
    if (earlier != NULL) {
        end_stream(earlier);
    }
    start_stream(open, CLI_ROUTE_OF_SESSION, exchange);
}

static void on_request(void *context, cli_http_exchange *exchange) {
    http_server *const server = context;
    const bool gets = strcmp(exchange->method, "GET") == 0;
    if (strcmp(exchange->method, "POST") == 0) {
        if (admit_post(exchange)) {
            post(server, exchange);
        }
    } else if ((gets || strcmp(exchange->method, "DELETE") == 0) &&
               cli_http_find_header(exchange, "Mcp-Session-Id") != NULL) {
        open_session *const open = find_session(server, exchange);
        if (open != NULL && gets) {
            get(open, exchange);
        } else if (open != NULL) {
            end_session(server, open);
            cli_http_respond(exchange, 200, (elicit_text){0});
        }
    } else {
        /* A client may well try GET, so this is not worth a line on standard error. */
        cli_http_add_header(exchange, "Allow", "GET, POST, DELETE");
        cli_http_fail(exchange, 405, "use POST, or in a session, GET or DELETE");
    }
}

/* A lost stream cancels nothing, so its request stays open. */
static void on_close(void *context, cli_http_exchange *exchange) {
    open_stream *const stream = exchange->owner;
    (void)context;
    if (stream == NULL) {
        return;
    }
    if (stream != find_stream(stream->open, CLI_ROUTE_OF_SESSION)) {
        cli_note("the host dropped the stream of a call that waited for its response");
    }
    cli_table_remove(&stream->open->streams, &stream->entry);
}

/* Sends what is due, and returns the milliseconds until more is, or -1. */
static int send_due(const http_server *server) {
    int least_ms = -1;
    CLI_EACH (const open_session, open, &server->sessions) {
        open->session->lacks_own_route = find_stream(open, CLI_ROUTE_OF_SESSION) == NULL;
        for (cli_outgoing due; cli_serve_take_due(open->session, &due);) {
            send_on_stream(open, &due);
        }
        least_ms = cli_shorter_wait(least_ms, cli_serve_wait_ms(open->session));
    }
    return least_ms;
}

bool cli_serve_http(cli_service *service) {
    http_server server = {.service = service};
    cli_listener *const listener = cli_listener_open(&(cli_listener_setup){.port = service->port,
                                                                           .on_request = on_request,
                                                                           .on_close = on_close,
                                                                           .context = &server,
                                                                           .answers_cors = true});
    if (listener == NULL) {
        return false;
    }
    if (!cli_service_begin(service)) {
        cli_listener_close(listener);
        return false;
    }
    server.stateless.session = cli_serve_open(service, NULL);
    while (!service->has_failed && cli_listener_step(listener, send_due(&server))) {
    }
    while (server.sessions.oldest != NULL) {
        end_session(&server, (void *)server.sessions.oldest);
    }
    cli_listener_close(listener);
    cli_serve_close(server.stateless.session);
    cli_table_free(&server.sessions);
    return true;
}
