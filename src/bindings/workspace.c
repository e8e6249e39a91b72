#include "workspace.h"

#include <stdlib.h>
#include <string.h>

enum {
    LEAST_BUFFER_BYTES = 16 * 1024,
    MOST_KEPT_BYTES = 4 * 1024 * 1024
};

static void buffer_free(flat_buffer *buffer) {
    free(buffer->bytes);
    *buffer = (flat_buffer){0};
}

static bool buffer_reserve(flat_workspace *workspace, flat_buffer *buffer, size_t capacity) {
    if (capacity <= buffer->capacity) {
        return true;
    }
    if (buffer->length == 0) {
        buffer_free(buffer); /* So that realloc copies nothing */
    }
    capacity = capacity > LEAST_BUFFER_BYTES ? capacity : LEAST_BUFFER_BYTES;
    char *const bytes = realloc(buffer->bytes, capacity);
    if (bytes == NULL) {
        workspace->is_out_of_memory = true;
        return false;
    }
    buffer->bytes = bytes;
    buffer->capacity = capacity;
    return true;
}

static void buffer_empty(flat_buffer *buffer) {
    buffer->length = 0;
    if (buffer->capacity > MOST_KEPT_BYTES) {
        buffer_free(buffer);
    }
}

flat_workspace *flat_workspace_new(void) {
    flat_workspace *const workspace = calloc(1, sizeof *workspace);
    if (workspace != NULL) {
        workspace->report = elicit_report_init(workspace->diagnostics, VERDICT_MAX_DIAGNOSTICS);
    }
    return workspace;
}

void flat_workspace_free(flat_workspace *workspace) {
    if (workspace != NULL) {
        buffer_free(&workspace->scratch);
        buffer_free(&workspace->json);
        buffer_free(&workspace->document);
        free(workspace);
    }
}

void flat_count_in(flat_workspace *workspace, verdict_unit unit) {
    workspace->unit = unit;
}

void workspace_begin(flat_workspace *workspace) {
    buffer_empty(&workspace->scratch);
    buffer_empty(&workspace->json);
    buffer_empty(&workspace->document);
    workspace->is_out_of_memory = false;
}

arena_sizes arena_sizes_for(size_t schema_bytes, size_t answer_bytes) {
    /* A document that is past the limit is refused before it takes any memory. */
    const size_t schema = schema_bytes <= ELICIT_MAX_BYTES ? schema_bytes : 0;
    const size_t answer = answer_bytes <= (size_t)2 * ELICIT_MAX_BYTES ? answer_bytes : 0;
    return (arena_sizes){2560 + 3 * schema + answer, elicit_arena_size(schema, answer)};
}

bool arena_sizes_retry(arena_sizes *sizes, elicit_status status) {
    if (status != ELICIT_NO_MEMORY || sizes->size >= sizes->sufficient) {
        return false;
    }
    sizes->size = sizes->size < sizes->sufficient / 2 ? 2 * sizes->size : sizes->sufficient;
    return true;
}

elicit_arena workspace_arena(flat_workspace *workspace, size_t size) {
    (void)buffer_reserve(workspace, &workspace->scratch, size);
    return elicit_arena_init(workspace->scratch.bytes, workspace->scratch.capacity);
}

bool workspace_retry_document(flat_workspace *workspace, elicit_status status, size_t needed) {
    flat_buffer *const document = &workspace->document;
    document->length = status == ELICIT_OK && needed > 0 ? needed - 1 : 0;
    return status == ELICIT_NO_MEMORY && needed > document->capacity &&
           buffer_reserve(workspace, document, needed);
}

static void append_json(void *destination, elicit_text bytes) {
    flat_workspace *const workspace = destination;
    flat_buffer *const json = &workspace->json;
    const size_t length = json->length + bytes.len;
    if (bytes.len > 0 && !workspace->is_out_of_memory &&
        (length <= json->capacity || buffer_reserve(workspace, json, length + length / 2))) {
        memcpy(json->bytes + json->length, bytes.ptr, bytes.len);
        json->length = length;
    }
}

json_builder workspace_json(flat_workspace *workspace) {
    return (json_builder){.write = append_json, .destination = workspace};
}

json_builder workspace_open_object(flat_workspace *workspace, elicit_status status) {
    json_builder json = workspace_json(workspace);
    json_begin_object(&json, NULL);
    json_add_word(&json, "status", elicit_status_name(status));
    return json;
}

flat_reply workspace_reply(const flat_workspace *workspace, elicit_status status) {
    if (workspace->is_out_of_memory || status == ELICIT_NO_MEMORY) {
        return (flat_reply){.status = ELICIT_NO_MEMORY};
    }
    return (flat_reply){.status = status,
                        .json = {workspace->json.bytes, workspace->json.length},
                        .document = {workspace->document.bytes, workspace->document.length}};
}
