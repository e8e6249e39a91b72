#include "base/terminal.h"
#include "connection.h"
#include "rpc/rpc.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <string.h>
#include <strings.h>

enum {
    BLOCK_BYTES = 32 * 1024
};

static cli_http_connection *connection_of(cli_http_exchange *exchange) {
    return (cli_http_connection *)exchange;
}

const char *cli_http_find_header(const cli_http_exchange *exchange, const char *name) {
    for (size_t i = 0; i < exchange->header_count; i++) {
        if (strcasecmp(exchange->headers[i].name, name) == 0) {
            return exchange->headers[i].value;
        }
    }
    return NULL;
}

cli_buffer cli_http_list_header(const cli_http_exchange *exchange, const char *name) {
    cli_buffer list = {0};
    for (size_t i = 0; i < exchange->header_count; i++) {
        if (strcasecmp(exchange->headers[i].name, name) == 0) {
            cli_buffer_printf(&list, "%s%s", list.length > 0 ? ", " : "",
                              exchange->headers[i].value);
        }
    }
    return list;
}

bool cli_http_lists(const char *list, const char *word) {
    const size_t length = strlen(word);
    for (const char *at = list; at != NULL && *at != '\0'; at += strcspn(at, ",")) {
        at += strspn(at, ", \t");
        if (strcspn(at, ",; \t") == length && strncasecmp(at, word, length) == 0) {
            return true;
        }
    }
    return false;
}

/* libmicrohttpd refuses a value that is empty or has a tab. A space means the same. */
void cli_http_add_header(cli_http_exchange *exchange, const char *name, const char *value) {
    cli_buffer *const headers = &connection_of(exchange)->response_headers;
    cli_buffer_add(headers, (elicit_text){name, strlen(name) + 1});
    const size_t start = headers->length;
    cli_buffer_add(headers, elicit_string(value[0] != '\0' ? value : " "));
    for (char *tab = headers->bytes + start; (tab = strchr(tab, '\t')) != NULL;) {
        *tab = ' ';
    }
    headers->length++;
}

static void set_stage(cli_http_exchange *exchange, cli_response_stage stage) {
    connection_of(exchange)->stage = stage;
    connection_of(exchange)->has_news = true;
}

void cli_http_start(cli_http_exchange *exchange, unsigned status, uint64_t length) {
    connection_of(exchange)->status = status;
    connection_of(exchange)->length = length;
    set_stage(exchange, CLI_RESPONSE_STARTED);
}

void cli_http_write(cli_http_exchange *exchange, elicit_text bytes) {
    cli_buffer_add(&connection_of(exchange)->output, bytes);
    connection_of(exchange)->has_news = true;
}

void cli_http_end(cli_http_exchange *exchange) {
    set_stage(exchange, CLI_RESPONSE_ENDED);
}

void cli_http_cut(cli_http_exchange *exchange) {
    set_stage(exchange, CLI_RESPONSE_CUT);
}

void cli_http_respond(cli_http_exchange *exchange, unsigned status, elicit_text json) {
    if (json.len > 0) {
        cli_http_add_header(exchange, "Content-Type", "application/json");
    }
    cli_http_start(exchange, status, json.len);
    cli_http_write(exchange, json);
    cli_http_end(exchange);
}

void cli_http_fail(cli_http_exchange *exchange, unsigned status, const char *message) {
    cli_buffer text = {0};
    cli_buffer reply = {0};
    cli_buffer_printf(&text, "mcp-elicit: %s", message);
    json_builder json = cli_rpc_begin_error(
        &reply, (elicit_text){0},
        status < MHD_HTTP_INTERNAL_SERVER_ERROR ? CLI_RPC_INVALID_REQUEST : CLI_RPC_INTERNAL_ERROR,
        text.bytes);
    cli_rpc_end(&json);
    cli_http_respond(exchange, status, cli_buffer_text(&reply));
    cli_buffer_free(&reply);
    cli_buffer_free(&text);
}

void cli_http_refuse(cli_http_exchange *exchange, unsigned status, const char *cause) {
    cli_note("refused a request with %u: %s", status, cause);
    cli_http_fail(exchange, status, cause);
}

void cli_http_start_events(cli_http_exchange *exchange) {
    cli_http_add_header(exchange, "Content-Type", "text/event-stream");
    cli_http_add_header(exchange, "Cache-Control", "no-cache");
    cli_http_add_header(exchange, "X-Accel-Buffering", "no");
    cli_http_start(exchange, MHD_HTTP_OK, CLI_HTTP_UNKNOWN_LENGTH);
}

void cli_http_write_event(cli_http_exchange *exchange, elicit_text message) {
    size_t start = 0;
    for (size_t end = 0; message.len > 0 && end <= message.len; end++) {
        if (end == message.len || message.ptr[end] == '\n' || message.ptr[end] == '\r') {
            cli_http_write(exchange, elicit_string("data: "));
            cli_http_write(exchange, (elicit_text){message.ptr + start, end - start});
            cli_http_write(exchange, elicit_string("\n"));
            start = end + 1;
        }
    }
    cli_http_write(exchange, elicit_string(message.len > 0 ? "\n" : ""));
}

size_t cli_http_unsent(const cli_http_exchange *exchange) {
    const cli_http_connection *const connection = (const cli_http_connection *)exchange;
    return connection->output.length - connection->sent;
}

static void suspend(cli_http_connection *connection) {
    connection->is_suspended = true;
    connection->has_news = false;
    MHD_suspend_connection(connection->handle);
}

/* The kernel holds a response's headers back for a body that may be long in coming. */
static void push_headers(const cli_http_connection *connection) {
    (void)setsockopt(connection->socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
}

static ssize_t take_output(void *context, uint64_t position, char *block, size_t size) {
    cli_http_connection *const connection = context;
    const size_t unsent = cli_http_unsent(&connection->exchange);
    if (connection->is_dropped || (unsent == 0 && connection->stage == CLI_RESPONSE_CUT)) {
        return MHD_CONTENT_READER_END_WITH_ERROR;
    }
    if (unsent == 0 && connection->stage == CLI_RESPONSE_ENDED) {
        return MHD_CONTENT_READER_END_OF_STREAM;
    }
    if (unsent == 0) {
        if (position == 0) {
            push_headers(connection);
        }
        suspend(connection);
        return 0;
    }
    const size_t length = unsent < size ? unsent : size;
    cli_buffer *const output = &connection->output;
    memcpy(block, output->bytes + connection->sent, length);
    connection->sent += length;
    if (connection->sent >= output->length / 2) {
        output->length -= connection->sent;
        memmove(output->bytes, output->bytes + connection->sent, output->length);
        connection->sent = 0;
    }
    return (ssize_t)length;
}

enum MHD_Result cli_http_queue_response(cli_http_connection *connection) {
    if (connection->is_dropped) {
        return MHD_NO;
    }
    if (connection->stage == CLI_RESPONSE_AWAITED) {
        suspend(connection);
        return MHD_YES;
    }
    struct MHD_Response *const response = cli_or_exit(MHD_create_response_from_callback(
        connection->length, BLOCK_BYTES, take_output, connection, NULL));
    const cli_buffer *const headers = &connection->response_headers;
    for (size_t at = 0; at < headers->length;) {
        const char *const name = headers->bytes + at;
        const char *const value = name + strlen(name) + 1;
        (void)MHD_add_response_header(response, name, value);
        at += strlen(name) + strlen(value) + 2;
    }
    const enum MHD_Result result =
        MHD_queue_response(connection->handle, connection->status, response);
    MHD_destroy_response(response);
    connection->is_queued = true;
    return result;
}
