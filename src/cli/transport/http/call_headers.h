/* The headers in which a client of 2026-07-28 repeats parts of a call: Mcp-Method, Mcp-Name, and
 * Mcp-Param-NAME for each argument that its tool marks with `x-mcp-header`. */
#ifndef CLI_TRANSPORT_HTTP_CALL_HEADERS_H
#define CLI_TRANSPORT_HTTP_CALL_HEADERS_H

#include "base/table.h"
#include "outline.h"
#include "remote.h"

/* Keeps the input schemas of the tools in a reply to tools/list that mark an argument. */
void cli_learn_tools(cli_table *tools, elicit_text reply);

void cli_add_call_headers(cli_transfer *transfer, const cli_table *tools,
                          const cli_outline *outline, elicit_text call);

#endif
