#include "headers.h"

#include "base/table.h"
#include "conversation/rpc.h"

#include <string.h>
#include <strings.h>

static elicit_text header(const cli_http_exchange *exchange, const char *name) {
    const char *const value = cli_http_find_header(exchange, name);
    return value != NULL ? elicit_string(value) : (elicit_text){0};
}

/* Whether a list of media types, with commas, has this one. */
static bool lists_type(const char *list, const char *type) {
    const size_t length = strlen(type);
    for (const char *at = list; *at != '\0'; at += strcspn(at, ",")) {
        at += strspn(at, ", \t");
        if (strcspn(at, ",; \t") == length && strncasecmp(at, type, length) == 0) {
            return true;
        }
    }
    return false;
}

static bool has_type(const cli_http_exchange *exchange, const char *name, const char *type) {
    for (size_t i = 0; i < exchange->header_count; i++) {
        const cli_http_header *const line = &exchange->headers[i];
        if (strcasecmp(line->name, name) == 0 && lists_type(line->value, type)) {
            return true;
        }
    }
    return false;
}

cli_refusal cli_check_post_headers(const cli_http_exchange *exchange) {
    const char *const encoding = cli_http_find_header(exchange, "Content-Encoding");
    if (!has_type(exchange, "Accept", "application/json") ||
        !has_type(exchange, "Accept", "text/event-stream")) {
        return (cli_refusal){406, "Accept must list application/json and text/event-stream"};
    }
    if (!has_type(exchange, "Content-Type", "application/json")) {
        return (cli_refusal){415, "Content-Type must be application/json"};
    }
    if (encoding != NULL && strcasecmp(encoding, "identity") != 0) {
        return (cli_refusal){415, "the body is compressed, so it is not checked"};
    }
    return (cli_refusal){0};
}

elicit_revision cli_header_revision(const cli_http_exchange *exchange) {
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

const char *cli_header_mismatch(const cli_http_exchange *exchange, const elicit_outline *outline) {
    /* A notification needs no headers, and the server itself refuses a call with no version. */
    if (outline->envelope != ELICIT_ENVELOPE_CALL || outline->id.ptr == NULL ||
        outline->version.ptr == NULL) {
        return NULL;
    }
    if (!cli_same_text(header(exchange, "MCP-Protocol-Version"), outline->version)) {
        return "MCP-Protocol-Version is missing, or is not the version in _meta";
    }
    if (outline->revision != ELICIT_REVISION_2026_07_28) {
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
