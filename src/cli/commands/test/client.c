#include "client.h"

#include "base/process.h"
#include "rpc/rpc.h"

#include <inttypes.h>
#include <stdio.h>

void test_client_forget(test_client *client) {
    if (client->conversation != NULL) {
        cli_conversation_free(client->conversation);
    }
    client->setup.options.revision = client->revision;
    client->conversation = cli_conversation_open(&client->setup);
}

static void add_empty_if(json_builder *json, const char *name, bool is_declared) {
    json_add_verbatim(json, name, elicit_string(is_declared ? "{}" : ""));
}

void test_add_client(json_builder *json, const test_client *client, const char *info_name,
                     const char *capabilities_name) {
    const bool has_modes = cli_revision_has(client->revision, HAS_URL_MODE);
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
    if (cli_revision_has(client->revision, HAS_TASK_INPUTS)) {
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

static void follow(test_client *client, cli_side sender, elicit_text text, cli_rpc *parsed) {
    client->followed = text;
    cli_conversation_add(client->conversation, &(cli_message){.sender = sender,
                                                              .line = ++client->lines[sender],
                                                              .text = text,
                                                              .rpc = parsed});
    client->followed = (elicit_text){0};
}

static void send_and_free(test_client *client, cli_buffer *message) {
    client->link->send(client->link, cli_buffer_text(message));
    follow(client, CLI_CLIENT, cli_buffer_text(message), NULL);
    cli_buffer_free(message);
}

void test_notify(test_client *client, const char *method) {
    cli_buffer message = {0};
    cli_rpc_write_call(&message, (elicit_text){0}, method, (elicit_text){0});
    send_and_free(client, &message);
}

static void send_response(test_client *client, elicit_text id, elicit_text response) {
    const elicit_json_value error = cli_json_member(&client->received.heap, response, "error");
    cli_buffer message = {0};
    if (error.kind != ELICIT_JSON_ABSENT) {
        cli_rpc_write_error(&message, id, error.json);
    } else {
        cli_rpc_write_result(&message, id, response);
    }
    send_and_free(client, &message);
}

static elicit_text response_to(test_client *client, elicit_text method, elicit_text params) {
    if (cli_is_word(method, "elicitation/create")) {
        return client->on_elicitation != NULL ? client->on_elicitation(client->context, params)
                                              : elicit_string("{\"action\":\"cancel\"}");
    }
    const char *const result = test_fixed_result(method);
    return elicit_string(
        result != NULL ? result : "{\"error\":{\"code\":-32601,\"message\":\"Method not found\"}}");
}

/* Replaces the last message from the server. */
static elicit_text keep_text(test_client *client, elicit_text text) {
    cli_rpc_free(&client->received);
    client->received = (cli_rpc){0};
    cli_buffer_set(&client->text, text);
    return cli_buffer_text(&client->text);
}

static test_reply disconnect(test_client *client, test_reply_kind kind, elicit_text text) {
    client->is_connected = false;
    return (test_reply){kind, keep_text(client, text)};
}

static test_reply reply_to_event(test_client *client, cli_link_event event, elicit_text text) {
    if (event == CLI_LINK_REFUSED) {
        return (test_reply){TEST_REPLY_ERROR, keep_text(client, text)};
    }
    return event == CLI_LINK_ENDED ? disconnect(client, TEST_REPLY_ENDED, text)
                                   : disconnect(client, TEST_REPLY_ABANDONED, elicit_string(""));
}

/* An error has no id, or null, if the server could not read what it was sent. A reply whose id
 * nearly matches is a finding, but it ends the wait, which would otherwise look like a hang. */
static bool read_reply(test_reply *reply, test_client *client) {
    const cli_rpc *const rpc = &client->received;
    const bool is_error = rpc->error.kind > ELICIT_JSON_NULL;
    *reply = is_error ? (test_reply){TEST_REPLY_ERROR, rpc->error.json}
                      : (test_reply){TEST_REPLY_RESULT, rpc->result.json};
    cli_id own = cli_id_of_number(client->last_id);
    const bool is_near = reply->text.ptr != NULL && cli_near_id(&rpc->id_key, &own);
    client->has_had_near_id |= is_near && !cli_same_id(&rpc->id_key, &own);
    cli_buffer_free(&own.key);
    return is_near || (is_error && rpc->id.kind <= ELICIT_JSON_NULL);
}

static test_reply serve(test_client *client, bool awaits_reply, int64_t timeout_ms) {
    cli_rpc *const rpc = &client->received;
    for (int64_t deadline = cli_now_ms() + timeout_ms;;) {
        elicit_text text = {0};
        test_reply reply;
        const cli_link_event event = client->link->receive(client->link, deadline, &text);
        if (event == CLI_LINK_TIMED_OUT) {
            return awaits_reply ? disconnect(client, TEST_REPLY_TIMED_OUT, elicit_string(""))
                                : (test_reply){TEST_REPLY_RESULT, {0}};
        }
        if (event != CLI_LINK_MESSAGE) {
            return reply_to_event(client, event, text);
        }
        cli_rpc_parse(rpc, keep_text(client, text));
        follow(client, CLI_SERVER, rpc->sent, rpc);
        const elicit_text method = rpc->method.string;
        const elicit_text id = rpc->id.json;
        if (method.ptr == NULL && awaits_reply && read_reply(&reply, client)) {
            return reply;
        }
        if (method.ptr == NULL || id.ptr == NULL) {
            continue;
        }
        const elicit_text response = response_to(client, method, rpc->params.json);
        if (response.ptr == NULL) {
            return disconnect(client, TEST_REPLY_ABANDONED, elicit_string(""));
        }
        send_response(client, id, response);
        if (client->on_elicitation != NULL && cli_is_word(method, "elicitation/create")) {
            deadline = cli_now_ms() + timeout_ms;
        }
    }
}

test_reply test_request(test_client *client, const char *method, elicit_text members,
                        int64_t timeout_ms) {
    char id[24];
    cli_buffer message = {0};
    (void)snprintf(id, sizeof id, "%" PRIu64, ++client->last_id);
    json_builder params = cli_rpc_begin_call(&message, elicit_string(id), method);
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
    return serve(client, true, timeout_ms);
}

test_reply test_pause(test_client *client, int64_t milliseconds) {
    return serve(client, false, milliseconds);
}

void test_client_free(test_client *client) {
    client->link->close(client->link);
    if (client->conversation != NULL) {
        cli_conversation_free(client->conversation);
    }
    cli_rpc_free(&client->received);
    cli_buffer_free(&client->text);
}
