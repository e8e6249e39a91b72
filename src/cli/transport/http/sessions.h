/* The conversations that pass through a proxy: one for each Mcp-Session-Id, and one that all calls
 * with no session share. */
#ifndef CLI_TRANSPORT_HTTP_SESSIONS_H
#define CLI_TRANSPORT_HTTP_SESSIONS_H

#include "transport/transcript.h"

typedef struct cli_session {
    cli_entry entry; /* Its key is the id, which is empty for the shared one */
    size_t number;   /* What findings call it, since an id is a secret; 0 for the shared one */
    cli_conversation *conversation;
    cli_recording recording;
    size_t lines[2];   /* The messages of each side so far */
    cli_table refused; /* The client's messages that it may send again; see observer.c */
    size_t users;
    uint64_t last_use;
    bool may_be_forgotten; /* It may be the rest of a session that was dropped to make room */
    bool has_ended;        /* It is closed when its last user releases it */
} cli_session;

/* Set the first two members, and leave the others zero. */
typedef struct cli_sessions {
    cli_conversation_setup setup;
    cli_sink *transcript; /* Or NULL */

    cli_table open;
    size_t numbered;
    uint64_t uses;
    bool has_forgotten;
} cli_sessions;

/* `id` is NULL for the shared one. */
bool cli_has_session(const cli_sessions *sessions, const char *id);

/* Opens it if it is new. It lasts until it is released. */
cli_session *cli_session_acquire(cli_sessions *sessions, const char *id);
void cli_session_release(cli_sessions *sessions, cli_session *session);

/* Numbers a message, records it and checks it. */
void cli_session_add(cli_session *session, cli_message message);

/* Closes every conversation. No session may have a user. */
void cli_sessions_close(cli_sessions *sessions);

#endif
