/* What the headers of a POST must say. No text that comes out of here has a header's value. */
#ifndef CLI_COMMANDS_SERVE_HTTP_HEADERS_H
#define CLI_COMMANDS_SERVE_HTTP_HEADERS_H

#include "transport/http/exchange.h"

#include <elicit/message.h>

typedef struct cli_refusal {
    unsigned status;
    const char *cause; /* NULL if there is no refusal */
} cli_refusal;

/* Checks the headers that every revision has. */
cli_refusal cli_check_post_headers(const cli_http_exchange *exchange);

/* What MCP-Protocol-Version names; ELICIT_REVISION_DEFAULT if it is absent or unknown. */
elicit_revision cli_header_revision(const cli_http_exchange *exchange);

/* NULL, or how the headers of a call of 2026-07-28 fail to repeat its body. */
const char *cli_header_mismatch(const cli_http_exchange *exchange, const elicit_outline *outline);

#endif
