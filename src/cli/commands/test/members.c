#include "members.h"

#include <string.h>

enum {
    FIRST_MEMORY_BYTES = 16 * 1024
};

cli_memory test_memory(void) {
    return cli_memory_init(FIRST_MEMORY_BYTES);
}

elicit_json_reader *test_open(cli_memory *memory, elicit_text json) {
    elicit_json_reader *reader = NULL;
    elicit_status status = ELICIT_OK;
    do {
        status = elicit_json_open(&reader, json, NULL, &memory->arena, NULL);
    } while (cli_memory_retry(memory, status));
    return reader != NULL && reader->kind >= ELICIT_JSON_ARRAY ? reader : NULL;
}

elicit_json_value test_find(elicit_json_reader *reader, const char *name) {
    elicit_json_value value;
    (void)elicit_json_find(&value, reader, elicit_string(name));
    return value;
}

elicit_json_value test_member(cli_memory *memory, elicit_text json, const char *name) {
    return test_find(test_open(memory, json), name);
}

void test_set(cli_buffer *buffer, elicit_text text) {
    buffer->length = 0;
    cli_buffer_add(buffer, text);
}

void test_add_compact(cli_buffer *buffer, elicit_text json) {
    char *room = cli_buffer_room(buffer, json.len);
    bool is_quoted = false;
    bool is_escaped = false;
    for (size_t i = 0; i < json.len; i++) {
        const char byte = json.ptr[i];
        if (is_quoted || strchr(" \t\r\n", byte) == NULL) {
            *room++ = byte;
        }
        is_quoted ^= byte == '"' && !is_escaped;
        is_escaped = byte == '\\' && !is_escaped;
    }
    *room = '\0';
    buffer->length = (size_t)(room - buffer->bytes);
}

void test_add_member(cli_buffer *object, elicit_text quoted_name, elicit_text json) {
    const bool is_first = object->length == 0 || object->bytes[object->length - 1] == '{';
    cli_buffer_add(object, elicit_string(is_first ? "" : ","));
    cli_buffer_add(object, quoted_name);
    cli_buffer_add(object, elicit_string(":"));
    cli_buffer_add(object, json);
}
