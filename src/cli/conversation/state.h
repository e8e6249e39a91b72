/* The inside of a conversation, and the files that follow each kind of message. */
#ifndef CLI_CONVERSATION_STATE_H
#define CLI_CONVERSATION_STATE_H

#include "base/revisions.h"
#include "reporter.h"

/* ---- checker.c: checks messages with the library, and keeps each request for its response ---- */

/* What the conversation has shown of the client. */
typedef struct cli_peer {
    elicit_client client;
    bool is_known;
    bool has_unknown_revision; /* Its revision is one that the library does not know, */
    bool has_old_revision;     /* and which has no elicitation */
    bool has_batches;
    bool has_other_extensions;
} cli_peer;

static inline bool cli_has_tasks(const cli_peer *peer) {
    return (peer->client.capabilities & ELICIT_CAN_TASKS) != 0;
}

/* A message that asks for input. It is read as a tolerant host would read it, whatever was found in
 * it. If even that fails, it has neither `request` nor `inputs`. */
typedef struct cli_compiled {
    const elicit_request *request;
    const elicit_inputs *inputs;
    bool is_valid;           /* It had no error */
    elicit_diagnostic fault; /* Its first error, or else its `unsafe-url`, or else all zero */
    elicit_text text;
    heap_arena heap;
    size_t bytes;
    size_t references;
} cli_compiled;

/* Puts back what was masked in each elicitation of `inputRequests`, or answer of `inputResponses`.
 */
void cli_unmask_entries(cli_rpc *rpc, elicit_text entries);

/* Each checks a message, reports on it, and gives it with one reference. `method` is that of the
 * call that the message replies to. */
cli_compiled *cli_check_request(cli_reporter *reporter, cli_followed *message,
                                const cli_peer *peer);
cli_compiled *cli_check_inputs(cli_reporter *reporter, cli_followed *message, const cli_peer *peer,
                               elicit_text method);

/* Drops a reference. `compiled` may be NULL. */
void cli_compiled_release(cli_compiled *compiled);

/* Checks a reply against its request, reports on it, and gives its kind if it passed. */
elicit_response_kind cli_check_response(cli_reporter *reporter, cli_followed *message,
                                        const cli_compiled *compiled);

/* These leave their diagnostics in the reporter's report, for the caller to report or not. */
elicit_status cli_check_client(cli_reporter *reporter, cli_followed *message,
                               elicit_client *client);
elicit_status cli_check_retry(cli_reporter *reporter, cli_followed *message,
                              const cli_compiled *compiled);
elicit_status cli_check_state(cli_reporter *reporter, cli_followed *message, elicit_text issued);

/* ---- pending.c: what a conversation remembers, in queues that forget their oldest entry ---- */

enum {
    CLI_MOST_PENDING = 4096,
    CLI_MOST_PENDING_BYTES = 16 * 1024 * 1024, /* The newest is kept even if it alone is larger */
    CLI_MOST_CANDIDATES = 32 /* The most entries that are tried where no key names just one */
};

typedef struct cli_pending {
    cli_entry entry;
    size_t bytes;

    cli_origin origin;
    cli_peer peer;
    cli_compiled *compiled; /* NULL, or a reference */
    size_t awaited;         /* The responses that it still waits for */
    cli_cause unanswered;   /* What to report for each, if the conversation ends first */
    char near_reply[128];   /* Empty, or words on a reply whose id nearly matches */

    elicit_text method;
    elicit_text target; /* The `name`, `uri`, `taskId` or `url` that it is about */
    elicit_text id_key; /* Of a call, or of the call that got a round; absent if several did */
    uint64_t arguments_hash;
    size_t status_number; /* Of the last status of its task that had it */
    bool asks_for_task;
    bool is_cancelled;
} cli_pending;

/* All zero is empty. */
typedef struct cli_queue {
    cli_table table;
    size_t bytes;
    bool is_incomplete; /* It lacks an entry, so that an unknown key proves nothing */
} cli_queue;

/* Adds a copy of `pending` and its text, with a reference of its own, in place of any entry that
 * has the key. A request that has to be forgotten while its response is awaited is reported. */
cli_pending *cli_queue_add(cli_queue *queue, cli_reporter *reporter, elicit_text key,
                           const cli_pending *pending);

/* NULL if there is none, or the key is absent. */
cli_pending *cli_queue_find(const cli_queue *queue, elicit_text key);

void cli_queue_remove(cli_queue *queue, cli_pending *pending);

/* Reports each response that is still awaited. */
void cli_queue_report_unanswered(const cli_queue *queue, cli_reporter *reporter);

void cli_queue_free(cli_queue *queue);

/* Remembers a call that has an id until its reply comes. */
void cli_await_reply(cli_queue *queue, cli_reporter *reporter, const cli_followed *call,
                     cli_pending pending);

/* The call that a reply is to, or NULL. */
cli_pending *cli_find_call(const cli_queue *queue, const cli_followed *reply);

/* The calls whose ids nearly match that of a reply. */
cli_range cli_find_near_calls(const cli_queue *queue, const cli_followed *reply);

/* Whether a retry has the id of the call that got this round. */
bool cli_repeats_id(const cli_pending *round, const cli_followed *retry);

/* Follows notifications/cancelled. The call stays, since its reply may be on its way. */
void cli_follow_cancellation(const cli_queue *queue, const cli_followed *notification);

/* ---- The conversation ---- */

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

/* ---- calls.c: the client's calls, and the server's replies ---- */

void cli_follow_client_call(cli_conversation *conversation, cli_followed *call);
void cli_follow_server_reply(cli_conversation *conversation, cli_followed *reply);

/* ---- requests.c: the server's calls, and the client's replies ---- */

void cli_follow_server_call(cli_conversation *conversation, cli_followed *call);
void cli_follow_client_reply(cli_conversation *conversation, cli_followed *reply);

/* Follows a message in which the client gives the status of its task. */
void cli_follow_client_task(cli_conversation *conversation, const cli_followed *message);

/* Follows the `elicitationId` of each request in URL mode that a message has. */
void cli_follow_elicitation_ids(cli_conversation *conversation, const cli_followed *message,
                                const cli_compiled *compiled);

/* ---- rounds.c: input_required results and their retries ---- */

void cli_open_round(cli_conversation *conversation, cli_followed *reply, const cli_pending *call,
                    cli_compiled *compiled);
void cli_follow_retry(cli_conversation *conversation, cli_followed *retry, const cli_pending *call);

/* ---- tasks.c: the tasks of 2026-07-28 ---- */

bool cli_has_known_status(const cli_followed *task);

/* Follows a handle, the reply to tasks/get, or notifications/tasks, for which `call` is NULL. */
void cli_follow_task_status(cli_conversation *conversation, cli_followed *status,
                            const cli_pending *call);
void cli_follow_task_update(cli_conversation *conversation, cli_followed *update);
void cli_follow_task_cancellation(cli_conversation *conversation, const cli_followed *call);

/* ---- host.c: a conversation that tests a host ---- */

/* Each follows a request that has been checked, and makes it the subject of its message. */
void cli_follow_test_request(cli_conversation *conversation, cli_followed *request,
                             cli_compiled *compiled);
void cli_open_test_round(cli_conversation *conversation, cli_followed *reply,
                         const cli_pending *call, cli_compiled *compiled);

/* `action` is that of the response to `compiled`, which is in `message`. */
void cli_follow_host_response(cli_conversation *conversation, const cli_followed *message,
                              const cli_compiled *compiled, elicit_text action);
void cli_follow_host_retry(cli_conversation *conversation, cli_followed *retry);

#endif
