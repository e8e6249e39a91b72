/* What a conversation remembers of earlier messages. Each queue is bounded, and forgets its oldest.
 */
#ifndef CLI_CONVERSATION_PENDING_H
#define CLI_CONVERSATION_PENDING_H

#include "checker.h"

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
    elicit_text id_key; /* Of the call that a round replied to; absent if there are several */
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

#endif
