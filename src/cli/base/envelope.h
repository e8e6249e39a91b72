/* Writes JSON-RPC messages. Each function appends one whole message. Its text arguments are JSON,
 * and a member whose text has a NULL `ptr` is left out. */
#ifndef CLI_BASE_ENVELOPE_H
#define CLI_BASE_ENVELOPE_H

#include "buffer.h"

typedef enum cli_rpc_error {
    CLI_RPC_OK = 0,
    CLI_RPC_PARSE_ERROR = -32700,
    CLI_RPC_INVALID_REQUEST = -32600,
    CLI_RPC_METHOD_NOT_FOUND = -32601,
    CLI_RPC_INVALID_PARAMS = -32602,
    CLI_RPC_INTERNAL_ERROR = -32603,
    CLI_RPC_HEADER_MISMATCH = -32020,
    CLI_RPC_MISSING_CAPABILITY = -32021,
    CLI_RPC_UNSUPPORTED_VERSION = -32022
} cli_rpc_error;

void cli_envelope_call(cli_buffer *out, elicit_text id, const char *method, elicit_text params);
void cli_envelope_result(cli_buffer *out, elicit_text id, elicit_text result);
void cli_envelope_error(cli_buffer *out, elicit_text id, elicit_text error);

/* The same, with an error object that it makes. `message` is plain text in UTF-8. */
void cli_envelope_refusal(cli_buffer *out, elicit_text id, cli_rpc_error code, const char *message,
                          elicit_text data);

#endif
