/* JSON-RPC messages. A message is parsed once, and the parsed message is passed on:
 *
 *     cli_rpc rpc;
 *     cli_rpc_parse(&rpc, text);
 *     if (cli_rpc_is_method(&rpc, "tools/call")) {
 *         elicit_json_value city = cli_rpc_member(&rpc, rpc.payload.arguments.json, "city");
 *     }
 *     cli_rpc_free(&rpc); */
#ifndef CLI_RPC_RPC_H
#define CLI_RPC_RPC_H

#include "base/table.h"

#include <elicit/json.h>
#include <elicit/message.h>

/* ---- Any JSON. What is read lasts as long as the text and the arena. ---- */

/* Each returns a reader, or NULL if the text is not JSON of that kind. */
elicit_json_reader *cli_json_object(heap_arena *heap, elicit_text json);
elicit_json_reader *cli_json_array(heap_arena *heap, elicit_text json);

/* Returns an absent value if the reader is NULL or its object has no such member. */
elicit_json_value cli_json_find(elicit_json_reader *object, const char *name);

/* The same for an object that has no reader yet. */
static inline elicit_json_value cli_json_member(heap_arena *heap, elicit_text json,
                                                const char *name) {
    return cli_json_find(cli_json_object(heap, json), name);
}

/* A name, and where its member goes. A list of these ends in a NULL name. */
typedef struct cli_wanted_member {
    const char *name;
    elicit_json_value *value;
} cli_wanted_member;

/* Reads an object to its end, and keeps the wanted members. The other values stay as they are. */
void cli_json_take(elicit_json_reader *object, const cli_wanted_member *wanted);

static inline bool cli_is_present(const elicit_json_value *value) {
    return value->kind != ELICIT_JSON_ABSENT;
}

/* Reads a number that is whole and fits, in any notation. */
bool cli_json_is_integer(int64_t *out, const elicit_json_value *value);

/* Returns such a number, or 0 for any other value. */
static inline int64_t cli_json_integer(elicit_json_value value) {
    int64_t integer = 0;
    return cli_json_is_integer(&integer, &value) ? integer : 0;
}

/* Returns a member as it is written, from its name to the end of its value. */
static inline elicit_text cli_json_whole_member(const elicit_json_value *member) {
    return (elicit_text){member->name_json.ptr,
                         (size_t)(member->json.ptr - member->name_json.ptr) + member->json.len};
}

/* Adds a JSON value without the white space between its tokens. */
void cli_json_add_compact(json_builder *json, const char *name, elicit_text value);

/* ---- Comparing ids and values ---- */

/* An id as a key for a table. Ids of equal value, such as 2 and 2.0, have the same key. Two keys
 * share their first `near_length` bytes if a peer could have made one id from the other: 7 and "7",
 * "a" and "A", or two integers that round to the same double. */
typedef struct cli_id {
    cli_buffer key; /* Empty if the id is no string or number. The owner frees it */
    size_t near_length;
} cli_id;

cli_id cli_id_of(const elicit_json_value *id);
cli_id cli_id_of_number(uint64_t number);

/* Both are false if either key is empty. An id is near to itself. */
bool cli_same_id(const cli_id *a, const cli_id *b);
bool cli_near_id(const cli_id *a, const cli_id *b);

/* A hash that equal objects share, whatever their spelling and the order of their members. It reads
 * 12 levels, so it can miss a deeper difference, but never sees one where there is none. Anything
 * but an object hashes as an empty object does. */
uint64_t cli_json_hash(elicit_text object);

/* ---- Reading a message ---- */

/* The payload is a message's `params`, `result` or `error`. */
typedef struct cli_payload {
    elicit_json_reader *reader; /* For cli_json_find, which gives the members that are not below */
    elicit_json_value meta, arguments, request_id, elicitation_id, result_type, code;
    elicit_json_value input_requests, input_responses, request_state;
    elicit_json_value action, content, task, task_id, status;
} cli_payload;

/* JSON allows two things that the library refuses: a lone surrogate, and any depth of nesting. They
 * are no error outside an elicitation, so such a message is read from a copy in which they are
 * masked. Every other byte of that copy keeps its offset. */
typedef struct cli_rpc {
    elicit_text sent;          /* The text as it was sent */
    elicit_text text;          /* The same, or the masked copy. All values point into this one */
    elicit_status status;      /* Past ELICIT_UNCHECKED, the outline is all zero */
    elicit_json_kind kind;     /* Of the whole text, and absent if that is not JSON */
    elicit_json_reader *batch; /* The elements of an array that has any, and otherwise NULL */

    elicit_outline outline;
    elicit_json_value jsonrpc, id, method, params, result, error;
    cli_payload payload;
    cli_id id_key;

    heap_arena heap; /* For all that is read from the message */
    char *masked;    /* The bytes of `text` if that is a copy, and otherwise NULL */
    cli_buffer copy;
} cli_rpc;

/* Parses any text, which the message borrows. A cli_rpc that is all zero may be freed too. */
void cli_rpc_parse(cli_rpc *out, elicit_text text);
void cli_rpc_free(cli_rpc *rpc);

/* Parses a value inside another message, such as an element of a batch, as a message of its own. */
void cli_rpc_parse_part(cli_rpc *out, const cli_rpc *whole, elicit_text part);

/* Fills a report with the diagnostics behind a status other than ELICIT_OK. */
void cli_rpc_diagnose(cli_rpc *rpc, elicit_report *report);

/* Puts back what was masked in a part of the message, so that a check sees it as it was sent. */
void cli_rpc_unmask(const cli_rpc *rpc, elicit_text part);
void cli_rpc_mask_again(const cli_rpc *rpc);

static inline elicit_json_reader *cli_rpc_object(cli_rpc *rpc, elicit_text json) {
    return cli_json_object(&rpc->heap, json);
}

/* Returns a member of an object in the message, or an absent value if there is none. */
static inline elicit_json_value cli_rpc_member(cli_rpc *rpc, elicit_text json, const char *name) {
    return cli_json_member(&rpc->heap, json, name);
}

/* The same for the payload's `_meta`. */
static inline elicit_json_value cli_rpc_meta(cli_rpc *rpc, const char *name) {
    return cli_rpc_member(rpc, rpc->payload.meta.json, name);
}

static inline bool cli_rpc_is_method(const cli_rpc *rpc, const char *method) {
    return cli_is_word(rpc->outline.method, method);
}

/* Whether the message is a call that has an id. */
static inline bool cli_rpc_awaits_reply(const cli_rpc *rpc) {
    return rpc->outline.envelope == ELICIT_ENVELOPE_CALL && rpc->outline.id.len > 0;
}

static inline bool cli_rpc_replies_to(const cli_rpc *rpc, const cli_id *call) {
    return rpc->status <= ELICIT_UNCHECKED && rpc->outline.envelope != ELICIT_ENVELOPE_CALL &&
           cli_same_id(&rpc->id_key, call);
}

/* ---- Writing a message. Each function appends to `out`. An elicit_text is JSON here, which is
 * copied byte for byte, and a member whose text is empty is left out. ---- */

typedef enum cli_rpc_error {
    CLI_RPC_OK = 0,
    CLI_RPC_PARSE_ERROR = -32700,
    CLI_RPC_INVALID_REQUEST = -32600,
    CLI_RPC_METHOD_NOT_FOUND = -32601,
    CLI_RPC_INVALID_PARAMS = -32602,
    CLI_RPC_INTERNAL_ERROR = -32603,
    CLI_RPC_HEADER_MISMATCH = -32020,
    CLI_RPC_MISSING_CAPABILITY = -32021,
    CLI_RPC_UNSUPPORTED_VERSION = -32022,
    CLI_RPC_URL_REQUIRED = -32042
} cli_rpc_error;

/* Each opens a message and its payload, and returns a builder for the payload's members. */
json_builder cli_rpc_begin_call(cli_buffer *out, elicit_text id, const char *method);
json_builder cli_rpc_begin_result(cli_buffer *out, elicit_text id);
json_builder cli_rpc_begin_error(cli_buffer *out, elicit_text id, cli_rpc_error code,
                                 const char *message);

/* Closes the payload and the message. */
void cli_rpc_end(json_builder *json);

/* Each writes a whole message around a payload that is ready. */
void cli_rpc_write_call(cli_buffer *out, elicit_text id, const char *method, elicit_text params);
void cli_rpc_write_result(cli_buffer *out, elicit_text id, elicit_text result);
void cli_rpc_write_error(cli_buffer *out, elicit_text id, elicit_text error);

#endif
