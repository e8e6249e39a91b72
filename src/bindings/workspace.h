/* What the files of the flat interface share: its memory, and the making of a reply. */
#ifndef BINDINGS_WORKSPACE_H
#define BINDINGS_WORKSPACE_H

#include "flat.h"

typedef struct flat_buffer {
    char *bytes;
    size_t length;
    size_t capacity;
} flat_buffer;

struct flat_workspace {
    flat_buffer scratch; /* For an arena */
    flat_buffer json;
    flat_buffer document;
    bool is_out_of_memory; /* In this call */
    verdict_unit unit;
    elicit_report report;
    elicit_diagnostic diagnostics[VERDICT_MAX_DIAGNOSTICS];
};

struct flat_form {
    const elicit_schema *schema;
    size_t size;
    char memory[]; /* The schema's arena */
};

/* Starts a call: empties the buffers, and frees those that a large document left. */
void workspace_begin(flat_workspace *workspace);

/* The sizes to try for an arena: real documents need far less than the size that always suffices.
 */
typedef struct arena_sizes {
    size_t size;
    size_t sufficient;
} arena_sizes;

arena_sizes arena_sizes_for(size_t schema_bytes, size_t answer_bytes);

/* Whether to call again, because memory ran out and a larger size is left to try. */
bool arena_sizes_retry(arena_sizes *sizes, elicit_status status);

/* An arena of at least this size, or of none if there is no memory. It ends the one before. */
elicit_arena workspace_arena(flat_workspace *workspace, size_t size);

/* Takes what a writer made of `document`, and gives whether to call it again with more room. */
bool workspace_retry_document(flat_workspace *workspace, elicit_status status, size_t needed);

/* Appends to `json`. */
json_builder workspace_json(flat_workspace *workspace);

/* Opens the object in `json` with its `status`. */
json_builder workspace_open_object(flat_workspace *workspace, elicit_status status);

/* Ends a call. If memory ran out, the reply has only ELICIT_NO_MEMORY. */
flat_reply workspace_reply(const flat_workspace *workspace, elicit_status status);

#endif
