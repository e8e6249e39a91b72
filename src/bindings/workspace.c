#include "workspace.h"

#include <stdlib.h>

enum {
    MOST_KEPT_BYTES = 4 * 1024 * 1024,
    CACHE_BYTES = 512 * 1024,
    /* A cache drops no form. It is emptied after so many uses, or else forms that came once would
     * keep all later ones out. */
    CACHE_USES = 4096
};

static void buffer_empty(heap_buffer *buffer) {
    buffer->length = 0;
    if (buffer->capacity > MOST_KEPT_BYTES || buffer->is_out_of_memory) {
        heap_buffer_free(buffer);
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
        heap_arena_free(&workspace->scratch);
        heap_buffer_free(&workspace->json);
        heap_buffer_free(&workspace->document);
        free(workspace->cache_memory);
        free(workspace);
    }
}

void flat_count_in(flat_workspace *workspace, verdict_unit unit) {
    workspace->unit = unit;
}

void workspace_begin(flat_workspace *workspace, size_t schema_bytes, size_t answer_bytes) {
    if (workspace->scratch.arena.size > MOST_KEPT_BYTES) {
        heap_arena_free(&workspace->scratch);
    }
    heap_arena_reset(&workspace->scratch, schema_bytes, answer_bytes);
    buffer_empty(&workspace->json);
    buffer_empty(&workspace->document);
    workspace->is_out_of_memory = false;
}

elicit_options workspace_caching(flat_workspace *workspace, const elicit_options *options) {
    if (workspace->cache_uses++ % CACHE_USES == 0) {
        if (workspace->cache_memory == NULL) {
            workspace->cache_memory = malloc(CACHE_BYTES);
        }
        workspace->cache = elicit_cache_init(workspace->cache_memory, CACHE_BYTES);
    }
    elicit_options caching = options != NULL ? *options : (elicit_options){0};
    caching.cache = workspace->cache;
    return caching;
}

static void append_json(void *json, elicit_text bytes) {
    heap_buffer_add(json, bytes);
}

json_builder workspace_json(flat_workspace *workspace) {
    return (json_builder){.write = append_json, .destination = &workspace->json};
}

json_builder workspace_document(flat_workspace *workspace) {
    return (json_builder){.write = append_json, .destination = &workspace->document};
}

json_builder workspace_open_object(flat_workspace *workspace, elicit_status status) {
    json_builder json = workspace_json(workspace);
    json_begin_object(&json, NULL);
    json_add_word(&json, "status", elicit_status_name(status));
    return json;
}

flat_reply workspace_reply(const flat_workspace *workspace, elicit_status status) {
    if (workspace->is_out_of_memory || workspace->json.is_out_of_memory ||
        workspace->document.is_out_of_memory || status == ELICIT_NO_MEMORY) {
        return (flat_reply){.status = ELICIT_NO_MEMORY};
    }
    return (flat_reply){.status = status,
                        .json = {workspace->json.bytes, workspace->json.length},
                        .document = {workspace->document.bytes, workspace->document.length}};
}

flat_reply workspace_verdict(flat_workspace *workspace, elicit_status status, elicit_text document,
                             elicit_text schema) {
    if (status < ELICIT_NO_MEMORY && workspace->report.total > 0) {
        json_builder json = workspace_json(workspace);
        const verdict_source source = {.status = status,
                                       .report = &workspace->report,
                                       .document = document,
                                       .schema = schema,
                                       .unit = workspace->unit};
        json_begin_object(&json, NULL);
        if (!verdict_put_members(&json, &source)) {
            workspace->is_out_of_memory = true;
        }
        json_end_object(&json);
    }
    return workspace_reply(workspace, status);
}
