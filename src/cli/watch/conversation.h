/* Follows a conversation: its revision, the client's capabilities, and which reply is to what. */
#ifndef CLI_WATCH_CONVERSATION_H
#define CLI_WATCH_CONVERSATION_H

#include "checker.h"
#include "relay.h"

/* All zero but for the checker is the start of one. */
typedef struct watch_conversation {
    watch_checker checker;
    watch_terms terms; /* From `initialize`, or else from the latest call that gave any */
    bool initialized;
    watch_list calls;    /* The client's, by id */
    watch_list requests; /* The server's, by id */
    watch_list tasks;    /* The server's requests that became tasks, by the task's id */
    watch_list rounds;   /* The server's input_required results */
} watch_conversation;

/* `context` is the conversation. */
watch_observer watch_observe;

/* The requests that were forgotten, so that an answer to one would go unchecked. */
size_t watch_forgotten(const watch_conversation *talk);

void watch_conversation_free(watch_conversation *talk);

#endif
