/* The conversations that pass through a proxy. */
#include "observer.h"

/* More than the listener has connections, so there is always one with no user to forget. */
enum {
    MOST_SESSIONS = 1024
};

static elicit_text key_of(const char *id) {
    return elicit_string(id != NULL ? id : "");
}

bool cli_has_session(const cli_sessions *sessions, const char *id) {
    return cli_table_find(&sessions->open, key_of(id)) != NULL;
}

static void close_session(cli_sessions *sessions, cli_session *session) {
    cli_live_close(&session->live);
    cli_table_free(&session->refused);
    cli_table_remove(&sessions->open, &session->entry);
}

/* Many clients never end their sessions. */
static void forget_least_recent(cli_sessions *sessions) {
    CLI_EACH (cli_session, session, &sessions->open) {
        if (session->users == 0 && session->number != 0) {
            close_session(sessions, session);
            sessions->has_forgotten = true;
            return;
        }
    }
}

static cli_session *open_session(cli_sessions *sessions, elicit_text id) {
    if (sessions->open.count >= MOST_SESSIONS) {
        forget_least_recent(sessions);
    }
    cli_session *const session = cli_table_add(&sessions->open, id, sizeof *session);
    cli_buffer name = {0};
    if (id.len > 0) {
        session->number = ++sessions->numbered;
        session->may_be_forgotten = sessions->has_forgotten;
        cli_buffer_printf(&name, "session %zu", session->number);
    }
    cli_conversation_setup setup = sessions->setup;
    setup.name = name.bytes;
    session->live = cli_live_open(&setup, sessions->transcript);
    cli_buffer_free(&name);
    return session;
}

cli_session *cli_session_acquire(cli_sessions *sessions, const char *id) {
    cli_session *const found = cli_table_find(&sessions->open, key_of(id));
    cli_session *const session = found != NULL ? found : open_session(sessions, key_of(id));
    session->users++;
    return session;
}

void cli_session_release(cli_sessions *sessions, cli_session *session) {
    cli_table_touch(&sessions->open, &session->entry);
    if (--session->users == 0 && session->has_ended) {
        close_session(sessions, session);
    }
}

void cli_sessions_close(cli_sessions *sessions) {
    while (sessions->open.oldest != NULL) {
        close_session(sessions, (void *)sessions->open.oldest);
    }
    cli_table_free(&sessions->open);
}
