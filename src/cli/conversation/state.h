/* The inside of a conversation, and the files that follow each kind of message. */
#ifndef CLI_CONVERSATION_STATE_H
#define CLI_CONVERSATION_STATE_H

#include "pending.h"

struct cli_conversation {
    cli_reporter reporter;
    cli_peer peer; /* From `initialize`, or else from the latest call that gave any */
    bool is_initialized;
    cli_queue calls;           /* The client's, by id */
    cli_queue requests;        /* The server's calls, by id */
    cli_queue client_tasks;    /* The server's requests that became tasks, by the task's id */
    cli_queue server_tasks;    /* The client's calls that became tasks, by the task's id */
    cli_queue task_inputs;     /* What those tasks ask for, by the task's id and the key */
    cli_queue open_rounds;     /* The server's input_required results; see rounds.c */
    cli_queue closed_rounds;   /* Those that have had their retry, in case it comes again */
    cli_queue elicitation_ids; /* Of URL mode */
    size_t task_statuses;      /* The messages so far that gave the status of a server's task */
};

/* ---- pairing.c: what the calls of both sides share ---- */

/* Remembers a call that has an id until its reply comes. */
void cli_await_reply(cli_conversation *conversation, cli_queue *queue, const cli_rpc *call,
                     cli_pending pending);

/* The call that a reply is to, or NULL. */
cli_pending *cli_find_call(const cli_queue *queue, const cli_rpc *reply);

/* Follows notifications/cancelled. The call stays, since its reply may be on its way. */
void cli_follow_cancellation(const cli_queue *queue, const cli_rpc *notification);

/* ---- calls.c: the client's calls, and the server's replies ---- */

void cli_follow_client_call(cli_conversation *conversation, cli_rpc *call);
void cli_follow_server_reply(cli_conversation *conversation, cli_rpc *reply);

/* ---- requests.c: the server's calls, and the client's replies ---- */

void cli_follow_server_call(cli_conversation *conversation, cli_rpc *call);
void cli_follow_client_reply(cli_conversation *conversation, cli_rpc *reply);

/* Follows a message in which the client gives the status of its task. */
void cli_follow_client_task(cli_conversation *conversation, const cli_rpc *rpc);

/* ---- rounds.c: input_required results and their retries ---- */

void cli_open_round(cli_conversation *conversation, cli_rpc *reply, const cli_pending *call,
                    cli_compiled *compiled);
void cli_follow_retry(cli_conversation *conversation, cli_rpc *retry, const cli_pending *call);

/* ---- tasks.c: the tasks of 2026-07-28 ---- */

bool cli_has_known_status(const cli_rpc *task);

/* Follows a handle, the reply to tasks/get, or notifications/tasks, for which `call` is NULL. */
void cli_follow_task_status(cli_conversation *conversation, cli_rpc *status,
                            const cli_pending *call);
void cli_follow_task_update(cli_conversation *conversation, cli_rpc *update);
void cli_follow_task_cancellation(cli_conversation *conversation, const cli_rpc *call);

/* ---- host.c: a conversation that tests a host ---- */

/* Each follows a request that has been checked, and makes it the subject of its message. */
void cli_follow_test_request(cli_conversation *conversation, cli_rpc *request,
                             cli_compiled *compiled);
void cli_open_test_round(cli_conversation *conversation, cli_rpc *reply, const cli_pending *call,
                         cli_compiled *compiled);

/* `action` is that of the response to `compiled`, which is in `rpc`. */
void cli_follow_host_response(cli_conversation *conversation, const cli_rpc *rpc,
                              const cli_compiled *compiled, elicit_text action);
void cli_follow_host_retry(cli_conversation *conversation, cli_rpc *retry);

/* ---- urls.c: the ids of URL mode ---- */

void cli_follow_elicitation_ids(cli_conversation *conversation, const cli_rpc *rpc,
                                const cli_compiled *compiled);
void cli_follow_completion(cli_conversation *conversation, const cli_rpc *notification);

#endif
