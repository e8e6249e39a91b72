/* Turns the requests and responses that pass through a proxy into the messages of conversations. It
 * sends nothing. */
#ifndef CLI_TRANSPORT_HTTP_OBSERVER_H
#define CLI_TRANSPORT_HTTP_OBSERVER_H

#include "body.h"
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

/* What the observer knows of one exchange. The last of its traffic frees it. */
typedef struct cli_observation cli_observation;

cli_observation *cli_observation_new(void);

/* The traffic of an exchange comes in this order. Only the first and the last kind always come. */
typedef enum cli_traffic_kind {
    CLI_TRAFFIC_REQUEST,
    CLI_TRAFFIC_RESPONSE, /* Its headers, or the status 0 if the transfer failed without any */
    CLI_TRAFFIC_BYTES,
    CLI_TRAFFIC_END,       /* The response has come whole, */
    CLI_TRAFFIC_FAILURE,   /* or has not, and `bytes` complete "the server ...", */
    CLI_TRAFFIC_DEPARTURE, /* or the client has left before either */
    CLI_TRAFFIC_CLOSE
} cli_traffic_kind;

/* What the observer reads of a request's or a response's head. */
typedef enum cli_head_part {
    CLI_HEAD_METHOD,
    CLI_HEAD_SESSION_ID,
    CLI_HEAD_LAST_EVENT_ID,
    CLI_HEAD_CONTENT_TYPE,
    CLI_HEAD_CONTENT_ENCODING,
    CLI_HEAD_PARTS
} cli_head_part;

typedef struct cli_traffic {
    cli_traffic_kind kind;
    cli_observation *observation;
    unsigned status;
    const char *head[CLI_HEAD_PARTS]; /* NULL for one that is absent */
    elicit_text bytes;
} cli_traffic;

void cli_observe(cli_http_observer *observer, const cli_traffic *traffic);

/* Follows the last traffic, and closes every conversation. */
void cli_http_observer_close(cli_http_observer *observer);

#endif
