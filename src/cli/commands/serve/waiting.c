/* What waits in a session: calls for their responses, and messages for their time.
 *
 * A withdrawal, the end of its call and the completion of a URL each come a second after the step
 * before. So a host that is quick is sent nothing that it did not ask for, and no message of the
 * host's crosses one of these by chance and is taken for a fault. */
#include "base/process.h"
#include "serve.h"

enum {
    MOST_WAITING = 4096,
    LONGEST_CALL_ID = 1024, /* Of a call that has to wait, in bytes */
    DELAY_MS = 1000
};

typedef struct waiting_call {
    cli_entry entry;
    uint32_t index;
    uint64_t route;
    bool is_cancelled;
    struct call_id_entry *by_id; /* NULL if it is cancelled, or a later call has the same id */
    elicit_text id;              /* As JSON */
    char text[];
} waiting_call;

typedef struct call_id_entry {
    cli_entry entry;
    waiting_call *call;
} call_id_entry;

typedef enum timer_step {
    STEP_WITHDRAW,
    STEP_END_CALL,
    STEP_COMPLETE_URL
} timer_step;

/* All timers have the same delay, so the oldest is due first. */
typedef struct session_timer {
    cli_entry
        entry; /* Its key is that of a waiting call, or a hash of arguments, which is shorter */
    int64_t due;
    timer_step step;
    uint32_t index;
} session_timer;

static void remove_key(cli_table *table, elicit_text key) {
    cli_entry *const entry = cli_table_find(table, key);
    if (entry != NULL) {
        cli_table_remove(table, entry);
    }
}

static session_timer *start_timer(cli_serve_session *session, elicit_text key, timer_step step) {
    session_timer *const timer = cli_table_put(&session->timers, key, sizeof *timer, MOST_WAITING);
    timer->due = cli_now_ms() + DELAY_MS;
    timer->step = step;
    return timer;
}

/* ---- Calls ---- */

static void forget_call_id(cli_serve_session *session, waiting_call *waiting) {
    if (waiting->by_id != NULL) {
        cli_table_remove(&session->call_ids, &waiting->by_id->entry);
    }
    waiting->by_id = NULL;
}

static waiting_call *add_call(const cli_serve_call *call, elicit_text key) {
    cli_serve_session *const session = call->session;
    const elicit_text id_key = cli_buffer_text(&call->rpc->id_key.key);
    const call_id_entry *const earlier = cli_table_find(&session->call_ids, id_key);
    if (earlier != NULL) {
        forget_call_id(session, earlier->call);
    }
    waiting_call *const waiting =
        cli_table_add(&session->waiting, key, sizeof *waiting + call->id.len);
    char *room = waiting->text;
    waiting->route = call->route;
    waiting->id = cli_copy_text(&room, call->id);
    waiting->by_id = cli_table_add(&session->call_ids, id_key, sizeof *waiting->by_id);
    waiting->by_id->call = waiting;
    return waiting;
}

const char *cli_await_response(const cli_serve_call *call, uint32_t index, bool withdraws) {
    if (call->session->waiting.count == MOST_WAITING || call->id.len > LONGEST_CALL_ID) {
        return "At most 4,096 calls can wait at once, with ids of at most 1,024 bytes.";
    }
    cli_buffer key = cli_id_of_number(index).key;
    const bool is_open = cli_table_find(&call->session->waiting, cli_buffer_text(&key)) != NULL;
    if (!is_open) {
        add_call(call, cli_buffer_text(&key))->index = index;
    }
    if (!is_open && withdraws) {
        (void)start_timer(call->session, cli_buffer_text(&key), STEP_WITHDRAW);
    }
    cli_buffer_free(&key);
    return is_open ? "The request with this index is still open." : NULL;
}

static cli_outgoing end_call(cli_serve_session *session, waiting_call *waiting, const char *text) {
    const cli_serve_call call = {
        .session = session, .id = waiting->id, .route = waiting->route, .client = session->client};
    const cli_outgoing outgoing =
        waiting->is_cancelled ? (cli_outgoing){0} : cli_serve_reply_text(&call, false, text);
    forget_call_id(session, waiting);
    remove_key(&session->timers, waiting->entry.key);
    cli_table_remove(&session->waiting, &waiting->entry);
    return outgoing;
}

/* An id that nearly matches is a finding, but it ends the call too, so that the host goes on. */
cli_outgoing cli_handle_response(cli_serve_session *session, const cli_rpc *response) {
    const elicit_text prefix = {response->id_key.key.bytes, response->id_key.near_length};
    const cli_range near =
        prefix.len > 0 ? cli_table_range(&session->waiting, prefix) : (cli_range){0};
    const bool is_error = response->outline.envelope == ELICIT_ENVELOPE_ERROR;
    return near.count == 0 ? (cli_outgoing){0}
                           : end_call(session, near.entries[0],
                                      is_error ? "An error arrived." : "The response arrived.");
}

/* The request stays open: a host that gave up on the call has still not answered it. */
cli_outgoing cli_handle_cancellation(cli_serve_session *session, const cli_rpc *notification) {
    cli_buffer key = cli_id_of(&notification->payload.request_id).key;
    const call_id_entry *const found = cli_table_find(&session->call_ids, cli_buffer_text(&key));
    cli_buffer_free(&key);
    if (found == NULL) {
        return (cli_outgoing){0};
    }
    waiting_call *const waiting = found->call;
    waiting->is_cancelled = true;
    forget_call_id(session, waiting);
    remove_key(&session->timers, waiting->entry.key);
    return (cli_outgoing){.route = waiting->route, .is_last = true};
}

/* ---- The error -32042 ---- */

static uint64_t hash_of_arguments(const cli_serve_call *call) {
    return cli_json_hash(call->rpc->payload.arguments.json);
}

static elicit_text key_of(const uint64_t *hash) {
    return (elicit_text){(const char *)hash, sizeof *hash};
}

/* A host that asks again and again does not put the completion off. */
void cli_require_url(const cli_serve_call *call, uint32_t index) {
    const uint64_t hash = hash_of_arguments(call);
    session_timer *timer = cli_table_find(&call->session->timers, key_of(&hash));
    timer = timer != NULL ? timer : start_timer(call->session, key_of(&hash), STEP_COMPLETE_URL);
    timer->index = index;
}

void cli_forget_required_url(const cli_serve_call *call) {
    const uint64_t hash = hash_of_arguments(call);
    remove_key(&call->session->timers, key_of(&hash));
}

bool cli_take_completed_url(const cli_serve_call *call) {
    const uint64_t hash = hash_of_arguments(call);
    const bool is_complete = cli_table_find(&call->session->completed, key_of(&hash)) != NULL;
    remove_key(&call->session->completed, key_of(&hash));
    return is_complete;
}

/* ---- Timers ---- */

int cli_serve_wait_ms(const cli_serve_session *session) {
    const session_timer *const timer = (const void *)session->timers.oldest;
    if (timer == NULL) {
        return -1;
    }
    const int64_t left = timer->due - cli_now_ms();
    return left > 0 ? (int)left : 0;
}

static cli_outgoing complete_url(cli_serve_session *session, session_timer *timer) {
    cli_write_completion(&session->text, timer->index);
    (void)cli_table_put(&session->completed, timer->entry.key, sizeof(cli_entry), MOST_WAITING);
    cli_table_remove(&session->timers, &timer->entry);
    return (cli_outgoing){.text = cli_buffer_text(&session->text), .route = CLI_ROUTE_OF_SESSION};
}

static cli_outgoing withdraw(cli_serve_session *session, const waiting_call *waiting) {
    json_builder json =
        cli_rpc_begin_call(&session->text, (elicit_text){0}, "notifications/cancelled");
    json_add_count(&json, "requestId", waiting->index);
    json_add_word(&json, "reason", "This tests whether the host closes the form");
    cli_rpc_end(&json);
    (void)start_timer(session, waiting->entry.key, STEP_END_CALL);
    return (cli_outgoing){.text = cli_buffer_text(&session->text), .route = waiting->route};
}

cli_outgoing cli_handle_timer(cli_serve_session *session) {
    session_timer *const timer = (void *)session->timers.oldest;
    session->text.length = 0;
    if (timer->step == STEP_COMPLETE_URL) {
        return complete_url(session, timer);
    }
    waiting_call *const waiting = cli_table_find(&session->waiting, timer->entry.key);
    return timer->step == STEP_WITHDRAW ? withdraw(session, waiting)
                                        : end_call(session, waiting, "The request was withdrawn.");
}
