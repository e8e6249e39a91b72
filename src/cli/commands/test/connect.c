/* Agrees on a revision with the server, and finds the tool. */
#include "client.h"

#include "base/terminal.h"

enum {
    LEAST_START_MS = 10000, /* An interpreter takes far longer to start than to reply */
    MOST_PAGES = 1000,
    MOST_NAME_BYTES = 200,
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

void test_trouble(const test_client *client, const char *what, test_reply reply,
                  cli_results *results) {
    const int length = reply.text.len < MOST_REPLY_BYTES ? (int)reply.text.len : MOST_REPLY_BYTES;
    cli_buffer log = {0};
    if (reply.kind == TEST_REPLY_ABANDONED) {
        cli_results_trouble(results, "%s", test_why_interrupted(client));
    } else if (reply.kind == TEST_REPLY_TIMED_OUT) {
        cli_results_trouble(results, "%s: no reply came in time; see --timeout", what);
    } else {
        cli_results_trouble(results, "%s: %s %.*s%s", what,
                            reply.kind == TEST_REPLY_ENDED ? "the server" : "the reply was", length,
                            reply.text.ptr, reply.text.len > MOST_REPLY_BYTES ? "..." : "");
    }
    test_add_log(&log, client);
    if ((reply.kind == TEST_REPLY_ENDED || reply.kind == TEST_REPLY_TIMED_OUT) && log.length > 0) {
        (void)fputs("The server's standard error ended with:\n    ", stderr);
        cli_put_lines(stderr, cli_buffer_text(&log), "    ");
        (void)fputc('\n', stderr);
    }
    cli_buffer_free(&log);
}

static int64_t start_ms(const test_client *client) {
    return client->timeout_ms > LEAST_START_MS ? client->timeout_ms : LEAST_START_MS;
}

static bool open_link(test_client *client, cli_results *results) {
    client->is_connected = client->link->open(client->link);
    if (!client->is_connected && results->trouble.length == 0) {
        cli_buffer_printf(&results->trouble, "cannot reach the server"); /* The link said why. */
    }
    return client->is_connected;
}

static bool discover(test_client *client, test_reply *reply) {
    client->link->revision = client->revision =
        test_is_stateless(client) ? client->revision : cli_newest_revision(cli_is_stateless);
    test_client_forget(client);
    *reply = test_request(client, "server/discover", (elicit_text){0}, start_ms(client));
    if (reply->kind != TEST_REPLY_RESULT) {
        return false;
    }
    elicit_json_reader *const versions = cli_json_array(
        &client->received.heap,
        cli_json_member(&client->received.heap, reply->text, "supportedVersions").json);
    for (elicit_json_value version; elicit_json_next(&version, versions);) {
        if (cli_is_word(version.string, elicit_revision_name(client->revision))) {
            return true;
        }
    }
    return false;
}

/* `wanted` is the default if either revision will do. */
static bool initialize(test_client *client, elicit_revision wanted, cli_results *results) {
    cli_buffer params = {0};
    client->link->revision = ELICIT_REVISION_DEFAULT;
    client->revision =
        wanted != ELICIT_REVISION_DEFAULT ? wanted : cli_newest_revision(cli_is_stateful);
    test_client_forget(client);
    json_builder json = cli_json_to_buffer(&params);
    json_add_word(&json, "protocolVersion", elicit_revision_name(client->revision));
    test_add_client(&json, client, "clientInfo", "capabilities");
    const test_reply reply =
        test_request(client, "initialize", cli_buffer_text(&params), start_ms(client));
    cli_buffer_free(&params);
    const elicit_text version =
        cli_json_member(&client->received.heap, reply.text, "protocolVersion").string;
    if (reply.kind != TEST_REPLY_RESULT || version.ptr == NULL) {
        test_trouble(client, "cannot initialize", reply, results);
        return false;
    }
    elicit_revision agreed = ELICIT_REVISION_DEFAULT;
    (void)elicit_revision_parse(&agreed, version);
    if (agreed != client->revision &&
        (wanted != ELICIT_REVISION_DEFAULT || !cli_is_stateful(agreed))) {
        cli_results_trouble(results, "the server was asked for revision %s, and offers %.*s%s",
                            elicit_revision_name(client->revision), (int)version.len, version.ptr,
                            agreed == ELICIT_REVISION_DEFAULT
                                ? ", in which this release knows no elicitation"
                                : "");
        return false;
    }
    client->link->revision = client->revision = agreed;
    client->is_connected = true;
    test_notify(client, "notifications/initialized");
    return true;
}

bool test_connect(test_client *client, uint32_t modes, cli_results *results) {
    const elicit_revision wanted = client->revision;
    client->modes = modes;
    if (!open_link(client, results)) {
        return false;
    }
    if (wanted != ELICIT_REVISION_DEFAULT && !test_is_stateless(client)) {
        return initialize(client, wanted, results);
    }
    test_reply reply;
    if (discover(client, &reply)) {
        return true;
    }
    if (wanted != ELICIT_REVISION_DEFAULT || reply.kind == TEST_REPLY_ABANDONED) {
        char what[64];
        (void)snprintf(what, sizeof what, "server/discover does not offer %s",
                       elicit_revision_name(client->revision));
        test_trouble(client, what, reply, results);
        return false;
    }
    /* An older server may refuse the probe, ignore it, or exit on it. */
    return (reply.kind != TEST_REPLY_ENDED || open_link(client, results)) &&
           initialize(client, wanted, results);
}

/* Gives the tool if it is on this page, and otherwise adds the page's names to `names`. */
static elicit_text search_page(heap_arena *heap, elicit_text page, const char *tool,
                               cli_buffer *names) {
    elicit_json_reader *const tools =
        cli_json_array(heap, cli_json_member(heap, page, "tools").json);
    for (elicit_json_value entry; elicit_json_next(&entry, tools);) {
        const elicit_text name = cli_json_member(heap, entry.json, "name").string;
        if (cli_is_word(name, tool)) {
            return entry.json;
        }
        if (names->length < MOST_NAME_BYTES) {
            cli_buffer_printf(names, "%s", names->length > 0 ? ", " : "");
            cli_buffer_add(names, name);
        }
    }
    return (elicit_text){0};
}

bool test_find_tool(test_client *client, const char *tool, bool *needs_task, cli_results *results) {
    heap_arena *const heap = &client->received.heap;
    cli_buffer params = {0};
    cli_buffer names = {0};
    elicit_text found = {0};
    test_reply reply = {0};
    for (size_t page = 0; page < MOST_PAGES; page++) {
        reply = test_request(client, "tools/list", cli_buffer_text(&params), start_ms(client));
        found = search_page(heap, reply.text, tool, &names);
        const elicit_json_value cursor = cli_json_member(heap, reply.text, "nextCursor");
        if (found.ptr != NULL || cursor.kind != ELICIT_JSON_STRING) {
            break;
        }
        params.length = 0;
        json_builder json = cli_json_to_buffer(&params);
        json_add_verbatim(&json, "cursor", cursor.json);
    }
    const elicit_text execution = cli_json_member(heap, found, "execution").json;
    *needs_task = !test_is_stateless(client) &&
                  cli_is_word(cli_json_member(heap, execution, "taskSupport").string, "required");
    if (reply.kind != TEST_REPLY_RESULT) {
        test_trouble(client, "cannot list the tools", reply, results);
    } else if (found.ptr == NULL) {
        cli_results_trouble(results, "the server has no tool '%s'; it has %s%s", tool,
                            names.length > 0 ? names.bytes : "none",
                            names.length >= MOST_NAME_BYTES ? "..." : "");
    }
    cli_buffer_free(&params);
    cli_buffer_free(&names);
    return found.ptr != NULL;
}
