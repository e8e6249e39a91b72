/* Follows a conversation: its revision, the client's capabilities, and which reply is to what. */
#ifndef CLI_CONVERSATION_CONVERSATION_H
#define CLI_CONVERSATION_CONVERSATION_H

#include "base/side.h"
#include "checker.h"

/* A new one has a checker, and is otherwise all zero. */
typedef struct cli_conversation {
    cli_checker checker;
    cli_peer peer; /* From `initialize`, or else from the latest call that gave any */
    bool initialized;
    cli_queue calls;    /* The client's, by id */
    cli_queue requests; /* The server's, by id */
    cli_queue tasks;    /* The server's requests that became tasks, by the task's id */
    cli_queue rounds;   /* The server's input_required results */
} cli_conversation;

/* Checks the next line that a side sent. */
void cli_conversation_add(cli_conversation *conversation, cli_side sender,
                          const cli_document *line);

/* The requests that were forgotten, so that an answer to one would go unchecked. */
size_t cli_conversation_forgotten(const cli_conversation *conversation);

void cli_conversation_free(cli_conversation *conversation);

#endif
