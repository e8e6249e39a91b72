/* Turns the requests and responses that pass through a proxy into the messages of conversations. It
 * sends nothing. */
#ifndef CLI_TRANSPORT_HTTP_OBSERVER_H
#define CLI_TRANSPORT_HTTP_OBSERVER_H

#include "body.h"
#include "remote.h"
#include "rpc/rpc.h"
#include "transport/transcript.h"

/* ---- sessions.c: a conversation for each Mcp-Session-Id, and one for all calls with none ---- */

typedef struct cli_session {
    cli_entry entry; /* Its key is the id, which is empty for the shared one */
    size_t number;   /* What findings call it, since an id is a secret; 0 for the shared one */
    cli_live live;
    cli_table refused; /* The client's messages that it may send again; see observer.c */
    size_t users;
    bool may_be_forgotten; /* It may be the rest of a session that was dropped to make room */
    bool has_ended;        /* It is closed when its last user releases it */
} cli_session;

/* Set the first two members, and leave the others zero. */
typedef struct cli_sessions {
    cli_conversation_setup setup;
    cli_sink *transcript; /* Or NULL */

    cli_table open;
    size_t numbered;
    bool has_forgotten;
} cli_sessions;

/* `id` is NULL for the shared one. */
bool cli_has_session(const cli_sessions *sessions, const char *id);

/* Opens it if it is new. It lasts until it is released. */
cli_session *cli_session_acquire(cli_sessions *sessions, const char *id);
void cli_session_release(cli_sessions *sessions, cli_session *session);

/* Closes every conversation. No session may have a user. */
void cli_sessions_close(cli_sessions *sessions);

/* ---- observer.c ---- */

/* Set up `sessions`, and leave the rest zero. */
typedef struct cli_http_observer {
    cli_sessions sessions;
    cli_table events; /* The latest that had an id */
    uint64_t channels;
    size_t buffered; /* By all observations */
} cli_http_observer;

/* What a response's stream belongs to, as in cli_message. A resumed stream keeps this. */
typedef struct cli_stream_owner {
    uint64_t channel;
    size_t call_line;
    bool is_get_stream;
} cli_stream_owner;

/* Of one exchange. It must not move. */
typedef struct cli_observation {
    cli_http_observer *observer;
    const cli_http_exchange *exchange;
    cli_session *session; /* NULL while `initialize` waits for the response that names it */
    cli_stream_owner owner;
    cli_id call_id;     /* Empty unless the request is a call that awaits a reply */
    cli_buffer message; /* The client's, if it waits for its session or may be sent again */
    bool is_resumed;
    unsigned status;
    cli_body_reader response;
    size_t buffered;
} cli_observation;

void cli_observe_request(cli_observation *observation, cli_http_observer *observer,
                         const cli_http_exchange *exchange);

/* Follows the response's headers, or a transfer that failed without any. */
void cli_observe_response(cli_observation *observation, const cli_transfer *transfer);
void cli_observe_bytes(cli_observation *observation, elicit_text bytes);

/* The response has come whole. It may be said twice. */
void cli_observe_end(cli_observation *observation);

void cli_observation_close(cli_observation *observation);

/* Follows the last observation, and closes every conversation. */
void cli_http_observer_close(cli_http_observer *observer);

#endif
