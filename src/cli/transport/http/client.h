/* The inside of a link to an HTTP server. http_link.c has its queues and its waiting, and request.c
 * the course of one request. */
#ifndef CLI_TRANSPORT_HTTP_CLIENT_H
#define CLI_TRANSPORT_HTTP_CLIENT_H

#include "body.h"
#include "remote.h"
#include "rpc/rpc.h"
#include "transport/link.h"

typedef enum cli_request_kind {
    CLI_REQUEST_CALL,    /* A POST whose response has the reply, or the GET that resumes it */
    CLI_REQUEST_ONE_WAY, /* A POST of a notification or a reply */
    CLI_REQUEST_LISTEN,  /* The GET stream */
    CLI_REQUEST_DELETE
} cli_request_kind;

typedef struct cli_http_client cli_http_client;

typedef struct cli_request {
    cli_transfer transfer;
    cli_http_client *client;
    cli_request_kind kind;
    elicit_revision revision; /* That of the link when it was sent */
    cli_buffer message;
    cli_rpc rpc;        /* The message, parsed */
    int64_t start_time; /* When it may start, or once it runs, when it did */
    cli_body_reader response;
    cli_buffer last_event_id;
    uint32_t retry_ms;
    bool
        is_stale; /* A notification or a reply that a later call followed; its failure is ignored */
    bool has_reply;
    bool is_over;
    struct cli_request *next;
} cli_request;

struct cli_http_client {
    cli_link link;
    cli_remote remote;
    cli_buffer headers; /* The user's; see cli_read_user_headers */
    int signals;

    cli_buffer session;
    cli_table tools;
    cli_request *requests; /* In the order in which they were sent */
    bool has_had_response;
    bool has_had_reply;       /* In JSON-RPC, so the URL is that of an MCP server */
    int64_t restart_deadline; /* Until then, the server may be on its way back after a crash */

    cli_buffer events; /* For each that has come, a cli_queued_event and its bytes */
    size_t taken;
};

/* What `receive` will give. Its text follows it, and then the id of its call. */
typedef struct cli_queued_event {
    cli_link_event event;
    bool is_on_get_stream;
    size_t text_length;
    size_t id_length;
} cli_queued_event;

void cli_request_start(cli_request *request);
void cli_request_free(cli_request *request);

/* ---- call_headers.c: the headers in which a stateless client repeats parts of a call. They are
 * Mcp-Method, Mcp-Name, and Mcp-Param-NAME for each argument that has `x-mcp-header`. ---- */

/* Keeps the input schemas of the tools in a reply to tools/list. */
void cli_learn_tools(cli_table *tools, cli_rpc *reply);

void cli_add_call_headers(cli_transfer *transfer, const cli_table *tools, cli_rpc *call);

/* ---- user_headers.c: the headers of --header. They may be secrets, so no message has one. ---- */

/* Reads "Name: value", or "@FILE" with such a header on each line, and replaces each ${VARIABLE}.
 * It appends each name and value to `headers`, with their terminators. False if something is wrong,
 * which has been reported. */
bool cli_read_user_headers(cli_buffer *headers, const char *given);

/* Appends a shell word that stands for `given`, which has been read, in a command that is shown. */
void cli_add_header_word(cli_buffer *command, const char *given);

/* Whether it is a token of RFC 9110. */
bool cli_is_header_name(elicit_text name);

#endif
