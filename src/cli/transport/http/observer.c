#include "observer.h"

#include "base/revisions.h"

#include <string.h>

enum {
    MOST_EVENTS = 4096,
    MOST_REFUSED = 8, /* Of a session */
    LONGEST_REFUSED = 16 * 1024,
    MOST_BUFFERED = 2 * ELICIT_MAX_BYTES
};

typedef struct seen_event {
    cli_entry entry; /* Its key is the session's number and a hash of its id */
    cli_stream_owner owner;
    uint64_t message_hash;
} seen_event;

static bool is_method(const cli_observation *observation, const char *method) {
    return strcmp(observation->exchange->method, method) == 0;
}

/* ---- Resumed streams, which may repeat events, and bring the reply to an earlier request ---- */

static seen_event *find_event(const cli_observation *observation, elicit_text id, bool adds) {
    cli_table *const events = &observation->observer->events;
    const uint64_t numbers[] = {observation->session->number, cli_hash(id)};
    const elicit_text key = {(const char *)numbers, sizeof numbers};
    seen_event *const event = cli_table_find(events, key);
    return event != NULL || !adds ? event : cli_table_put(events, key, sizeof *event, MOST_EVENTS);
}

static void follow_resumption(cli_observation *observation) {
    const char *const id = cli_http_find_header(observation->exchange, "Last-Event-ID");
    const seen_event *const last =
        id != NULL ? find_event(observation, elicit_string(id), false) : NULL;
    observation->is_resumed = id != NULL;
    observation->owner.is_get_stream = id == NULL && is_method(observation, "GET");
    if (last != NULL) {
        observation->owner = last->owner;
    }
}

/* Remembers the event, and gives whether its message has been followed already. */
static bool is_repeated(const cli_observation *observation, const cli_body_part *part) {
    if (part->event_id.ptr == NULL) {
        return false;
    }
    seen_event *const event = find_event(observation, part->event_id, true);
    const uint64_t hash = cli_hash(part->message);
    const bool is_same = event->message_hash == hash;
    event->owner = observation->owner;
    event->message_hash = part->message.ptr != NULL ? hash : event->message_hash;
    return is_same && observation->is_resumed;
}

/* ---- Refused messages. A client sends the same one again, as after it has got a token, and the
 * conversation has had it by then. ---- */

static void remember_refused(const cli_observation *observation) {
    cli_table *const refused = &observation->session->refused;
    const elicit_text message = cli_buffer_text(&observation->message);
    if (message.len > 0 && message.len <= LONGEST_REFUSED && observation->owner.channel == 0) {
        (void)cli_table_put(refused, message, sizeof(cli_entry), MOST_REFUSED);
    }
}

static bool forget_refused(const cli_observation *observation) {
    cli_table *const refused = &observation->session->refused;
    cli_entry *const entry = cli_table_find(refused, cli_buffer_text(&observation->message));
    if (entry != NULL) {
        cli_table_remove(refused, entry);
    }
    return entry != NULL;
}

/* ---- The request ---- */

/* Clients with no session have ids of their own, so each of their calls has a channel. Their
 * replies to the server's calls have none: the server too can tell those apart only by id. */
static void add_client_message(cli_observation *observation, cli_message message) {
    if (observation->session->number == 0 && observation->call_id.key.length > 0) {
        message.channel = observation->owner.channel = ++observation->observer->channels;
    }
    if (!forget_refused(observation)) {
        cli_live *const live = &observation->session->live;
        cli_live_add(live, message);
        observation->owner.call_line =
            observation->call_id.key.length > 0 ? live->lines[CLI_CLIENT] : 0;
    }
}

/* The server of a stateless call ignores the header. */
static void join_session(cli_observation *observation, bool is_stateless) {
    cli_sessions *const sessions = &observation->observer->sessions;
    const char *const id = cli_http_find_header(observation->exchange, "Mcp-Session-Id");
    const bool is_ignored = is_stateless && !cli_has_session(sessions, id);
    observation->session = cli_session_acquire(sessions, is_ignored ? NULL : id);
}

static void on_request_part(void *context, const cli_body_part *part) {
    cli_observation *const observation = context;
    cli_rpc rpc;
    cli_rpc_parse(&rpc, part->message);
    const bool initializes = cli_rpc_is_method(&rpc, "initialize");
    if (cli_rpc_awaits_reply(&rpc)) {
        observation->call_id = cli_id_of(&rpc.id);
    }
    if (initializes || (!part->is_skipped && part->message.len <= LONGEST_REFUSED)) {
        cli_buffer_add(&observation->message, part->message);
    }
    if (!initializes) {
        join_session(observation, cli_is_stateless(rpc.outline.revision));
        add_client_message(observation, (cli_message){.sender = CLI_CLIENT,
                                                      .text = part->message,
                                                      .rpc = &rpc,
                                                      .is_skipped = part->is_skipped});
    }
    cli_rpc_free(&rpc);
}

void cli_observe_request(cli_observation *observation, cli_http_observer *observer,
                         const cli_http_exchange *exchange) {
    *observation = (cli_observation){.observer = observer, .exchange = exchange};
    if (is_method(observation, "POST")) {
        cli_body_read(exchange->body, cli_http_find_header(exchange, "Content-Encoding"),
                      on_request_part, observation);
    }
    if (observation->session == NULL && observation->message.length == 0) {
        join_session(observation, false);
        follow_resumption(observation);
    }
}

/* ---- The response ---- */

static void add_skipped(const cli_observation *observation, const char *reason) {
    cli_live_add(
        &observation->session->live,
        (cli_message){.sender = CLI_SERVER, .text = elicit_string(reason), .is_skipped = true});
}

/* The body of a refusal is a message only if it is the reply. Any other is the transport's own, and
 * may repeat a header. */
static void on_response_part(void *context, const cli_body_part *part) {
    const cli_observation *const observation = context;
    cli_rpc rpc;
    cli_rpc_parse(&rpc, part->message);
    const bool is_refusal = !cli_is_success(observation->status);
    const bool is_message = !is_refusal || cli_rpc_replies_to(&rpc, &observation->call_id);
    if (is_refusal && is_message) {
        (void)forget_refused(observation);
        observation->session->has_ended = false; /* Its 404 is about the method. */
    }
    if (is_message && !is_repeated(observation, part) && part->message.ptr != NULL) {
        const bool is_call = rpc.outline.envelope == ELICIT_ENVELOPE_CALL;
        cli_live_add(&observation->session->live,
                     (cli_message){.sender = CLI_SERVER,
                                   .text = part->message,
                                   .rpc = &rpc,
                                   .channel = is_call ? 0 : observation->owner.channel,
                                   .call_line = observation->owner.call_line,
                                   .is_on_get_stream = observation->owner.is_get_stream,
                                   .is_skipped = part->is_skipped});
    }
    cli_rpc_free(&rpc);
}

static cli_body_kind kind_of_body(const cli_observation *observation, const char *type) {
    const cli_body_kind kind = cli_body_kind_of(type);
    if (is_method(observation, "GET")) {
        return kind == CLI_BODY_EVENTS ? kind : CLI_BODY_IGNORED;
    }
    /* Some frameworks give 202 the body "Accepted". */
    const bool may_have_other_body =
        observation->status == 202 || observation->call_id.key.length == 0;
    return !is_method(observation, "POST") || (kind == CLI_BODY_OTHER && may_have_other_body)
               ? CLI_BODY_IGNORED
               : kind;
}

static void start_session(cli_observation *observation, const char *id) {
    if (id != NULL) {
        observation->session = cli_session_acquire(&observation->observer->sessions, id);
    } else {
        join_session(observation, false);
    }
    observation->session->may_be_forgotten = false;
    add_client_message(observation, (cli_message){.sender = CLI_CLIENT,
                                                  .text = cli_buffer_text(&observation->message)});
}

static void follow_status(const cli_observation *observation) {
    cli_session *const session = observation->session;
    const unsigned status = observation->status;
    if (status == 404 || (cli_is_success(status) && is_method(observation, "DELETE"))) {
        session->has_ended = session->number != 0;
    } else if (cli_is_success(status) && session->may_be_forgotten) {
        session->may_be_forgotten = false;
        add_skipped(observation, "the start of its session was forgotten, to make room");
    }
    if (cli_is_redirect(status)) {
        add_skipped(observation, "the server redirects the client to a URL that is not watched");
    }
    if (!cli_is_success(status)) {
        remember_refused(observation);
    }
}

void cli_observe_response(cli_observation *observation, const cli_transfer *transfer) {
    observation->status = transfer->status;
    if (observation->session == NULL) {
        start_session(observation, cli_transfer_find_header(transfer, "Mcp-Session-Id"));
    }
    follow_status(observation);
    observation->response = cli_body_reader_init(
        kind_of_body(observation, cli_transfer_find_header(transfer, "Content-Type")),
        cli_transfer_find_header(transfer, "Content-Encoding"), on_response_part, observation);
}

static void count_buffered(cli_observation *observation) {
    observation->observer->buffered -= observation->buffered;
    observation->buffered = cli_body_buffered(&observation->response);
    observation->observer->buffered += observation->buffered;
}

void cli_observe_bytes(cli_observation *observation, elicit_text bytes) {
    cli_body_add(&observation->response, bytes);
    count_buffered(observation);
    if (observation->observer->buffered > MOST_BUFFERED) {
        cli_body_skip(&observation->response,
                      "the messages that are on their way have more than 128 MiB together");
        count_buffered(observation);
    }
}

void cli_observe_end(cli_observation *observation) {
    cli_body_end(&observation->response);
    count_buffered(observation);
}

void cli_observation_close(cli_observation *observation) {
    if (observation->session == NULL) {
        start_session(observation, NULL);
    }
    cli_body_free(&observation->response);
    count_buffered(observation);
    cli_session_release(&observation->observer->sessions, observation->session);
    cli_buffer_free(&observation->call_id.key);
    cli_buffer_free(&observation->message);
}

void cli_http_observer_close(cli_http_observer *observer) {
    cli_sessions_close(&observer->sessions);
    cli_table_free(&observer->events);
}
