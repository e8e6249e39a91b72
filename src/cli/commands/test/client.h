/* An MCP client on a link. Every message that it sends or receives also goes to a conversation. */
#ifndef CLI_COMMANDS_TEST_CLIENT_H
#define CLI_COMMANDS_TEST_CLIENT_H

#include "base/revisions.h"
#include "conversation/conversation.h"
#include "rpc/rpc.h"
#include "transport/link.h"

#define TEST_RELATED_TASK "io.modelcontextprotocol/related-task"

enum {
    TEST_BOTH_MODES = ELICIT_CAN_FORM | ELICIT_CAN_URL
};

typedef enum test_request_state {
    TEST_REQUEST_IDLE, /* It has not been sent, or its reply has been used */
    TEST_REQUEST_OPEN,
    TEST_GOT_RESULT,
    TEST_GOT_ERROR,
    TEST_GOT_REFUSED, /* By the transport. That may be a refusal of a response within the request */
    TEST_SERVER_ENDED, /* This state and those below leave the client disconnected */
    TEST_GOT_NO_REPLY,
    TEST_INTERRUPTED /* By a signal, or because the link has given up */
} test_request_state;

/* It must not move while it is open. */
typedef struct test_request {
    test_request_state state;
    uint64_t id;
    size_t line;      /* Its number among the client's messages */
    cli_buffer reply; /* The result or the error, or a few words on what happened instead */
    struct test_request *older;
} test_request;

/* Handles elicitation/create, or a notification that withdraws a request. */
typedef void test_server_call_fn(void *context, cli_rpc *call);

/* Set the first three members, and leave the others zero. */
typedef struct test_client {
    cli_link *link;
    cli_conversation_setup setup;
    int64_t timeout_ms;

    test_server_call_fn *on_server_call; /* With none, each elicitation is cancelled */
    void *context;

    elicit_revision revision;
    uint32_t modes;        /* The modes of elicitation that it declares, of elicit_capability */
    bool omits_mode_names; /* It declares `"elicitation": {}` under any revision */
    bool omits_tasks;      /* It does not declare the extension for tasks */
    bool is_connected;
    bool has_ended;         /* The server has gone, and `failure` says how */
    bool server_runs_tasks; /* The server declared that tools/call may have a `task` */
    cli_buffer failure;     /* Why it could not connect, or could not read a list */
    bool lacks_revision;    /* The failure was that the server does not speak the revision */

    cli_conversation *conversation;
    size_t lines[2];      /* By cli_side */
    elicit_text followed; /* The message that the conversation is checking now */
    bool has_had_near_id; /* A reply's id was not quite that of its call */
    uint64_t last_id;
    test_request *newest_open;
    cli_table server_calls; /* The newest, each with the stream that it came on */
    test_request own;       /* For test_request_now */
    heap_arena heap;        /* For reading that reply, until the next */
} test_client;

static inline bool test_is_stateless(const test_client *client) {
    return cli_is_stateless(client->revision);
}

/* ---- client.c. `members` are those of a request's params, without braces. ---- */

/* Starts a conversation that knows nothing of the last. */
void test_client_forget(test_client *client);

/* Adds the client's name and its capabilities, under these two names. */
void test_add_client(json_builder *json, const test_client *client, const char *info_name,
                     const char *capabilities_name);

/* The result that the client gives to a request that is no elicitation; NULL if it has none. */
const char *test_fixed_result(elicit_text method);

void test_notify(test_client *client, const char *method, elicit_text params);
void test_send(test_client *client, test_request *request, const char *method, elicit_text members);

/* Replies to a request of the server's with a result, or with `{"error":...}`. `related_task` is
 * empty, or the JSON by which the request named its task. */
void test_respond(test_client *client, elicit_text id, elicit_text related_task,
                  elicit_text response);

/* Waits for one message, and handles it. Returns false if the deadline came first or the link is
 * lost, in which case every open request says how. */
bool test_receive(test_client *client, int64_t deadline);

/* Stops waiting for an open request. Cancelling also tells the server. */
void test_drop(test_client *client, test_request *request);
void test_cancel(test_client *client, test_request *request);

/* Sends a request, and waits for its reply. The request lasts until the next such call. */
const test_request *test_request_now(test_client *client, const char *method, elicit_text members,
                                     int64_t timeout_ms);

/* Leaves the link open. */
void test_client_free(test_client *client);

/* ---- connect.c. A function that returns false says why in `failure`. ---- */

/* Opens the link anew, and agrees on this revision. For ELICIT_REVISION_DEFAULT it agrees on the
 * newest that the server has. */
bool test_connect(test_client *client, elicit_revision revision);

/* Writes all pages of a list, such as tools/list, as one array. `name` is the page's member. */
bool test_read_list(test_client *client, const char *method, const char *name, cli_buffer *list);

/* Appends what became of a request, such as "the server exited with status 1". */
void test_describe_reply(cli_buffer *text, const test_client *client, test_request_state state,
                         elicit_text reply);

/* Appends the last lines of the server's standard error. */
void test_add_log(cli_buffer *text, const test_client *client);

/* Shows those lines on standard error, if there are any. */
void test_show_log(const test_client *client);

#endif
