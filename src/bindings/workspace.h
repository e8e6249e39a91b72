/* What the files of the flat interface share: its memory, and the making of a reply. */
#ifndef BINDINGS_WORKSPACE_H
#define BINDINGS_WORKSPACE_H

#include "flat.h"
#include "heap/heap.h"

struct flat_workspace {
    heap_arena scratch;
    heap_buffer json;
    heap_buffer document;
    bool is_out_of_memory; /* In this call */
    verdict_unit unit;
    elicit_report report;
    elicit_diagnostic diagnostics[VERDICT_MAX_DIAGNOSTICS];
};

struct flat_form {
    const elicit_schema *schema;
    heap_arena memory;
};

/* Starts a call on a schema and an answer of these lengths. It empties the buffers, and frees those
 * that a large document left. */
void workspace_begin(flat_workspace *workspace, size_t schema_bytes, size_t answer_bytes);

/* Appends to `json`. */
json_builder workspace_json(flat_workspace *workspace);

/* Opens the object in `json` with its `status`. */
json_builder workspace_open_object(flat_workspace *workspace, elicit_status status);

/* Ends a call. If memory ran out, the reply has only ELICIT_NO_MEMORY. */
flat_reply workspace_reply(const flat_workspace *workspace, elicit_status status);

#endif
