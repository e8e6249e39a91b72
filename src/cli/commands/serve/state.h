/* The inside of a session, and the files that handle each kind of message. */
#ifndef CLI_COMMANDS_SERVE_STATE_H
#define CLI_COMMANDS_SERVE_STATE_H

#include "conversation/rpc.h"
#include "session.h"
#include "transport/transcript.h"

struct cli_serve_session {
    cli_service *service;
    cli_conversation *conversation;
    cli_recording recording; /* Its sink is NULL without --record */
    size_t lines[2];         /* By cli_side */

    elicit_client client; /* From `initialize`; until then it has no revision */
    uint64_t next_index;
    cli_table waiting; /* The calls whose requests are open, by the request's id */
    cli_buffer text;   /* Of the outgoing message */
};

/* One of the client's calls, while it is handled. */
typedef struct cli_serve_call {
    cli_serve_session *session;
    cli_rpc *rpc;   /* NULL once the call has had to wait */
    elicit_text id; /* As JSON; absent if it could not be read */
    uint64_t route;
    elicit_client client;
} cli_serve_call;

/* ---- reply.c: each writes the whole reply to a call ---- */

/* `members` are those of the result, as JSON. */
cli_outgoing cli_serve_reply(const cli_serve_call *call, const char *members);

cli_outgoing cli_serve_reply_error(const cli_serve_call *call, cli_rpc_error error,
                                   const char *message);

/* Refuses the call's protocol version, and lists those that are spoken. */
cli_outgoing cli_serve_reply_versions(const cli_serve_call *call);

/* Refuses a call for what the library found in it. */
cli_outgoing cli_serve_reply_report(const cli_serve_call *call, cli_rpc_error error,
                                    const elicit_report *report);

/* The result of the tool, with one line of text. */
cli_outgoing cli_serve_reply_text(const cli_serve_call *call, bool is_error, const char *text);

/* ---- methods.c ---- */

cli_outgoing cli_handle_call(cli_serve_call *call);

/* ---- tool.c: the tool `ask` ---- */

extern const char cli_tool_list[]; /* The member of the result of tools/list */

cli_outgoing cli_handle_tool_call(const cli_serve_call *call);
cli_outgoing cli_handle_response(cli_serve_session *session, const cli_rpc *response);
cli_outgoing cli_handle_cancellation(cli_serve_session *session, const cli_rpc *notification);

#endif
