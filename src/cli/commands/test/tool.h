/* Calls the tool, and follows the call through its rounds and its task to its end. */
#ifndef CLI_COMMANDS_TEST_TOOL_H
#define CLI_COMMANDS_TEST_TOOL_H

#include "call.h"
#include "client.h"

typedef struct test_tool {
    const char *name;
    cli_buffer arguments; /* As JSON */
    bool needs_task;      /* Under 2025-11-25 */
    int64_t update_ms;    /* The longest that a task has shown a question after its response */
} test_tool;

/* The client must be connected. The result is for test_call_free. */
test_call *test_call_tool(test_client *client, test_tool *tool, const test_plan *plan);

#endif
