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

void test_add_capabilities(cli_buffer *json, elicit_revision revision, uint32_t modes) {
    const bool has_form = (modes & ELICIT_CAN_FORM) != 0;
    const bool has_url = (modes & ELICIT_CAN_URL) != 0;
    cli_buffer_printf(json, "{\"roots\":{},\"sampling\":{%s}",
                      revision == ELICIT_REVISION_2025_06_18 ? "" : "\"tools\":{}");
    if (revision == ELICIT_REVISION_2025_06_18 && has_form) {
        cli_buffer_printf(json, ",\"elicitation\":{}");
    } else if (modes != 0) {
        cli_buffer_printf(json, ",\"elicitation\":{%s%s%s}", has_form ? "\"form\":{}" : "",
                          has_form && has_url ? "," : "", has_url ? "\"url\":{}" : "");
    }
    if (revision >= ELICIT_REVISION_2026_07_28) {
        cli_buffer_printf(json, ",\"extensions\":{\"io.modelcontextprotocol/tasks\":{}}");
    }
    cli_buffer_printf(json, "}");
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

static void follow(test_client *client, cli_side sender, elicit_text text) {
    client->followed = text;
    cli_conversation_add(
        client->conversation,
        &(cli_message){.sender = sender, .line = ++client->lines[sender], .text = text});
    client->followed = (elicit_text){0};
}

static void send_and_free(test_client *client, cli_buffer *message) {
    client->link->send(client->link, cli_buffer_text(message));
    follow(client, CLI_CLIENT, cli_buffer_text(message));
    cli_buffer_free(message);
}

void test_notify(test_client *client, const char *method) {
    cli_buffer message = {0};
    cli_rpc_write_call(&message, (elicit_text){0}, method, (elicit_text){0});
    send_and_free(client, &message);
}

static void send_response(test_client *client, elicit_text id, elicit_text response) {
    const elicit_json_value error = test_member(&client->memory, response, "error");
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

/* NULL if the message is no object. */
static elicit_json_reader *read_message(test_client *client, elicit_text text) {
    follow(client, CLI_SERVER, text);
    cli_memory_free(&client->memory);
    client->memory = test_memory();
    test_set(&client->received, text);
    elicit_json_reader *const reader =
        test_open(&client->memory, cli_buffer_text(&client->received));
    if (reader != NULL) {
        return reader;
    }
    cli_rpc rpc;
    cli_rpc_parse(&rpc, text);
    test_set(&client->received, rpc.text);
    cli_rpc_free(&rpc);
    return test_open(&client->memory, cli_buffer_text(&client->received));
}

static test_reply disconnect(test_client *client, test_reply_kind kind, elicit_text text) {
    client->is_connected = false;
    test_set(&client->received, text);
    return (test_reply){kind, cli_buffer_text(&client->received)};
}

static test_reply reply_to_event(test_client *client, cli_link_event event, elicit_text text) {
    if (event == CLI_LINK_REFUSED) {
        test_set(&client->received, text);
        return (test_reply){TEST_REPLY_ERROR, cli_buffer_text(&client->received)};
    }
    return event == CLI_LINK_ENDED ? disconnect(client, TEST_REPLY_ENDED, text)
                                   : disconnect(client, TEST_REPLY_ABANDONED, elicit_string(""));
}

typedef enum id_match {
    ID_OTHER,
    ID_NEAR, /* Such as "2" for 2 */
    ID_SAME
} id_match;

static id_match match_id(const elicit_json_value *id, const char *awaited) {
    if (cli_is_word(id->json, awaited)) {
        return ID_SAME;
    }
    if (id->kind != ELICIT_JSON_NUMBER && id->kind != ELICIT_JSON_STRING) {
        return ID_OTHER;
    }
    const elicit_json_value own = {.kind = ELICIT_JSON_NUMBER, .json = elicit_string(awaited)};
    cli_id key = cli_id_of(id);
    cli_id own_key = cli_id_of(&own);
    const bool is_same = cli_same_id(&key, &own_key);
    const bool is_near = cli_near_id(&key, &own_key);
    cli_buffer_free(&key.key);
    cli_buffer_free(&own_key.key);
    if (is_same) {
        return ID_SAME;
    }
    return is_near ? ID_NEAR : ID_OTHER;
}

/* An error has no id, or null, if the server could not read what it was sent. A reply whose id
 * nearly matches is a finding, but it ends the wait, which would otherwise look like a hang. */
static bool read_reply(test_reply *reply, test_client *client, elicit_json_reader *message,
                       const char *awaited) {
    const elicit_json_value id = test_find(message, "id");
    const elicit_json_value error = test_find(message, "error");
    const bool is_error = error.kind > ELICIT_JSON_NULL;
    *reply = is_error ? (test_reply){TEST_REPLY_ERROR, error.json}
                      : (test_reply){TEST_REPLY_RESULT, test_find(message, "result").json};
    if (awaited == NULL || reply->text.ptr == NULL) {
        return false;
    }
    const id_match match = match_id(&id, awaited);
    client->has_had_near_id |= match == ID_NEAR;
    return match != ID_OTHER || (is_error && id.kind <= ELICIT_JSON_NULL);
}

/* `awaited` is the id of the open request as JSON, or NULL. */
static test_reply serve(test_client *client, const char *awaited, int64_t timeout_ms) {
    for (int64_t deadline = cli_now_ms() + timeout_ms;;) {
        elicit_text text = {0};
        test_reply reply;
        const cli_link_event event = client->link->receive(client->link, deadline, &text);
        if (event == CLI_LINK_TIMED_OUT) {
            return awaited != NULL ? disconnect(client, TEST_REPLY_TIMED_OUT, elicit_string(""))
                                   : (test_reply){TEST_REPLY_RESULT, {0}};
        }
        if (event != CLI_LINK_MESSAGE) {
            return reply_to_event(client, event, text);
        }
        elicit_json_reader *const message = read_message(client, text);
        const elicit_text method = test_find(message, "method").string;
        const elicit_text id = test_find(message, "id").json;
        if (method.ptr == NULL && read_reply(&reply, client, message, awaited)) {
            return reply;
        }
        if (method.ptr == NULL || id.ptr == NULL) {
            continue;
        }
        const elicit_text response = response_to(client, method, test_find(message, "params").json);
        if (response.ptr == NULL) {
            return disconnect(client, TEST_REPLY_ABANDONED, elicit_string(""));
        }
        send_response(client, id, response);
        if (client->on_elicitation != NULL && cli_is_word(method, "elicitation/create")) {
            deadline = cli_now_ms() + timeout_ms;
        }
    }
}

static void add_meta(cli_buffer *params, const test_client *client) {
    test_add_member(params, elicit_string("\"_meta\""), elicit_string("{"));
    cli_buffer_printf(params,
                      "\"io.modelcontextprotocol/protocolVersion\":\"%s\","
                      "\"io.modelcontextprotocol/clientInfo\":{\"name\":\"mcp-elicit\","
                      "\"version\":\"%s\"},\"io.modelcontextprotocol/clientCapabilities\":",
                      elicit_revision_name(client->revision), elicit_version());
    test_add_capabilities(params, client->revision, client->modes);
    cli_buffer_printf(params, "}");
}

test_reply test_request(test_client *client, const char *method, elicit_text members,
                        int64_t timeout_ms) {
    char id[24];
    cli_buffer params = {0};
    cli_buffer message = {0};
    (void)snprintf(id, sizeof id, "%" PRIu64, ++client->last_id);
    cli_buffer_printf(&params, "{");
    cli_buffer_add(&params, members);
    if (test_is_stateless(client)) {
        add_meta(&params, client);
    }
    cli_buffer_printf(&params, "}");
    cli_rpc_write_call(&message, elicit_string(id), method, cli_buffer_text(&params));
    cli_buffer_free(&params);
    send_and_free(client, &message);
    return serve(client, id, timeout_ms);
}

test_reply test_pause(test_client *client, int64_t milliseconds) {
    return serve(client, NULL, milliseconds);
}

void test_client_free(test_client *client) {
    client->link->close(client->link);
    if (client->conversation != NULL) {
        cli_conversation_free(client->conversation);
    }
    cli_buffer_free(&client->received);
    cli_memory_free(&client->memory);
}
