#include "json.h"

#include <elicit/json.h>

void cli_put_json(FILE *stream, elicit_text json) {
    json_builder builder = cli_json_to_stream(stream);
    json_add_json(&builder, NULL, json);
}

/* An object or an array whose closing bracket has not been written. */
typedef struct open_container {
    elicit_json_reader *reader;
    heap_arena heap; /* For the reader, and reused by the next container at this depth */
    bool has_output;
} open_container;

typedef struct json_layout {
    FILE *stream;
    bool indents;
    open_container containers[ELICIT_MAX_DEPTH + 1];
    int depth;
} json_layout;

/* Writes the whole value, or only the opening bracket of one that has members or elements. */
static void start_value(json_layout *layout, elicit_text json) {
    open_container *const container = &layout->containers[layout->depth];
    elicit_status status = ELICIT_INVALID;
    if (json.ptr[0] == '{' || json.ptr[0] == '[') {
        heap_arena_reset(&container->heap, 0, 0);
        HEAP_CALL(status, &container->heap,
                  elicit_json_open(&container->reader, json, NULL, &container->heap.arena, NULL));
    }
    if (status == ELICIT_OK && container->reader->count > 0) {
        (void)fputc(json.ptr[0], layout->stream);
        container->has_output = false;
        layout->depth++;
    } else {
        cli_put_json(layout->stream, json);
    }
}

static void start_line(const json_layout *layout) {
    if (layout->indents) {
        (void)fprintf(layout->stream, "\n%*s", 2 * layout->depth, "");
    }
}

static void put_name(FILE *stream, const elicit_json_value *value) {
    if (value->name_json.ptr != NULL) {
        cli_put_json(stream, value->name_json);
        (void)fputs(": ", stream);
    }
}

/* Writes the next member or element of the innermost container, or its closing bracket. */
static void continue_container(json_layout *layout) {
    open_container *container = &layout->containers[layout->depth - 1];
    elicit_json_value value;
    if (!elicit_json_next(&value, container->reader)) {
        layout->depth--;
        start_line(layout);
        (void)fputc(container->reader->kind == ELICIT_JSON_OBJECT ? '}' : ']', layout->stream);
        return;
    }
    if (container->has_output) {
        (void)fputs(layout->indents ? "," : ", ", layout->stream);
    }
    container->has_output = true;
    start_line(layout);
    put_name(layout->stream, &value);
    start_value(layout, value.json);
}

static void put_laid_out(FILE *stream, elicit_text json, bool indents) {
    json_layout layout = {.stream = stream, .indents = indents};
    start_value(&layout, json);
    while (layout.depth > 0) {
        continue_container(&layout);
    }
    for (size_t depth = 0; depth <= ELICIT_MAX_DEPTH; depth++) {
        heap_arena_free(&layout.containers[depth].heap);
    }
}

void cli_put_indented_json(FILE *stream, elicit_text json) {
    put_laid_out(stream, json, true);
}

void cli_put_spaced_member(FILE *stream, elicit_text member) {
    cli_buffer object = {0};
    heap_arena heap = {0};
    elicit_status status = ELICIT_OK;
    elicit_json_reader *reader = NULL;
    elicit_json_value value;
    cli_buffer_printf(&object, "{%.*s}", (int)member.len, member.ptr);
    HEAP_CALL(status, &heap,
              elicit_json_open(&reader, cli_buffer_text(&object), NULL, &heap.arena, NULL));
    if (elicit_json_next(&value, reader)) {
        put_name(stream, &value);
        put_laid_out(stream, value.json, false);
    } else {
        cli_put_json(stream, member);
    }
    heap_arena_free(&heap);
    cli_buffer_free(&object);
}
