/* Which web pages may use a listener: those on a loopback origin, and no other. The check of Host
 * is the defence against DNS rebinding. */
#include "connection.h"

#include <string.h>
#include <strings.h>

/* Returns what follows the prefix, or NULL. */
static const char *after(const char *text, const char *prefix) {
    return strncasecmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

static bool is_loopback_host(const char *host) {
    static const char *const names[] = {"localhost", "127.0.0.1", "[::1]"};
    for (size_t i = 0; host != NULL && i < sizeof names / sizeof names[0]; i++) {
        const char *rest = after(host, names[i]);
        if (rest != NULL) {
            rest += rest[0] == ':' ? 1 + strspn(rest + 1, "0123456789") : 0;
            return rest[strspn(rest, " \t")] == '\0';
        }
    }
    return false;
}

static bool is_loopback_origin(const char *origin) {
    return is_loopback_host(after(origin, "http://")) ||
           is_loopback_host(after(origin, "https://"));
}

const char *cli_http_why_foreign(const cli_http_exchange *exchange) {
    for (size_t i = 0; i < exchange->header_count; i++) {
        const cli_http_header *const header = &exchange->headers[i];
        if (strcasecmp(header->name, "Host") == 0 && !is_loopback_host(header->value)) {
            return "the request's Host is not localhost, 127.0.0.1 or [::1]";
        }
        if (strcasecmp(header->name, "Origin") == 0 && !is_loopback_origin(header->value)) {
            return "the request's Origin is not on localhost, 127.0.0.1 or [::1]";
        }
    }
    return cli_http_find_header(exchange, "Host") == NULL ? "the request has no Host" : NULL;
}

void cli_http_allow_origin(cli_http_exchange *exchange) {
    const char *const origin = cli_http_find_header(exchange, "Origin");
    cli_http_add_header(exchange, "Vary", "Origin");
    if (origin != NULL) {
        cli_http_add_header(exchange, "Access-Control-Allow-Origin", origin);
        cli_http_add_header(exchange, "Access-Control-Expose-Headers", "Mcp-Session-Id");
    }
}

/* The names of headers are repeated, since "*" would not cover Authorization. */
bool cli_http_answer_preflight(cli_http_exchange *exchange) {
    const char *const names = cli_http_find_header(exchange, "Access-Control-Request-Headers");
    if (strcmp(exchange->method, "OPTIONS") != 0 ||
        cli_http_find_header(exchange, "Origin") == NULL ||
        cli_http_find_header(exchange, "Access-Control-Request-Method") == NULL) {
        return false;
    }
    cli_http_add_header(exchange, "Access-Control-Allow-Methods", "GET, POST, DELETE");
    if (names != NULL) {
        cli_http_add_header(exchange, "Access-Control-Allow-Headers", names);
    }
    cli_http_respond(exchange, MHD_HTTP_NO_CONTENT, (elicit_text){0});
    return true;
}
