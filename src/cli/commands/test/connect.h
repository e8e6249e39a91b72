/* Reaching the server and its tool. A failure is given to cli_results_trouble. */
#ifndef CLI_COMMANDS_TEST_CONNECT_H
#define CLI_COMMANDS_TEST_CONNECT_H

#include "client.h"
#include "results.h"

/* Opens the link anew, as a client with these modes of elicitation, and agrees on the client's
 * revision; if it has none yet, on the latest that the server has. */
bool test_connect(test_client *client, uint32_t modes, cli_results *results);

/* Looks for the tool in the server's list, and tells whether it must be called as a task. */
bool test_find_tool(test_client *client, const char *tool, bool *needs_task, cli_results *results);

/* Reports that `what` got this reply, with the end of the server's log if it is gone. */
void test_trouble(const test_client *client, const char *what, test_reply reply,
                  cli_results *results);

/* Appends the last lines of the server's standard error. */
void test_add_log(cli_buffer *text, const test_client *client);

#endif
