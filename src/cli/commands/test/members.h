/* Reading and writing the few parts of a message that the library leaves to its caller. */
#ifndef CLI_COMMANDS_TEST_MEMBERS_H
#define CLI_COMMANDS_TEST_MEMBERS_H

#include "base/table.h"
#include "conversation/memory.h"

#include <elicit/json.h>

/* What is read with it lasts until cli_memory_free. */
cli_memory test_memory(void);

/* The reader of an object or an array; NULL for anything else. */
elicit_json_reader *test_open(cli_memory *memory, elicit_text json);

/* Either is absent if there is none. */
elicit_json_value test_find(elicit_json_reader *reader, const char *name);
elicit_json_value test_member(cli_memory *memory, elicit_text json, const char *name);

static inline bool test_same(const cli_buffer *a, const cli_buffer *b) {
    return cli_same_text(cli_buffer_text(a), cli_buffer_text(b));
}

/* Replaces the buffer's bytes. */
void test_set(cli_buffer *buffer, elicit_text text);

/* Appends JSON without the white space between its tokens. */
void test_add_compact(cli_buffer *buffer, elicit_text json);

/* Appends `"name":json` to an object that is still open, after a comma if it needs one. */
void test_add_member(cli_buffer *object, elicit_text quoted_name, elicit_text json);

#endif
