/* Agrees on a revision with the server, and reads its lists. */
#include "base/process.h"
#include "base/terminal.h"
#include "client.h"

enum {
    LEAST_START_MS = 30000, /* A package runner may have to download the server first */
    PING_AFTER_MS = 2000,
    LEAST_DISCOVER_MS = 12000, /* For server/discover, on a server that is known to be running */
    MOST_PAGES = 1000,
    MOST_REPLY_BYTES = 400,
    LOG_LINES = 10
};

void test_add_log(cli_buffer *text, const test_client *client) {
    const cli_buffer *const log = &client->link->log;
    size_t end = log->length;
    while (end > 0 && (unsigned char)log->bytes[end - 1] <= ' ') {
        end--;
    }
    size_t start = end;
    for (size_t lines = 0; start > 0; start--) {
        if (log->bytes[start - 1] == '\n' && ++lines == LOG_LINES) {
            break;
        }
    }
    if (end > start) {
        cli_buffer_add(text, (elicit_text){log->bytes + start, end - start});
    }
}

void test_show_log(const test_client *client) {
    cli_buffer log = {0};
    test_add_log(&log, client);
    if (log.length > 0) {
        (void)fputs("The server's standard error ended with:\n    ", stderr);
        cli_put_lines(stderr, cli_buffer_text(&log), "    ");
        (void)fputc('\n', stderr);
    }
    cli_buffer_free(&log);
}

void test_describe_reply(cli_buffer *text, const test_client *client, test_request_state state,
                         elicit_text reply) {
    const elicit_text shown = cli_text_start(reply, MOST_REPLY_BYTES);
    if (state == TEST_INTERRUPTED) {
        cli_buffer_printf(text, "%s",
                          client->link->trouble.length > 0 ? client->link->trouble.bytes
                                                           : "interrupted");
    } else if (state == TEST_GOT_NO_REPLY) {
        cli_buffer_printf(text, "no reply came in time; see --timeout");
    } else {
        cli_buffer_printf(text, "%s %.*s%s",
                          state == TEST_SERVER_ENDED ? "the server" : "the reply was",
                          (int)shown.len, shown.ptr, shown.len < reply.len ? "..." : "");
    }
}

/* Says that `what` failed, and what became of the client's own request. Returns false. */
static bool fail(test_client *client, const char *what) {
    const test_request *const request = &client->own;
    client->failure.length = 0;
    if (request->state != TEST_INTERRUPTED) {
        cli_buffer_printf(&client->failure, "%s: ", what);
    }
    test_describe_reply(&client->failure, client, request->state, cli_buffer_text(&request->reply));
    return false;
}

static int64_t at_least(const test_client *client, int64_t milliseconds) {
    return client->timeout_ms > milliseconds ? client->timeout_ms : milliseconds;
}

static elicit_json_value member_of(test_client *client, elicit_text json, const char *name) {
    return cli_json_member(&client->heap, json, name);
}

static bool open_link(test_client *client, elicit_revision revision) {
    client->is_connected = client->link->open(client->link);
    client->has_ended = false;
    client->revision = revision;
    client->link->revision = cli_is_stateless(revision) ? revision : ELICIT_REVISION_DEFAULT;
    test_client_forget(client);
    cli_buffer_set(&client->failure, elicit_string("cannot reach the server"));
    return client->is_connected;
}

/* An older server may ignore server/discover, and a newer one may be slow to start. A ping tells
 * the two apart: once that has a reply, the server has read the first request too. */
static void discover(test_client *client) {
    test_request *const request = &client->own;
    test_request ping = {0};
    const int64_t start = cli_now_ms();
    test_send(client, request, "server/discover", (elicit_text){0});
    heap_arena_reset(&client->heap, 0, 0);
    while (request->state == TEST_REQUEST_OPEN && test_receive(client, start + PING_AFTER_MS)) {
    }
    if (request->state == TEST_REQUEST_OPEN) {
        test_send(client, &ping, "ping", (elicit_text){0});
    }
    while (request->state == TEST_REQUEST_OPEN && ping.state == TEST_REQUEST_OPEN &&
           test_receive(client, start + at_least(client, LEAST_START_MS))) {
    }
    const int64_t deadline =
        cli_now_ms() + (ping.state != TEST_REQUEST_OPEN ? at_least(client, LEAST_DISCOVER_MS) : 0);
    while (request->state == TEST_REQUEST_OPEN && test_receive(client, deadline)) {
    }
    test_drop(client, &ping);
    cli_buffer_free(&ping.reply);
    if (request->state == TEST_REQUEST_OPEN) {
        test_drop(client, request);
        request->state = TEST_GOT_NO_REPLY;
    }
}

/* Whether only a server with stateless calls gives this error. */
static bool is_stateless_error(test_client *client, elicit_text error) {
    const int64_t code = cli_json_integer(member_of(client, error, "code"));
    return code == CLI_RPC_HEADER_MISMATCH || code == CLI_RPC_MISSING_CAPABILITY ||
           code == CLI_RPC_UNSUPPORTED_VERSION;
}

/* Returns the newest revision in a list of dates that this release knows, or else the default. */
static elicit_revision newest_in(test_client *client, elicit_text dates, elicit_revision wanted) {
    for (size_t age = 0; cli_revision_by_age(age) != ELICIT_REVISION_DEFAULT; age++) {
        const elicit_revision revision = cli_revision_by_age(age);
        elicit_json_reader *const list = cli_json_array(&client->heap, dates);
        for (elicit_json_value date; elicit_json_next(&date, list);) {
            if (cli_is_word(date.string, elicit_revision_name(revision)) &&
                (wanted == ELICIT_REVISION_DEFAULT || wanted == revision)) {
                return revision;
            }
        }
    }
    return ELICIT_REVISION_DEFAULT;
}

static const test_request *send_initialize(test_client *client) {
    cli_buffer params = {0};
    json_builder json = cli_json_to_buffer(&params);
    json_add_word(&json, "protocolVersion", elicit_revision_name(client->revision));
    test_add_client(&json, client, "clientInfo", "capabilities");
    const test_request *const request = test_request_now(
        client, "initialize", cli_buffer_text(&params), at_least(client, LEAST_START_MS));
    cli_buffer_free(&params);
    return request;
}

/* Some servers read `elicitation` as an object that can have no members. */
static void explain_refused_capability(test_client *client) {
    if (client->omits_mode_names || !cli_revision_has(client->revision, HAS_URL_MODE)) {
        return;
    }
    cli_buffer failure = {0};
    cli_buffer_add(&failure, cli_buffer_text(&client->failure));
    client->omits_mode_names = true;
    const bool is_cause =
        open_link(client, client->revision) && send_initialize(client)->state == TEST_GOT_RESULT;
    client->omits_mode_names = false;
    client->lacks_revision &= !is_cause;
    client->failure.length = 0;
    cli_buffer_printf(&client->failure, "%s%s",
                      is_cause
                          ? "the server refuses the capability \"elicitation\": {\"form\": {}, "
                            "\"url\": {}}, which clients declare, and takes only an empty object: "
                          : "",
                      failure.bytes);
    cli_buffer_free(&failure);
}

/* With `may_be_older`, the server may choose any revision that begins with `initialize`. */
static bool initialize(test_client *client, bool may_be_older) {
    const test_request *const request = send_initialize(client);
    const elicit_text result = cli_buffer_text(&request->reply);
    const elicit_text date = member_of(client, result, "protocolVersion").string;
    if (request->state != TEST_GOT_RESULT || date.ptr == NULL) {
        client->lacks_revision =
            request->state == TEST_GOT_ERROR || request->state == TEST_GOT_REFUSED;
        (void)fail(client, "cannot initialize");
        if (client->lacks_revision) {
            explain_refused_capability(client);
        }
        return false;
    }
    elicit_revision agreed = ELICIT_REVISION_DEFAULT;
    (void)elicit_revision_parse(&agreed, date);
    if (agreed != client->revision && !(may_be_older && cli_is_stateful(agreed))) {
        client->lacks_revision = true;
        client->failure.length = 0;
        cli_buffer_printf(
            &client->failure, "the server was asked for revision %s, and offers %.*s%s",
            elicit_revision_name(client->revision), (int)date.len, date.ptr,
            agreed == ELICIT_REVISION_DEFAULT ? ", in which this release knows no elicitation"
                                              : "");
        return false;
    }
    elicit_text declared = result;
    static const char *const names[] = {"capabilities", "tasks", "requests", "tools", "call"};
    for (size_t i = 0; i < sizeof names / sizeof names[0]; i++) {
        declared = member_of(client, declared, names[i]).json;
    }
    client->server_runs_tasks = cli_json_object(&client->heap, declared) != NULL &&
                                cli_revision_has(agreed, HAS_TASK_HANDLES);
    client->link->revision = client->revision = agreed;
    test_notify(client, "notifications/initialized", (elicit_text){0});
    return true;
}

/* Follows a reply that only a server with stateless calls gives, so it never falls back blindly. */
static bool choose_revision(test_client *client, elicit_revision wanted) {
    const elicit_text reply = cli_buffer_text(&client->own.reply);
    const bool is_result = client->own.state == TEST_GOT_RESULT;
    const elicit_text dates =
        is_result ? member_of(client, reply, "supportedVersions").json
                  : member_of(client, member_of(client, reply, "data").json, "supported").json;
    const elicit_revision chosen = newest_in(client, dates, wanted);
    if (cli_is_stateful(chosen)) {
        return open_link(client, chosen) && initialize(client, true);
    }
    if (chosen != ELICIT_REVISION_DEFAULT && (is_result || chosen != client->revision)) {
        client->link->revision = client->revision = chosen;
        return true;
    }
    if (dates.ptr == NULL || chosen != ELICIT_REVISION_DEFAULT) {
        return fail(client, "the server refuses server/discover");
    }
    client->lacks_revision =
        wanted != ELICIT_REVISION_DEFAULT &&
        newest_in(client, dates, ELICIT_REVISION_DEFAULT) != ELICIT_REVISION_DEFAULT;
    client->failure.length = 0;
    cli_buffer_printf(&client->failure, "the server has the revisions %.*s, and %s %s",
                      (int)cli_text_start(dates, MOST_REPLY_BYTES).len, dates.ptr,
                      client->lacks_revision ? "does not offer" : "this release knows only",
                      client->lacks_revision ? elicit_revision_name(wanted) : REVISION_DATES);
    return false;
}

static bool agree(test_client *client, elicit_revision wanted) {
    if (!open_link(client, wanted != ELICIT_REVISION_DEFAULT
                               ? wanted
                               : cli_newest_revision(cli_is_stateless))) {
        return false;
    }
    if (cli_is_stateful(wanted)) {
        return initialize(client, false);
    }
    discover(client);
    const test_request_state state = client->own.state;
    const elicit_text reply = cli_buffer_text(&client->own.reply);
    if (state == TEST_GOT_ERROR
            ? is_stateless_error(client, reply)
            : member_of(client, reply, "supportedVersions").kind == ELICIT_JSON_ARRAY) {
        return choose_revision(client, wanted);
    }
    if (wanted != ELICIT_REVISION_DEFAULT || state == TEST_INTERRUPTED) {
        char what[sizeof "server/discover does not offer YYYY-MM-DD"];
        (void)snprintf(what, sizeof what, "server/discover does not offer %s",
                       elicit_revision_name(client->revision));
        client->lacks_revision = state != TEST_INTERRUPTED;
        return fail(client, what);
    }
    /* An older server may refuse the request, ignore it, or exit on it. */
    const elicit_revision older = cli_newest_revision(cli_is_stateful);
    if (state == TEST_SERVER_ENDED && !open_link(client, older)) {
        return false;
    }
    client->revision = older;
    client->link->revision = ELICIT_REVISION_DEFAULT;
    test_client_forget(client);
    return initialize(client, true);
}

bool test_connect(test_client *client, elicit_revision revision) {
    client->lacks_revision = client->server_runs_tasks = false;
    client->own.state = TEST_REQUEST_IDLE;
    client->is_connected = agree(client, revision);
    return client->is_connected;
}

bool test_read_list(test_client *client, const char *method, const char *name, cli_buffer *list) {
    cli_buffer params = {0};
    json_builder json = cli_json_to_buffer(list);
    bool has_more = true;
    json_begin_array(&json, NULL);
    for (size_t page = 0; has_more && page < MOST_PAGES; page++) {
        const test_request *const request = test_request_now(
            client, method, cli_buffer_text(&params), at_least(client, LEAST_START_MS));
        const elicit_text result = cli_buffer_text(&request->reply);
        elicit_json_reader *const entries =
            cli_json_array(&client->heap, member_of(client, result, name).json);
        for (elicit_json_value entry; elicit_json_next(&entry, entries);) {
            json_add_verbatim(&json, NULL, entry.json);
        }
        const elicit_json_value cursor = member_of(client, result, "nextCursor");
        json_builder next = cli_json_to_buffer(&params);
        has_more = cursor.kind == ELICIT_JSON_STRING;
        params.length = 0;
        json_add_verbatim(&next, "cursor", cursor.json);
    }
    json_end_array(&json);
    cli_buffer_free(&params);
    char what[sizeof "cannot list the resources"];
    (void)snprintf(what, sizeof what, "cannot list the %s", name);
    return client->own.state == TEST_GOT_RESULT || fail(client, what);
}
