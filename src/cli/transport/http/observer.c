#include "observer.h"

#include "base/revisions.h"
#include "base/terminal.h"
#include "remote.h"
#include "rpc/rpc.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_EVENTS = 4096,
    MOST_REFUSED = 8,         /* Of a session */
    LONGEST_KEPT = 16 * 1024, /* Of a client's message that it may send again, and of a call's id */
    MOST_BUFFERED = 2 * ELICIT_MAX_BYTES
};

static const char too_much[] = "the messages that are on their way have more than 128 MiB together";

/* What a response's stream belongs to, as in cli_message. A resumed stream keeps this. */
typedef struct stream_owner {
    uint64_t channel;
    size_t call_line;
    bool is_get_stream;
} stream_owner;

typedef enum http_method {
    METHOD_OTHER,
    METHOD_GET,
    METHOD_POST,
    METHOD_DELETE
} http_method;

struct cli_observation {
    cli_http_observer *observer;
    http_method method;
    cli_buffer session_id; /* The request's; its `bytes` are NULL if it has none */
    cli_session *session;  /* NULL while `initialize` waits for the response that names it */
    stream_owner owner;
    bool is_resumed;

    cli_buffer message;      /* The client's, if it waits for its session or may be sent again */
    cli_id call_id;          /* Empty unless the request is a call that awaits a reply */
    cli_buffer cancellation; /* For a stateless call with no reply yet: what its end would mean */
    bool is_batch;

    unsigned status;
    cli_body_reader response;
    size_t buffered; /* Its part of the observer's */
};

typedef struct seen_event {
    cli_entry entry; /* Its key is the session's number and a hash of its id */
    stream_owner owner;
    uint64_t message_hash;
} seen_event;

cli_observation *cli_observation_new(void) {
    return cli_allocate(1, sizeof(cli_observation));
}

/* Counts what the observation holds, and returns whether all observations are within the limit. */
static bool count_buffered(cli_observation *observation, size_t more) {
    cli_http_observer *const observer = observation->observer;
    observer->buffered -= observation->buffered;
    observation->buffered = cli_body_buffered(&observation->response) +
                            observation->message.length + observation->call_id.key.length;
    observer->buffered += observation->buffered;
    return observer->buffered + more <= MOST_BUFFERED;
}

/* ---- Resumed streams, which may repeat events, and bring the reply to an earlier request ---- */

static seen_event *find_event(const cli_observation *observation, elicit_text id, bool adds) {
    cli_table *const events = &observation->observer->events;
    const uint64_t numbers[] = {observation->session->number, cli_hash(id)};
    const elicit_text key = {(const char *)numbers, sizeof numbers};
    seen_event *const event = cli_table_find(events, key);
    return event != NULL || !adds ? event : cli_table_put(events, key, sizeof *event, MOST_EVENTS);
}

static void follow_resumption(cli_observation *observation, const char *id) {
    const seen_event *const last =
        id != NULL ? find_event(observation, elicit_string(id), false) : NULL;
    observation->is_resumed = id != NULL;
    observation->owner.is_get_stream = id == NULL && observation->method == METHOD_GET;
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
    if (message.len > 0 && message.len <= LONGEST_KEPT && observation->owner.channel == 0) {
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
    const char *const id = observation->session_id.bytes;
    const bool is_ignored = is_stateless && !cli_has_session(sessions, id);
    observation->session = cli_session_acquire(sessions, is_ignored ? NULL : id);
}

static void prepare_cancellation(cli_observation *observation, elicit_text id) {
    json_builder json =
        cli_rpc_begin_call(&observation->cancellation, (elicit_text){0}, "notifications/cancelled");
    json_add_verbatim(&json, "requestId", id);
    cli_rpc_end(&json);
}

/* A stateless client cancels a call by closing its stream, and HTTP's refusal ends the call too. */
static void cancel_call(cli_observation *observation) {
    if (observation->cancellation.length > 0) {
        cli_live_add(&observation->session->live,
                     (cli_message){.sender = CLI_CLIENT,
                                   .line = observation->owner.call_line,
                                   .text = cli_buffer_text(&observation->cancellation),
                                   .channel = observation->owner.channel,
                                   .is_implied = true});
    }
    cli_buffer_free(&observation->cancellation);
}

/* A small body may inflate to a large message, so what is kept of it counts against the limit. */
static void on_request_part(void *context, const cli_body_part *part) {
    cli_observation *const observation = context;
    cli_rpc rpc;
    cli_rpc_parse(&rpc, part->message);
    const bool initializes = cli_rpc_is_method(&rpc, "initialize");
    const bool is_stateless = cli_is_stateless(rpc.outline.revision);
    cli_message message = {
        .sender = CLI_CLIENT, .text = part->message, .rpc = &rpc, .is_skipped = part->is_skipped};
    const size_t held = (initializes ? part->message.len : 0) + rpc.id_key.key.length;
    if (held > LONGEST_KEPT && !count_buffered(observation, held)) {
        message = (cli_message){
            .sender = CLI_CLIENT, .text = elicit_string(too_much), .is_skipped = true};
    }
    observation->is_batch = rpc.batch != NULL;
    if (!message.is_skipped && cli_rpc_awaits_reply(&rpc)) {
        observation->call_id = cli_id_of(&rpc.id);
        if (is_stateless && !initializes && rpc.id.json.len <= LONGEST_KEPT) {
            prepare_cancellation(observation, rpc.id.json);
        }
    }
    if (!message.is_skipped && (initializes || part->message.len <= LONGEST_KEPT)) {
        cli_buffer_add(&observation->message, part->message);
    }
    if (message.is_skipped || !initializes) {
        join_session(observation, is_stateless);
        add_client_message(observation, message);
    }
    cli_rpc_free(&rpc);
}

static http_method method_of(const char *name) {
    static const char *const names[] = {
        [METHOD_GET] = "GET", [METHOD_POST] = "POST", [METHOD_DELETE] = "DELETE"};
    http_method method = METHOD_DELETE;
    while (method != METHOD_OTHER && strcmp(name, names[method]) != 0) {
        method--;
    }
    return method;
}

static void observe_request(cli_observation *observation, const cli_traffic *request) {
    observation->method = method_of(request->head[CLI_HEAD_METHOD]);
    if (request->head[CLI_HEAD_SESSION_ID] != NULL) {
        cli_buffer_add(&observation->session_id, elicit_string(request->head[CLI_HEAD_SESSION_ID]));
    }
    if (observation->method == METHOD_POST) {
        cli_body_read(request->bytes, request->head[CLI_HEAD_CONTENT_ENCODING], on_request_part,
                      observation);
    }
    if (observation->session == NULL && observation->message.length == 0) {
        join_session(observation, false);
        follow_resumption(observation, request->head[CLI_HEAD_LAST_EVENT_ID]);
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
    cli_observation *const observation = context;
    cli_rpc rpc;
    cli_rpc_parse(&rpc, part->message);
    const bool is_refusal = !cli_is_success(observation->status);
    const bool is_reply = cli_rpc_replies_to(&rpc, &observation->call_id);
    const bool is_message = !is_refusal || is_reply;
    if (is_reply) {
        cli_buffer_free(&observation->cancellation);
    }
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
    if (observation->method == METHOD_GET) {
        return kind == CLI_BODY_EVENTS ? kind : CLI_BODY_OTHER;
    }
    /* Some frameworks give 202 the body "Accepted". */
    const bool may_have_other_body =
        observation->status == 202 ||
        (observation->call_id.key.length == 0 && !observation->is_batch);
    return observation->method != METHOD_POST || (kind == CLI_BODY_OTHER && may_have_other_body)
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
    if (status == 404 || (cli_is_success(status) && observation->method == METHOD_DELETE)) {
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

static void tell(const cli_observation *observation, elicit_text words) {
    const size_t number = observation->session->number;
    if (number != 0) {
        cli_note("session %zu: the server %.*s", number, (int)words.len, words.ptr);
    } else {
        cli_note("the server %.*s", (int)words.len, words.ptr);
    }
}

/* A server need not offer a GET stream, nor let a client end its session. */
static void tell_status(const cli_observation *observation) {
    const unsigned status = observation->status;
    if (status != 0 && !cli_is_success(status) &&
        (status != 405 || observation->method == METHOD_POST)) {
        cli_buffer words = {0};
        cli_describe_status(&words, status);
        tell(observation, cli_buffer_text(&words));
        cli_buffer_free(&words);
    }
}

static void observe_response(cli_observation *observation, const cli_traffic *response) {
    observation->status = response->status;
    if (observation->session == NULL) {
        start_session(observation, response->head[CLI_HEAD_SESSION_ID]);
    }
    follow_status(observation);
    tell_status(observation);
    observation->response = cli_body_reader_init(
        kind_of_body(observation, response->head[CLI_HEAD_CONTENT_TYPE]),
        response->head[CLI_HEAD_CONTENT_ENCODING], on_response_part, observation);
}

static void observe_bytes(cli_observation *observation, elicit_text bytes) {
    cli_body_add(&observation->response, bytes);
    if (!count_buffered(observation, 0) && cli_body_buffered(&observation->response) > 0) {
        cli_body_skip(&observation->response, too_much);
    }
}

static void close_observation(cli_observation *observation) {
    if (observation->session == NULL) {
        start_session(observation, NULL);
    }
    if (observation->status / 100 == 4) {
        cancel_call(observation);
    }
    observation->observer->buffered -= observation->buffered;
    cli_session_release(&observation->observer->sessions, observation->session);
    cli_body_free(&observation->response);
    cli_buffer_free(&observation->session_id);
    cli_buffer_free(&observation->message);
    cli_buffer_free(&observation->call_id.key);
    cli_buffer_free(&observation->cancellation);
    free(observation);
}

void cli_observe(cli_http_observer *observer, const cli_traffic *traffic) {
    cli_observation *const observation = traffic->observation;
    observation->observer = observer;
    switch (traffic->kind) {
    case CLI_TRAFFIC_REQUEST: observe_request(observation, traffic); break;
    case CLI_TRAFFIC_RESPONSE: observe_response(observation, traffic); break;
    case CLI_TRAFFIC_BYTES: observe_bytes(observation, traffic->bytes); break;
    case CLI_TRAFFIC_END: cli_body_end(&observation->response); break;
    case CLI_TRAFFIC_FAILURE:
        tell(observation, traffic->bytes);
        cli_body_drop(&observation->response);
        break;
    case CLI_TRAFFIC_DEPARTURE: cancel_call(observation); break;
    case CLI_TRAFFIC_CLOSE: close_observation(observation); return;
    }
    (void)count_buffered(observation, 0);
}

void cli_http_observer_close(cli_http_observer *observer) {
    cli_sessions_close(&observer->sessions);
    cli_table_free(&observer->events);
}
