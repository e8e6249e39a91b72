/* Messages that wait for a reply or a retry. Each queue is bounded, and forgets its oldest. */
#ifndef CLI_CONVERSATION_PENDING_H
#define CLI_CONVERSATION_PENDING_H

#include "base/document.h"

#include <elicit/message.h>

enum {
    CLI_MOST_PENDING = 4096,
    CLI_MOST_PENDING_BYTES = 8 * 1024 * 1024 /* The newest is kept even if it alone is larger */
};

/* What the conversation has shown of the client. */
typedef struct cli_peer {
    elicit_client client;
    bool is_known;
    bool has_unknown_revision; /* Its revision is one that the library does not know */
} cli_peer;

typedef enum cli_stage {
    CLI_OPEN,
    CLI_ANSWERED, /* A retry has come that may have been for this one or an equal one */
    CLI_CLOSED    /* It is kept only in case its answer comes again */
} cli_stage;

typedef struct cli_pending {
    elicit_text key; /* An id, or a task's id */
    elicit_text method;
    elicit_text target;
    elicit_text state;
    cli_document message;
    cli_peer peer;
    cli_stage stage;
    bool is_unreadable; /* Its errors were reported, and nothing can be checked against it */

    struct cli_pending *older;
    struct cli_pending *newer;
    size_t bytes;
} cli_pending;

/* All zero is empty. */
typedef struct cli_queue {
    cli_pending *newest;
    cli_pending *oldest;
    size_t count;
    size_t bytes;
    size_t forgotten; /* Those that it had to drop while they were open */
} cli_queue;

/* Text that is absent differs from text that is empty. */
bool cli_same_text(elicit_text a, elicit_text b);

/* Adds a copy of the entry and of all its text. */
void cli_queue_add(cli_queue *queue, const cli_pending *entry);

/* The newest entry with this key, or NULL. */
cli_pending *cli_queue_find(const cli_queue *queue, elicit_text key);

void cli_queue_remove(cli_queue *queue, cli_pending *entry);
void cli_queue_clear(cli_queue *queue);

#endif
