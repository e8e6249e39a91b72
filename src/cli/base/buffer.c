#include "buffer.h"

#include "process.h"

#include <stdlib.h>

void *cli_or_exit(void *memory) {
    if (memory == NULL) {
        (void)fputs("mcp-elicit: out of memory\n", stderr);
        exit(CLI_EXIT_TROUBLE);
    }
    return memory;
}

void *cli_allocate(size_t count, size_t size) {
    return cli_or_exit(calloc(count > 0 ? count : 1, size));
}

void cli_buffer_exit_if_short(const cli_buffer *buffer) {
    if (buffer->is_out_of_memory) {
        (void)cli_or_exit(NULL);
    }
}

char *cli_buffer_room(cli_buffer *buffer, size_t more) {
    return cli_or_exit(heap_buffer_room(buffer, more));
}

void cli_buffer_add(cli_buffer *buffer, elicit_text text) {
    heap_buffer_add(buffer, text);
    cli_buffer_exit_if_short(buffer);
}

void cli_buffer_vprintf(cli_buffer *buffer, const char *format, va_list values) {
    va_list again;
    va_copy(again, values);
    const int counted = vsnprintf(NULL, 0, format, again);
    va_end(again);
    const size_t length = counted > 0 ? (size_t)counted : 0;
    (void)vsnprintf(cli_buffer_room(buffer, length), length + 1, format, values);
    buffer->length += length;
}

void cli_buffer_printf(cli_buffer *buffer, const char *format, ...) {
    va_list values;
    va_start(values, format);
    cli_buffer_vprintf(buffer, format, values);
    va_end(values);
}

void cli_buffer_set(cli_buffer *buffer, elicit_text text) {
    buffer->length = 0;
    cli_buffer_add(buffer, text);
}

void cli_buffer_add_hex(cli_buffer *buffer, elicit_text bytes) {
    static const char digits[] = "0123456789abcdef";
    for (size_t i = 0; i < bytes.len; i++) {
        const unsigned char byte = (unsigned char)bytes.ptr[i];
        cli_buffer_add(buffer,
                       (elicit_text){(const char[]){digits[byte >> 4], digits[byte & 15]}, 2});
    }
}

void cli_buffer_add_pointer(cli_buffer *pointer, elicit_text name) {
    cli_buffer_add(pointer, elicit_string("/"));
    for (size_t i = 0; i < name.len; i++) {
        if (name.ptr[i] == '~' || name.ptr[i] == '/') {
            cli_buffer_add(pointer, elicit_string(name.ptr[i] == '~' ? "~0" : "~1"));
        } else {
            cli_buffer_add(pointer, (elicit_text){name.ptr + i, 1});
        }
    }
}

static void write_to_buffer(void *buffer, elicit_text bytes) {
    cli_buffer_add(buffer, bytes);
}

static void write_to_stream(void *stream, elicit_text bytes) {
    (void)fwrite(bytes.ptr, 1, bytes.len, stream);
}

json_builder cli_json_to_buffer(cli_buffer *buffer) {
    return (json_builder){.write = write_to_buffer, .destination = buffer};
}

json_builder cli_json_to_stream(FILE *stream) {
    return (json_builder){.write = write_to_stream, .destination = stream};
}

void cli_buffer_add_quoted(cli_buffer *buffer, elicit_text text) {
    json_builder json = cli_json_to_buffer(buffer);
    json_add_string(&json, NULL, text);
}
