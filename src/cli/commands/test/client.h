/* An MCP client with one request open at a time. Every message also goes to a conversation. */
#ifndef CLI_COMMANDS_TEST_CLIENT_H
#define CLI_COMMANDS_TEST_CLIENT_H

#include "base/revisions.h"
#include "conversation/conversation.h"
#include "results.h"
#include "rpc/rpc.h"
#include "transport/link.h"

#include <elicit/message.h>

enum {
    TEST_BOTH_MODES = ELICIT_CAN_FORM | ELICIT_CAN_URL
};

typedef enum test_reply_kind {
    TEST_REPLY_RESULT,
    TEST_REPLY_ERROR, /* A JSON-RPC error, or a refusal by the transport */
    TEST_REPLY_ENDED, /* This and those below leave the client disconnected */
    TEST_REPLY_TIMED_OUT,
    TEST_REPLY_ABANDONED /* By a signal, or because the server would not stop asking */
} test_reply_kind;

/* Its text lasts until the next request. It is the result or the error, or says what happened. */
typedef struct test_reply {
    test_reply_kind kind;
    elicit_text text;
} test_reply;

/* Gives the response to an elicitation/create call: a result, or `{"error":...}`. With a NULL
 * `ptr`, the request that is open is abandoned. */
typedef elicit_text test_elicitation_fn(void *context, elicit_text params);

/* Set the first four members, and leave the others zero. */
typedef struct test_client {
    cli_link *link;
    cli_conversation_setup setup;
    int64_t timeout_ms;
    elicit_revision revision; /* The default until one is agreed */

    test_elicitation_fn *on_elicitation; /* With none, each is cancelled */
    void *context;

    bool is_connected;
    uint32_t modes; /* The modes of elicitation that it declares, of elicit_capability */
    cli_conversation *conversation;
    size_t lines[2];      /* By cli_side */
    elicit_text followed; /* The message that the conversation is checking now */
    uint64_t last_id;
    bool has_had_near_id; /* A reply's id was not quite that of its call */
    cli_buffer text;      /* Of the last message from the server, or of how the link failed */
    cli_rpc received;     /* That message */
} test_client;

static inline bool test_is_stateless(const test_client *client) {
    return cli_is_stateless(client->revision);
}

static inline const char *test_why_interrupted(const test_client *client) {
    return client->link->trouble.length > 0 ? client->link->trouble.bytes : "interrupted";
}

/* Starts a conversation that knows nothing of the last. */
void test_client_forget(test_client *client);

/* Adds the client's name and its capabilities, under these two names. */
void test_add_client(json_builder *json, const test_client *client, const char *info_name,
                     const char *capabilities_name);

/* The result that the client gives to a request that is no elicitation; NULL if it has none. */
const char *test_fixed_result(elicit_text method);

void test_notify(test_client *client, const char *method);

/* Sends a request, and serves the server's own until the reply comes. `members` are those of its
 * params, without braces. The time starts anew after each elicitation. */
test_reply test_request(test_client *client, const char *method, elicit_text members,
                        int64_t timeout_ms);

/* Serves the server for a while. It gives TEST_REPLY_RESULT unless the connection is lost. */
test_reply test_pause(test_client *client, int64_t milliseconds);

/* Closes the link too. */
void test_client_free(test_client *client);

/* ---- Reaching the server and its tool. A failure is given to cli_results_trouble. ---- */

/* Opens the link anew, as a client with these modes of elicitation, and agrees on the client's
 * revision; if it has none yet, on the latest that the server has. */
bool test_connect(test_client *client, uint32_t modes, cli_results *results);

/* Looks for the tool in the server's list, and tells whether it must be called as a task. */
bool test_find_tool(test_client *client, const char *tool, bool *needs_task, cli_results *results);

/* Reports that `what` got this reply, with the end of the server's log if it is gone. */
void test_trouble(const test_client *client, const char *what, test_reply reply,
                  cli_results *results);

/* Appends the last lines of the server's standard error. */
void test_add_log(cli_buffer *text, const test_client *client);

#endif
