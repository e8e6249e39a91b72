/* The server of `serve`, for one client. It knows no transport: it takes a message, gives the one
 * that follows from it, and has both judged and recorded. */
#ifndef CLI_COMMANDS_SERVE_SESSION_H
#define CLI_COMMANDS_SERVE_SESSION_H

#include "base/envelope.h"
#include "campaign.h"
#include "commands/gate.h"
#include "output/report_files.h"

/* What the sessions of one run share. */
typedef struct cli_service {
    cli_campaign campaign;
    elicit_revision revision; /* The only one that is spoken, or ELICIT_REVISION_DEFAULT for all */
    cli_gate gate;
    cli_report_files files;
    const char *log_path;
    FILE *log;       /* NULL without --log */
    bool has_failed; /* A file could not be written, so the run must end */
    size_t messages; /* From clients */
    size_t probes;   /* Those that were server/discover */
} cli_service;

typedef struct cli_incoming {
    elicit_text text;
    uint64_t channel; /* As in cli_message */
    uint64_t route;   /* Not 0: the transport's number for the way back to the sender */
} cli_incoming;

typedef struct cli_outgoing {
    elicit_text text; /* Empty if there is nothing to send. It lasts until the next message */
    uint64_t route; /* That of the message that it belongs to, which may be an earlier one; or 0 */
    bool is_last;   /* Nothing more will come for that route */
    cli_rpc_error error; /* If it refuses a message that is malformed or cannot be served */
} cli_outgoing;

typedef struct cli_serve_session cli_serve_session;

/* `name` is NULL, or what findings call the session. */
cli_serve_session *cli_serve_open(cli_service *service, const char *name);

cli_outgoing cli_serve_receive(cli_serve_session *session, const cli_incoming *incoming);

/* Reports what the client left unanswered, and frees the session. */
void cli_serve_close(cli_serve_session *session);

/* ---- The transports. Each serves until its end, and gives false after a reported failure. ---- */

bool cli_serve_stdio(cli_service *service);
bool cli_serve_http(cli_service *service, uint16_t port);

#endif
