/* One call's work on one document: its cursor, its memory and its status so far.
 *
 *     call_context context;
 *     if (context_open(&context, text, &settings, arena, report)) { ...read context.cursor... }
 *     return context_close(&context, false);
 *
 * Some errors halt the call: no memory, a limit, a repeated key. Halting stops the cursor, so the
 * readers' loops end by themselves, and later diagnostics are ignored. */
#ifndef ELICIT_REPORT_CONTEXT_H
#define ELICIT_REPORT_CONTEXT_H

#include "base/settings.h"
#include "base/workspace.h"
#include "report/cause.h"
#include "json/cursor.h"
#include "json/string.h"

/* The pattern engine's counts, over a whole call. */
typedef struct engine_work {
    uint64_t match; /* For answers and defaults */
    uint64_t probe; /* For lint, which must not change a status */
} engine_work;

/* What a call has used of its limits, over all the forms that it reads. */
typedef struct call_usage {
    uint32_t fields;
    uint32_t options;
    uint32_t referenced_bytes; /* What references have added to the document */
} call_usage;

typedef struct call_context {
    json_cursor cursor;
    call_workspace workspace;
    const call_settings *settings;
    elicit_arena *arena;
    elicit_report *report; /* NULL if only the status is wanted */

    engine_work work;
    call_usage used;
    elicit_status status;
    bool takes_advice;    /* Read by wants_advice */
    bool may_try_content; /* Content may be read before its action: see answer/result.c */
    bool has_log; /* `report` is the first of two. In the second, a cache collects warnings too */
    /* The field and the schema that are being read, for diagnostics; see the DETAIL_ words. */
    uint32_t field_index;
    uint32_t field_name;
    uint32_t schema_start;
    uint32_t request_index; /* Among the requests of a message, or ELICIT_NO_INDEX */
} call_context;

/* Adds a diagnostic to the status and to the report. */
void elicit_diagnose_pending(call_context *context, const pending_diagnostic *pending);
void elicit_diagnose(call_context *context, cause_id cause, span at);
void elicit_diagnose_keyword(call_context *context, cause_id cause, elicit_keyword keyword,
                             span at);

/* Ends the call with this one diagnostic. */
COLD void elicit_context_halt(call_context *context, cause_id cause, span at, uint32_t number);

/* Turns the cursor's error into the one diagnostic, and puts the report in order. */
void elicit_context_conclude(call_context *context);

static inline bool context_halted(const call_context *context) {
    return json_stopped(&context->cursor);
}

/* Whether there is a report, and it takes the causes whose effect is ADVICE. */
static ALWAYS_INLINE bool wants_advice(const call_context *context) {
    return WITH_ADVICE && context->takes_advice;
}

static inline void context_leave_field(call_context *context) {
    context->field_index = ELICIT_NO_INDEX;
    context->field_name = 0;
}

/* The operations of workspace.h. With no room, they halt the call and give NULL. */
static inline void *context_require(call_context *context, void *memory) {
    if (UNLIKELY(memory == NULL)) {
        elicit_context_halt(context, CAUSE_NO_MEMORY, (span){0, 0}, 0);
    }
    return memory;
}

static inline void *context_keep(call_context *context, size_t size) {
    return context_require(context, workspace_keep(&context->workspace, size));
}

static inline void *context_extend(call_context *context, void *end, size_t size) {
    return context_require(context, workspace_extend(&context->workspace, end, size) ? end : NULL);
}

static inline void *context_scratch(call_context *context, size_t size) {
    return context_require(context, workspace_scratch(&context->workspace, size));
}

static inline scratch_stack context_stack(const call_context *context) {
    return workspace_stack(&context->workspace);
}

static inline void *context_push(call_context *context, scratch_stack *stack, size_t item_size) {
    return context_require(context, workspace_push(&context->workspace, stack, item_size));
}

static inline scratch_mark context_mark(const call_context *context) {
    return workspace_mark(&context->workspace);
}

static inline void context_release(call_context *context, scratch_mark mark) {
    workspace_release(&context->workspace, mark);
}

/* The decoded text of a string. One with escapes takes scratch, and is empty if there is none. */
elicit_text elicit_context_string(call_context *context, json_token string);

/* Keeps a copy of text, or with `decodes` the decoding of a string's inside. It is empty if there
 * is no room. */
static HOT_INLINE elicit_text context_keep_text(call_context *context, elicit_text raw,
                                                bool decodes) {
    char *const kept = context_keep(context, raw.len);
    if (UNLIKELY(kept == NULL)) {
        return TEXT_OF("");
    }
    return UNLIKELY(decodes) ? (elicit_text){kept, elicit_string_decode(kept, raw)}
                             : (elicit_text){memcpy(kept, raw.ptr, raw.len), raw.len};
}

static inline void report_clear(elicit_report *report) {
    if (report != NULL) {
        report->count = report->total = report->errors = 0;
    }
}

/* Empties the report, so it comes first in every call. False if one of the three is misused. */
static inline bool arguments_are_usable(elicit_text text, const elicit_arena *arena,
                                        elicit_report *report) {
    report_clear(report);
    return (report == NULL || report->diagnostics != NULL || report->capacity == 0) &&
           text_is_usable(text) && arena != NULL && arena->used <= arena->size;
}

/* Borrows every argument until context_close, which must follow either way. False if it has halted.
 */
static HOT_INLINE bool context_open(call_context *context, elicit_text text,
                                    const call_settings *settings, elicit_arena *arena,
                                    elicit_report *report) {
    context->workspace = workspace_open(arena);
    json_open(&context->cursor, text, settings->max_depth,
              workspace_scratch(&context->workspace, sizeof(json_batch)));
    context->settings = settings;
    context->arena = arena;
    context->report = report;
    context->takes_advice = report != NULL;
    if (WITH_FAST_PATHS) {
        context->has_log = false;
    }
    if (FOR_SPEED) {
        context->may_try_content = true;
    }
    context->work = (engine_work){0};
    context->used = (call_usage){0};
    context->status = ELICIT_OK;
    context->schema_start = 0;
    context->request_index = ELICIT_NO_INDEX;
    context_leave_field(context);
    if (UNLIKELY(text.len > settings->max_bytes)) {
        elicit_context_halt(context, CAUSE_TOO_LARGE, (span){0, 0}, settings->max_bytes);
    } else if (UNLIKELY(context->cursor.batch == NULL)) {
        elicit_context_halt(context, CAUSE_NO_MEMORY, (span){0, 0}, 0);
    }
    return !context_halted(context);
}

/* Gives the status. With `keep`, a call that succeeds leaves what it kept in the arena. */
static HOT_INLINE elicit_status context_close(call_context *context, bool keep) {
    if (context_halted(context) || (context->report != NULL && context->report->total != 0)) {
        elicit_context_conclude(context);
    }
    workspace_close(&context->workspace, context->arena,
                    keep && context->status <= ELICIT_UNCHECKED);
    return context->status;
}

#endif
