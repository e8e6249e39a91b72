/* One JSON-RPC message, read as far as following the conversation takes. */
#ifndef CLI_CONVERSATION_RPC_H
#define CLI_CONVERSATION_RPC_H

#include "base/buffer.h"
#include "base/table.h"
#include "memory.h"
#include "tally.h"

#include <elicit/json.h>
#include <elicit/message.h>

/* Where a message stands in the conversation. */
typedef struct cli_origin {
    cli_side sender;
    size_t line;
    cli_subject subject;

    /* For a part of a message: the pointer to it, and the bytes and code points before it. */
    elicit_text pointer;
    size_t offset;
    size_t columns;
} cli_origin;

/* The members of the message itself. */
typedef struct cli_envelope {
    elicit_json_value jsonrpc, id, method, params, result, error;
} cli_envelope;

/* The members of its `params`, `result` or `error`. */
typedef struct cli_body {
    elicit_json_value meta, arguments, request_id, elicitation_id, result_type, code;
    elicit_json_value input_requests, input_responses, request_state;
    elicit_json_value action, content, task, task_id, status;
} cli_body;

typedef struct cli_rpc {
    cli_origin origin;
    uint64_t channel;
    elicit_text text;
    char *masked;         /* NULL, or the bytes of `text`, which is then a copy for cli_mask */
    const char *original; /* What that is a copy of */

    cli_memory memory; /* For all that is read from it */
    elicit_outline outline;
    cli_envelope envelope;
    cli_body body;
    cli_buffer id_key; /* Empty if it has no string or number as its id */
    size_t near_id_length;
    bool is_envelope_checked; /* By the library, or as a part of a batch that was refused */
} cli_rpc;

/* It borrows the text. */
cli_rpc cli_rpc_init(const cli_origin *origin, uint64_t channel, elicit_text text);
void cli_rpc_free(cli_rpc *rpc);

/* Opens `text` to read its members or elements. NULL if it is not JSON, as the report then says. */
elicit_json_reader *cli_rpc_open(cli_rpc *rpc, elicit_status *status, elicit_report *report);

/* Fills in `outline`, with the status and the report of elicit_identify. */
elicit_status cli_rpc_identify(cli_rpc *rpc, elicit_report *report);

/* Fills in the rest from the reader of an object. */
elicit_status cli_rpc_read(cli_rpc *rpc, elicit_json_reader *reader, elicit_report *report);

bool cli_rpc_is_method(const cli_rpc *rpc, const char *method);

/* The reader of a value in the message, or NULL if that is not an object. */
elicit_json_reader *cli_rpc_object(cli_rpc *rpc, elicit_text json);

/* The member of such a value; it is absent if there is none. */
elicit_json_value cli_rpc_member(cli_rpc *rpc, elicit_text json, const char *name);

/* Puts back what was masked in a part of the message, so that a check sees it as it was sent. */
void cli_rpc_unmask(const cli_rpc *rpc, elicit_text part);

/* The same for each elicitation in `inputRequests`, or each answer in `inputResponses`. */
void cli_rpc_unmask_entries(cli_rpc *rpc, elicit_text entries);

static inline bool cli_is_present(const elicit_json_value *value) {
    return value->kind != ELICIT_JSON_ABSENT;
}

/* The code points in text that may not be UTF-8. */
size_t cli_count_columns(elicit_text text);

#endif
