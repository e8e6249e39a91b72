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

    void *cache_memory; /* NULL until the first call that uses the cache */
    elicit_cache *cache;
    uint32_t cache_uses;
};

struct flat_form {
    const elicit_schema *schema;
    heap_arena memory;

    /* For flat_accepts. `fields` is NULL if the form is too large for that shortcut. */
    struct flat_field *fields;
    uint32_t field_count;
    uint32_t required_count;

    /* The caller's engine. Unless `shared_work` is NULL, several calls of the library count their
     * work there, and so have one budget. */
    elicit_match_fn match;
    void *match_context;
    uint64_t *shared_work;
};

typedef struct flat_field {
    uint8_t kind; /* The flat_kind that it takes; 0 if only its text can be checked */
    bool is_required;
} flat_field;

/* Sets `fields` and the two counts of a form that has its schema. */
void form_index_fields(flat_form *form);

/* Starts a call on a schema and an answer of these lengths. It empties the buffers, and frees those
 * that a large document left. */
void workspace_begin(flat_workspace *workspace, size_t schema_bytes, size_t answer_bytes);

/* The options with the workspace's cache. A schema that they give lasts only for this call. */
elicit_options workspace_caching(flat_workspace *workspace, const elicit_options *options);

/* Appends to `json`. */
json_builder workspace_json(flat_workspace *workspace);

/* Opens the object in `json` with its `status`. */
json_builder workspace_open_object(flat_workspace *workspace, elicit_status status);

/* Appends to `document`. */
json_builder workspace_document(flat_workspace *workspace);

/* Ends a call with the verdict that the workspace's report holds. */
flat_reply workspace_verdict(flat_workspace *workspace, elicit_status status, elicit_text document,
                             elicit_text schema);

/* Ends a call. If memory ran out, the reply has only ELICIT_NO_MEMORY. */
flat_reply workspace_reply(const flat_workspace *workspace, elicit_status status);

#endif
