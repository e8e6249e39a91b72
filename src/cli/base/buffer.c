#include "buffer.h"

#include "exit.h"

#include <elicit/write.h>

#include <stdlib.h>

enum {
    FIRST_ARENA_BYTES = 16 * 1024 * 1024
};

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
    size_t needed = 0;
    (void)elicit_quote(text, NULL, 0, &needed);
    if (elicit_quote(text, cli_buffer_room(buffer, needed), needed, NULL) == ELICIT_OK) {
        buffer->length += needed - 1;
    }
}

bool cli_buffer_retry(cli_buffer *buffer, elicit_status status, size_t needed) {
    const bool written = status == ELICIT_OK || status == ELICIT_UNCHECKED;
    buffer->length = written && needed > 0 ? needed - 1 : 0;
    if (status != ELICIT_NO_MEMORY || needed <= buffer->capacity) {
        return false;
    }
    (void)cli_buffer_room(buffer, needed);
    return true;
}

elicit_text cli_buffer_text(const cli_buffer *buffer) {
    return heap_buffer_text(buffer);
}

void cli_buffer_free(cli_buffer *buffer) {
    heap_buffer_free(buffer);
}

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

static bool reallocate_block(cli_buffer *block, size_t size) {
    cli_buffer_free(block);
    block->bytes = malloc(size);
    block->capacity = block->bytes != NULL ? size : 0;
    return block->bytes != NULL;
}

elicit_arena cli_arena(cli_buffer *block, size_t size) {
    if (block->capacity < size) {
        size_t wanted = smaller(size, SIZE_MAX / 2);
        while (wanted > 1 && !reallocate_block(block, wanted)) {
            wanted /= 2;
        }
        /* Memory is short, and the rest of the command needs some too. */
        if (wanted > 1 && wanted < size) {
            (void)reallocate_block(block, wanted / 2);
        }
    }
    return elicit_arena_init(block->bytes, smaller(size, block->capacity));
}

elicit_arena cli_growing_arena(cli_buffer *block, size_t size) {
    const size_t start = block->capacity > FIRST_ARENA_BYTES ? block->capacity : FIRST_ARENA_BYTES;
    return cli_arena(block, smaller(size, start));
}

bool cli_arena_retry(cli_buffer *block, size_t size, elicit_status status) {
    return status == ELICIT_NO_MEMORY && block->capacity != 0 && block->capacity < size &&
           reallocate_block(block, block->capacity < size / 2 ? 2 * block->capacity : size);
}
