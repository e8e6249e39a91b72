/* The cases that `--answer` gives. Each document is one call: a response, or an array of the
 * responses to its questions in turn. */
#ifndef CLI_COMMANDS_TEST_SCRIPT_H
#define CLI_COMMANDS_TEST_SCRIPT_H

#include "base/message.h"
#include "run.h"

/* Appends a line to `calls` for each document, as an array. False if the file cannot be used; that
 * has been reported. */
bool test_read_script(cli_buffer *calls, const char *path, bool by_line);

/* Splits one of those lines, and gives the number of its responses. */
size_t test_split_call(elicit_text responses[TEST_MOST_QUESTIONS], elicit_text line);

void test_run_script(test_run *run, elicit_text calls);

/* Appends JSON without the white space between its tokens. */
void test_add_compact(cli_buffer *buffer, elicit_text json);

/* If it is not, the cause and its place have been reported. */
bool test_is_json(const cli_document *document);

#endif
