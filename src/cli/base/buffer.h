/* Memory on the heap. Running out of it is reported and ends the process with CLI_EXIT_TROUBLE. */
#ifndef CLI_BASE_BUFFER_H
#define CLI_BASE_BUFFER_H

#include "heap/heap.h"
#include "verdict/json_builder.h"

#include <stdarg.h>
#include <stdio.h>

#if defined(__GNUC__)
#define CLI_PRINTF(string, first) __attribute__((format(printf, string, first)))
#else
#define CLI_PRINTF(string, first)
#endif

/* A heap_buffer whose functions end the process when the system refuses memory. */
typedef heap_buffer cli_buffer;

/* Gives `memory`, which another function allocated, unless it is NULL. */
void *cli_or_exit(void *memory);

/* `count` elements, all zero, for free(). */
void *cli_allocate(size_t count, size_t size);

/* Makes room for `more` bytes after `length`, and a terminator, and gives its address. */
char *cli_buffer_room(cli_buffer *buffer, size_t more);

/* These leave the bytes terminated. */
void cli_buffer_add(cli_buffer *buffer, elicit_text text);
void cli_buffer_printf(cli_buffer *buffer, const char *format, ...) CLI_PRINTF(2, 3);
void cli_buffer_vprintf(cli_buffer *buffer, const char *format, va_list values) CLI_PRINTF(2, 0);

/* Appends a variable's bytes, for a buffer that is an array. */
#define CLI_PUSH(buffer, item)                                                                     \
    cli_buffer_add(buffer, (elicit_text){(const char *)&(item), sizeof(item)})

/* Replaces the buffer's bytes with `text`, which must not lie in them. */
void cli_buffer_set(cli_buffer *buffer, elicit_text text);

/* Appends two hexadecimal digits for each byte. */
void cli_buffer_add_hex(cli_buffer *buffer, elicit_text bytes);

/* Appends a slash and a member's name to a JSON Pointer, escaped as RFC 6901 asks. */
void cli_buffer_add_pointer(cli_buffer *pointer, elicit_text name);

/* Builders that append JSON to a buffer, and to a stream. */
json_builder cli_json_to_buffer(cli_buffer *buffer);
json_builder cli_json_to_stream(FILE *stream);

/* Appends text in quotes, as a JSON string, for a message that names a field. */
void cli_buffer_add_quoted(cli_buffer *buffer, elicit_text text);

/* HEAP_WRITE for a cli_buffer: CLI_WRITE(status, &shown, elicit_display, text, lines); */
#define CLI_WRITE(status, buffer, writer, ...)                                                     \
    do {                                                                                           \
        HEAP_WRITE(status, buffer, writer, __VA_ARGS__);                                           \
        cli_buffer_exit_if_short(buffer);                                                          \
    } while (0)

void cli_buffer_exit_if_short(const cli_buffer *buffer);

#define cli_buffer_text heap_buffer_text
#define cli_buffer_free heap_buffer_free

#endif
