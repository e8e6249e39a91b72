/* What the files of `serve` share. */
#ifndef CLI_COMMANDS_SERVE_SERVE_H
#define CLI_COMMANDS_SERVE_SERVE_H

#include "cases/cases.h"
#include "commands/gate.h"
#include "rpc/rpc.h"
#include "transport/transcript.h"

/* ---- campaign.c: the requests. The flags, the client and an index decide each one. ---- */

typedef struct cli_campaign {
    uint64_t seed;
    uint32_t start; /* The first index of each session */
    cli_selection selection;
    uint32_t only_flows; /* A bit for each flow that --only names; the selection has none of them */
} cli_campaign;

/* One call of the tool, as far as it decides a request. */
typedef struct cli_asking {
    const cli_campaign *campaign;
    const elicit_client *client;
    uint32_t index;
    elicit_text call_id; /* As JSON */
} cli_asking;

/* Makes the message that asks: a call whose id is the index, or under 2026-07-28 the reply to the
 * tool's call. Returns false if the selection has no request for this client. */
bool cli_draw_request(cli_case *out, const cli_asking *asking);

/* The same for a flow, whose requests are valid and are told apart by `ordinal`. A reply is left as
 * the generator wrote it. `mode` is the generator's flag for the one mode to use, or 0 for any. */
bool cli_draw_valid_request(cli_case *out, const cli_asking *asking, uint32_t mode,
                            uint32_t ordinal);

/* ---- flows.c: the ways to ask that take more than one request and its response ---- */

typedef enum cli_flow {
    CLI_FLOW_ROUNDS,
    CLI_FLOW_SEVERAL,
    CLI_FLOW_WITHDRAWAL,
    CLI_FLOW_URL_ERROR,
    CLI_FLOW_NONE
} cli_flow;

extern const cli_name_row cli_flow_names[];

/* Chooses the index's flow, and makes its first message. It fails as cli_draw_request does. */
bool cli_begin_flow(cli_case *out, cli_flow *flow, const cli_asking *asking);

/* Returns whether a retry answers the first of two rounds, and if so sets its index. */
bool cli_answers_first_round(uint32_t *index, cli_rpc *retry);
bool cli_write_second_round(cli_case *out, const cli_asking *asking);

/* Appends notifications/elicitation/complete for the URL of this index's error -32042. */
void cli_write_completion(cli_buffer *out, uint32_t index);

/* ---- session.c: the server for one client. It knows no transport: it takes a message, returns
 * the one that follows from it, and has both judged and recorded. ---- */

/* What the sessions of one run share. */
typedef struct cli_service {
    cli_campaign campaign;
    elicit_revision revision; /* The only one that is spoken, or ELICIT_REVISION_DEFAULT for all */
    cli_gate gate;
    bool listens;
    uint16_t port;
    const char *log_path;
    FILE *log;       /* NULL without --log */
    bool has_failed; /* A file could not be written, so the run must end */
    size_t messages; /* From clients */
    size_t probes;   /* Those that were server/discover */
} cli_service;

typedef struct cli_incoming {
    cli_rpc *rpc;
    uint64_t channel; /* As in cli_message */
    uint64_t route;   /* Not 0: the transport's number for the way back to the sender */
} cli_incoming;

/* The route of a message that belongs to no call. Over HTTP, that is the GET stream. */
#define CLI_ROUTE_OF_SESSION UINT64_MAX

typedef struct cli_outgoing {
    elicit_text text; /* Empty if there is nothing to send. It lasts until the next message */
    uint64_t route; /* That of the message that it belongs to, which may be an earlier one; or 0 */
    bool is_last;   /* Nothing more will come for that route */
    cli_rpc_error error; /* If it refuses a message that is malformed or cannot be served */
} cli_outgoing;

typedef struct cli_serve_session {
    cli_service *service;
    cli_live live;
    elicit_client client; /* From `initialize`; until then it has no revision */
    uint64_t next_index;
    cli_table waiting;  /* The calls whose requests are open, by the request's id */
    cli_table call_ids; /* Those of them that can be cancelled, by their own id */
    cli_table timers;
    cli_table completed;  /* The hashes of the arguments of calls whose required URL is complete */
    bool lacks_own_route; /* The transport has no CLI_ROUTE_OF_SESSION at present */
    cli_buffer text;      /* Of the outgoing message */
} cli_serve_session;

/* Opens the files, once the transport is ready. Returns false after a reported failure. */
bool cli_service_begin(cli_service *service);

/* `name` is NULL, or what findings call the session. */
cli_serve_session *cli_serve_open(cli_service *service, const char *name);

cli_outgoing cli_serve_receive(cli_serve_session *session, const cli_incoming *incoming);

/* Returns the milliseconds until a message is due that follows from no other, or -1 if none will
 * be. */
int cli_serve_wait_ms(const cli_serve_session *session);

/* Takes such a message, and returns false if none is due. */
bool cli_serve_take_due(cli_serve_session *session, cli_outgoing *outgoing);

/* Reports what the client left unanswered, and frees the session. */
void cli_serve_close(cli_serve_session *session);

/* ---- The transports. Each serves until its end, and gives false after a reported failure. ---- */

bool cli_serve_stdio(cli_service *service);
bool cli_serve_http(cli_service *service);

/* ---- reply.c ---- */

/* One of the client's calls, while it is handled. */
typedef struct cli_serve_call {
    cli_serve_session *session;
    cli_rpc *rpc;   /* NULL once the call has had to wait */
    elicit_text id; /* As JSON; absent if it could not be read */
    uint64_t route;
    elicit_client client;
} cli_serve_call;

/* A result in two steps, between which the caller adds its members. */
json_builder cli_serve_begin_result(const cli_serve_call *call);
cli_outgoing cli_serve_end_result(const cli_serve_call *call, json_builder *json);

/* Each function below writes a whole reply. */
cli_outgoing cli_serve_reply_error(const cli_serve_call *call, cli_rpc_error error,
                                   const char *message);

/* Refuses the call's protocol version, and lists those that are spoken. */
cli_outgoing cli_serve_reply_versions(const cli_serve_call *call);

/* Refuses a call for what the library found in it. */
cli_outgoing cli_serve_reply_report(const cli_serve_call *call, cli_rpc_error error,
                                    const elicit_report *report);

/* The result of the tool, with one line of text. */
cli_outgoing cli_serve_reply_text(const cli_serve_call *call, bool is_error, const char *text);

/* Adds an array of the dates of the revisions that this run speaks, and that pass a test if there
 * is one. */
void cli_serve_add_versions(json_builder *json, const char *name, const cli_service *service,
                            bool (*passes)(elicit_revision));

/* ---- tool.c: the tool `ask` ---- */

extern const char cli_tool_list[]; /* The array of tools/list */

cli_outgoing cli_handle_tool_call(const cli_serve_call *call);

/* ---- waiting.c: under a revision with sessions, what waits for the host or for a time ---- */

/* Makes a call wait for the response to its request. Returns NULL, or why it cannot. */
const char *cli_await_response(const cli_serve_call *call, uint32_t index, bool withdraws);

cli_outgoing cli_handle_response(cli_serve_session *session, const cli_rpc *response);
cli_outgoing cli_handle_cancellation(cli_serve_session *session, const cli_rpc *notification);

/* After the error -32042, a host repeats its call, which has the same arguments. The first function
 * follows that error, and the second any other reply. The third takes a call, and returns whether
 * it is a repetition that has waited for the URL to be complete. */
void cli_require_url(const cli_serve_call *call, uint32_t index);
void cli_forget_required_url(const cli_serve_call *call);
bool cli_take_completed_url(const cli_serve_call *call);

/* Makes the message of the oldest timer. */
cli_outgoing cli_handle_timer(cli_serve_session *session);

#endif
