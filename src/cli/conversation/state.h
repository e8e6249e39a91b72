/* The inside of a conversation, and the files that follow each kind of message. */
#ifndef CLI_CONVERSATION_STATE_H
#define CLI_CONVERSATION_STATE_H

#include "base/revisions.h"
#include "conversation.h"
#include "rpc/rpc.h"

/* Where a message stands in the conversation. */
typedef struct cli_origin {
    cli_side sender;
    size_t line;
    cli_subject subject;

    /* For a part of a message: the pointer to it, and the bytes and code points before it. */
    elicit_text pointer;
    size_t offset;
    size_t columns;
} cli_origin;

/* A message, or a part of one, while the conversation follows it. */
typedef struct cli_followed {
    cli_conversation *conversation;
    struct cli_reporter *reporter;
    cli_rpc *rpc;
    cli_origin origin;
    uint64_t channel;
    size_t call_line; /* These two are as in cli_message */
    bool is_on_get_stream;
    bool is_in_task;          /* It is a request or a response inside the message of a task */
    bool is_envelope_checked; /* By the library, or as a part of a batch that was refused */
} cli_followed;

/* ---- reporter.c: turns diagnostics and causes into findings, and hands those of one message to
 * the callback together ---- */

typedef enum cli_cause {
    CLI_CAUSE_NONE,
#define CAUSE(name, code, severity, blame, pointer, cause, hint) CLI_CAUSE_##name,
#include "causes.def"
#undef CAUSE
} cli_cause;

/* A reporter lasts for one message, so that an idle conversation holds little memory. */
typedef struct cli_reporter {
    elicit_report report;  /* For each call of the library */
    cli_findings findings; /* Those that wait for the callback */
    cli_buffer list;       /* Their verdict_finding values, */
    cli_buffer texts;      /* and for each the cli_buffer that has its texts */
    size_t bad_messages;   /* Counts the findings that have the code `bad-message` */
} cli_reporter;

/* Reports a cause in a message. `detail` is a few words to follow the cause. */
void cli_report(const cli_followed *message, cli_cause cause);
void cli_report_detail(const cli_followed *message, cli_cause cause, elicit_text detail);

/* The same, with the code and the cause of a diagnostic of another message, which is `text`. */
void cli_report_fault(const cli_followed *message, cli_cause cause, const elicit_diagnostic *fault,
                      elicit_text text);

/* Reports the diagnostics of the last call of the library. `schema` is as for elicit_describe. */
void cli_report_diagnostics(const cli_followed *message, elicit_status status, elicit_text schema);

/* Calls the callback on the findings that wait, if there are any. */
void cli_report_flush(const cli_followed *message);

/* Counts the code points in text that may not be UTF-8. */
size_t cli_count_columns(elicit_text text);

/* ---- checker.c: checks messages with the library, and keeps each request for its response ---- */

/* The parts of a message that are checked as messages of their own: the elements of a batch, and
 * the requests and responses of a task. The loop must run to its end, which frees the last part.
 *
 *     for (cli_parts parts = {.whole = batch, .reader = elements, .pointer = ""};
 *          cli_next_part(&parts);) {
 *         ... parts.value ... parts.part ...
 *     } */
typedef struct cli_parts {
    const cli_followed *whole;
    elicit_json_reader *reader; /* Of an object or an array in the whole, or NULL */
    const char *pointer;        /* From the whole to that object or array */

    elicit_json_value value;
    cli_followed part;
    size_t count;
    cli_rpc rpc;
    cli_buffer part_pointer;
} cli_parts;

bool cli_next_part(cli_parts *parts);

/* What the conversation has shown of the client. */
typedef struct cli_peer {
    elicit_client client;
    bool is_known;
    bool has_unknown_revision; /* Its revision is one that the library does not know, */
    bool has_old_revision;     /* and which has no elicitation */
    bool has_batches;
    bool has_other_extensions;
    bool takes_elicitation_tasks; /* These two are from `capabilities.tasks` of 2025-11-25 */
    bool takes_sampling_tasks;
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

/* Calls a reader of the library, with the message's arena and report as its last arguments. */
#define CLI_CHECK(status, message, reader, ...)                                                    \
    HEAP_CALL(status, &(message)->rpc->heap,                                                       \
              (reader)(__VA_ARGS__, &(message)->rpc->heap.arena, &(message)->reporter->report))

/* Unmasks each elicitation in `inputRequests`, or each answer in `inputResponses`. */
void cli_unmask_entries(cli_rpc *rpc, elicit_text entries);

/* Each checks a message, reports on it, and gives it with one reference. `method` is that of the
 * call that the message replies to. */
cli_compiled *cli_check_request(cli_followed *message, const cli_peer *peer);
cli_compiled *cli_check_inputs(cli_followed *message, const cli_peer *peer, elicit_text method);

bool cli_is_elicitation(const elicit_request *request);

/* Drops a reference. `compiled` may be NULL. */
void cli_compiled_release(cli_compiled *compiled);

/* Checks a reply against its request, reports on it, and gives its kind if it passed. */
elicit_response_kind cli_check_response(cli_followed *message, const cli_compiled *compiled);

/* These leave their diagnostics in the reporter's report, for the caller to report or not. */
elicit_status cli_check_retry(cli_followed *message, const cli_compiled *compiled);
elicit_status cli_check_state(cli_followed *message, elicit_text issued);

/* ---- pending.c: what a conversation remembers, in queues that forget their oldest entry ---- */

enum {
    CLI_MOST_PENDING = 4096,
    CLI_MOST_PENDING_BYTES = 16 * 1024 * 1024, /* Of a queue. Its newest entry may be larger */
    CLI_MOST_BYTES_IN_ALL = 128 * 1024 * 1024, /* Of all the conversations of a tally */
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
    size_t moment; /* The conversation's `moment` when it came, or when a task last repeated it */
    bool asks_for_task;
    bool is_cancelled;
    bool needs_outcome; /* It is an elicitation whose end has not been counted yet */

    /* For a client's call; see timing.c. */
    bool is_running;    /* It may ask, and has not been replied to or cancelled */
    bool shares_answer; /* The response that it got may have been for another call */
    bool is_retry;      /* For a round too: the call that got it was a retry */

    /* For a server's request; see timing.c. */
    size_t call_line;      /* As in cli_message */
    size_t running_calls;  /* Those that may have sent it, and still run */
    cli_cause late_accept; /* What an accept gives, once none of them runs */
    size_t copies;         /* How many more times it came, on another stream */

    bool is_answered; /* For a request in a task too */

    /* For a server's task, or a request in one. */
    bool needs_input;
    bool is_fetched; /* The client has called tasks/result */
    size_t gone_at;  /* The `moment` of the first status that no longer had the request, or 0 */
} cli_pending;

typedef struct cli_queue {
    cli_table table;
    size_t bytes;
    bool is_incomplete; /* It lacks an entry, so that an unknown key proves nothing */
} cli_queue;

/* What is still awaited at the end of a conversation is reported in this order. */
typedef enum cli_queue_name {
    CLI_REQUESTS,        /* The server's calls, by id */
    CLI_CLIENT_TASKS,    /* The server's requests that became tasks, by the task's id */
    CLI_OPEN_ROUNDS,     /* The server's input_required results; see rounds.c */
    CLI_TASK_INPUTS,     /* What the server's tasks ask for, by the task's id and the key */
    CLI_CALLS,           /* The client's calls, by id */
    CLI_SERVER_TASKS,    /* The client's calls that became tasks, by the task's id */
    CLI_CLOSED_ROUNDS,   /* The rounds that have had their retry, in case it comes again */
    CLI_ELICITATION_IDS, /* Those of URL mode */
    CLI_REQUIRED_URLS,   /* The errors -32042 that test a host, by the hash of their arguments */
    CLI_QUEUES
} cli_queue_name;

struct cli_conversation {
    cli_conversation_setup setup;
    cli_buffer ignored; /* The library's codes whose warnings the tally drops */
    cli_peer peer;      /* From `initialize`, or else from the latest call that gave any */
    bool is_initialized;
    cli_queue queues[CLI_QUEUES];
    size_t moment; /* Counts the messages, and those in a batch too */
    size_t running_calls;
    size_t unread_at[2]; /* By side: the moment of its last message that could not be read, or 0 */

    /* The hashes of the latest requests over HTTP, with the lowest bit set for the GET stream. */
    uint64_t streamed[CLI_MOST_CANDIDATES];
    size_t streamed_count;

    elicit_options options; /* The setup's, but with the pattern engine of cli_forms */
    char name[];
};

/* The functions below work on the conversation that `message` is in. */

static inline cli_queue *cli_queue_of(const cli_followed *message, cli_queue_name name) {
    return &message->conversation->queues[name];
}

static inline cli_forms *cli_forms_of(const cli_followed *message) {
    return &message->conversation->setup.tally->forms;
}

/* A loop over the newest entries of a queue, of which it tries at most CLI_MOST_CANDIDATES. */
#define CLI_EACH_RECENT(pending, message, name)                                                    \
    for (size_t left_ = CLI_MOST_CANDIDATES; left_ > 0; left_ = 0)                                 \
        for (cli_pending * (pending) = (void *)cli_queue_of(message, name)->table.newest;          \
             (pending) != NULL && left_-- > 0; (pending) = (void *)(pending)->entry.older)

/* Adds a copy of `pending` and its text, with a reference of its own, in place of any entry that
 * has the key. A request that has to be forgotten while its response is awaited is reported. */
void cli_remember(const cli_followed *message, cli_queue_name name, elicit_text key,
                  const cli_pending *pending);

/* Returns NULL if there is no such entry, or the key is absent. */
cli_pending *cli_recall(const cli_followed *message, cli_queue_name name, elicit_text key);

void cli_forget(const cli_followed *message, cli_queue_name name, cli_pending *pending);

/* Reports each response that is still awaited. */
void cli_report_unanswered(const cli_followed *message);

/* Remembers a call that has an id until its reply comes. */
void cli_await_reply(const cli_followed *call, cli_pending pending);

/* Returns the other side's call that a reply is to, or NULL. */
cli_pending *cli_find_call(const cli_followed *reply);

/* Returns the earlier call of the same side that has this call's id, or NULL. */
cli_pending *cli_find_own_call(const cli_followed *call);

/* Returns the server's calls whose ids nearly match that of the client's reply. */
cli_range cli_find_near_calls(const cli_followed *reply);

/* Whether a retry has the id of the call that got this round. */
bool cli_repeats_id(const cli_pending *round, const cli_followed *retry);

/* Returns the call that notifications/cancelled is about, or NULL. */
cli_pending *cli_find_cancelled(const cli_followed *notification);

/* Counts how an elicitation ended, unless that has been counted. */
void cli_count_outcome(const cli_followed *message, cli_pending *request, cli_outcome outcome);
cli_outcome cli_outcome_of(elicit_text action);

/* ---- timing.c: which call a request belongs to, and whether that call is still there ---- */

/* Each follows a request before it is remembered. The first returns whether the request has come on
 * another stream already. The second fills in the request's place among the calls that run. */
bool cli_is_copy(const cli_followed *request);
void cli_link_to_calls(cli_followed *request, cli_pending *pending);

/* Follows the reply to a client's call, or its cancellation. */
void cli_end_call(const cli_followed *message, cli_pending *call);

/* Follows notifications/cancelled. The call stays, since its reply may be on its way. */
void cli_follow_cancellation(const cli_followed *notification);

/* Follows the response to a server's request, and returns whether the server still waited for it.
 */
bool cli_is_in_time(const cli_followed *response, const cli_pending *request);

/* ---- calls.c: the client's calls, and the server's replies ---- */

void cli_follow_client_call(cli_followed *call);
void cli_follow_server_reply(cli_followed *reply);

/* ---- requests.c: the server's calls, and the client's replies ---- */

void cli_follow_server_call(cli_followed *call);
void cli_follow_client_reply(cli_followed *reply);

/* Follows the `elicitationId` of each request in URL mode that a message has. */
void cli_follow_elicitation_ids(const cli_followed *message, const cli_compiled *compiled);

/* ---- rounds.c: input_required results and their retries ---- */

void cli_open_round(cli_followed *reply, const cli_pending *call, cli_compiled *compiled);
void cli_follow_retry(cli_followed *retry, const cli_pending *call);

/* ---- results.c: what can be wrong in a reply that asks for nothing ---- */

void cli_follow_result(cli_followed *reply, const cli_pending *call);
void cli_follow_server_error(cli_followed *reply, const cli_pending *call);

/* ---- task_handles.c: the tasks of 2025-11-25, which either side may have ---- */

/* Follows a message in which the client gives the status of its task, or the handle of a new one.
 */
void cli_follow_client_task(cli_followed *message);
void cli_follow_client_handle(const cli_followed *reply, const cli_pending *request);

/* Follows a server's call that may be about a client's task, and remembers it. */
void cli_follow_call_about_task(cli_followed *call);

/* Follows the status of a server's task, and a client's call that may be about that task. */
void cli_follow_server_task(const cli_followed *message, elicit_text id, elicit_text status);
void cli_follow_task_fetch(const cli_followed *call);

/* Follows what a server's request says of tasks. Returns whether it names the task that asks. */
bool cli_follow_related_task(cli_followed *request);

/* ---- tasks.c: the tasks of 2026-07-28 ---- */

bool cli_has_known_status(const cli_followed *task);

/* Follows a handle, the reply to tasks/get, or notifications/tasks, for which `call` is NULL. */
void cli_follow_task_status(cli_followed *status, const cli_pending *call);
void cli_follow_task_update(cli_followed *update);
void cli_follow_task_cancellation(const cli_followed *call);

/* ---- host.c: a conversation that tests a host ---- */

/* Each follows requests that have been checked, and makes their index the message's subject. */
void cli_follow_test_request(cli_followed *request, cli_compiled *compiled);
void cli_open_test_round(cli_followed *reply, const cli_pending *call, cli_compiled *compiled);
void cli_follow_test_urls(cli_followed *error, const cli_pending *call,
                          const cli_compiled *compiled);

void cli_follow_host_response(const cli_followed *response, const cli_compiled *compiled,
                              bool is_in_time);

/* Follows a call of the host's, which may be a retry of either kind. */
void cli_follow_host_call(cli_followed *call, const cli_pending *pending);

#endif
