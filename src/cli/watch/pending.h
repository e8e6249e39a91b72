/* Messages that wait for their other half. Each list is bounded, and forgets its oldest. */
#ifndef CLI_WATCH_PENDING_H
#define CLI_WATCH_PENDING_H

#include "input.h"

#include <elicit/message.h>

enum {
    WATCH_MOST_PENDING = 4096,
    WATCH_MOST_PENDING_BYTES = 8 * 1024 * 1024 /* The newest is kept even if it alone is larger */
};

/* The client, as far as the conversation has told. */
typedef struct watch_terms {
    elicit_client client;
    bool is_known;
    bool is_foreign; /* Its revision is one that the library does not know */
} watch_terms;

typedef enum watch_stage {
    WATCH_OPEN,
    WATCH_ANSWERED, /* A retry has come that may have been for this one or for its like */
    WATCH_CLOSED    /* It is kept only in case its answer comes again */
} watch_stage;

typedef struct watch_pending {
    elicit_text key; /* An id, or a task's id */
    elicit_text method;
    elicit_text target;
    elicit_text state;
    cli_document message;
    watch_terms terms;
    watch_stage stage;
    bool is_unreadable; /* Its faults were reported, and nothing can be checked against it */

    struct watch_pending *older;
    struct watch_pending *newer;
    size_t bytes;
} watch_pending;

/* All zero is empty. */
typedef struct watch_list {
    watch_pending *newest;
    watch_pending *oldest;
    size_t count;
    size_t bytes;
    size_t forgotten; /* Those that it had to drop while they were open */
} watch_list;

/* Text that is absent differs from text that is empty. */
bool watch_same(elicit_text a, elicit_text b);

/* Adds a copy of the entry and of all its text. */
void watch_list_add(watch_list *list, const watch_pending *entry);

/* The newest entry with this key, or NULL. */
watch_pending *watch_list_find(const watch_list *list, elicit_text key);

void watch_list_remove(watch_list *list, watch_pending *entry);
void watch_list_clear(watch_list *list);

#endif
