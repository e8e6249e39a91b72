#include "client.h"

#include "base/process.h"

#include <inttypes.h>

enum {
    MOST_REMEMBERED_CALLS = 256,
    ID_BYTES = sizeof "18446744073709551615"
};

typedef struct server_call {
    cli_entry entry; /* Its key is the hash of the call */
    bool is_on_get_stream;
} server_call;

void test_client_forget(test_client *client) {
    if (client->conversation != NULL) {
        cli_conversation_free(client->conversation);
    }
    cli_table_free(&client->server_calls);
    client->setup.options.revision = client->revision;
    client->conversation = cli_conversation_open(&client->setup);
}

static void add_empty_if(json_builder *json, const char *name, bool is_declared) {
    json_add_verbatim(json, name, elicit_string(is_declared ? "{}" : ""));
}

void test_add_client(json_builder *json, const test_client *client, const char *info_name,
                     const char *capabilities_name) {
    const bool has_modes =
        cli_revision_has(client->revision, HAS_URL_MODE) && !client->omits_mode_names;
    json_begin_object(json, info_name);
    json_add_word(json, "name", "mcp-elicit");
    json_add_word(json, "version", elicit_version());
    json_end_object(json);
    json_begin_object(json, capabilities_name);
    add_empty_if(json, "roots", true);
    json_begin_object(json, "sampling");
    add_empty_if(json, "tools", cli_revision_has(client->revision, HAS_SAMPLING_TOOLS));
    json_end_object(json);
    if (client->modes != 0) {
        json_begin_object(json, "elicitation");
        add_empty_if(json, "form", has_modes && (client->modes & ELICIT_CAN_FORM) != 0);
        add_empty_if(json, "url", has_modes && (client->modes & ELICIT_CAN_URL) != 0);
        json_end_object(json);
    }
    /* The client follows a server's tasks, and offers to run no request as a task of its own. */
    add_empty_if(json, "tasks", cli_revision_has(client->revision, HAS_TASK_HANDLES));
    if (cli_revision_has(client->revision, HAS_TASK_INPUTS) && !client->omits_tasks) {
        json_begin_object(json, "extensions");
        add_empty_if(json, "io.modelcontextprotocol/tasks", true);
        json_end_object(json);
    }
    json_end_object(json);
}

const char *test_fixed_result(elicit_text method) {
    if (cli_is_word(method, "sampling/createMessage")) {
        return "{\"role\":\"assistant\",\"content\":{\"type\":\"text\",\"text\":\"OK\"},"
               "\"model\":\"mcp-elicit\",\"stopReason\":\"endTurn\"}";
    }
    if (cli_is_word(method, "roots/list")) {
        return "{\"roots\":[]}";
    }
    return cli_is_word(method, "ping") ? "{}" : NULL;
}

/* ---- Sending ---- */

static void follow(test_client *client, cli_message message) {
    message.line = ++client->lines[message.sender];
    client->followed = message.text;
    cli_conversation_add(client->conversation, &message);
    client->followed = (elicit_text){0};
}

static void send_and_free(test_client *client, cli_buffer *message) {
    client->link->send(client->link, cli_buffer_text(message));
    follow(client, (cli_message){.sender = CLI_CLIENT, .text = cli_buffer_text(message)});
    cli_buffer_free(message);
}

void test_notify(test_client *client, const char *method, elicit_text params) {
    cli_buffer message = {0};
    cli_rpc_write_call(&message, (elicit_text){0}, method, params);
    send_and_free(client, &message);
}

static elicit_text id_of(char digits[ID_BYTES], const test_request *request) {
    (void)snprintf(digits, ID_BYTES, "%" PRIu64, request->id);
    return elicit_string(digits);
}

void test_send(test_client *client, test_request *request, const char *method,
               elicit_text members) {
    char id[ID_BYTES];
    cli_buffer message = {0};
    request->id = ++client->last_id;
    request->state = TEST_REQUEST_OPEN;
    request->reply.length = 0;
    request->older = client->newest_open;
    client->newest_open = request;
    json_builder params = cli_rpc_begin_call(&message, id_of(id, request), method);
    json_add_verbatim(&params, NULL, members);
    if (test_is_stateless(client)) {
        json_begin_object(&params, "_meta");
        json_add_word(&params, "io.modelcontextprotocol/protocolVersion",
                      elicit_revision_name(client->revision));
        test_add_client(&params, client, "io.modelcontextprotocol/clientInfo",
                        "io.modelcontextprotocol/clientCapabilities");
        json_end_object(&params);
    }
    cli_rpc_end(&params);
    send_and_free(client, &message);
    request->line = client->lines[CLI_CLIENT];
}

/* Copies the members of an object as they are written, but for one. */
static void add_members_except(json_builder *json, elicit_json_reader *object, const char *name) {
    for (elicit_json_value member; elicit_json_next(&member, object);) {
        if (!cli_is_word(member.name, name)) {
            json_add_verbatim(json, NULL, cli_json_whole_member(&member));
        }
    }
}

void test_respond(test_client *client, elicit_text id, elicit_text related_task,
                  elicit_text response) {
    heap_arena heap = {0};
    cli_buffer message = {0};
    elicit_json_reader *const members = cli_json_object(&heap, response);
    const elicit_json_value error = cli_json_find(members, "error");
    if (cli_is_present(&error)) {
        cli_rpc_write_error(&message, id, error.json);
    } else if (related_task.len == 0 || members == NULL) {
        cli_rpc_write_result(&message, id, response);
    } else {
        json_builder result = cli_rpc_begin_result(&message, id);
        add_members_except(&result, members, "_meta");
        json_begin_object(&result, "_meta");
        add_members_except(&result, cli_json_object(&heap, cli_json_find(members, "_meta").json),
                           TEST_RELATED_TASK);
        json_add_verbatim(&result, TEST_RELATED_TASK, related_task);
        json_end_object(&result);
        cli_rpc_end(&result);
    }
    heap_arena_free(&heap);
    send_and_free(client, &message);
}

/* ---- Ending a request ---- */

static void end_request(test_client *client, test_request *request, test_request_state state,
                        elicit_text reply) {
    test_request **place = &client->newest_open;
    while (*place != NULL && *place != request) {
        place = &(*place)->older;
    }
    *place = request->older;
    request->state = state;
    cli_buffer_set(&request->reply, reply);
}

void test_drop(test_client *client, test_request *request) {
    char id[ID_BYTES];
    if (request->state == TEST_REQUEST_OPEN) {
        end_request(client, request, TEST_REQUEST_IDLE, elicit_string(""));
        if (client->link->drop != NULL) {
            client->link->drop(client->link, id_of(id, request));
        }
    }
}

void test_cancel(test_client *client, test_request *request) {
    /* Over stateless HTTP, closing the request's stream is the only way to cancel it. */
    const bool notifies = request->state == TEST_REQUEST_OPEN &&
                          !(client->link->is_http && test_is_stateless(client));
    test_drop(client, request);
    if (notifies) {
        cli_buffer params = {0};
        json_builder json = cli_json_to_buffer(&params);
        json_begin_object(&json, NULL);
        json_add_count(&json, "requestId", request->id);
        json_end_object(&json);
        test_notify(client, "notifications/cancelled", cli_buffer_text(&params));
        cli_buffer_free(&params);
    }
}

/* ---- Receiving ---- */

/* A reply whose id only resembles that of a request is a finding, but it ends the wait, which would
 * otherwise look like a hang. */
static test_request *find_request(test_client *client, const cli_id *id) {
    for (test_request *request = client->newest_open; request != NULL; request = request->older) {
        cli_id own = cli_id_of_number(request->id);
        const bool is_near = cli_near_id(id, &own);
        client->has_had_near_id |= is_near && !cli_same_id(id, &own);
        cli_buffer_free(&own.key);
        if (is_near) {
            return request;
        }
    }
    return NULL;
}

/* An error has no id, or null, if the server could not read what it was sent. */
static void take_reply(test_client *client, const cli_rpc *reply) {
    const bool is_error = reply->error.kind > ELICIT_JSON_NULL;
    if (!is_error && !cli_is_present(&reply->result)) {
        return;
    }
    test_request *const request = is_error && reply->id.kind <= ELICIT_JSON_NULL
                                      ? client->newest_open
                                      : find_request(client, &reply->id_key);
    if (request != NULL) {
        end_request(client, request, is_error ? TEST_GOT_ERROR : TEST_GOT_RESULT,
                    is_error ? reply->error.json : reply->result.json);
    }
}

/* Returns the open request in whose HTTP response the last message came, or NULL. */
static test_request *find_carrier(const test_client *client) {
    char id[ID_BYTES];
    test_request *request = client->newest_open;
    while (request != NULL &&
           !cli_same_text(cli_buffer_text(&client->link->call_id), id_of(id, request))) {
        request = request->older;
    }
    return request;
}

/* A refusal that names no request is of a response, and the request that waits for that is lost. */
static void take_refusal(test_client *client, elicit_text reason) {
    const bool is_of_call = client->link->call_id.length > 0;
    test_request *const request = is_of_call ? find_carrier(client) : client->newest_open;
    if (request != NULL && is_of_call) {
        end_request(client, request, TEST_GOT_REFUSED, reason);
    } else if (request != NULL) {
        cli_buffer_set(&client->failure, reason);
        test_cancel(client, request);
        request->state = TEST_GOT_REFUSED;
        cli_buffer_set(&request->reply, cli_buffer_text(&client->failure));
    }
}

/* Whether this very call has come on the other HTTP stream. The conversation reports that. */
static bool is_second_copy(test_client *client, const cli_rpc *call) {
    const uint64_t hash = cli_hash(call->sent);
    const elicit_text key = {(const char *)&hash, sizeof hash};
    const server_call *const earlier = cli_table_find(&client->server_calls, key);
    if (earlier != NULL) {
        return earlier->is_on_get_stream != client->link->is_on_get_stream;
    }
    server_call *const added = cli_table_add(&client->server_calls, key, sizeof *added);
    added->is_on_get_stream = client->link->is_on_get_stream;
    if (client->server_calls.count > MOST_REMEMBERED_CALLS) {
        cli_table_remove(&client->server_calls, client->server_calls.oldest);
    }
    return false;
}

static void take_server_call(test_client *client, cli_rpc *call) {
    const bool is_request = cli_is_present(&call->id);
    const bool is_elicitation = cli_is_word(call->method.string, "elicitation/create");
    if (is_request && is_second_copy(client, call)) {
        return;
    }
    if (client->on_server_call != NULL &&
        (is_request ? is_elicitation
                    : cli_is_word(call->method.string, "notifications/cancelled"))) {
        client->on_server_call(client->context, call);
    } else if (is_request) {
        const char *const result =
            is_elicitation ? "{\"action\":\"cancel\"}" : test_fixed_result(call->method.string);
        test_respond(
            client, call->id.json, cli_rpc_meta(call, TEST_RELATED_TASK).json,
            elicit_string(result != NULL
                              ? result
                              : "{\"error\":{\"code\":-32601,\"message\":\"Method not found\"}}"));
    }
}

static void take_message(test_client *client, elicit_text text) {
    cli_buffer copy = {0};
    cli_rpc rpc;
    cli_buffer_add(&copy, text);
    cli_rpc_parse(&rpc, cli_buffer_text(&copy));
    const test_request *const carrier = find_carrier(client);
    follow(client, (cli_message){.sender = CLI_SERVER,
                                 .call_line = carrier != NULL ? carrier->line : 0,
                                 .text = rpc.sent,
                                 .rpc = &rpc,
                                 .is_on_get_stream = client->link->is_on_get_stream});
    if (rpc.method.string.ptr != NULL) {
        take_server_call(client, &rpc);
    } else {
        take_reply(client, &rpc);
    }
    cli_rpc_free(&rpc);
    cli_buffer_free(&copy);
}

bool test_receive(test_client *client, int64_t deadline) {
    elicit_text text = {0};
    const cli_link_event event = client->link->receive(client->link, deadline, &text);
    switch (event) {
    case CLI_LINK_MESSAGE: take_message(client, text); return true;
    case CLI_LINK_REFUSED: take_refusal(client, text); return true;
    case CLI_LINK_TIMED_OUT: return false;
    case CLI_LINK_ENDED:
    case CLI_LINK_INTERRUPTED: break;
    }
    client->is_connected = false;
    client->has_ended = event == CLI_LINK_ENDED;
    cli_buffer_set(&client->failure, event == CLI_LINK_ENDED ? text : elicit_string(""));
    while (client->newest_open != NULL) {
        end_request(client, client->newest_open,
                    event == CLI_LINK_ENDED ? TEST_SERVER_ENDED : TEST_INTERRUPTED,
                    cli_buffer_text(&client->failure));
    }
    return false;
}

const test_request *test_request_now(test_client *client, const char *method, elicit_text members,
                                     int64_t timeout_ms) {
    test_request *const request = &client->own;
    const int64_t deadline = cli_now_ms() + timeout_ms;
    test_send(client, request, method, members);
    heap_arena_reset(&client->heap, 0, 0);
    while (request->state == TEST_REQUEST_OPEN && test_receive(client, deadline)) {
    }
    if (request->state == TEST_REQUEST_OPEN) {
        test_drop(client, request);
        request->state = TEST_GOT_NO_REPLY;
        client->is_connected = false;
    }
    return request;
}

void test_client_free(test_client *client) {
    if (client->conversation != NULL) {
        cli_conversation_free(client->conversation);
    }
    cli_table_free(&client->server_calls);
    cli_buffer_free(&client->failure);
    cli_buffer_free(&client->own.reply);
    heap_arena_free(&client->heap);
}
